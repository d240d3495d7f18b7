import { Arena } from '../../../analysis/solver/arena.ts';
import {
  all,
  any,
  exactlyOne,
  FALSE,
  holding,
  not,
  oneOf,
  TRUE,
  type Formula,
} from '../../../analysis/solver/formula.ts';
import { solve, type Budget } from '../../../analysis/solver/search.ts';
import { LoadstoneError } from '../../../core/diagnostics/errors.ts';
import { compares, MIRRORED, partsOf, type Test } from '../conditions/tests.ts';
import type { Submod } from '../model.ts';
import { compareWith, translateComparisons, type NumberTest } from './comparisons.ts';
import { constrain } from './constraints.ts';
import { Unknowns } from './unknowns.ts';

/** The conditions of one submod, with its presets written out, and each PLAYER, TARGET and MOUNT both ways. */
export const MAX_SOLVED_CONDITIONS = 100_000;

type ListTest = Extract<Test, { kind: 'some' }>;

const NO_RIVALS = new Arena({ given: TRUE, absent: [] }, []);

/** It is proved, within the budget, that no world satisfies it. */
export function neverHolds(condition: Formula, budget: Budget): boolean {
  return solve(NO_RIVALS, { condition, tier: 0 }, budget).status === 'none';
}

/** A pack's tests, as the solver's formulas. */
export class Formulas {
  readonly unknowns = new Unknowns();
  readonly #formulas: Map<Test, Formula>;

  /** @param others Tests that the submods lack, and that will be asked for. */
  constructor(submods: readonly Submod[], others: readonly Test[]) {
    const sizes = new Map<Test, number>();
    const sizeOf = (test: Test): number => {
      let size = sizes.get(test);
      if (size === undefined) sizes.set(test, (size = partsOf(test).reduce((sum, part) => sum + sizeOf(part), 1)));
      return size;
    };
    const tooLarge = submods.find(({ test }) => sizeOf(test) > MAX_SOLVED_CONDITIONS);
    if (tooLarge) {
      const message = `${tooLarge.path} comes to more than ${MAX_SOLVED_CONDITIONS} conditions, with its presets and each PLAYER, TARGET and MOUNT written out. That is too many to search for conflicts.`;
      throw new LoadstoneError('work-limit', message, { path: tooLarge.path });
    }
    others.forEach(sizeOf);

    const tests = [...sizes.keys()];
    for (const test of tests) {
      if (test.kind === 'is') this.unknowns.of(test.fact).atom(test.form);
      else if (test.kind === 'some') this.#addSamples(test);
    }
    const lists = tests.flatMap((test) => (test.kind === 'some' ? [[test, this.#ofList(test)] as const] : []));
    const comparisons = tests.filter((test): test is NumberTest => test.kind === 'compare');
    this.#formulas = new Map([...lists, ...translateComparisons(comparisons, this.unknowns)]);
    for (const test of tests) this.of(test);
    constrain(this.unknowns);
  }

  of(test: Test): Formula {
    let formula = this.#formulas.get(test);
    if (!formula) this.#formulas.set(test, (formula = this.#translate(test as Exclude<Test, NumberTest | ListTest>)));
    return formula;
  }

  #translate(test: Exclude<Test, NumberTest | ListTest>): Formula {
    switch (test.kind) {
      case 'constant':
        return test.value ? TRUE : FALSE;
      case 'not':
        return not(this.of(test.part));
      case 'all':
      case 'any':
      case 'exactlyOne':
        return { all, any, exactlyOne }[test.kind](test.parts.map((part) => this.of(part)));
      case 'branch':
        return any([all([this.of(test.when), this.of(test.yes)]), all([not(this.of(test.when)), this.of(test.no)])]);
      case 'flag':
      case 'opaque':
        return this.unknowns.of(test.fact).isOn();
      case 'has':
        return holding(this.unknowns.of(test.fact).atom(test.member));
      case 'is': {
        const unknown = this.unknowns.of(test.fact);
        return test.form ? holding(unknown.atom(test.form)) : not(oneOf(unknown.family, new Set(unknown.atoms)));
      }
    }
  }

  /** A list of numbers is a choice among samples: each number that it is compared with, and one on either side. */
  #addSamples({ fact, right }: ListTest): void {
    const unknown = this.unknowns.of(fact);
    const marks = [...new Set([0, 1, ...unknown.atoms.map(({ member }) => member as number)])];
    const mark = typeof right === 'number' && right >= 0 ? right : 0;
    const below = marks.reduce((best, other) => (other < mark ? Math.max(best, other) : best), 0);
    const above = marks.reduce((best, other) => (other > mark ? Math.min(best, other) : best), mark + 2);
    for (const sample of [0, 1, (below + mark) / 2, mark, (mark + above) / 2, mark + 2])
      unknown.atom(Math.fround(sample));
  }

  #ofList({ fact, comparison, right }: ListTest): Formula {
    const passes = (sample: number): Formula => {
      if (typeof right !== 'number') return compareWith(this.unknowns, right, MIRRORED[comparison], sample);
      return compares(sample, comparison, right) ? TRUE : FALSE;
    };
    return any(this.unknowns.of(fact).atoms.map((atom) => all([holding(atom), passes(atom.member as number)])));
  }
}
