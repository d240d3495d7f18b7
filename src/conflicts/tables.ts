import { perSet, type ConfigSet } from '../config-set/config-set.ts';
import { brokenPlugins } from './broken-plugins.ts';
import { fileOverwrites } from './file-overwrites.ts';
import type { Finder, Finding } from './finding.ts';
import { LeakTable } from './graph/leaks.ts';
import { graphTypeMismatches } from './graph/type-mismatches.ts';
import { kindOfId } from './identity.ts';
import type { ConflictKind } from './kinds.ts';
import { missingPlugins } from './missing-plugins.ts';
import { brokenPresets } from './presets/broken.ts';
import { DeadTable } from './presets/dead.ts';
import { PairTable } from './presets/pairs.ts';
import { missingRequirements, requirementMismatches } from './requirements.ts';
import { raceOverrides, subgraphOverrides, subgraphTies } from './subgraphs/finders.ts';
import { ListedTable, type Table } from './table.ts';

function listed(finder: Finder, { certainFirst } = { certainFirst: true }): (set: ConfigSet) => Table {
  return perSet((set) => new ListedTable(() => finder(set), ['certain', 'possible'], certainFirst));
}

const TABLES: Record<ConflictKind, (set: ConfigSet) => Table> = {
  'broken-preset': listed(brokenPresets),
  'missing-plugin': listed(missingPlugins),
  'broken-plugin': listed(brokenPlugins, { certainFirst: false }),
  'missing-requirement': listed(missingRequirements),
  'graph-type-mismatch': listed(graphTypeMismatches, { certainFirst: false }),
  'race-override': listed(raceOverrides),
  'preset-dead': perSet((set) => new DeadTable(set)),
  'preset-tie': perSet((set) => new PairTable(set, 'preset-tie')),
  'subgraph-tie': listed(subgraphTies),
  'requirement-mismatch': listed(requirementMismatches),
  'file-overwrite': listed(fileOverwrites),
  'graph-leak': perSet((set) => new LeakTable(set)),
  'preset-override': perSet((set) => new PairTable(set, 'preset-override')),
  'subgraph-override': listed(subgraphOverrides),
};

/** Made on first use, and kept with all that it has solved for as long as the set lives. */
export function tableOf(set: ConfigSet, kind: ConflictKind): Table {
  return TABLES[kind](set);
}

export function findingById(set: ConfigSet, id: string): Finding | undefined {
  const kind = kindOfId(id);
  return kind && tableOf(set, kind).find(id);
}
