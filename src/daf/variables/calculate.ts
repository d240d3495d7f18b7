import { functionResult } from '../snapshot/functions.ts';
import { globalValue } from '../snapshot/globals.ts';
import { graphValue, graphVariable, isInaccessible } from '../snapshot/graph.ts';
import { MAX_STEPS } from '../snapshot/limits.ts';
import { perkVerdict } from '../snapshot/perks.ts';
import type { World } from '../snapshot/world.ts';
import { inaccessible, noSubject, notFinite, reversedClamp, unboundCall, type Fault } from './faults.ts';
import { approximatelyEqual, roundToPlaces } from './operations.ts';
import type { Opcodes, Slot, Step } from './program.ts';
import type { Tracer } from './trace.ts';

let lastPass = 0;

/** Within one pass, a definition that draws nothing is calculated once. */
export function newPass(): number {
  return ++lastPass;
}

/**
 * Calculates a definition into its slot, without recursion. NaN stands for a value that a missing fact hides: the
 * calculation goes on past it, to find what else is needed, but enters no branch that it cannot choose.
 *
 * The cases are literals, checked against `Opcodes`, because only those compile to a jump table.
 */
export function calculate(root: Slot, world: World, pass: number, tracer: Tracer | undefined): Fault | undefined {
  let slot = root;
  let step = root.entry;
  let value = 0;
  let resumed = false;
  let steps = 0;
  root.caller = undefined;
  root.drawsBefore = world.draws;

  for (;;) {
    let operand = step.constant;
    const { callee } = step;
    if (callee !== undefined) {
      if (callee.validIn !== pass && !resumed) {
        callee.caller = slot;
        callee.callerStep = step;
        callee.callerValue = value;
        callee.drawsBefore = world.draws;
        slot = callee;
        step = callee.entry;
        if (tracer !== undefined) tracer.depth++;
        continue;
      }
      resumed = false;
      operand = callee.value;
    }

    let next = step.next;
    let result: number;
    steps++;
    switch (step.opcode) {
      case 0 satisfies Opcodes['load']:
        result = operand;
        break;
      case 1 satisfies Opcodes['global']:
        result = globalValue(world, step.form!);
        break;
      case 2 satisfies Opcodes['graph']: {
        const subject = slot.onTarget ? world.target! : world.actor;
        const probe = step.graph!;
        const variable = graphVariable(world, subject, probe);
        if (isInaccessible(subject, probe, variable)) return inaccessible(slot, step.span, probe, variable?.type);
        result = graphValue(world, subject, probe, variable);
        break;
      }
      case 3 satisfies Opcodes['call']: {
        const subject = slot.onTarget ? world.target! : world.actor;
        if (step.binding !== undefined) {
          const target = world.opposite(subject);
          if (target === undefined) {
            result = world.lackTarget();
            world.drawsUncertain = true;
            break;
          }
          if ((target !== null) !== step.call!.bindsTarget) return unboundCall(slot, step);
        }
        result = functionResult(world, subject, step.call!);
        break;
      }
      case 4 satisfies Opcodes['perk']:
        result = perkVerdict(world, slot.onTarget ? world.target! : world.actor, step.form!);
        if (result !== 0) next = result === 1 ? step.onPass : abandon(world);
        break;
      case 5 satisfies Opcodes['test']:
        result = Number.isNaN(operand) ? NaN : approximatelyEqual(operand, 0) ? 0 : 1;
        if (result !== 0) next = result === 1 ? step.onPass : abandon(world);
        break;
      case 6 satisfies Opcodes['requireTarget']:
        if (world.target === null) return noSubject(slot);
        result = world.target === undefined ? world.lackTarget() : 1;
        if (result !== 1) next = abandon(world);
        break;
      case 7 satisfies Opcodes['holdLowerBound']:
        slot.lowerBound = operand;
        result = value;
        break;
      case 13 satisfies Opcodes['clamp']: {
        const lower = step.lowerBound ?? slot.lowerBound;
        if (lower > operand) return reversedClamp(slot, step, lower, operand);
        result = Number.isNaN(lower + operand) ? NaN : value < lower ? lower : value > operand ? operand : value;
        break;
      }
      default:
        if (Number.isNaN(value + operand)) result = NaN;
        else if (Number.isNaN((result = Math.fround(operate(step.opcode, value, operand))))) result = Infinity;
    }
    if (Math.abs(result) === Infinity) return notFinite(slot, step, value, operand);
    value = result;
    if (tracer !== undefined) tracer.step(slot.definition, step, value);
    if (next !== undefined) {
      step = next;
      continue;
    }

    slot.value = value;
    if (slot.drawsBefore === world.draws) slot.validIn = pass;
    if (slot.caller === undefined || steps > MAX_STEPS) break;
    step = slot.callerStep!;
    value = slot.callerValue;
    slot = slot.caller;
    resumed = true;
    if (tracer !== undefined) tracer.depth--;
  }
  world.spend(steps);
  return undefined;
}

/** Leaves a definition whose way on is not known. */
function abandon(world: World): undefined {
  world.drawsUncertain = true;
  return undefined;
}

function operate(opcode: Step['opcode'], value: number, operand: number): number {
  switch (opcode) {
    case 8 satisfies Opcodes['add']:
      return value + operand;
    case 9 satisfies Opcodes['subtract']:
      return value - operand;
    case 10 satisfies Opcodes['multiply']:
      return value * operand;
    case 11 satisfies Opcodes['divide']:
      return operand === 0 ? 0 : value / operand;
    case 12 satisfies Opcodes['pow']:
      return value ** operand;
    case 14 satisfies Opcodes['abs']:
      return Math.abs(value);
    case 15 satisfies Opcodes['floor']:
      return Math.floor(value);
    case 16 satisfies Opcodes['ceil']:
      return Math.ceil(value);
    case 17 satisfies Opcodes['round']:
      return roundToPlaces(value, operand);
    case 18 satisfies Opcodes['min']:
      return operand < value ? operand : value;
    case 19 satisfies Opcodes['max']:
      return operand > value ? operand : value;
    case 20 satisfies Opcodes['log']:
      return Math.log(value);
    case 21 satisfies Opcodes['exp']:
      return Math.exp(value);
    case 22 satisfies Opcodes['sin']:
      return Math.sin(value);
    case 23 satisfies Opcodes['cos']:
      return Math.cos(value);
    case 24 satisfies Opcodes['tan']:
      return Math.tan(value);
    case 25 satisfies Opcodes['asin']:
      return Math.asin(value);
    case 26 satisfies Opcodes['acos']:
      return Math.acos(value);
    case 27 satisfies Opcodes['atan']:
      return Math.atan(value);
    case 28 satisfies Opcodes['atan2']:
      return value === 0 && operand === 0 ? 0 : Math.atan2(value, operand);
    case 29 satisfies Opcodes['lt']:
      return value < operand && !approximatelyEqual(value, operand) ? 1 : 0;
    case 30 satisfies Opcodes['le']:
      return value < operand || approximatelyEqual(value, operand) ? 1 : 0;
    case 31 satisfies Opcodes['gt']:
      return value > operand && !approximatelyEqual(value, operand) ? 1 : 0;
    case 32 satisfies Opcodes['ge']:
      return value > operand || approximatelyEqual(value, operand) ? 1 : 0;
    case 33 satisfies Opcodes['eq']:
      return approximatelyEqual(value, operand) ? 1 : 0;
    case 34 satisfies Opcodes['ne']:
      return approximatelyEqual(value, operand) ? 0 : 1;
    default:
      throw new Error(`Step ${opcode} is no operation.`);
  }
}
