import { listedResult } from '../snapshot/functions.ts';
import { globalValue } from '../snapshot/globals.ts';
import { graphValue, graphVariable, isInaccessible } from '../snapshot/graph.ts';
import { perkVerdict } from '../snapshot/perks.ts';
import type { CallProbe, GraphProbe } from '../snapshot/probes.ts';
import type { Subject, World } from '../snapshot/world.ts';
import { inaccessible, noSubject, notFinite, reversedClamp, unboundCall, type Fault, type Site } from './faults.ts';
import { isTrue } from './operations.ts';

/** Carries a fault out of the compiled functions. One object serves, so that failing captures no stack trace. */
export const ABORT: Error & { fault?: Fault } = new Error('A definition failed.');

export function abort(fault: Fault): never {
  ABORT.fault = fault;
  throw ABORT;
}

function lackBinding(world: World): false {
  world.drawsUncertain = true;
  world.lackTarget();
  return false;
}

/** How the routines ask the world, and fail. NaN is a value that a missing fact hides. A verdict is 1, 0 or NaN. */
export const RUNTIME = {
  isTrue,
  globalValue,
  perkVerdict,
  listedResult,

  hasTarget(world: World, site: Site): number {
    return world.target === undefined ? world.lackTarget() : world.target === null ? abort(noSubject(site)) : 1;
  },

  readGraph(world: World, subject: Subject, probe: GraphProbe, site: Site): number {
    const variable = graphVariable(world, subject, probe);
    if (isInaccessible(subject.facts, probe, variable)) abort(inaccessible(site, probe, variable?.type));
    return graphValue(world, subject, probe, variable);
  },

  /** For a function whose first parameter is the Target if there is one. False if that is not known. */
  binds(world: World, subject: Subject, probe: CallProbe, site: Site): boolean {
    const target = world.opposite(subject);
    if (target === undefined) return lackBinding(world);
    return (target !== null) === probe.bindsTarget || abort(unboundCall(site, probe, probe.bindsTarget));
  },

  unknownOrReversed(lower: number, upper: number, site: Site): number {
    return lower > upper ? abort(reversedClamp(site, lower, upper)) : NaN;
  },

  /** A step met a number that is not finite: either it was given an unknown, or it fails. */
  unknownOrFail(value: number, operand: number, site: Site): number {
    return Number.isNaN(value + operand) ? NaN : abort(notFinite(site, value, operand));
  },
};
