import { Arena, type Contender } from './arena.ts';
import { solve, SOLVER_BUDGET, type Budget } from './search.ts';

/** How many contenders that each cover a contender alone are named. */
export const MAX_SOLE_COVERS = 20;

/**
 * The stronger contenders that keep `contender` from ever winning, given that `proof` does: those that each cover it alone or,
 * where none does, a set from which none can be left out. Empty if the contender never passes.
 */
export function coverOf<C extends Contender>(contender: C, arenas: readonly Arena<C>[], proof: Iterable<C>): C[] {
  const budget: Budget = { steps: SOLVER_BUDGET };
  const covers = (rivals: readonly C[]): boolean =>
    arenas.every((arena) => {
      budget.steps -= rivals.length;
      const present = rivals.filter((rival) => arena.has(rival));
      return solve(new Arena(arena.setting, present), contender, budget).status === 'none';
    });

  const passing = rivalsInOneCase(contender, arenas);
  if (passing === 'never') return [];
  const sole: C[] = [];
  for (const rival of passing) {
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

/** Whatever covers a contender alone passes in any one case in which it does. */
function rivalsInOneCase<C extends Contender>(contender: C, arenas: readonly Arena<C>[]): C[] | 'never' {
  for (const arena of arenas) {
    const solution = solve(arena, { condition: contender.condition, tier: -Infinity });
    if (solution.status === 'undecided') return [];
    if (solution.status === 'found') return arena.passing(solution.assignment, contender.tier);
  }
  return 'never';
}
