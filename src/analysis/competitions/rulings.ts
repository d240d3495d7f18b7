import { perSet, type ConfigSet } from '../../core/config-set.ts';
import type { Certainty } from '../../core/conflicts/finding.ts';
import { pathKeyOf } from '../identity.ts';
import type { Arena } from '../solver/arena.ts';
import type { Entrant } from './competition.ts';
import { differenceOf, isUnsettled, type Difference } from './difference.ts';
import type { Referee } from './referee.ts';

const MAX_KEPT_RULINGS = 1_000_000;

/** One entrant, to be found dead or not, or two, to be found overlapping or not. */
type Case = readonly [Entrant] | readonly [Entrant, Entrant];

export interface Decision {
  /** Null: it is no finding. */
  readonly certainty: Certainty | null;
  /** One that shows it, whatever holds in the others. */
  readonly arena?: Arena<Entrant> | undefined;
}

interface Ruling {
  readonly certainty: Certainty | null;
  /** Undefined if it rests on all that its parties share. */
  readonly stake: string | undefined;
  readonly restsOnForms: boolean;
}

const NO_FINDING: Ruling = { certainty: null, stake: undefined, restsOnForms: false };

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
    const reads = grounds?.formReads();
    const { certainty, arena } = decide();
    if (certainty === null && !arena) return NO_FINDING;
    return { certainty, stake: arena && grounds?.stakeOf(arena), restsOnForms: grounds?.formReads() !== reads };
  }

  #precedentFor(parties: Case): Ruling | undefined {
    if (!this.#precedents) return undefined;
    const { rulings, difference, entrants, ranks } = this.#precedents;
    const [first, last] = [parties[0], parties.at(-1)!];
    const [firstRank, lastRank] = [ranks[first.rank], ranks[last.rank]];
    if (firstRank === undefined || lastRank === undefined) return undefined;
    const ruling = rulings.get(keyOf(firstRank, lastRank, entrants));
    if (!ruling || ruling.certainty === 'undecided' || (ruling.restsOnForms && !difference.sameForms)) return undefined;
    if (difference.unsettled.size === 0) return ruling;
    const isShaken = (stake: string): boolean => isUnsettled(difference, stake, first.tier);
    if (ruling.stake !== undefined) return isShaken(ruling.stake) ? undefined : ruling;
    const shaken = new Set(this.referee.stakesOf(first).filter(isShaken));
    return shaken.size > 0 && this.referee.stakesOf(last).some((stake) => shaken.has(stake)) ? undefined : ruling;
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
