import type { Span } from '../../diagnostics/positions.ts';
import { quote } from '../../diagnostics/wording.ts';
import { shortestFloat32 } from '../../json/float32.ts';
import { spellCall } from '../snapshot/functions.ts';
import { GRAPH_TYPE_NAMES } from '../snapshot/graph.ts';
import type { GraphProbe } from '../snapshot/probes.ts';
import type { GraphType } from '../snapshot/schemas.ts';
import { nameOf } from '../snapshot/world.ts';
import type { Definition } from './definition.ts';
import { OPCODES, type Slot, type Step } from './program.ts';

export const LONGEST_DURATION = 2 ** 32 - 1;

export type FaultCode =
  | 'no-target'
  | 'unexpected-target'
  | 'not-finite'
  | 'reversed-clamp'
  | 'integer-out-of-range'
  | 'duration-out-of-range'
  | 'graph-variable-missing'
  | 'graph-type-mismatch';

/** Why a definition fails. */
export interface Fault {
  readonly definition: Definition;
  readonly code: FaultCode;
  readonly message: string;
  readonly span: Span;
}

export function noSubject({ definition }: Slot): Fault {
  const message = `${quote(definition.name)} has "target": true, and the event has no Target.`;
  return { definition, code: 'no-target', message, span: definition.span };
}

export function unboundCall({ definition }: Slot, { call, span }: Step): Fault {
  const spelled = spellCall(call!.function, call!.args);
  if (call!.bindsTarget) {
    return { definition, code: 'no-target', message: `${spelled} needs a Target, and the event has none.`, span };
  }
  const message = `${spelled} has one argument too many: there is a Target, and DAF passes that first.`;
  return { definition, code: 'unexpected-target', message, span };
}

export function notFinite({ definition }: Slot, step: Step, value: number, operand: number): Fault {
  const operation = definition.post.find((candidate) => candidate === step.span);
  const withOperand = operation?.operands.length ? ` with ${shortestFloat32(operand)}` : '';
  const message = operation
    ? `"${operation.name}" of ${shortestFloat32(value)}${withOperand} gives no valid number.`
    : `The ${step.opcode === OPCODES.call ? "function's result" : 'value'} is too large for a 32-bit float.`;
  return { definition, code: 'not-finite', message, span: step.span };
}

export function reversedClamp({ definition }: Slot, { span }: Step, lower: number, upper: number): Fault {
  const message = `The bounds of "clamp" are reversed: ${shortestFloat32(lower)} is above ${shortestFloat32(upper)}.`;
  return { definition, code: 'reversed-clamp', message, span };
}

export function integerOutOfRange({ definition }: Slot, value: number): Fault {
  const message = `${shortestFloat32(value)} does not fit an Integer, which goes from -2147483648 to 2147483647.`;
  return { definition, code: 'integer-out-of-range', message, span: definition.span };
}

export function durationOutOfRange({ definition }: Slot, value: number): Fault {
  const message = `A duration goes from 0 to ${LONGEST_DURATION} milliseconds, and this one is ${shortestFloat32(value)}.`;
  return { definition, code: 'duration-out-of-range', message, span: definition.span };
}

/** `actual` is the variable's type, or undefined if there is no such variable. */
export function inaccessible(
  { definition }: Slot,
  span: Span,
  probe: GraphProbe,
  actual: GraphType | undefined,
): Fault {
  const [owner, name] = [nameOf(definition.subject), quote(probe.name)];
  if (actual === undefined) {
    return { definition, code: 'graph-variable-missing', message: `The graph of ${owner} has no ${name}.`, span };
  }
  const message = `In the graph of ${owner}, ${name} is ${GRAPH_TYPE_NAMES[actual]}, not ${GRAPH_TYPE_NAMES[probe.type]}.`;
  return { definition, code: 'graph-type-mismatch', message, span };
}
