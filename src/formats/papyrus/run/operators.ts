import { compareFolded, Float, Form } from '../../jcontainers/provides.ts';
import type { Arithmetic, Comparison } from '../syntax/tree.ts';
import { checkLength, toBool, toText } from './casts.ts';
import { refuse } from './refusal.ts';
import { describe, primitiveTypeOf, UNSET, unsetOf, type Value } from './values.ts';

type OnNumbers<Result> = (a: number, b: number) => Result;

const ON_INTS: Readonly<Record<Arithmetic, OnNumbers<number>>> = {
  '+': (a, b) => (a + b) | 0,
  '-': (a, b) => (a - b) | 0,
  '*': Math.imul,
  '/': (a, b) => (a / b) | 0,
  '%': (a, b) => (a % b) | 0,
};

const ON_FLOATS: Readonly<Partial<Record<Arithmetic, OnNumbers<number>>>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => (b === 0 ? 0 : a / b),
};

const ORDERS: Readonly<Record<Comparison, OnNumbers<boolean>>> = {
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};

/** An Int becomes the nearest Float first. */
function floatIn(value: Value): number | undefined {
  return value instanceof Float ? value.value : typeof value === 'number' ? Math.fround(value) : undefined;
}

function settled(value: Value, beside: Value): Value {
  if (value !== UNSET) return value;
  const type = primitiveTypeOf(beside);
  return type ? unsetOf(type) : beside === UNSET ? 0 : null;
}

function refuseOperands(operator: string, left: Value, right: Value): never {
  refuse(`The compiler would not apply ${operator} to ${describe(left)} and ${describe(right)}.`);
}

/** Dividing by zero gives 0. */
export function calculate(operator: Arithmetic, given: Value, other: Value): Value {
  if (typeof given === 'number' && typeof other === 'number') return ON_INTS[operator](given, other);
  if (given === UNSET || other === UNSET) return calculate(operator, settled(given, other), settled(other, given));
  if (operator === '+' && (typeof given === 'string' || typeof other === 'string')) {
    const [first, second] = [toText(given), toText(other)];
    checkLength(first.length + second.length);
    return first + second;
  }
  const [left, right, apply] = [floatIn(given), floatIn(other), ON_FLOATS[operator]];
  if (left === undefined || right === undefined || !apply) refuseOperands(operator, given, other);
  return new Float(apply(left, right));
}

export function negate(value: Value): Value {
  if (value instanceof Float) return new Float(-value.value);
  return calculate('-', 0, value);
}

export function compare(operator: Comparison, given: Value, other: Value): boolean {
  const test = ORDERS[operator];
  if (typeof given === 'number' && typeof other === 'number') return test(given, other);
  const left: Value = settled(given, other);
  const right: Value = settled(other, given);
  if (typeof left === 'string' || typeof right === 'string') return test(compareFolded(toText(left), toText(right)), 0);
  if (typeof left === 'boolean' || typeof right === 'boolean') return test(Number(toBool(left)), Number(toBool(right)));
  const [first, second] = [floatIn(left), floatIn(right)];
  if (first !== undefined && second !== undefined) return test(first, second);
  if (operator !== '==' && operator !== '!=') refuseOperands(operator, left, right);
  const isSame = left instanceof Form && right instanceof Form ? left.key === right.key : left === right;
  return isSame === (operator === '==');
}
