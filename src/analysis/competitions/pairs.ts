import { CERTAINTIES, type Certainty, type Description, type Finding } from '../../core/conflicts/finding.ts';
import type { Focus, Row, Table } from '../../core/conflicts/table.ts';
import { pairKeysOf } from '../identity.ts';
import { narrowest } from '../solver/arena.ts';
import { exclude } from '../solver/formula.ts';
import type { Entrant } from './competition.ts';
import { verdictOn, type Referee } from './referee.ts';
import type { Rulings } from './rulings.ts';

/** Up to so many rivals are quicker to try than to narrow down. */
const FEW_RIVALS = 32;

const NOBODY = new Int32Array();
const EMPTY_ROW: Row = { length: 0, partiesAt: () => [], findingAt: () => undefined };

/** Ties, or overrides. There can be millions, so a row holds one entrant's likely partners, each solved when asked. */
export class PairTable implements Table {
  readonly certainties = CERTAINTIES;
  readonly #referee: Referee;
  readonly #sort: 'tie' | 'override';
  readonly #rulings: Rulings;
  /** Null for an entrant that has more than a few. */
  readonly #fewPartners = new Map<Entrant, Int32Array | null>();
  readonly #inFocus = new WeakMap<Focus, readonly Entrant[]>();

  constructor(rulings: Rulings, sort: 'tie' | 'override') {
    this.#referee = rulings.referee;
    this.#rulings = rulings;
    this.#sort = sort;
  }

  row(index: number, certainty: Certainty, focus: Focus): Row | undefined {
    const { entrants } = this.#referee.competition;
    const first = entrants[index];
    if (!first) return undefined;
    const [from, to] = this.#ranksAfter(first);
    const isWanted = from < to && focus.first?.(first.file) !== false;
    const partners = isWanted ? (this.#ifFew(first) ?? this.#narrowed(first, certainty, focus)) : NOBODY;
    if (partners.length === 0) return EMPTY_ROW;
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

  /** The ranks of its partners, unless it has many rivals. */
  #ifFew(first: Entrant): Int32Array | null {
    let partners = this.#fewPartners.get(first);
    if (partners === undefined) {
      const [from, to] = this.#ranksAfter(first);
      const rivals = new Set<Entrant>();
      const areFew = this.#referee.competition.arenasOf(first).every((arena) => {
        for (const rival of arena.between(from, to, FEW_RIVALS + 1)) rivals.add(rival);
        return rivals.size <= FEW_RIVALS;
      });
      const likely = areFew && [...rivals].filter(({ condition }) => !exclude(first.condition, condition));
      this.#fewPartners.set(first, (partners = likely ? Int32Array.from(likely, ({ rank }) => rank).sort() : null));
    }
    return partners;
  }

  #narrowed(first: Entrant, certainty: Certainty, focus: Focus): Int32Array {
    const { competition } = this.#referee;
    const [from, to] = this.#ranksAfter(first);
    const ranks = new Set<number>();
    for (const arena of competition.arenasOf(first)) {
      if (arena.between(from, to, 1).length === 0 || competition.chanceOf(first, arena).status === 'none') continue;
      const neighbourhoods = arena.neighbourhoods(first);
      if (certainty === 'certain') neighbourhoods.push(...(this.#referee.certainNeighbourhoods?.(arena, first) ?? []));
      if (focus.some?.(first.file) === false) neighbourhoods.push([this.#entrantsIn(focus)]);
      for (const { rank } of narrowest(neighbourhoods, from, to)) ranks.add(rank);
    }
    return Int32Array.from(ranks).sort();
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
    const certainty = this.#rulings.on([first, second], () => {
      const { certainty = null, arena } = verdictOn(referee, [first, second]) ?? {};
      return { certainty, proof: certainty === 'certain' ? arena : certainty ? undefined : 'refutation' };
    });
    if (certainty === null) return undefined;
    return {
      kind: referee.kinds[this.#sort],
      certainty,
      parties: [first.file, second.file],
      group: this.#sort === 'tie' ? referee.tieGroupOf?.(first) : undefined,
      involved: () => [first, second].flatMap((party) => referee.includesOf(party)),
      brief: () => (this.#sort === 'tie' ? referee.tieInBrief?.([first, second], certainty) : undefined),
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
