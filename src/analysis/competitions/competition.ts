import type { InvolvedFile } from '../../core/conflicts/finding.ts';
import { pathKeyOf } from '../identity.ts';
import type { Arena, Contender } from '../solver/arena.ts';
import { coverOf } from '../solver/cover.ts';
import { all } from '../solver/formula.ts';
import { solve, type Query, type Solution } from '../solver/search.ts';

/** A contender that a file enters. */
export interface Entrant extends Contender {
  readonly file: InvolvedFile;
  /** What it is made from. In two states of a pack, the same object means the same entrant. */
  readonly origin: object;
  /** As the file has it. */
  readonly priority: number;
}

/** Entrants that may all pass in an arena, with none stronger than the first. */
export interface Overlap<E extends Entrant, A extends Arena<E>> {
  readonly arena: A;
  readonly parties: readonly E[];
  readonly solution: Exclude<Solution<E>, { status: 'none' }>;
}

/** Whether an entrant can win in an arena. The assignment is not kept: there can be millions. */
type Chance<E> = { readonly status: 'found' | 'undecided' } | Extract<Solution<E>, { status: 'none' }>;

/** A pack's entrants and arenas, with what has been solved of them. */
export class Competition<E extends Entrant, A extends Arena<E>> {
  /** In order of rank. */
  readonly entrants: readonly E[];
  readonly #arenas: readonly A[][];
  readonly #chances: (Map<A, Chance<E>> | undefined)[];
  readonly #ranks = new Map<number, [from: number, to: number]>();
  #byKey: ReadonlyMap<string, E> | undefined;

  /** @param arenas No two with the same setting and contenders. They are tried in this order. */
  constructor(entrants: readonly E[], arenas: readonly A[]) {
    this.entrants = entrants;
    this.#arenas = entrants.map(() => []);
    this.#chances = entrants.map(() => undefined);
    for (const arena of arenas) for (const { rank } of arena.contenders) this.#arenas[rank]!.push(arena);
    for (const { tier, rank } of entrants) this.#ranks.set(tier, [this.#ranks.get(tier)?.[0] ?? rank, rank + 1]);
  }

  arenasOf({ rank }: E): readonly A[] {
    return this.#arenas[rank]!;
  }

  /** The first rank of a tier, and the first after it. */
  ranksOf(tier: number): readonly [from: number, to: number] {
    return this.#ranks.get(tier) ?? [0, 0];
  }

  /** By `pathKeyOf` its file, which is the same in every state of a pack. */
  withKey(key: string): E | undefined {
    this.#byKey ??= new Map(this.entrants.map((entrant) => [pathKeyOf(entrant.file), entrant]));
    return this.#byKey.get(key);
  }

  chanceOf(entrant: E, arena: A): Chance<E> {
    const chances = (this.#chances[entrant.rank] ??= new Map<A, Chance<E>>());
    let chance = chances.get(arena);
    if (!chance) {
      const solution = solve(arena, entrant);
      chances.set(arena, (chance = solution.status === 'none' ? solution : { status: solution.status }));
    }
    return chance;
  }

  /** The stronger entrants that cover a dead one. Empty if it never passes. */
  coverOf(entrant: E): E[] {
    const arenas = this.arenasOf(entrant);
    const chances = arenas.map((arena) => this.chanceOf(entrant, arena));
    const proof = chances.flatMap((chance) => (chance.status === 'none' ? [...chance.rivals] : []));
    return coverOf(entrant, arenas, proof);
  }

  /** One for each arena in which it is not ruled out. */
  *overlapsOf(parties: readonly E[]): Generator<Overlap<E, A>> {
    const first = parties[0]!;
    const query = queryFor(parties);
    let refuted: { readonly arena: A; readonly rivals: readonly E[] } | undefined;
    for (const arena of this.arenasOf(first)) {
      if (!parties.every((party) => party === first || arena.has(party))) continue;
      // A proof holds wherever its rivals are, and one that never wins in an arena cannot tie there either.
      if (refuted?.arena.setting === arena.setting && refuted.rivals.every((rival) => arena.has(rival))) continue;
      if (parties.some((party) => party.tier === first.tier && this.chanceOf(party, arena).status === 'none')) continue;
      const solution = solve(arena, query);
      if (solution.status === 'none') refuted = { arena, rivals: [...solution.rivals] };
      else yield { arena, parties, solution };
    }
  }
}

/** Can they all pass, with no contender stronger than the first? */
export function queryFor(parties: readonly Contender[]): Query {
  return { condition: all(parties.map(({ condition }) => condition)), tier: parties[0]!.tier };
}
