import { perSet, type ConfigSet } from '../core/config-set.ts';
import { brokenPlugins } from '../formats/plugins/conflicts/broken-plugins.ts';
import { fileOverwrites } from '../formats/files/overwrites.ts';
import type { Finder, Finding } from '../core/conflicts/finding.ts';
import { LeakTable } from '../formats/daf/conflicts/graph/leaks.ts';
import { graphTypeMismatches } from '../formats/daf/conflicts/graph/type-mismatches.ts';
import { kindOfId } from './identity.ts';
import type { ConflictKind } from './kinds.ts';
import { missingPlugins } from '../formats/plugins/conflicts/missing-plugins.ts';
import { brokenPresets } from '../formats/daf/conflicts/presets/broken.ts';
import { DeadTable } from '../formats/daf/conflicts/presets/dead.ts';
import { PairTable } from '../formats/daf/conflicts/presets/pairs.ts';
import { missingRequirements, requirementMismatches } from '../formats/files/requirements.ts';
import { raceOverrides, subgraphOverrides, subgraphTies } from '../formats/subgraphs/conflicts/finders.ts';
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
