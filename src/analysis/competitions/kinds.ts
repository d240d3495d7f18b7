import type { ConfigSet } from '../../core/config-set.ts';
import type { ConflictKind } from '../../core/conflicts/kind.ts';
import { DeadTable } from './dead.ts';
import { PairTable } from './pairs.ts';
import { fixPriorities } from './priority-fix.ts';
import type { Referee } from './referee.ts';
import { rulingsOf } from './rulings.ts';
import { suspectPairs } from './suspects.ts';

type Workings = Pick<ConflictKind, 'severity' | 'harm' | 'deliberate' | 'identity' | 'table' | 'suspects' | 'fix'>;

/** The three kinds of conflict that a competition has, but for their names and words. */
export function competitionKinds(refereeOf: (set: ConfigSet) => Referee): Record<keyof Referee['kinds'], Workings> {
  const fix: Workings['fix'] = (set, finding, winner) => fixPriorities(refereeOf, set, finding, winner);
  const rulingsIn = rulingsOf(refereeOf);
  const pairs = (sort: 'tie' | 'override'): Omit<Workings, 'severity'> => ({
    identity: 'pair',
    table: (set) => new PairTable(rulingsIn(set), sort),
    suspects: (before, after) => suspectPairs(refereeOf, before, after),
  });
  return {
    dead: { severity: 'warning', harm: () => 'silent', table: (set) => new DeadTable(rulingsIn(set)), fix },
    tie: { severity: 'warning', harm: () => 'ties', ...pairs('tie'), fix },
    override: { severity: 'info', deliberate: true, ...pairs('override') },
  };
}
