import type { Span } from '../../diagnostics/positions.ts';
import type { CallProbe, FormProbe, GraphProbe } from '../snapshot/probes.ts';
import type { GraphType, Side } from '../snapshot/schemas.ts';
import type { Binding, Definition } from './definition.ts';
import type { TraceStep } from './schemas.ts';

/** What a step does. The first eight fetch and choose; the rest are the `post` operations. */
export const OPCODES = {
  load: 0,
  global: 1,
  graph: 2,
  call: 3,
  perk: 4,
  test: 5,
  requireTarget: 6,
  holdLowerBound: 7,
  add: 8,
  subtract: 9,
  multiply: 10,
  divide: 11,
  pow: 12,
  clamp: 13,
  abs: 14,
  floor: 15,
  ceil: 16,
  round: 17,
  min: 18,
  max: 19,
  log: 20,
  exp: 21,
  sin: 22,
  cos: 23,
  tan: 24,
  asin: 25,
  acos: 26,
  atan: 27,
  atan2: 28,
  lt: 29,
  le: 30,
  gt: 31,
  ge: 32,
  eq: 33,
  ne: 34,
} as const;

export type Opcodes = typeof OPCODES;

/** One instruction. Every step has every field, which keeps the interpreter's loop monomorphic. */
export interface Step {
  readonly opcode: Opcodes[keyof Opcodes];
  /** Its operand, unless `callee` gives that. */
  readonly constant: number;
  readonly callee: Slot | undefined;
  /** Undefined: the definition is done. */
  readonly next: Step | undefined;
  /** Where a condition that passes leads. */
  readonly onPass: Step | undefined;
  /** The lower bound of a `clamp`, if that is a constant. */
  readonly lowerBound: number | undefined;
  readonly form: FormProbe | undefined;
  readonly graph: GraphProbe | undefined;
  readonly call: CallProbe | undefined;
  readonly binding: Binding | undefined;
  /** Undefined for a step that a trace does not show. */
  readonly kind: TraceStep['kind'] | undefined;
  readonly span: Span;
}

/**
 * A compiled definition, with its working memory. A definition can only use earlier ones, so none is ever entered
 * twice at once, and its stack frame can live here. Evaluation never yields, so requests can share it.
 */
export interface Slot {
  readonly definition: Definition;
  readonly onTarget: boolean;
  readonly entry: Step;
  value: number;
  /** The pass in which `value` was found without drawing, and so can be used again. */
  validIn: number;
  caller: Slot | undefined;
  callerStep: Step | undefined;
  callerValue: number;
  drawsBefore: number;
  lowerBound: number;
}

/** A typed definition. */
export interface Output {
  readonly slot: Slot;
  readonly on: Side;
  readonly name: string;
  readonly type: GraphType;
  readonly probe: GraphProbe;
  /** The type that an earlier definition of this file writes to the same variable, if it is another. */
  readonly contradicts: GraphType | undefined;
  /** What the answer says if the snapshot does not list the variable. */
  readonly assumption: string;
}

export interface Program {
  /** By the position of their definitions. */
  readonly slots: readonly Slot[];
  readonly outputs: readonly Output[];
  /** The first definition with a name or identifier that is longer than a snapshot's may be. */
  readonly overlong: Definition | undefined;
}
