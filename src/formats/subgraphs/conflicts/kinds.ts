import { listed } from '../../../analysis/table.ts';
import type { ConflictKind } from '../../../core/conflicts/kind.ts';
import { raceOverrides, subgraphOverrides, subgraphTies } from './finders.ts';

export const SUBGRAPH_CONFLICTS: readonly ConflictKind[] = [
  {
    name: 'race-override',
    severity: 'error',
    order: 60,
    label: 'Race overridden twice',
    title: 'Races overridden twice',
    meaning: 'Plugins of two mods override the subgraph data of one race, and only the last counts.',
    advice: 'Move the lost entries into a new race that adds to this one, or merge both overrides in a patch.',
    table: listed(raceOverrides),
  },
  {
    name: 'subgraph-tie',
    severity: 'warning',
    order: 90,
    harm: () => 'ties',
    label: 'Tied subgraph entries',
    title: 'Tied subgraph entries',
    meaning: 'Subgraph entries of two mods are equally good matches.',
    advice: 'Give the entry that should win one more keyword, or remove the other.',
    identity: 'unordered',
    table: listed(subgraphTies),
  },
  {
    name: 'subgraph-override',
    severity: 'info',
    order: 140,
    label: 'Overridden subgraph entry',
    title: 'Overridden subgraph entries',
    meaning: 'A subgraph entry beats an entry of another mod by having more keywords.',
    advice: 'Nothing, if this is the order that you want.',
    table: listed(subgraphOverrides),
  },
];
