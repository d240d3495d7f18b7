import { nameOfType, type VariableType } from '../../../core/behavior/names.ts';
import type { Span } from '../../../core/diagnostics/positions.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import { shortestFloat32 } from '../../../core/json/float32.ts';
import { spellCall } from '../snapshot/functions.ts';
import { GRAPH_TYPE_NAMES } from '../snapshot/graph.ts';
import type { CallProbe, GraphProbe } from '../snapshot/probes.ts';
import { nameOf } from '../snapshot/world.ts';
import type { Definition } from './definition.ts';
import { fitsInt32 } from './operations.ts';
import { fitsDuration, LONGEST_DURATION } from './results.ts';

export type FaultCode =
  | 'no-target'
  | 'unexpected-target'
  | 'not-finite'
  | 'reversed-clamp'
  | 'integer-out-of-range'
  | 'duration-out-of-range'
  | 'graph-variable-missing'
  | 'graph-type-mismatch';

/** A part of a definition. */
export interface Site {
  readonly definition: Definition;
  readonly span: Span;
}

/** Why a definition fails. */
export interface Fault extends Site {
  readonly code: FaultCode;
  readonly message: string;
}

function fault({ definition, span }: Site, code: FaultCode, message: string): Fault {
  return { definition, span, code, message };
}

export function noSubject(site: Site): Fault {
  return fault(site, 'no-target', `${quote(site.definition.name)} has "target": true, and the event has no Target.`);
}

export function unboundCall(site: Site, call: Pick<CallProbe, 'function' | 'args'>, bindsTarget: boolean): Fault {
  const spelled = spellCall(call.function, call.args);
  return bindsTarget
    ? fault(site, 'no-target', `${spelled} needs a Target, and the event has none.`)
    : fault(site, 'unexpected-target', `${spelled} has one argument too many: DAF passes the Target first.`);
}

export function notFinite(site: Site, value: number, operand: number): Fault {
  const operation = site.definition.post.find((candidate) => candidate === site.span);
  if (!operation) return fault(site, 'not-finite', 'The value is too large for a 32-bit float.');
  const withOperand = operation.operands.length > 0 ? ` with ${shortestFloat32(operand)}` : '';
  return fault(
    site,
    'not-finite',
    `"${operation.name}" of ${shortestFloat32(value)}${withOperand} gives no valid number.`,
  );
}

export function reversedClamp(site: Site, lower: number, upper: number): Fault {
  const message = `The bounds of "clamp" are reversed: ${shortestFloat32(lower)} is above ${shortestFloat32(upper)}.`;
  return fault(site, 'reversed-clamp', message);
}

/** `actual` is the variable's type, or undefined if there is no such variable. */
export function inaccessible(site: Site, probe: GraphProbe, actual: VariableType): Fault {
  const [owner, name] = [nameOf(site.definition.subject), quote(probe.name)];
  if (actual === undefined) return fault(site, 'graph-variable-missing', `The graph of ${owner} has no ${name}.`);
  const message = `In the graph of ${owner}, ${name} is ${nameOfType(actual)}, not ${GRAPH_TYPE_NAMES[probe.type]}.`;
  return fault(site, 'graph-type-mismatch', message);
}

export function checkInteger(definition: Definition, value: number): Fault | undefined {
  return fitsInt32(value) || Number.isNaN(value) ? undefined : integerOutOfRange(definition, value);
}

export function checkDuration(definition: Definition, value: number): Fault | undefined {
  return fitsDuration(value) || Number.isNaN(value) ? undefined : durationOutOfRange(definition, value);
}

function integerOutOfRange(definition: Definition, value: number): Fault {
  const message = `${shortestFloat32(value)} does not fit an Integer, which goes from -2147483648 to 2147483647.`;
  return fault({ definition, span: definition.span }, 'integer-out-of-range', message);
}

function durationOutOfRange(definition: Definition, value: number): Fault {
  const message = `A duration goes from 0 to ${LONGEST_DURATION} milliseconds, and this one is ${shortestFloat32(value)}.`;
  return fault({ definition, span: definition.span }, 'duration-out-of-range', message);
}
