import type { ConfigSet } from '../../core/config-set.ts';
import type { InvolvedFile } from '../../core/conflicts/finding.ts';
import type { Focus } from '../../core/conflicts/table.ts';
import { pathKeyOf } from '../identity.ts';
import { differenceOf, isInRange, type TierRanges } from './difference.ts';
import type { Referee } from './referee.ts';

/** The pairs that can differ between two states of a pack. Those with a changed entrant come first. */
export function suspectPairs(refereeOf: (set: ConfigSet) => Referee, older: ConfigSet, newer: ConfigSet): Focus[] {
  const difference = differenceOf(refereeOf, older, newer);
  const after = refereeOf(newer);
  const isChanged = (file: InvolvedFile): boolean => difference.changed.has(pathKeyOf(file));
  const affected = new Map<string, boolean>();
  const isAffected = (file: InvolvedFile): boolean => {
    const key = pathKeyOf(file);
    if (!affected.has(key)) {
      const entrant = after.competition.withKey(key);
      const isIn = (ranges: TierRanges): boolean =>
        ranges.size > 0 && after.stakesOf(entrant!).some((stake) => isInRange(ranges, stake, entrant!.tier));
      affected.set(key, entrant !== undefined && (isIn(difference.gained) || isIn(difference.lost)));
    }
    return affected.get(key)!;
  };
  const first = difference.sameForms && difference.samePremises ? isAffected : undefined;
  return [{ some: isChanged }, { first, all: (parties) => !parties.some(isChanged) }];
}
