import { compares, viewOf, type Quantity, type Test } from '../conditions/tests.ts';
import type { Truth, World } from './world.ts';

const TRUTHS = [undefined, false, true, undefined] as const;

/** Gives tests their three values in one world, each test once. */
export class Judge {
  readonly world: World;
  /** By id: 0 until it is judged, then its place in `TRUTHS`. */
  readonly #results: Uint8Array;

  constructor(world: World, testCount: number) {
    this.world = world;
    this.#results = new Uint8Array(testCount);
  }

  truthOf(test: Test): Truth {
    const known = this.#results[test.id];
    if (known) return TRUTHS[known];
    const truth = this.#judge(test);
    this.#results[test.id] = truth === undefined ? 3 : truth ? 2 : 1;
    return truth;
  }

  numberOf(quantity: Quantity): number | undefined {
    if (typeof quantity === 'number') return quantity;
    const value = this.world.valueOf(quantity.fact) as number | undefined;
    return value === undefined ? undefined : viewOf(quantity, value);
  }

  /** What an opaque test comes to, if the numbers that it follows from are given. */
  sequelOf({ follows }: Extract<Test, { kind: 'opaque' }>): Test | undefined {
    const values = follows?.from.map((reading) => this.numberOf(reading));
    return values?.every((value) => value !== undefined) ? follows!.test(values) : undefined;
  }

  #judge(test: Test): Truth {
    const { world } = this;
    switch (test.kind) {
      case 'constant':
        return test.value;
      case 'not': {
        const truth = this.truthOf(test.part);
        return truth === undefined ? undefined : !truth;
      }
      case 'all':
      case 'any': {
        const deciding = test.kind === 'any';
        let result: Truth = !deciding;
        for (const part of test.parts) {
          const truth = this.truthOf(part);
          if (truth === deciding) return deciding;
          if (truth === undefined) result = undefined;
        }
        return result;
      }
      case 'exactlyOne': {
        const truths = test.parts.map((part) => this.truthOf(part));
        return truths.includes(undefined) ? undefined : truths.filter(Boolean).length === 1;
      }
      case 'branch': {
        const when = this.truthOf(test.when);
        if (when !== undefined) return this.truthOf(when ? test.yes : test.no);
        return this.truthOf(test.yes) === this.truthOf(test.no) ? this.truthOf(test.yes) : undefined;
      }
      case 'flag':
        return world.valueOf(test.fact) as Truth;
      case 'is':
        return world.is(test.fact, test.form);
      case 'has':
        return world.has(test.fact, test.member);
      case 'compare': {
        const left = this.numberOf(test.left);
        const right = this.numberOf(test.right);
        if (left !== undefined && right !== undefined) return compares(left, test.comparison, right);
        // A faction that is listed without a rank is still one that it belongs to.
        const asksMembership = test.left.fact.name === 'factions.rank' && test.comparison === '>' && right === -2;
        return asksMembership && world.isListed(test.left.fact) ? true : undefined;
      }
      case 'some': {
        const [numbers, right] = [world.valueOf(test.fact) as number[] | undefined, this.numberOf(test.right)];
        if (numbers?.length === 0) return false;
        return right === undefined
          ? undefined
          : numbers?.some((left) => compares(Math.fround(left), test.comparison, right));
      }
      case 'opaque': {
        const stated = world.valueOf(test.fact) as Truth;
        const sequel = stated === undefined ? this.sequelOf(test) : undefined;
        return sequel ? this.truthOf(sequel) : stated;
      }
    }
  }
}
