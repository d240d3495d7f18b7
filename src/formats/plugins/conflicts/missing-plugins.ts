import type { ConfigSet } from '../../../core/config-set.ts';
import { nameOfFile } from '../../../core/conflicts/file-name.ts';
import { MAX_PLACES, type Description, type Finding } from '../../../core/conflicts/finding.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import type { TreeFile } from '../../../core/files/tree.ts';
import { knownFormats, type PluginNeed } from '../../../core/format.ts';
import { isLoadablePlugin, isPluginLoaded } from '../../../core/forms/load-order.ts';
import type { Use } from '../../../core/forms/use.ts';

/** One finding for each file and plugin. */
export function* missingPlugins(set: ConfigSet): Generator<Finding> {
  if (!set.loadOrder) return;
  const needs = new Map<string, { uses: Use[]; need: PluginNeed }>();
  for (const [use, need] of unmetNeeds(set)) {
    const key = `${use.path}\0${use.key}`;
    const uses = needs.get(key)?.uses;
    if (!uses) needs.set(key, { uses: [use], need });
    else if (uses.length < MAX_PLACES) uses.push(use);
  }
  for (const { uses, need } of needs.values()) {
    const file = set.tree.get(uses[0]!.path)!;
    yield {
      kind: 'missing-plugin',
      certainty: 'certain',
      parties: [file],
      subject: uses[0]!.key,
      describe: () => describe(file, uses, need, set.tree.get(uses[0]!.text)),
    };
  }
}

function* unmetNeeds(set: ConfigSet): Generator<[Use, PluginNeed]> {
  for (const format of knownFormats()) {
    for (const use of format.uses?.(set) ?? []) {
      // A text that is no plugin's name is a mistake in the file, which no load order could mend.
      if (use.kind !== 'plugin' || !isLoadablePlugin(use.text) || isPluginLoaded(use.text, set.loadOrder)) continue;
      const need = format.needsPlugin?.(set, use);
      if (need) yield [use, need];
    }
  }
}

function describe(
  file: TreeFile,
  uses: readonly Use[],
  { effect }: PluginNeed,
  shipped: TreeFile | undefined,
): Description {
  const plugin = quote(uses[0]!.text);
  const isPlugin = isLoadablePlugin(file.path);
  return {
    message: `${nameOfFile(file)} needs ${plugin}, which is not in the load order. ${effect}`,
    advice: shipped && `Add ${plugin} to the load order: ${shipped.mod} has it.`,
    places: () =>
      (isPlugin ? [] : uses).map(({ mod, path, line, column, endLine, endColumn, role }) => {
        return { mod, path, line, column, endLine, endColumn, label: role };
      }),
  };
}
