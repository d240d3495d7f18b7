import { checkGroups, checkMisplaced, checkPresets, checkVariableFiles } from './check.ts';
import type { DafConfig } from './config.ts';
import { FORM_RULES } from './form-check.ts';
import { GROUP_RULES } from './groups/rule-table.ts';
import { loadDaf, type DafSource } from './load.ts';
import { checkPlacement, PLACEMENT_RULES } from './placement.ts';
import { PRESET_RULES } from './presets/rule-table.ts';
import { DAF_JSON_RULES } from './read-json.ts';
import { groupUses, presetUses } from './uses.ts';
import { usesOf } from './variables/load.ts';
import { VARIABLE_RULES } from './variables/rules/table.ts';
import { perSet, type ConfigSet } from '../../core/config-set.ts';
import { variableFileOf } from './answers/evaluate.ts';
import type { Format } from '../../core/format.ts';
import { catalogOf } from '../plugins/provides.ts';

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
