import type { Contest } from './contest.ts';
import { World, type Fact, type Family, type Rule, type Test } from './rule.ts';

/** How many rules and facts one question may look at. Counted, not timed, so that every server answers alike. */
export const SOLVER_BUDGET = 2_000_000;

/** How many facts one world may hold. It bounds the depth of the search. */
export const MAX_WORLD_FACTS = 2000;

/** Is there a world where these tests pass, and no rule with a priority below `priority` matches? */
export interface Question {
  readonly tests: readonly Test[];
  readonly priority: number;
  /** Lets two facts of an exclusive family hold together. */
  readonly together?: (a: Fact, b: Fact) => boolean;
}

/** What is left to spend. Several questions may share one. */
export interface Budget {
  steps: number;
}

export type Answer<R> =
  | { readonly status: 'found'; readonly world: World }
  /** `rivals` are enough to prove it. */
  | { readonly status: 'none'; readonly rivals: ReadonlySet<R> }
  | { readonly status: 'undecided' };

/**
 * Starts from the world where nothing holds. Whatever is wrong with a world (a test that lacks its fact, a stronger
 * rule that matches) can only be mended by making one more fact hold, so the search tries each such fact in turn, and
 * a world that it finds holds little more than it must. It takes the flaw with the fewest remedies first, and jumps
 * back over choices that a failure does not depend on.
 */
export function findWorld<R extends Rule>(
  contest: Contest<R>,
  question: Question,
  budget: Budget = { steps: SOLVER_BUDGET },
): Answer<R> {
  const search = new Search(contest, question, budget);
  const outcome = search.extend();
  if (outcome === 'found') return { status: 'found', world: search.world };
  return outcome === 'undecided' ? { status: 'undecided' } : { status: 'none', rivals: search.rivals };
}

interface Flaw<R> {
  /** Making any one of these facts hold mends it. */
  readonly remedies: readonly (readonly [Family, ReadonlySet<Fact>])[];
  readonly rival?: R;
}

/** A failure is the set of facts that no world can hold together. */
type Outcome = 'found' | 'undecided' | Set<Fact>;

/** Flaws with more remedies than this are equally far from pressing. */
const MOST_COUNTED = 16;

/** With more flaws than this, weighing them all again after each step costs more than it saves. */
const MOST_WEIGHED = 64;

const ALWAYS: readonly Fact[] = [];

class Search<R extends Rule> {
  readonly world = new World();
  readonly rivals = new Set<R>();
  readonly #contest: Contest<R>;
  readonly #question: Question;
  readonly #budget: Budget;
  readonly #tests: readonly Test[];
  /** Facts that were tried and failed, each with the facts that made it fail. */
  readonly #ruledOut = new Map<Fact, readonly Fact[]>();

  /** Rivals that the last look at the world found, and that can be taken one after another without a new look. */
  #waiting: Flaw<R>[] = [];

  constructor(contest: Contest<R>, question: Question, budget: Budget) {
    this.#contest = contest;
    this.#question = question;
    this.#budget = budget;
    this.#tests = [...question.tests, ...contest.setting.given];
  }

  extend(): Outcome {
    const flaw = this.#mostPressingFlaw();
    if (!flaw) return 'found';
    if (this.#budget.steps < 0 || this.world.facts.size >= MAX_WORLD_FACTS) return 'undecided';
    const tried: Fact[] = [];
    const outcome = this.#mend(flaw, tried);
    for (const fact of tried) this.#ruledOut.delete(fact);
    return outcome;
  }

  #mend({ remedies, rival }: Flaw<R>, tried: Fact[]): Outcome {
    const blamed = new Set<Fact>();
    for (const [family, facts] of remedies) {
      const closedBy = this.#closureOf(family);
      for (const cause of closedBy ?? []) blamed.add(cause);
      for (const fact of closedBy ? [] : facts) {
        let causes = this.#obstacleTo(fact);
        if (!causes) {
          this.world.add(fact);
          const outcome = this.extend();
          if (typeof outcome === 'string') return outcome;
          this.world.undo(fact);
          this.#waiting = [];
          if (!outcome.delete(fact)) return outcome;
          this.#ruledOut.set(fact, (causes = [...outcome]));
          tried.push(fact);
        }
        this.#budget.steps -= causes.length;
        for (const cause of causes) blamed.add(cause);
      }
    }
    if (rival) {
      this.rivals.add(rival);
      for (const { family, anyOf } of rival.tests) if (anyOf.size > 0) blamed.add(this.world.oneOf(family, anyOf)!);
    }
    return blamed;
  }

  #mostPressingFlaw(): Flaw<R> | undefined {
    for (let flaw; (flaw = this.#waiting.pop());) {
      this.#budget.steps--;
      if (this.world.passes(flaw.rival!.tests)) return flaw;
    }
    const lists = [this.#contest.open];
    for (const fact of this.world.facts) for (const rules of this.#contest.anchoredOn(fact)) lists.push(rules);
    this.#budget.steps -= lists.length + this.world.facts.size;

    const flaws: Flaw<R>[] = [];
    for (const rules of lists) {
      for (const rival of rules) {
        if (rival.priority >= this.#question.priority) break;
        this.#budget.steps--;
        if (!this.world.passes(rival.tests)) continue;
        const escapes = rival.tests.filter(({ noneOf }) => noneOf.size > 0);
        const flaw: Flaw<R> = { rival, remedies: escapes.map(({ family, noneOf }) => [family, noneOf]) };
        if (escapes.length === 0) return flaw;
        flaws.push(flaw);
      }
    }
    for (const { family, anyOf } of this.#tests) {
      if (anyOf.size > 0 && !this.world.oneOf(family, anyOf)) flaws.push({ remedies: [[family, anyOf]] });
    }
    if (flaws.length < 2) return flaws[0];

    let best: Flaw<R> | undefined;
    let fewest = Infinity;
    for (const flaw of flaws) {
      const count = this.#countRemedies(flaw, Math.max(2, Math.min(fewest, MOST_COUNTED)));
      if (count === 0) return flaw;
      if (count < fewest) [best, fewest] = [flaw, count];
      if (flaw.rival && (count === 1 || flaws.length > MOST_WEIGHED)) this.#waiting.push(flaw);
    }
    return best;
  }

  #countRemedies({ remedies }: Flaw<R>, most: number): number {
    let count = 0;
    for (const [family, facts] of remedies) {
      if (this.#closureOf(family)) continue;
      for (const fact of facts) if (!this.#obstacleTo(fact) && ++count >= most) return count;
    }
    return count;
  }

  /** The facts that leave no room for another of this family. */
  #closureOf(family: Family): readonly Fact[] | undefined {
    if (this.#contest.setting.absent.includes(family)) return ALWAYS;
    const held = this.world.of(family);
    return family.exclusive && held.length > 0 && !this.#question.together ? held : undefined;
  }

  /** The facts that keep this one from holding. */
  #obstacleTo(fact: Fact): readonly Fact[] | undefined {
    this.#budget.steps--;
    if (this.#tests.some(({ noneOf }) => noneOf.has(fact))) return ALWAYS;
    const { together } = this.#question;
    if (together && fact.family.exclusive) {
      const clash = this.world.of(fact.family).find((held) => !together(held, fact));
      if (clash) return [clash];
    }
    return this.#ruledOut.get(fact);
  }
}
