import type { Arena, Contender } from './arena.ts';
import { Assignment, reachesOneOf } from './assignment.ts';
import { conjunctsOf, withOpaque, type Atom, type Bound, type Family, type Formula, type OneOf } from './formula.ts';

/** How many contenders and atoms one query may look at. Counted, not timed, so that every server answers alike. */
export const SOLVER_BUDGET = 2_000_000;

/** How many atoms one assignment may hold. It bounds the depth of the search. */
export const MAX_ASSIGNED = 2000;

/** Can this condition pass while no contender of a tier below `tier` does? */
export interface Query {
  readonly condition: Formula;
  readonly tier: number;
  /** Relies on nothing opaque. */
  readonly surely?: boolean;
  /** Lets two atoms of an exclusive family hold together. */
  readonly together?: (a: Atom, b: Atom) => boolean;
}

/** What is left to spend. Several queries may share one. */
export interface Budget {
  steps: number;
}

export type Solution<C> =
  | { readonly status: 'found'; readonly assignment: Assignment }
  /** `rivals` are enough to prove it. */
  | { readonly status: 'none'; readonly rivals: ReadonlySet<C> }
  | { readonly status: 'undecided' };

/**
 * Starts where nothing holds. Whatever is wrong with an assignment (a formula that must pass and fails, a stronger
 * contender that passes) can only be mended by making one more atom hold, so the search tries each such atom in turn,
 * and what it finds holds little more than it must. It takes the flaw with the fewest remedies first, and jumps back
 * over choices that a failure does not depend on.
 */
export function solve<C extends Contender>(
  arena: Arena<C>,
  query: Query,
  budget: Budget = { steps: SOLVER_BUDGET },
): Solution<C> {
  const search = new Search(arena, query, budget);
  const progress = search.extend();
  if (progress === 'found') return { status: 'found', assignment: search.assignment };
  return progress === 'undecided' ? { status: 'undecided' } : { status: 'none', rivals: search.rivals };
}

/** As long as its causes hold, it takes an atom of one of its remedies to mend it. */
interface Flaw<C> {
  readonly remedies: OneOf[];
  readonly causes: Atom[];
  readonly rival?: C;
}

/** A failure is a set of atoms that cannot all hold. */
type Progress = 'found' | 'undecided' | Set<Atom>;

/** Flaws with more remedies than this are equally far from pressing. */
const MOST_COUNTED = 16;

/** With more flaws than this, weighing them all again after each step costs more than it saves. */
const MOST_WEIGHED = 64;

/** A formula costs a step, and one more for each so many of its tests. */
const TESTS_PER_STEP = 16;

const ALWAYS: readonly Atom[] = [];

class Search<C extends Contender> {
  readonly assignment = new Assignment();
  readonly rivals = new Set<C>();
  readonly #arena: Arena<C>;
  readonly #query: Query;
  readonly #budget: Budget;
  readonly #required: readonly Formula[];
  /** The tests that plainly must fail. */
  readonly #banned: readonly OneOf[];
  /** Atoms that were tried and failed, each with the atoms that made it fail. */
  readonly #ruledOut = new Map<Atom, readonly Atom[]>();

  /** Rivals that the last look found, and that can be taken one after another without a new look. */
  #waiting: C[] = [];

  constructor(arena: Arena<C>, query: Query, budget: Budget) {
    this.#arena = arena;
    this.#query = query;
    this.#budget = budget;
    const condition = query.surely ? withOpaque(query.condition, false) : query.condition;
    this.#required = [condition, arena.setting.given].flatMap(conjunctsOf);
    this.#banned = this.#required.flatMap((part) => (part.op === 'not' && part.part.op === 'oneOf' ? part.part : []));
  }

  extend(): Progress {
    const flaw = this.#mostPressingFlaw();
    if (!flaw) return 'found';
    if (this.#budget.steps < 0 || this.assignment.atoms.size >= MAX_ASSIGNED) return 'undecided';
    const tried: Atom[] = [];
    const progress = this.#mend(flaw, tried);
    // A bound can be reached by any series of nearer ones, so what was learnt of it is kept.
    for (const atom of tried) if (!atom.family.numeric) this.#ruledOut.delete(atom);
    return progress;
  }

  #mend({ remedies, causes: held, rival }: Flaw<C>, tried: Atom[]): Progress {
    const blamed = new Set(held);
    for (const { family, atoms } of remedies) {
      const closedBy = this.#closureOf(family);
      for (const cause of closedBy ?? []) blamed.add(cause);
      for (const atom of closedBy ? [] : atoms) {
        let causes = this.#obstacleTo(atom);
        if (!causes) {
          this.assignment.add(atom);
          const progress = this.extend();
          if (typeof progress === 'string') return progress;
          this.assignment.undo(atom);
          this.#waiting = [];
          if (!progress.delete(atom)) return progress;
          this.#ruledOut.set(atom, (causes = [...progress]));
          tried.push(atom);
        }
        this.#budget.steps -= causes.length;
        for (const cause of causes) blamed.add(cause);
      }
    }
    if (rival) this.rivals.add(rival);
    return blamed;
  }

  #mostPressingFlaw(): Flaw<C> | undefined {
    for (let rival; (rival = this.#waiting.pop());) {
      const flaw = this.#flawIn(rival);
      if (flaw) return flaw;
    }
    const { assignment } = this;
    const lists = [this.#arena.open];
    const flaws: Flaw<C>[] = [];
    const require = (formula: Formula | undefined, ...causes: Atom[]): void => {
      if (formula && !this.#passes(formula)) flaws.push(this.#explain(formula, true, { remedies: [], causes }));
    };
    for (const atom of assignment.atoms) {
      for (const contenders of this.#arena.anchoredOn(atom)) lists.push(contenders);
      require(atom.implies, atom);
      require(atom.family.implies, atom);
    }
    this.#budget.steps -= lists.length + assignment.atoms.size;

    for (const contenders of lists) {
      for (const rival of contenders) {
        if (rival.tier >= this.#query.tier) break;
        const flaw = this.#flawIn(rival);
        if (flaw?.remedies.length === 0) return flaw;
        if (flaw) flaws.push(flaw);
      }
    }
    for (const formula of this.#required) require(formula);
    if (flaws.length < 2) return flaws[0];

    let best: Flaw<C> | undefined;
    let fewest = Infinity;
    for (const flaw of flaws) {
      const count = this.#countRemedies(flaw, Math.max(2, Math.min(fewest, MOST_COUNTED)));
      if (count === 0) return flaw;
      if (count < fewest) [best, fewest] = [flaw, count];
      if (flaw.rival && (count === 1 || flaws.length > MOST_WEIGHED)) this.#waiting.push(flaw.rival);
    }
    return best;
  }

  #flawIn(rival: C): Flaw<C> | undefined {
    this.#budget.steps--;
    const condition = this.#query.surely ? withOpaque(rival.condition, true) : rival.condition;
    return this.#passes(condition) ? this.#explain(condition, false, { remedies: [], causes: [], rival }) : undefined;
  }

  #passes(formula: Formula): boolean {
    const { tested } = this.assignment;
    const passes = this.assignment.satisfies(formula);
    this.#budget.steps -= Math.floor((this.assignment.tested - tested) / TESTS_PER_STEP);
    return passes;
  }

  /** Adds to a flaw why a formula lacks the wanted result. */
  #explain(formula: Formula, wanted: boolean, flaw: Flaw<C>): Flaw<C> {
    if (formula.op === 'not') return this.#explain(formula.part, !wanted, flaw);
    if (formula.op === 'oneOf') {
      if (wanted) flaw.remedies.push(formula);
      else flaw.causes.push(this.assignment.oneOf(formula.family, formula.atoms)!);
    } else if (formula.op === 'exactlyOne') {
      const passing = formula.parts.filter((part) => this.#passes(part));
      // Of two that pass, one must fail. Otherwise a change in any part may do.
      for (const part of passing.length > 1 ? passing.slice(0, 2) : formula.parts) {
        this.#explain(part, !passing.includes(part), flaw);
      }
    } else if ((formula.op === 'any') === wanted) {
      for (const part of formula.parts) this.#explain(part, wanted, flaw);
    } else {
      const { remedies, causes } = this.#hardestOf(formula.parts, wanted);
      for (const remedy of remedies) flaw.remedies.push(remedy);
      for (const cause of causes) flaw.causes.push(cause);
    }
    return flaw;
  }

  /** Where every part must have the wanted result, any that lacks it is reason enough. */
  #hardestOf(parts: readonly Formula[], wanted: boolean): Flaw<C> {
    let hardest: Flaw<C> | undefined;
    let fewest = Infinity;
    for (const part of parts) {
      if (fewest === 0 || this.#passes(part) === wanted) continue;
      const flaw = this.#explain(part, wanted, { remedies: [], causes: [] });
      const count = this.#countRemedies(flaw, Math.min(fewest, MOST_COUNTED));
      if (count < fewest) [hardest, fewest] = [flaw, count];
    }
    return hardest!;
  }

  #countRemedies({ remedies }: Flaw<C>, most: number): number {
    let count = 0;
    for (const { family, atoms } of remedies) {
      if (this.#closureOf(family)) continue;
      for (const atom of atoms) if (!this.#obstacleTo(atom) && ++count >= most) return count;
    }
    return count;
  }

  /** The atoms that leave no room for another of this family. */
  #closureOf(family: Family): readonly Atom[] | undefined {
    if (this.#arena.setting.absent.includes(family)) return ALWAYS;
    const held = this.assignment.of(family);
    return family.exclusive && held.length > 0 && !this.#query.together ? held : undefined;
  }

  /** The atoms that keep this one from holding. */
  #obstacleTo(atom: Atom): readonly Atom[] | undefined {
    this.#budget.steps--;
    const { family } = atom;
    const bans = (test: OneOf): boolean =>
      test.family === family && (family.numeric ? reachesOneOf(atom, test.atoms) : test.atoms.has(atom));
    if (this.#banned.some(bans)) return ALWAYS;
    const together = family.numeric ? onOneSide : family.exclusive ? this.#query.together : undefined;
    const clash = together && this.assignment.of(family).find((held) => !together(held, atom));
    if (clash) return [clash];
    const causes = this.#ruledOut.get(atom);
    return !family.numeric || causes?.every((cause) => this.assignment.atoms.has(cause)) ? causes : undefined;
  }
}

function onOneSide(a: Atom, b: Atom): boolean {
  return (a as Bound).side === (b as Bound).side;
}
