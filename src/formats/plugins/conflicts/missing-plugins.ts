import type { ConfigSet } from '../../../core/config-set.ts';
import { nameOfFile } from '../../../core/conflicts/file-name.ts';
import { MAX_PLACES, type Description, type Finding, type InvolvedFile } from '../../../core/conflicts/finding.ts';
import { lackOf, missingPluginGroup } from '../../../core/conflicts/missing-plugin-group.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import { CODE_PAGE_ADVICE, isAsciiName } from '../../../core/files/code-pages.ts';
import { knownFormats, type PluginNeed } from '../../../core/format.ts';
import { isLoadablePlugin, isPluginLoaded } from '../../../core/forms/load-order.ts';
import type { Use } from '../../../core/forms/use.ts';

/** One finding for each file and plugin, and one group for each plugin. */
export function* missingPlugins(set: ConfigSet): Generator<Finding> {
  if (!set.loadOrder) return;
  const needs = new Map<string, { uses: Use[]; need: PluginNeed }>();
  for (const [use, need] of unmetNeeds(set)) {
    const key = `${use.path}\0${use.key}`;
    const known = needs.get(key) ?? { uses: [], need };
    if (known.uses.length < MAX_PLACES) known.uses.push(use);
    needs.set(key, known.need.partial ? { ...known, need } : known);
  }
  const keyOf = ({ uses }: { uses: Use[] }): string => uses[0]!.key;
  const byPlugin = [...needs.values()].sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : keyOf(a) > keyOf(b) ? 1 : 0));
  for (const { uses, need } of byPlugin) {
    const { key, text, mod, path } = uses[0]!;
    // DAR names a plugin by a folder.
    const file = set.tree.get(path) ?? { mod, path, sha256: '' };
    const assumptions = [
      ...(need.optional ? ['The mod cannot do without these forms. They may be there for an optional patch.'] : []),
      ...(set.loadOrder.guessed && isLoadablePlugin(file.path) ? [`${quote(file.path)} is ticked.`] : []),
    ];
    yield {
      kind: 'missing-plugin',
      certainty: assumptions.length > 0 ? 'possible' : 'certain',
      parties: [file],
      subject: key,
      group: missingPluginGroup(set, text),
      describe: () => ({ ...describe(set, file, uses, need), assumptions }),
    };
  }
}

function* unmetNeeds(set: ConfigSet): Generator<[Use, PluginNeed]> {
  for (const format of knownFormats()) {
    for (const use of format.uses?.(set) ?? []) {
      // A text that is no plugin's name is a mistake in the file, which no load order could mend.
      if (use.kind !== 'plugin' || isPluginLoaded(use.key, set.loadOrder) || !isLoadablePlugin(use.text)) continue;
      const need = format.needsPlugin?.(set, use);
      if (need) yield [use, need];
    }
  }
}

function describe(set: ConfigSet, file: InvolvedFile, uses: readonly Use[], { effect }: PluginNeed): Description {
  const { text } = uses[0]!;
  const plugin = quote(text);
  const shipped = set.tree.get(text);
  const isPlugin = isLoadablePlugin(file.path);
  const advice = shipped
    ? `Add ${plugin} to the load order: ${shipped.mod} has it.`
    : `Install ${plugin} and add it to the load order, or remove the mod that needs it.`;
  return {
    message: `${nameOfFile(file)} needs ${plugin}, which is not ${lackOf(set, text)}. ${effect}`,
    advice: isAsciiName(text) ? advice : `${advice} ${CODE_PAGE_ADVICE}`,
    places: () =>
      (isPlugin ? [] : uses).map(({ mod, path, line, column, endLine, endColumn, role }) => {
        return { mod, path, line, column, endLine, endColumn, label: role };
      }),
  };
}
