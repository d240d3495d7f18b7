import type { Comparison } from '../../core/forms/records.ts';
import type { Assignment } from './assignment.ts';
import { all, any, FALSE, holding, not, TRUE, type Bound, type Family, type Formula } from './formula.ts';

/** The values of a quantity: whole numbers, or else 32-bit floats. */
export interface Range {
  readonly whole?: boolean;
  readonly min?: number;
  readonly max?: number;
  /** Its value where nothing asks for another. 0 unless given. */
  readonly rest?: number;
}

const FLOAT_MAX = 2 ** 128 - 2 ** 104;

/** A number that formulas compare. Each comparison cuts its line, and within a cell no formula tells values apart. */
export class Quantity implements Family {
  readonly name: string;
  readonly exclusive = false;
  readonly numeric = true;
  readonly range: Required<Range>;
  /** That it is at least this much, by the value at which a cell starts. */
  readonly #cuts = new Map<number, Formula>();

  constructor(name: string, { whole = false, min = -FLOAT_MAX, max = FLOAT_MAX, rest = 0 }: Range = {}) {
    this.name = name;
    this.range = { whole, min, max, rest };
  }

  get cuts(): number[] {
    return [...this.#cuts.keys()];
  }

  is(comparison: Comparison, value: number): Formula {
    if (Number.isNaN(value)) return comparison === '!=' ? TRUE : FALSE;
    const first = this.#firstFrom(value);
    const atLeast = (): Formula => this.#atLeast(first);
    const above = (): Formula => this.#atLeast(first === value ? this.#step(first, 1) : first);
    return comparing(comparison, () => not(atLeast()), above);
  }

  /** The plainest value of the cell that it is in. Ask after the last comparison is made. */
  valueIn(assignment: Assignment): number {
    const { min, max, rest } = this.range;
    let at = rest;
    for (const { side, value } of assignment.of(this) as Bound[]) if (value * side > at * side) at = value;
    let [low, high] = [min, max];
    for (const cut of this.#cuts.keys()) {
      if (cut <= at) low = Math.max(low, cut);
      else high = Math.min(high, this.#step(cut, -1));
    }
    if (low <= rest && rest <= high) return rest;
    if (low <= 0 && high >= 0) return 0;
    const [near, away] = low > 0 ? [low, 1] : [high, -1];
    for (let scale = 1; scale <= 1e6; scale *= 10) {
      const closest = Math.round(near * scale);
      for (const value of [closest / scale, (closest + away) / scale]) {
        if (Math.fround(value) >= low && Math.fround(value) <= high) return value;
      }
    }
    return near;
  }

  #atLeast(value: number): Formula {
    const { min, max, rest } = this.range;
    if (value <= min || value > max) return value <= min ? TRUE : FALSE;
    let formula = this.#cuts.get(value);
    if (!formula) {
      const side = value > rest ? 1 : -1;
      const bound: Bound = { family: this, text: this.name, side, value: side > 0 ? value : this.#step(value, -1) };
      this.#cuts.set(value, (formula = side > 0 ? holding(bound) : not(holding(bound))));
    }
    return formula;
  }

  /** The least of its values that is not below this number. */
  #firstFrom(number: number): number {
    const value = this.range.whole ? Math.ceil(number) : Math.fround(number);
    return value < number ? this.#step(value, 1) : value;
  }

  #step(value: number, side: 1 | -1): number {
    return this.range.whole && Math.abs(value) < 2 ** 24 ? value + side : nextFloat(value, side);
  }
}

/**
 * Compares two quantities as the cells that they are in, of the same `cuts`. It is true to their `valueIn`, and misses
 * nothing if the cuts are `sharedCuts` of every quantity that is compared with either.
 */
export function compareAt(cuts: readonly number[], left: Quantity, comparison: Comparison, right: Quantity): Formula {
  const below = (a: Quantity, b: Quantity): Formula => any(cuts.map((cut) => all([a.is('<', cut), b.is('>=', cut)])));
  return comparing(
    comparison,
    () => below(left, right),
    () => below(right, left),
  );
}

/** Every cut of these quantities, and between each two enough more for `longestChain` of them to stand there in order. */
export function sharedCuts(quantities: readonly Quantity[], longestChain: number): number[] {
  const marks = quantities.flatMap(({ cuts, range: { min, max, rest } }) => [...cuts, min, max, rest]);
  const sorted = [...new Set(marks)].sort((a, b) => a - b);
  const whole = quantities.some(({ range }) => range.whole);
  const cuts = new Set<number>();
  const fill = (from: number, to: number): void => {
    const step = Math.min(1, (to - from) / longestChain);
    for (let count = 0; count < longestChain; count++) cuts.add(Math.fround(from + count * step));
  };
  for (const [index, mark] of sorted.entries()) {
    const next = sorted[index + 1] ?? mark;
    // A gap is filled from the end at which numbers are small enough to differ by a step.
    const start = mark === -FLOAT_MAX ? Math.max(mark, next - longestChain - 2) : mark;
    const stops = [start];
    for (let stop = Math.floor(start) + 1; whole && stop < next && stops.length <= longestChain + 1; stop++) {
      stops.push(stop);
    }
    for (const [at, stop] of stops.entries()) {
      cuts.add(Math.fround(stop));
      fill(nextFloat(stop, 1), stops[at + 1] ?? next);
    }
    cuts.add(mark);
  }
  return [...cuts].filter(Number.isFinite).sort((a, b) => Math.abs(a) - Math.abs(b));
}

/** A comparison, from the two ways in which its sides can differ. */
export function comparing(comparison: Comparison, below: () => Formula, above: () => Formula): Formula {
  if (comparison === '<' || comparison === '>=') return comparison === '<' ? below() : not(below());
  if (comparison === '>' || comparison === '<=') return comparison === '>' ? above() : not(above());
  const equal = all([not(below()), not(above())]);
  return comparison === '==' ? equal : not(equal);
}

const float = new Float32Array(1);
const bits = new Int32Array(float.buffer);

export function nextFloat(value: number, side: 1 | -1): number {
  if (value === 0) return side * 2 ** -149;
  if (value * side === Infinity) return value;
  float[0] = value;
  bits[0]! += Math.sign(value) * side;
  return float[0] + 0;
}
