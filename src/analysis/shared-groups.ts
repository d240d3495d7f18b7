// Groups whose findings are of several kinds or certainties, and so lie apart in a list.
import type { ConfigSet } from '../core/config-set.ts';
import type { Finding } from '../core/conflicts/finding.ts';
import { filtered } from './filter.ts';
import { idOf } from './identity.ts';
import { kindNamed, listedKinds } from './kinds.ts';
import type { Reviews } from './reviews.ts';
import { allowance } from './scan.ts';
import type { ConflictFilter } from './schemas.ts';

export function sharedKeyOf({ kind, group }: Finding): string | undefined {
  return kindNamed(kind).sharesGroups && group?.key;
}

/** Moves the findings of each such group to the place of the one that leads it. */
export function* gathered(
  findings: Iterable<Finding>,
  set: ConfigSet,
  filter: ConflictFilter,
  reviews: Reviews,
): Generator<Finding> {
  let groups: Map<string, Finding[]> | undefined;
  for (const finding of findings) {
    const key = sharedKeyOf(finding);
    const members = key === undefined ? [finding] : (groups ??= sharedGroups(set, filter, reviews)).get(key)!;
    if (members[0] === finding || idOf(members[0]!) === idOf(finding)) yield* members;
  }
}

function sharedGroups(set: ConfigSet, filter: ConflictFilter, reviews: Reviews): Map<string, Finding[]> {
  const groups = new Map<string, Finding[]>();
  for (const role of ['leads', 'follows']) {
    for (const kind of listedKinds(filter.kind).filter((name) => kindNamed(name).sharesGroups === role)) {
      for (const finding of filtered(set, { ...filter, kind }, reviews, allowance(Infinity)).findings) {
        const key = sharedKeyOf(finding);
        if (key !== undefined && !groups.get(key)?.push(finding)) groups.set(key, [finding]);
      }
    }
  }
  return groups;
}
