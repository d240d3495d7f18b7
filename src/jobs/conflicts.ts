import { ConfigSet } from '../config-set/config-set.ts';
import { conflictChanges, type ChangesQuery } from '../conflicts/changes.ts';
import type { ConflictChanges } from '../conflicts/schemas.ts';
import type { Layer } from '../files/tree.ts';

export { fixConflict } from '../conflicts/fix.ts';
export { getConflict, listConflicts } from '../conflicts/list.ts';
export { conflictReport } from '../conflicts/report.ts';
export { summarizeConflicts } from '../conflicts/summary.ts';

/** The other state of a pack. A number stands for that layer of the set, so that shared mods are not sent again. */
export interface OtherState {
  readonly layers: readonly (Layer | number)[];
  readonly loadOrder: readonly string[] | undefined;
  readonly comes: 'before' | 'after';
}

export function compareConflicts(
  set: ConfigSet,
  query: ChangesQuery & { readonly other: OtherState },
): ConflictChanges {
  const { layers, loadOrder, comes } = query.other;
  const other = new ConfigSet(
    layers.map((layer) => (typeof layer === 'number' ? set.tree.layers[layer]! : layer)),
    loadOrder,
  );
  return comes === 'before' ? conflictChanges(other, set, query) : conflictChanges(set, other, query);
}
