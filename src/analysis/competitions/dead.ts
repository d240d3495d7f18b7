import { CERTAINTIES, type Certainty, type Finding, type InvolvedFile } from '../../core/conflicts/finding.ts';
import type { Row, Table } from '../../core/conflicts/table.ts';
import { idOf, pathKeyOf } from '../identity.ts';
import type { Entrant } from './competition.ts';
import type { Referee } from './referee.ts';
import type { Decision, Rulings } from './rulings.ts';

/** The entrants that never win or tie. A row for each entrant, solved when asked. */
export class DeadTable implements Table {
  readonly certainties = CERTAINTIES;
  readonly #referee: Referee;
  readonly #rulings: Rulings;
  readonly #findings = new Map<Entrant, Finding>();
  #byId: ReadonlyMap<string, Entrant> | undefined;

  constructor(rulings: Rulings) {
    this.#referee = rulings.referee;
    this.#rulings = rulings;
  }

  row(index: number): Row | undefined {
    const entrant = this.#referee.competition.entrants[index];
    return entrant && { length: 1, partiesAt: () => [entrant.file], findingAt: () => this.#findingOf(entrant) };
  }

  find(id: string, parties?: readonly InvolvedFile[]): Finding | undefined {
    const { competition, kinds } = this.#referee;
    const byId = (): ReadonlyMap<string, Entrant> =>
      (this.#byId ??= new Map(
        competition.entrants.map((each) => [idOf({ kind: kinds.dead, parties: [each.file] }), each]),
      ));
    const entrant = parties ? competition.withKey(pathKeyOf(parties[0]!)) : byId().get(id);
    return entrant && this.#findingOf(entrant);
  }

  #findingOf(entrant: Entrant): Finding | undefined {
    const certainty = this.#rulings.on([entrant], () => decideOn(this.#referee, entrant));
    if (certainty && !this.#findings.has(entrant))
      this.#findings.set(entrant, deadFinding(this.#referee, entrant, certainty));
    return this.#findings.get(entrant);
  }
}

function decideOn(referee: Referee, entrant: Entrant): Decision {
  const { competition } = referee;
  let undecided = false;
  for (const arena of competition.arenasOf(entrant)) {
    const { status } = competition.chanceOf(entrant, arena);
    if (status === 'found') return { certainty: null, proof: arena };
    undecided ||= status === 'undecided';
  }
  if (undecided) return { certainty: 'undecided', proof: undefined };
  return { certainty: referee.deadAssumptions?.(entrant).length ? 'possible' : 'certain', proof: 'refutation' };
}

function deadFinding(referee: Referee, entrant: Entrant, certainty: Certainty): Finding {
  const { competition } = referee;
  const undecided = certainty === 'undecided';
  let known: readonly Entrant[] | undefined;
  const cover = (): readonly Entrant[] => (known ??= undecided ? [] : competition.coverOf(entrant));
  return {
    kind: referee.kinds.dead,
    certainty,
    parties: [entrant.file],
    causes: () => cover().map(({ file }) => file),
    involved: () => [entrant, ...cover()].flatMap((each) => referee.includesOf(each)),
    describe: () => ({
      ...referee.describeDead(entrant, cover(), certainty),
      assumptions: certainty === 'possible' ? referee.deadAssumptions!(entrant) : [],
      shadowedBy: cover().map(({ file }) => file),
      winners: cover().length > 0 ? [entrant.file] : [],
      places: () => [entrant, ...cover()].flatMap((each) => referee.placesOf(each)),
    }),
  };
}
