import { narrowest } from '../solver/arena.ts';
import { solve } from '../solver/search.ts';
import { queryFor, type Entrant } from './competition.ts';
import type { Referee } from './referee.ts';

/** How many entrants one fix may move. */
export const MAX_FIX_FILES = 20;

/** New tiers, or new priorities. */
export type Plan = ReadonlyMap<Entrant, number>;

/** Priorities that let `winner` beat the entrant that it ties with or, with none, those that cover it. Smallest first. */
export function plansFor(referee: Referee, winner: Entrant, loser: Entrant | undefined): Plan[] {
  const moves: [Entrant, number][] = loser
    ? [
        [winner, winner.tier - 1],
        [loser, loser.tier + 1],
      ]
    : [[winner, revivingTier(referee, winner)]];
  const alone = moves.map((move): Plan => new Map([move]));
  const withRoom = moves.map(([entrant, tier]) => makingRoom(referee, entrant, tier));
  const [strongest, weakest] = referee.priorities;
  const sign = Math.sign(weakest - strongest);
  return [...alone, ...withRoom.filter(({ size }) => size > 1 && size <= MAX_FIX_FILES)]
    .filter((plan) => [...plan.values()].every((tier) => tier >= strongest * sign && tier <= weakest * sign))
    .map((plan) => new Map(Array.from(plan, ([entrant, tier]) => [entrant, tier * sign || 0])));
}

/** Just ahead of those that cover it, and of any that would then cover it in their place. */
function revivingTier({ competition }: Referee, entrant: Entrant): number {
  let { tier } = entrant;
  for (let rivals = competition.coverOf(entrant); rivals.length > 0;) {
    tier = rivals.reduce((best, rival) => Math.min(best, rival.tier), tier) - 1;
    const solutions = competition
      .arenasOf(entrant)
      .map((arena) => solve(arena, { condition: entrant.condition, tier }));
    if (solutions.some(({ status }) => status !== 'none')) break;
    rivals = solutions.flatMap((solution) => (solution.status === 'none' ? [...solution.rivals] : []));
  }
  return tier;
}

/** Also moves on, by one, each entrant that the move would tie with, so that it keeps its place in the order. */
function makingRoom({ competition }: Referee, moved: Entrant, tier: number): Plan {
  const step = Math.sign(tier - moved.tier);
  const plan = new Map([[moved, tier]]);
  for (const [entrant, target] of plan) {
    for (const arena of competition.arenasOf(entrant)) {
      for (const other of narrowest(arena.neighbourhoods(entrant), ...competition.ranksOf(target))) {
        const together = { ...queryFor([entrant, other]), tier: -Infinity };
        if (!plan.has(other) && solve(arena, together).status !== 'none') plan.set(other, target + step);
        if (plan.size > MAX_FIX_FILES) return plan;
      }
    }
  }
  return plan;
}
