import { CERTAINTIES, type Certainty, type Description, type Finding } from '../../core/conflicts/finding.ts';
import type { Focus, Row, Table } from '../../core/conflicts/table.ts';
import { pairKeysOf } from '../identity.ts';
import { narrowest } from '../solver/arena.ts';
import type { Entrant } from './competition.ts';
import { verdictOn, type Referee } from './referee.ts';

const MAX_KEPT_VERDICTS = 1_000_000;

/** Ties, or overrides. There can be millions, so a row holds one entrant's likely partners, each solved when asked. */
export class PairTable implements Table {
  readonly certainties = CERTAINTIES;
  readonly #referee: Referee;
  readonly #sort: 'tie' | 'override';
  readonly #verdicts = new Map<number, Certainty | null>();
  readonly #inFocus = new WeakMap<Focus, readonly Entrant[]>();

  constructor(referee: Referee, sort: 'tie' | 'override') {
    this.#referee = referee;
    this.#sort = sort;
  }

  row(index: number, certainty: Certainty, focus: Focus): Row | undefined {
    const { competition } = this.#referee;
    const { entrants } = competition;
    const first = entrants[index];
    if (!first) return undefined;
    const [from, to] = this.#ranksAfter(first);
    const ranks = new Set<number>();
    for (const arena of from < to && focus.first?.(first.file) !== false ? competition.arenasOf(first) : []) {
      if (!arena.hasBetween(from, to) || competition.chanceOf(first, arena).status === 'none') continue;
      const neighbourhoods = arena.neighbourhoods(first);
      if (certainty === 'certain') neighbourhoods.push(...(this.#referee.certainNeighbourhoods?.(arena, first) ?? []));
      if (focus.some?.(first.file) === false) neighbourhoods.push([this.#entrantsIn(focus)]);
      for (const { rank } of narrowest(neighbourhoods, from, to)) ranks.add(rank);
    }
    const partners = Int32Array.from(ranks).sort();
    return {
      length: partners.length,
      group: this.#sort === 'tie' ? this.#referee.tieGroupOf?.(first).key : undefined,
      partiesAt: (column) => [first.file, entrants[partners[column]!]!.file],
      findingAt: (column) => this.#findingOf(first, entrants[partners[column]!]!),
    };
  }

  find(id: string): Finding | undefined {
    const [first, second] = pairKeysOf(id).map((key) => this.#referee.competition.withKey(key));
    if (!first || !second) return undefined;
    const [from, to] = this.#ranksAfter(first);
    return second.rank >= from && second.rank < to ? this.#findingOf(first, second) : undefined;
  }

  #entrantsIn(focus: Focus): readonly Entrant[] {
    let entrants = this.#inFocus.get(focus);
    if (!entrants) {
      entrants = this.#referee.competition.entrants.filter(({ file }) => focus.some!(file));
      this.#inFocus.set(focus, entrants);
    }
    return entrants;
  }

  #ranksAfter({ rank, tier }: Entrant): [from: number, to: number] {
    const { competition } = this.#referee;
    const [, weakerFrom] = competition.ranksOf(tier);
    return this.#sort === 'tie' ? [rank + 1, weakerFrom] : [weakerFrom, competition.entrants.length];
  }

  #findingOf(first: Entrant, second: Entrant): Finding | undefined {
    const referee = this.#referee;
    if (this.#sort === 'override' && first.file.mod === second.file.mod) return undefined;
    const key = first.rank * referee.competition.entrants.length + second.rank;
    let certainty = this.#verdicts.get(key);
    if (certainty === undefined) {
      if (this.#verdicts.size >= MAX_KEPT_VERDICTS) this.#verdicts.clear();
      this.#verdicts.set(key, (certainty = verdictOn(referee, [first, second])?.certainty ?? null));
    }
    if (certainty === null) return undefined;
    return {
      kind: referee.kinds[this.#sort],
      certainty,
      parties: [first.file, second.file],
      group: this.#sort === 'tie' ? referee.tieGroupOf?.(first) : undefined,
      involved: () => [first, second].flatMap((party) => referee.includesOf(party)),
      describe: () => this.#describe([first, second]),
    };
  }

  #describe(parties: readonly Entrant[]): Description {
    const referee = this.#referee;
    const verdict = verdictOn(referee, parties)!;
    const words = referee.describePair(verdict);
    const places: Description['places'] = () => parties.flatMap((party) => referee.placesOf(party));
    if (verdict.certainty === 'undecided') {
      const message = `${words.message} The solver reached its budget before it could tell whether they do.`;
      return { ...words, message, places };
    }
    const winners = this.#sort === 'tie' ? parties.map(({ file }) => file) : [];
    return { ...words, ...referee.proofOf(verdict), winners, places };
  }
}
