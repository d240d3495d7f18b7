// What every condition comes down to, once its forms are looked up and its subject is known.
import type { FormIdentifier } from '../../../core/forms/identifier.ts';
import type { Comparison } from '../../../core/forms/records.ts';
import type { Field } from '../../../core/snapshot/fields.ts';
import { pathOf, type Entry, type Fact, type Step, type Subject } from './facts.ts';

/** A number from the world. The flags say what is done to it before it is compared, in this order: see `viewOf`. */
export interface Reading {
  readonly fact: Fact;
  readonly degrees?: boolean;
  readonly absolute?: boolean;
  /** Cut toward zero. */
  readonly cut?: boolean;
}

/** A 32-bit float. */
export type Quantity = number | Reading;

export type Shape =
  | { readonly kind: 'constant'; readonly value: boolean }
  | { readonly kind: 'not'; readonly part: Test }
  | { readonly kind: 'all' | 'any' | 'exactlyOne'; readonly parts: readonly Test[] }
  /** TARGET, MOUNT and PLAYER: whose facts the children read depends on the world. */
  | { readonly kind: 'branch'; readonly when: Test; readonly yes: Test; readonly no: Test }
  | { readonly kind: 'flag'; readonly fact: Fact }
  /** The fact has one form at a time, or none. A form's `key` is the catalog's. */
  | { readonly kind: 'is'; readonly fact: Fact; readonly form: FormIdentifier | null }
  | { readonly kind: 'has'; readonly fact: Fact; readonly member: FormIdentifier | string | number }
  /** The right side is usually a number. The left never is. */
  | { readonly kind: 'compare'; readonly left: Reading; readonly comparison: Comparison; readonly right: Quantity }
  /** Some number of a list compares so. */
  | { readonly kind: 'some'; readonly fact: Fact; readonly comparison: Comparison; readonly right: Quantity }
  /**
   * Not modelled, so free in a world: `fact` is a flag that states its result. Where that is not given, it may follow
   * from numbers that are, as when a Global holds the slot that it asks about.
   */
  | {
      readonly kind: 'opaque';
      readonly fact: Fact;
      readonly follows?: { readonly from: readonly Reading[]; readonly test: (values: readonly number[]) => Test };
    };

/** Equal tests are one object, so they form a graph, not a tree: remember results by `id`, which counts from 0. */
export type Test = Shape & { readonly id: number };

const DEGREES_PER_RADIAN = Math.fround(180 / Math.fround(Math.PI));

/** The number that is compared, when the reading's fact has this value. */
export function viewOf({ degrees, absolute, cut }: Omit<Reading, 'fact'>, value: number): number {
  let viewed = Math.fround(value);
  if (degrees) viewed = Math.fround(viewed * DEGREES_PER_RADIAN);
  if (absolute) viewed = Math.abs(viewed);
  return cut ? Math.trunc(viewed) : viewed;
}

export function compares(left: number, comparison: Comparison, right: number): boolean {
  switch (comparison) {
    case '==':
      return left === right;
    case '!=':
      return left !== right;
    case '>':
      return left > right;
    case '>=':
      return left >= right;
    case '<':
      return left < right;
    case '<=':
      return left <= right;
  }
}

/** The result of a comparison, if it is the same for every number from `min` to `max`. */
export function resultWithin(min: number, max: number, comparison: Comparison, against: number): boolean | undefined {
  const results = [min, max, Math.min(Math.max(against, min), max)].map((value) =>
    compares(value, comparison, against),
  );
  return results.every((result) => result === results[0]) ? results[0] : undefined;
}

export const MIRRORED = { '==': '==', '!=': '!=', '>': '<', '>=': '<=', '<': '>', '<=': '>=' } as const;

function keyOfQuantity(quantity: Quantity): string {
  if (typeof quantity === 'number') return String(quantity);
  return `#${quantity.fact.id}${quantity.degrees ? 'd' : ''}${quantity.absolute ? 'a' : ''}${quantity.cut ? 'c' : ''}`;
}

function keyOfEntry({ list, by, also }: Entry): string {
  const keys = Object.values(by).map((key) => (typeof key === 'object' ? key.key : String(key).toLowerCase()));
  return `${list}[${[...keys, ...Object.values(also ?? {})].join(',')}]`;
}

const [TRUE, FALSE] = [true, false].map((value, id): Test => ({ id, kind: 'constant', value })) as [Test, Test];

/** Makes the tests and facts of one source. Constants are folded away, but nothing else is simplified. */
export class TestPool {
  readonly #tests = new Map<string, Test>();
  readonly #facts = new Map<string, Fact>();
  readonly true = TRUE;
  readonly false = FALSE;
  #size = 2;
  #factCount = 0;

  /** Above every test's id. */
  get size(): number {
    return this.#size;
  }

  /** Above every fact's id. */
  get factCount(): number {
    return this.#factCount;
  }

  /** A pool for a changed source, which starts with these tests of this one and all that they are made of. */
  keeping(tests: Iterable<Test>): TestPool {
    const pool = new TestPool();
    [pool.#size, pool.#factCount] = [this.#size, this.#factCount];
    const kept = new Set(tests);
    const facts = new Set<Fact>();
    for (const test of kept) {
      for (const part of partsOf(test)) kept.add(part);
      for (const fact of factsOf(test)) facts.add(fact);
    }
    this.#tests.forEach((test, key) => kept.has(test) && pool.#tests.set(key, test));
    for (const fact of facts) pool.#facts.set(fact.key, fact);
    return pool;
  }

  fact(subject: Subject | undefined, steps: readonly Step[], field: Field): Fact {
    const key = `${subject ?? ''}:${steps.map((step) => (typeof step === 'string' ? step : keyOfEntry(step))).join('.')}`;
    let fact = this.#facts.get(key);
    if (!fact) {
      const name = steps.map((step) => (typeof step === 'string' ? step : step.list)).join('.');
      this.#facts.set(
        key,
        (fact = { id: this.#factCount++, key, subject, name, steps, path: pathOf({ subject, steps }), field }),
      );
    }
    return fact;
  }

  constant(value: boolean): Test {
    return value ? this.true : this.false;
  }

  not(part: Test): Test {
    if (part.kind === 'constant') return this.constant(!part.value);
    return part.kind === 'not' ? part.part : this.#intern(`!${part.id}`, { kind: 'not', part });
  }

  all(parts: readonly Test[]): Test {
    return parts.includes(this.false) ? this.false : this.#join('all', parts, this.true);
  }

  any(parts: readonly Test[]): Test {
    return parts.includes(this.true) ? this.true : this.#join('any', parts, this.false);
  }

  exactlyOne(parts: readonly Test[]): Test {
    if (parts.some(({ kind }) => kind !== 'constant')) return this.#join('exactlyOne', parts, this.false);
    return this.constant(parts.filter((part) => part === this.true).length === 1);
  }

  branch(when: Test, yes: Test, no: Test): Test {
    if (when === this.true || yes === no) return yes;
    if (when === this.false) return no;
    if (no === this.false) return this.all([when, yes]);
    if (no === this.true) return this.any([this.not(when), yes]);
    return this.#intern(`?${when.id},${yes.id},${no.id}`, { kind: 'branch', when, yes, no });
  }

  flag(fact: Fact): Test {
    return this.#intern(`flag ${fact.id}`, { kind: 'flag', fact });
  }

  is(fact: Fact, form: FormIdentifier | null): Test {
    return this.#intern(`is ${fact.id} ${form?.key}`, { kind: 'is', fact, form });
  }

  has(fact: Fact, member: FormIdentifier | string | number): Test {
    const key = typeof member === 'object' ? `${member.kind} ${member.key}` : String(member).toLowerCase();
    return this.#intern(`has ${fact.id} ${key}`, { kind: 'has', fact, member });
  }

  compare(left: Quantity, comparison: Comparison, right: Quantity): Test {
    if (typeof right === 'number' && !Number.isFinite(right)) return this.constant(compares(0, comparison, right));
    if (typeof left === 'number') {
      if (typeof right === 'number') return this.constant(compares(left, comparison, right));
      return this.compare(right, MIRRORED[comparison], left);
    }
    const key = `${keyOfQuantity(left)}${comparison}${keyOfQuantity(right)}`;
    return this.#intern(key, { kind: 'compare', left, comparison, right });
  }

  some(fact: Fact, comparison: Comparison, right: Quantity): Test {
    return this.#intern(`some ${fact.id}${comparison}${keyOfQuantity(right)}`, {
      kind: 'some',
      fact,
      comparison,
      right,
    });
  }

  opaque(fact: Fact, follows?: Extract<Shape, { kind: 'opaque' }>['follows']): Test {
    return this.#intern(`opaque ${fact.id}`, { kind: 'opaque', fact, follows });
  }

  #join(kind: 'all' | 'any' | 'exactlyOne', given: readonly Test[], neutral: Test): Test {
    const parts = given.filter((part) => part !== neutral);
    if (parts.length < 2) return parts[0] ?? neutral;
    return this.#intern(`${kind} ${parts.map(({ id }) => id).join()}`, { kind, parts });
  }

  #intern(key: string, shape: Shape): Test {
    let test = this.#tests.get(key);
    if (!test) this.#tests.set(key, (test = { id: this.#size++, ...shape }));
    return test;
  }
}

/** The facts that it reads itself. */
export function factsOf(test: Test): Fact[] {
  const own = 'fact' in test ? [test.fact] : test.kind === 'compare' ? [test.left.fact] : [];
  return 'right' in test && typeof test.right !== 'number' ? [...own, test.right.fact] : own;
}

/** The tests directly within one. */
export function partsOf(test: Test): readonly Test[] {
  if (test.kind === 'not') return [test.part];
  if (test.kind === 'branch') return [test.when, test.yes, test.no];
  return 'parts' in test ? test.parts : [];
}
