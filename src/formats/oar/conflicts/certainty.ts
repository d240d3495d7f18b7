import { queryFor, type Overlap } from '../../../analysis/competitions/competition.ts';
import type { Assignment } from '../../../analysis/solver/assignment.ts';
import { all, OPAQUE, testsIn, withOpaque, type Atom } from '../../../analysis/solver/formula.ts';
import { solve, type Budget } from '../../../analysis/solver/search.ts';
import { catalogOf } from '../../../core/catalog.ts';
import type { ConfigSet } from '../../../core/config-set.ts';
import { Company } from './company.ts';
import { habitsOf, isPlayer, type Expectation } from './habits.ts';
import type { Knowledge } from './knowledge.ts';
import type { AnimationArena, SubmodEntrant } from './model.ts';
import { phraseOf } from './phrases.ts';
import type { FactAtom, Unknowns } from './unknowns.ts';

/** How many steps the search for an example without assumptions may take. */
export const CERTAINTY_BUDGET = 500_000;

const MOST_ASSUMPTIONS = 20;

export type SubmodOverlap = Overlap<SubmodEntrant, AnimationArena>;

export interface Example {
  readonly assignment: Assignment;
  readonly assumptions: readonly string[];
}

/** Looks for worlds that a player can meet. */
export class ExampleFinder {
  readonly #set: ConfigSet;
  readonly #habits: readonly Expectation[];
  readonly #firstPerson: readonly Expectation[];
  readonly #company: Company;
  /** What all its answers take from the other submods: a habit counts only where some condition reads its facts. */
  readonly premises: string;

  constructor(set: ConfigSet, knowledge: Knowledge, unknowns: Unknowns) {
    this.#set = set;
    this.#habits = habitsOf(unknowns);
    this.#company = new Company(knowledge, catalogOf(set), unknowns);
    const formula = isPlayer(unknowns, 'actor');
    const assumption = 'Somebody other than the player plays a first-person animation.';
    this.#firstPerson = formula ? [{ formula, assumption }] : [];
    this.premises = premisesOf(unknowns, [...this.#habits, ...this.#firstPerson]);
  }

  /** One that assumes nothing. */
  certain(overlap: SubmodOverlap): Example | undefined {
    const example = this.#search(overlap, true, false);
    return example?.assumptions.length === 0 ? example : undefined;
  }

  /** One that assumes little, for an overlap that has been found. */
  possible(overlap: SubmodOverlap): Example {
    const { assignment, assumptions } = this.#search(overlap, true, true) ?? this.#search(overlap, false, true)!;
    const listed = [...new Set([...assumptions, ...this.#opaqueAssumptions(overlap, assignment)])];
    if (listed.length === 0) listed.push('The game has an actor like the one in the example.');
    return { assignment, assumptions: listed.slice(0, MOST_ASSUMPTIONS) };
  }

  /** Each expectation that a world goes against is added to the query in turn, and kept if there still is a world. */
  #search(overlap: SubmodOverlap, surely: boolean, lenient: boolean): Example | undefined {
    const { arena, parties } = overlap;
    const budget: Budget = { steps: CERTAINTY_BUDGET };
    let query = { ...queryFor(parties), surely };
    const reusable =
      overlap.solution.status === 'found' &&
      (!surely || this.#opaqueAtoms(overlap, overlap.solution.assignment).length === 0);
    const solution = reusable ? overlap.solution : solve(arena, query, budget);
    if (solution.status !== 'found') return undefined;
    let { assignment } = solution;
    const givenUp = new Set<string>();
    for (;;) {
      const unmet = this.#unmet(overlap, assignment);
      const next = unmet.find(({ assumption }) => !givenUp.has(assumption));
      const example = { assignment, assumptions: unmet.map(({ assumption }) => assumption) };
      if (!next) return example;
      const stricter = { ...query, condition: all([query.condition, next.formula]) };
      const mended = solve(arena, stricter, budget);
      if (mended.status === 'found') [query, assignment] = [stricter, mended.assignment];
      else if (lenient) givenUp.add(next.assumption);
      else return example;
    }
  }

  #unmet({ arena, parties }: SubmodOverlap, assignment: Assignment): Expectation[] {
    const spoils = (atom: Atom): boolean => {
      assignment.add(atom);
      const shows =
        parties.every(({ condition }) => assignment.satisfies(condition)) &&
        arena.passing(assignment, parties[0]!.tier).length === 0;
      assignment.undo(atom);
      return !shows;
    };
    const habits = [...this.#habits, ...(arena.firstPerson ? this.#firstPerson : [])];
    return [
      ...habits.filter(({ formula }) => !assignment.satisfies(formula)),
      ...this.#company.expectationsOf(assignment, parties, spoils),
    ];
  }

  /** Those in the parties that could fail, and in the stronger submods that could pass, for all that is modelled. */
  #opaqueAtoms({ arena, parties }: SubmodOverlap, assignment: Assignment): FactAtom[] {
    const open = parties.filter(({ condition }) => !assignment.satisfies(withOpaque(condition, false)));
    for (const rival of arena.contenders) {
      if (rival.tier >= parties[0]!.tier) break;
      const possibly = withOpaque(rival.condition, true);
      if (possibly !== rival.condition && assignment.satisfies(possibly)) open.push(rival);
    }
    const tests = open.flatMap(({ condition }) => testsIn(condition)).filter(({ family }) => family === OPAQUE);
    return tests.flatMap(({ atoms }) => [...atoms] as FactAtom[]);
  }

  #opaqueAssumptions(overlap: SubmodOverlap, assignment: Assignment): string[] {
    return this.#opaqueAtoms(overlap, assignment).map(({ unknown }) => {
      const phrase = phraseOf(unknown.fact, assignment.satisfies(unknown.isOn()), catalogOf(this.#set));
      return `${phrase.replace(/^the /, 'The ')}.`;
    });
  }
}

function premisesOf(unknowns: Unknowns, habits: readonly Expectation[]): string {
  const facts = [...unknowns.all()];
  // The actor's facts are mirrored in those of a target, a mount or the player, where that is the same person.
  const ofOthers = facts.filter(({ fact }) => fact.subject !== undefined && fact.subject !== 'actor');
  const atoms = [
    ...habits.flatMap(({ formula }) => testsIn(formula)).flatMap((test) => [...test.atoms]),
    ...ofOthers.flatMap((unknown) => unknown.atoms),
  ];
  const names = [
    ...facts.flatMap(({ fact }) => (fact.steps.every((step) => typeof step === 'string') ? fact.key : [])),
    ...atoms.map((atom) => `${unknowns.ownerOf(atom).fact.key} ${atom.text}`),
  ];
  return [...new Set(names)].sort().join('\n');
}
