import { conflictChanges, type ChangesQuery } from '../analysis/changes.ts';
import type { ConflictChanges } from '../analysis/schemas.ts';
import type { ConfigSet } from '../core/config-set.ts';
import type { Layer } from '../core/files/tree.ts';

export { fixConflict } from '../analysis/fix.ts';
export { getConflict, listConflicts } from '../analysis/list.ts';
export { conflictReport } from '../analysis/report.ts';
export { summarizeConflicts } from '../analysis/summary.ts';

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
  const other = set.changedTo(
    layers.map((layer) => (typeof layer === 'number' ? set.tree.layers[layer]! : layer)),
    loadOrder,
  );
  return comes === 'before' ? conflictChanges(other, set, query) : conflictChanges(set, other, query);
}
