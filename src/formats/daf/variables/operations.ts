/** The `post` operations, with how many operands each takes. */
export const OPERAND_COUNTS = {
  add: 1,
  subtract: 1,
  multiply: 1,
  divide: 1,
  pow: 1,
  clamp: 2,
  abs: 0,
  floor: 0,
  ceil: 0,
  round: 1,
  min: 1,
  max: 1,
  log: 0,
  exp: 0,
  sin: 0,
  cos: 0,
  tan: 0,
  asin: 0,
  acos: 0,
  atan: 0,
  atan2: 1,
  lt: 1,
  le: 1,
  gt: 1,
  ge: 1,
  eq: 1,
  ne: 1,
} as const;

export type OperationName = keyof typeof OPERAND_COUNTS;

export function isOperationName(name: string): name is OperationName {
  return Object.hasOwn(OPERAND_COUNTS, name);
}

const EPSILON = 2 ** -23;

export function approximatelyEqual(a: number, b: number): boolean {
  const gap = Math.abs(a - b);
  return gap <= EPSILON || gap <= EPSILON * Math.abs(a) || gap <= EPSILON * Math.abs(b);
}

export function passes(value: number): boolean {
  return Math.abs(value) > EPSILON;
}

/** A condition's verdict: 1, 0, or NaN for an unknown. */
export function isTrue(value: number): number {
  return Number.isNaN(value) ? NaN : passes(value) ? 1 : 0;
}

export function clamp(value: number, lower: number, upper: number): number {
  return value < lower ? lower : value > upper ? upper : value;
}

export function fitsInt32(value: number): boolean {
  return value >= -(2 ** 31) && value < 2 ** 31;
}

/** Halves go away from zero, where `Math.round` sends them up. */
function roundHalfAway(value: number): number {
  return value < 0 ? -Math.round(-value) : Math.round(value);
}

const UNCHANGED_FROM_PLACES = 45;
// Parsed, because `10 ** n` can be off in its last digit.
const POWERS_OF_TEN = Float64Array.from({ length: 324 + UNCHANGED_FROM_PLACES }, (_, at) => Number(`1e${at - 324}`));

/** NaN where DAF fails. */
export function roundToPlaces(value: number, operand: number): number {
  if (!fitsInt32(operand)) return NaN;
  const places = operand | 0;
  if (places >= UNCHANGED_FROM_PLACES) return value;
  const scale = POWERS_OF_TEN[Math.max(0, places + 324)]!;
  return roundHalfAway(value * scale) / scale;
}

/** Given finite 32-bit floats, these give one. */
export const EXACT: ReadonlySet<OperationName> = new Set(['abs', 'floor', 'ceil', 'min', 'max']);

/**
 * Each operation but `clamp`, on finite 32-bit floats. The caller rounds the result to one, and fails if that is not
 * finite.
 */
export const OPERATIONS: Record<Exclude<OperationName, 'clamp'>, (value: number, operand: number) => number> = {
  add: (value, operand) => value + operand,
  subtract: (value, operand) => value - operand,
  multiply: (value, operand) => value * operand,
  divide: (value, operand) => (operand === 0 ? 0 : value / operand),
  pow: Math.pow,
  abs: Math.abs,
  floor: Math.floor,
  ceil: Math.ceil,
  round: roundToPlaces,
  min: (value, operand) => (operand < value ? operand : value),
  max: (value, operand) => (operand > value ? operand : value),
  log: Math.log,
  exp: Math.exp,
  sin: Math.sin,
  cos: Math.cos,
  tan: Math.tan,
  asin: Math.asin,
  acos: Math.acos,
  atan: Math.atan,
  atan2: (value, operand) => (value === 0 && operand === 0 ? 0 : Math.atan2(value, operand)),
  lt: (value, operand) => (value < operand && !approximatelyEqual(value, operand) ? 1 : 0),
  le: (value, operand) => (value < operand || approximatelyEqual(value, operand) ? 1 : 0),
  gt: (value, operand) => (value > operand && !approximatelyEqual(value, operand) ? 1 : 0),
  ge: (value, operand) => (value > operand || approximatelyEqual(value, operand) ? 1 : 0),
  eq: (value, operand) => (approximatelyEqual(value, operand) ? 1 : 0),
  ne: (value, operand) => (approximatelyEqual(value, operand) ? 0 : 1),
};
