import { behaviorNamesOf } from '../../core/behavior/source.ts';
import { catalogOf } from '../../core/catalog.ts';
import { perSet } from '../../core/config-set.ts';
import { hasBytes } from '../../core/files/tree.ts';
import type { Format } from '../../core/format.ts';
import { dafDiffer } from './changes.ts';
import { checkGroups, checkMisplaced, checkPresets, checkVariableFiles } from './check.ts';
import { DAF_CONFLICTS } from './conflicts/kinds.ts';
import { modelOf } from './conflicts/presets/model.ts';
import { FORM_RULES } from './form-check.ts';
import { GROUP_RULES } from './groups/rule-table.ts';
import { classifyPath, DAF_ROOT } from './layout.ts';
import { checkPlacement, PLACEMENT_RULES } from './placement.ts';
import { PRESET_RULES } from './presets/rule-table.ts';
import { DAF_JSON_RULES } from './read-json.ts';
import { dafOf, loadedDafOf, sourceOf } from './source.ts';
import { GROUP_MEMBER_ROLE, groupUses, IDLE_ROLE, presetUses } from './uses.ts';
import { usesOf } from './variables/load.ts';
import { VARIABLE_RULES } from './variables/rules/table.ts';
import { COMPILED_GROWTH, COMPILED_OVERHEAD } from './variables/weight.ts';

const DAF_FILE = /(?:^|\/)SKSE\/Plugins\/DAF\/.*\.(?:json|txt)$/i;

const DAF_EFFECTS = {
  preset: 'DAF drops the preset.',
  variables: 'DAF refuses the file, and drops every preset that names it.',
  group: 'The group is left empty, so DAF drops every preset that names it.',
};

const emptyGroupsOf = perSet((set) => {
  const groups = [...dafOf(set).groups.values()];
  return new Set(groups.filter(({ values }) => values.size === 0).map(({ file }) => file.path));
});

export const daf = {
  name: 'daf',
  claims: (path) => (DAF_FILE.test(path) ? 'bytes' : undefined),
  overwrites: (path) => DAF_FILE.test(path),
  shortName: (path) => /^SKSE\/Plugins\/DAF\/(?:animData\/|varData\/)?(.*)$/is.exec(path)?.[1],
  rules: {
    'DAF files and form identifiers': [PLACEMENT_RULES, DAF_JSON_RULES, FORM_RULES].flatMap((table) =>
      Object.values(table),
    ),
    'DAF presets': Object.values(PRESET_RULES),
    'DAF variable files': Object.values(VARIABLE_RULES),
    'DAF form groups': Object.values(GROUP_RULES),
  },
  check(set, { behavior, modName }) {
    const loaded = loadedDafOf(set);
    const ignored = set.tree.nonAssets().flatMap((file) => checkPlacement(file, set.tree, modName));
    const names = behaviorNamesOf(set, behavior);
    return {
      diagnostics: [
        ...ignored,
        ...checkMisplaced(loaded, sourceOf(set)),
        ...checkPresets(loaded, catalogOf(set), names),
        ...checkVariableFiles(loaded, names),
        ...checkGroups(loaded),
      ],
      checked: [
        ...set.tree.under(DAF_ROOT).filter((file) => hasBytes(file) && dafDiffer.kindOf(file.path)),
        ...ignored.map(({ path }) => set.tree.get(path)!),
      ],
    };
  },
  *uses(set) {
    yield* presetUses(loadedDafOf(set));
    for (const { loaded } of dafOf(set).variableFiles) yield* usesOf(loaded);
    yield* groupUses(loadedDafOf(set));
  },
  needsPlugin(set, { role, path }) {
    // Groups often list forms of optional mods. The game drops those lines, which only matters if no other is left.
    if (role.endsWith(GROUP_MEMBER_ROLE) && !emptyGroupsOf(set).has(path)) return undefined;
    if (role === IDLE_ROLE) return { effect: 'That animation plays nothing.', partial: true };
    return { effect: DAF_EFFECTS[classifyPath(path)!.kind] };
  },
  conflicts: DAF_CONFLICTS,
  tally(set) {
    const { entrants, atoms } = modelOf(set);
    return { presets: entrants.length, unlinkedEditorIds: atoms.unlinkedEditorIds };
  },
  questions: async () => ({
    ...(await import('./variables/questions.ts')),
    ...(await import('./simulation/questions.ts')),
  }),
  editorSchemas: async () => [
    { name: 'preset', describes: 'DAF presets', schema: (await import('./json-schemas/preset.ts')).PRESET_JSON_SCHEMA },
    {
      name: 'variables',
      describes: 'DAF variable files',
      schema: (await import('./json-schemas/variables.ts')).VARIABLES_JSON_SCHEMA,
    },
  ],
  differ: dafDiffer,
  weigh: ({ path, size }) =>
    classifyPath(path)?.kind === 'variables' ? COMPILED_OVERHEAD + size * COMPILED_GROWTH : undefined,
} satisfies Format;
