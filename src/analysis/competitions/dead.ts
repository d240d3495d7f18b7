import { CERTAINTIES, type Certainty, type Finding } from '../../core/conflicts/finding.ts';
import type { Row, Table } from '../../core/conflicts/table.ts';
import { idOf } from '../identity.ts';
import type { Entrant } from './competition.ts';
import type { Referee } from './referee.ts';

/** The entrants that never win or tie. A row for each entrant, solved when asked. */
export class DeadTable implements Table {
  readonly certainties = CERTAINTIES;
  readonly #referee: Referee;
  readonly #findings = new Map<Entrant, Finding | undefined>();
  #byId: ReadonlyMap<string, Entrant> | undefined;

  constructor(referee: Referee) {
    this.#referee = referee;
  }

  row(index: number): Row | undefined {
    const entrant = this.#referee.competition.entrants[index];
    return entrant && { length: 1, partiesAt: () => [entrant.file], findingAt: () => this.#findingOf(entrant) };
  }

  find(id: string): Finding | undefined {
    const { competition, kinds } = this.#referee;
    this.#byId ??= new Map(
      competition.entrants.map((entrant) => [idOf({ kind: kinds.dead, parties: [entrant.file] }), entrant]),
    );
    const entrant = this.#byId.get(id);
    return entrant && this.#findingOf(entrant);
  }

  #findingOf(entrant: Entrant): Finding | undefined {
    if (!this.#findings.has(entrant)) this.#findings.set(entrant, deadFinding(this.#referee, entrant));
    return this.#findings.get(entrant);
  }
}

function deadFinding(referee: Referee, entrant: Entrant): Finding | undefined {
  const { competition } = referee;
  let undecided = false;
  for (const arena of competition.arenasOf(entrant)) {
    const { status } = competition.chanceOf(entrant, arena);
    if (status === 'found') return undefined;
    undecided ||= status === 'undecided';
  }
  const assumptions = undecided ? [] : (referee.deadAssumptions?.(entrant) ?? []);
  const certainty: Certainty = undecided ? 'undecided' : assumptions.length > 0 ? 'possible' : 'certain';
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
      assumptions,
      shadowedBy: cover().map(({ file }) => file),
      winners: cover().length > 0 ? [entrant.file] : [],
      places: () => [entrant, ...cover()].flatMap((each) => referee.placesOf(each)),
    }),
  };
}
