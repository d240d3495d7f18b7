import { checkGroups, checkMisplaced, checkPresets, checkVariableFiles } from '../daf/check.ts';
import type { DafConfig } from '../daf/config.ts';
import { FORM_RULES } from '../daf/form-check.ts';
import { GROUP_RULES } from '../daf/groups/rule-table.ts';
import { loadDaf, type DafSource } from '../daf/load.ts';
import { checkPlacement, PLACEMENT_RULES } from '../daf/placement.ts';
import { PRESET_RULES } from '../daf/presets/rule-table.ts';
import { DAF_JSON_RULES } from '../daf/read-json.ts';
import { groupUses, presetUses } from '../daf/uses.ts';
import { usesOf } from '../daf/variables/load.ts';
import { VARIABLE_RULES } from '../daf/variables/rules/table.ts';
import { perSet, type ConfigSet } from './config-set.ts';
import { variableFileOf } from './evaluate.ts';
import type { Format } from './format.ts';
import { catalogOf } from './plugins.ts';

function sourceOf(set: ConfigSet): DafSource {
  const { tree, loadOrder } = set;
  return { tree, loadOrder, catalog: catalogOf(set), loadVariables: (file) => variableFileOf(set, file) };
}

export const loadedDafOf = perSet((set) => loadDaf(sourceOf(set)));

/** What DAF would load from a source. */
export const dafOf: (set: ConfigSet) => DafConfig = loadedDafOf;

export const dafFormats: readonly Format[] = [
  {
    title: 'DAF files and form identifiers',
    rules: [PLACEMENT_RULES, DAF_JSON_RULES, FORM_RULES].flatMap((table) => Object.values(table)),
    check: (set) => [
      ...[...set.tree.files()].flatMap(checkPlacement),
      ...checkMisplaced(loadedDafOf(set), sourceOf(set)),
    ],
  },
  {
    title: 'DAF presets',
    rules: Object.values(PRESET_RULES),
    check: (set, { behavior }) => checkPresets(loadedDafOf(set), catalogOf(set), behavior?.animationEvents),
    uses: (set) => presetUses(loadedDafOf(set)),
  },
  {
    title: 'DAF variable files',
    rules: Object.values(VARIABLE_RULES),
    check: (set, { behavior }) => checkVariableFiles(loadedDafOf(set), behavior?.graphVariables),
    *uses(set) {
      for (const { loaded } of dafOf(set).variableFiles) yield* usesOf(loaded);
    },
  },
  {
    title: 'DAF form groups',
    rules: Object.values(GROUP_RULES),
    check: (set) => checkGroups(loadedDafOf(set)),
    uses: (set) => groupUses(loadedDafOf(set)),
  },
];
