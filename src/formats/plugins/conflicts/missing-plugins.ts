import type { ConfigSet } from '../../../core/config-set.ts';
import { dafOf } from '../../daf/source.ts';
import { usesIn } from '../../../core/check/validate.ts';
import { classifyPath } from '../../daf/layout.ts';
import { GROUP_MEMBER_ROLE } from '../../daf/uses.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import type { TreeFile } from '../../../core/files/tree.ts';
import { isLoadablePlugin, isPluginLoaded } from '../../../core/forms/load-order.ts';
import type { Use } from '../../../core/forms/use.ts';
import { MAX_PLACES, nameOfFile, type Description, type Finding } from '../../../core/conflicts/finding.ts';

const DAF_EFFECTS = {
  preset: 'DAF drops the preset.',
  variables: 'DAF refuses the file, and drops every preset that names it.',
  group: 'The group is left empty, so DAF drops every preset that names it.',
};

/** One finding for each file and plugin. */
export function* missingPlugins(set: ConfigSet): Generator<Finding> {
  if (!set.loadOrder) return;
  // Groups often list forms of optional mods. The game drops those lines, which only matters if no other is left.
  const groups = [...dafOf(set).groups.values()];
  const emptyGroups = new Set(groups.filter(({ values }) => values.size === 0).map(({ file }) => file.path));
  const needs = new Map<string, Use[]>();
  for (const use of usesIn(set)) {
    // A text that is no plugin's name is a mistake in the file, which no load order could mend.
    if (use.kind !== 'plugin' || !isLoadablePlugin(use.text) || isPluginLoaded(use.text, set.loadOrder)) continue;
    if (use.role === GROUP_MEMBER_ROLE && !emptyGroups.has(use.path)) continue;
    const key = `${use.path}\0${use.key}`;
    const uses = needs.get(key);
    if (!uses) needs.set(key, [use]);
    else if (uses.length < MAX_PLACES) uses.push(use);
  }
  for (const uses of needs.values()) {
    const file = set.tree.get(uses[0]!.path)!;
    yield {
      kind: 'missing-plugin',
      certainty: 'certain',
      parties: [file],
      subject: uses[0]!.key,
      describe: () => describe(file, uses, set.tree.get(uses[0]!.text)),
    };
  }
}

function describe(file: TreeFile, uses: readonly Use[], shipped: TreeFile | undefined): Description {
  const plugin = quote(uses[0]!.text);
  const place = classifyPath(file.path);
  const isPlugin = isLoadablePlugin(file.path);
  const effect = isPlugin
    ? 'The game cannot start with a master missing.'
    : place
      ? DAF_EFFECTS[place.kind]
      : "JContainers reads that plugin's forms as None.";
  return {
    message: `${nameOfFile(file)} needs ${plugin}, which is not in the load order. ${effect}`,
    advice: shipped && `Add ${plugin} to the load order: ${shipped.mod} has it.`,
    places: () =>
      (isPlugin ? [] : uses).map(({ mod, path, line, column, endLine, endColumn, role }) => {
        return { mod, path, line, column, endLine, endColumn, label: role };
      }),
  };
}
