import { Contest } from './contest.ts';
import type { Rule } from './rule.ts';
import { findWorld, SOLVER_BUDGET, type Budget } from './search.ts';

/** How many rules that each cover a rule alone are named. */
export const MAX_SOLE_COVERS = 20;

/**
 * The stronger rules that keep `rule` from ever winning, given that `proof` does: those that each cover it alone or,
 * where none does, a set from which none can be left out. Empty if the rule never matches.
 */
export function coverOf<R extends Rule>(rule: R, contests: readonly Contest<R>[], proof: Iterable<R>): R[] {
  const budget: Budget = { steps: SOLVER_BUDGET };
  const covers = (rivals: readonly R[]): boolean =>
    contests.every((contest) => {
      budget.steps -= rivals.length;
      const present = rivals.filter((rival) => contest.has(rival));
      return findWorld(new Contest(contest.setting, present), rule, budget).status === 'none';
    });

  const matching = rivalsInOneWorld(rule, contests);
  if (matching === 'never') return [];
  const sole: R[] = [];
  for (const rival of matching) {
    if (sole.length === MAX_SOLE_COVERS || budget.steps < 0) break;
    if (covers([rival])) sole.push(rival);
  }
  if (sole.length > 0) return sole;

  let cover = [...new Set(proof)].sort((a, b) => a.rank - b.rank);
  for (const rival of cover.toReversed()) {
    if (budget.steps < 0) break;
    const rest = cover.filter((other) => other !== rival);
    if (covers(rest)) cover = rest;
  }
  return cover;
}

/** Whatever covers a rule alone matches in any one of its worlds. */
function rivalsInOneWorld<R extends Rule>(rule: R, contests: readonly Contest<R>[]): R[] | 'never' {
  for (const contest of contests) {
    const answer = findWorld(contest, { tests: rule.tests, priority: -Infinity });
    if (answer.status === 'undecided') return [];
    if (answer.status === 'found') return contest.matching(answer.world, rule.priority);
  }
  return 'never';
}
