import type {
  Certainty,
  Description,
  FindingGroup,
  InvolvedFile,
  LabelledPlace,
} from '../../core/conflicts/finding.ts';
import type { Arena, Buckets } from '../solver/arena.ts';
import type { Competition, Entrant, Overlap } from './competition.ts';

/** What a format knows of one pack's competition. Ties, dead entrants, overrides, changes and fixes follow from it. */
export interface Referee<E extends Entrant = Entrant, A extends Arena<E> = Arena<E>> {
  readonly competition: Competition<E, A>;
  /** The names of its kinds of conflict. */
  readonly kinds: { readonly dead: string; readonly tie: string; readonly override: string };
  /** The priorities that can win, from the strongest to the weakest. A tier is a priority, or its negation. */
  readonly priorities: readonly [strongest: number, weakest: number];

  /** Whether it has an example that needs no assumption. */
  isCertain(overlap: Overlap<E, A>): boolean;
  /** Further ways to narrow down those that can certainly overlap with an entrant. */
  certainNeighbourhoods?(arena: A, entrant: E): Buckets<E>[];
  /** What it takes for granted that an entrant is dead, where the solver proves it so. */
  deadAssumptions?(entrant: E): string[];
  /** Of the ties in which it comes first. The entrants of a group are ranked together. */
  tieGroupOf?(entrant: E): FindingGroup;

  /** Its witness, in words too, and what that assumes. */
  proofOf(verdict: Verdict<E, A>): Pick<Description, 'witness' | 'example' | 'assumptions'>;
  describePair(verdict: Verdict<E, A>): Words;
  /** A message that needs no solving. */
  tieInBrief?(parties: readonly [E, E], certainty: Certainty): string;
  /** @param cover Empty if it never passes, or if that is undecided. */
  describeDead(entrant: E, cover: readonly E[], certainty: Certainty): Words;
  /** For a message. */
  nameOf(entrant: E): string;
  placesOf(entrant: E): LabelledPlace[];
  /** The other files from which its condition is made. */
  includesOf(entrant: E): InvolvedFile[];

  /** What it competes for, by names that are the same in every state of a pack. */
  stakesOf(entrant: E): readonly string[];
  /** All else that decides where it passes, as JSON can write it. */
  reachOf(entrant: E): unknown;

  /** What a ruling rests on. Without it, none outlasts a change. With it, `reachOf` must hold what forms resolve to. */
  readonly grounds?: {
    /** One of the stakes that an arena stands for. */
    stakeOf(arena: A): string;
    /** What `isCertain` takes from the pack's other entrants, whatever they compete for. */
    premises(): string;
    /** What `isCertain` has learnt of forms since the last call. */
    takeReadings(): readonly FormReading[];
    /** Whether this state of the pack gives the same answer. */
    confirms(reading: FormReading): boolean;
  };

  /** The file that, installed last, changes its priority and nothing else. */
  withPriority(entrant: E, priority: number): { readonly path: string; readonly bytes: Uint8Array };
}

export interface FormReading {
  readonly question: string;
  readonly answer: string;
}

export type Words = Pick<Description, 'message' | 'advice' | 'animations'>;

export interface Verdict<E extends Entrant = Entrant, A extends Arena<E> = Arena<E>> extends Overlap<E, A> {
  readonly certainty: Certainty;
}

/** The surest way in which the parties all pass while none is stronger than the first. Undefined: there is none. */
export function verdictOn(referee: Referee, parties: readonly Entrant[]): Verdict | undefined {
  let best: Verdict | undefined;
  for (const overlap of referee.competition.overlapsOf(parties)) {
    if (referee.isCertain(overlap)) return { ...overlap, certainty: 'certain' };
    const certainty = overlap.solution.status === 'found' ? 'possible' : 'undecided';
    if (!best || (certainty === 'possible' && best.certainty === 'undecided')) best = { ...overlap, certainty };
  }
  return best;
}
