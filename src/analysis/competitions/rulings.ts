import { perSet, type ConfigSet } from '../../core/config-set.ts';
import type { Certainty } from '../../core/conflicts/finding.ts';
import { pathKeyOf } from '../identity.ts';
import type { Arena } from '../solver/arena.ts';
import type { Entrant } from './competition.ts';
import { differenceOf, isInRange, type Difference } from './difference.ts';
import type { FormReading, Referee } from './referee.ts';

const MAX_KEPT_RULINGS = 1_000_000;

/** One entrant, to be found dead or not, or two, to be found overlapping or not. */
type Case = readonly [Entrant] | readonly [Entrant, Entrant];

export interface Decision {
  /** Null: it is no finding. */
  readonly certainty: Certainty | null;
  /**
   * An arena in which the parties win, so that only a new rival there can undo it. `refutation`: they win in none, so
   * that only a lost rival can. Undefined: any change of rivals can.
   */
  readonly proof: Arena<Entrant> | 'refutation' | undefined;
}

interface Ruling {
  readonly certainty: Certainty | null;
  readonly proof: { readonly stake: string } | 'refutation' | undefined;
  readonly readings: readonly FormReading[];
}

/** That of most pairs. */
const REFUTED: Ruling = { certainty: null, proof: 'refutation', readings: [] };

/** What an earlier state of the pack had decided. */
interface Precedents {
  readonly rulings: ReadonlyMap<number, Ruling>;
  readonly difference: Difference;
  readonly entrants: number;
  /** By an entrant's rank now. Undefined for one that has changed. */
  readonly ranks: readonly (number | undefined)[];
}

/** What has been decided of a competition. A ruling outlasts a change to the pack that cannot bear on it. */
export class Rulings {
  readonly referee: Referee;
  readonly #rulings = new Map<number, Ruling>();
  readonly #precedents: Precedents | undefined;

  constructor(referee: Referee, earlier?: { readonly rulings: Rulings; readonly difference: Difference }) {
    this.referee = referee;
    if (!earlier) return;
    const { rulings, difference } = earlier;
    const { competition } = rulings.referee;
    const ranks = referee.competition.entrants.map(({ file }) =>
      difference.changed.has(pathKeyOf(file)) ? undefined : competition.withKey(pathKeyOf(file))?.rank,
    );
    this.#precedents = { rulings: rulings.#rulings, difference, entrants: competition.entrants.length, ranks };
  }

  on(parties: Case, decide: () => Decision): Certainty | null {
    const key = keyOf(parties[0].rank, parties.at(-1)!.rank, this.referee.competition.entrants.length);
    let ruling = this.#rulings.get(key);
    if (!ruling) {
      if (this.#rulings.size >= MAX_KEPT_RULINGS) this.#rulings.clear();
      this.#rulings.set(key, (ruling = this.#precedentFor(parties) ?? this.#rule(decide)));
    }
    return ruling.certainty;
  }

  #rule(decide: () => Decision): Ruling {
    const { grounds } = this.referee;
    grounds?.takeReadings();
    const { certainty, proof } = decide();
    if (certainty === null && proof === 'refutation') return REFUTED;
    const readings = grounds?.takeReadings() ?? REFUTED.readings;
    return {
      certainty,
      readings,
      proof: typeof proof === 'object' ? grounds && { stake: grounds.stakeOf(proof) } : proof,
    };
  }

  #precedentFor(parties: Case): Ruling | undefined {
    if (!this.#precedents) return undefined;
    const { rulings, difference, entrants, ranks } = this.#precedents;
    const [first, last] = [parties[0], parties.at(-1)!];
    const [firstRank, lastRank] = [ranks[first.rank], ranks[last.rank]];
    if (firstRank === undefined || lastRank === undefined) return undefined;
    const ruling = rulings.get(keyOf(firstRank, lastRank, entrants));
    if (!ruling || ruling.certainty === 'undecided' || this.#mayBeUndone(parties, ruling, difference)) return undefined;
    if (ruling.certainty !== null && !difference.samePremises) return undefined;
    const { grounds } = this.referee;
    return difference.sameForms || ruling.readings.every((reading) => grounds!.confirms(reading)) ? ruling : undefined;
  }

  #mayBeUndone([first, last = first]: Case, { proof }: Ruling, { gained, lost }: Difference): boolean {
    if (typeof proof === 'object') return isInRange(gained, proof.stake, first.tier);
    return (proof ? [lost] : [lost, gained]).some((ranges) => {
      if (ranges.size === 0) return false;
      const shaken = new Set(this.referee.stakesOf(first).filter((stake) => isInRange(ranges, stake, first.tier)));
      return shaken.size > 0 && this.referee.stakesOf(last).some((stake) => shaken.has(stake));
    });
  }
}

export function rulingsOf(refereeOf: (set: ConfigSet) => Referee): (set: ConfigSet) => Rulings {
  return perSet<Rulings>((set, rulings) => {
    const referee = refereeOf(set);
    if (!rulings || !referee.grounds) return new Rulings(referee);
    return new Rulings(referee, { rulings, difference: differenceOf(refereeOf, set.earlier!, set) });
  });
}

function keyOf(firstRank: number, lastRank: number, entrants: number): number {
  return firstRank * entrants + lastRank;
}
