import type { Budget } from '../model/budget.ts';
import { isContainer, type Container, type Value } from '../model/containers.ts';
import { Float } from '../model/float.ts';
import { foldCase } from '../model/text.ts';
import { Miss, take } from './follow.ts';
import { cutPath, stepAt, type Step } from './steps.ts';

interface Operator {
  readonly name: string;
  readonly ints: boolean;
  readonly floats: boolean;
  readonly pick: (a: number, b: number) => number;
}

export const OPERATORS: readonly Operator[] = [
  { name: 'minNum', ints: true, floats: true, pick: Math.min },
  { name: 'maxNum', ints: true, floats: true, pick: Math.max },
  { name: 'minInt', ints: true, floats: false, pick: Math.min },
  { name: 'maxInt', ints: true, floats: false, pick: Math.max },
  { name: 'minFlt', ints: false, floats: true, pick: Math.min },
  { name: 'maxFlt', ints: false, floats: true, pick: Math.max },
];

const OPERATORS_BY_STEP = new Map(OPERATORS.map((operator) => [`@${foldCase(operator.name)}`, operator]));
const MAP_SIDE = /^\.(?:key|value)/i;

export interface Solution {
  readonly result: Value | Miss;
  /** An operator followed a key directly, which the manual allows and the plugin does not. */
  readonly operatorAfterKey: boolean;
  /** Set if the result is a none because the outermost operator had nothing to compare. */
  readonly nothingToCompare: 'no-numbers' | 'no-side' | undefined;
}

/** Follows a path as `solveInt` and its kin do, operators included. */
export function solvePath(root: Container, path: string, budget: Budget): Solution {
  const solver = new Solver(cutPath(path), budget);
  const result = solver.solve(root, 0);
  const { operatorAfterKey, nothingToCompare } = solver;
  return { result, operatorAfterKey, nothingToCompare: result === null ? nothingToCompare : undefined };
}

/** It recurses once for each operator in the path, which the path's own limit bounds. */
class Solver {
  operatorAfterKey = false;
  nothingToCompare: Solution['nothingToCompare'];
  readonly #path: string;
  readonly #budget: Budget;
  #steps: Map<number, Step> | undefined;
  /** By place in the path, so that an operator goes through a shared container once. */
  #results: Map<number, Map<Container, Value>> | undefined;

  constructor(path: string, budget: Budget) {
    this.#path = path;
    this.#budget = budget;
  }

  solve(from: Value, start: number): Value | Miss {
    const path = this.#path;
    let value = from;
    for (let at = start; at < path.length;) {
      this.#budget.spend(1);
      if (path[at] === '@') return this.#applyOperator(value, at);
      let step = this.#stepAt(at);
      let next = take(value, step);
      const sign = next === undefined && typeof step.key === 'string' ? step.key.indexOf('@') : -1;
      if (sign > 0) {
        const short = { key: path.slice(at + 1, at + 1 + sign), start: at, end: at + 1 + sign };
        next = take(value, short);
        const known = this.#operatorAt(short.end).operator !== undefined;
        if (next !== undefined || known) step = short;
        if (next !== undefined && known) this.operatorAfterKey = true;
      }
      if (next === undefined) return new Miss(path, step, value);
      value = next;
      at = step.end;
    }
    return value;
  }

  #stepAt(at: number): Step {
    let step = this.#steps?.get(at);
    if (!step) {
      step = stepAt(this.#path, at);
      this.#steps?.set(at, step);
    }
    return step;
  }

  #operatorAt(start: number): { readonly operator: Operator | undefined; readonly end: number } {
    const dot = this.#path.indexOf('.', start);
    const end = dot < 0 ? this.#path.length : dot;
    return { operator: OPERATORS_BY_STEP.get(foldCase(this.#path.slice(start, end))), end };
  }

  #applyOperator(holder: Value, start: number): Value | Miss {
    const { operator, end } = this.#operatorAt(start);
    if (!operator || !isContainer(holder)) {
      return new Miss(this.#path, { key: operator?.name, start, end }, holder, true);
    }
    this.#steps ??= new Map();
    this.#results ??= new Map();
    let results = this.#results.get(start);
    if (!results) this.#results.set(start, (results = new Map<Container, Value>()));
    let result = results.get(holder);
    if (result === undefined) results.set(holder, (result = this.#compare(holder, operator, end)));
    return result;
  }

  #compare(container: Container, { ints, floats, pick }: Operator, restStart: number): Value {
    const side = container.kind === 'JArray' ? '' : MAP_SIDE.exec(this.#path.slice(restStart))?.[0];
    if (side === undefined) {
      this.nothingToCompare = 'no-side';
      return null;
    }
    const elements = container.kind !== 'JArray' && foldCase(side) === '.key' ? container.keys : container.values;
    this.#budget.spend(elements.length);
    let first: Value = null;
    let best = 0;
    let count = 0;
    for (const element of elements) {
      const value = this.solve(element, restStart + side.length);
      if (!(ints && typeof value === 'number') && !(floats && value instanceof Float)) continue;
      const number = typeof value === 'number' ? value : value.value;
      best = count++ === 0 ? number : pick(best, number);
      first ??= value;
    }
    this.nothingToCompare = 'no-numbers';
    return count < 2 ? first : floats ? new Float(best) : best;
  }
}
