import { shortestFloat32 } from '../../json/float32.ts';
import { functionResult } from '../snapshot/functions.ts';
import { globalValue } from '../snapshot/globals.ts';
import { AS_GRAPH_TYPE, graphValue, graphVariable, isInaccessible } from '../snapshot/graph.ts';
import { perkVerdict } from '../snapshot/perks.ts';
import type { CallProbe, GraphProbe } from '../snapshot/probes.ts';
import type { GraphType } from '../snapshot/schemas.ts';
import type { Subject, World } from '../snapshot/world.ts';
import type { Definition } from './definition.ts';
import {
  checkDuration,
  checkInteger,
  inaccessible,
  noSubject,
  notFinite,
  reversedClamp,
  unboundCall,
  type Fault,
  type Site,
} from './faults.ts';
import { clamp, isTrue, OPERATIONS, passes } from './operations.ts';

/** Carries a fault out of the compiled functions. One object serves, so that failing captures no stack trace. */
export const ABORT: Error & { fault?: Fault } = new Error('A definition failed.');

function abort(fault: Fault): never {
  ABORT.fault = fault;
  throw ABORT;
}

export function millisecondsOf(duration: Definition, value: number): number {
  const fault = checkDuration(duration, value);
  return fault ? abort(fault) : Math.floor(value + 0.5);
}

/** What a typed definition's result is written as, by its type. */
export const WRITTEN_VALUES: Record<GraphType, (value: number, definition: Definition) => number> = {
  0: AS_GRAPH_TYPE[0],
  1: (value, definition) => {
    const fault = checkInteger(definition, value);
    return fault ? abort(fault) : value | 0;
  },
  // Adding 0 turns -0 into 0.
  2: (value) => shortestFloat32(value) + 0,
};

function lackBinding(world: World): false {
  world.drawsUncertain = true;
  world.lackTarget();
  return false;
}

/**
 * All that compiled code can call. NaN stands for a value that a missing fact hides: a calculation goes on past it,
 * to find what else is needed, but enters no branch that it cannot choose. A verdict is 1, 0 or NaN.
 */
export const RUNTIME = {
  ...OPERATIONS,
  fround: Math.fround,
  clamp,
  isTrue,
  passes,
  globalValue,
  perkVerdict,
  functionResult,
  millisecondsOf,

  hasSubject(world: World, site: Site): number {
    return world.target === undefined ? world.lackTarget() : world.target === null ? abort(noSubject(site)) : 1;
  },

  readGraph(world: World, subject: Subject, probe: GraphProbe, site: Site): number {
    const variable = graphVariable(world, subject, probe);
    if (isInaccessible(subject, probe, variable)) abort(inaccessible(site, probe, variable?.type));
    return graphValue(world, subject, probe, variable);
  },

  /** For a function whose first parameter is the Target if there is one. False if that is not known. */
  binds(world: World, subject: Subject, probe: CallProbe, site: Site): boolean {
    const target = world.opposite(subject);
    if (target === undefined) return lackBinding(world);
    return (target !== null) === probe.bindsTarget || abort(unboundCall(site, probe, probe.bindsTarget));
  },

  checkedClamp(value: number, lower: number, upper: number, site: Site): number {
    if (lower > upper) abort(reversedClamp(site, lower, upper));
    return Number.isNaN(lower + upper) ? NaN : clamp(value, lower, upper);
  },

  /** A step met a number that is not finite: either it was given an unknown, or it fails. */
  unknownOrFail(value: number, operand: number, site: Site): number {
    return Number.isNaN(value + operand) ? NaN : abort(notFinite(site, value, operand));
  },
};
