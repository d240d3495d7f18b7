import type { Findings } from '../../../diagnostics/findings.ts';
import { quote } from '../../../diagnostics/wording.ts';
import type { Snapshot } from '../../snapshot/schemas.ts';
import { World } from '../../snapshot/world.ts';
import { calculate, newPass } from '../calculate.ts';
import { checkInteger } from '../evaluate.ts';
import type { Fault } from '../faults.ts';
import { approximatelyEqual } from '../operations.ts';
import type { Program, Slot, Step } from '../program.ts';
import { VARIABLE_RULES } from './table.ts';

/** What a definition comes to whatever the facts are: a fault, a number, or NaN if it depends on them. */
export type Fate = Fault | number;

/** Each definition's fate, by position. */
export interface Fates {
  readonly withTarget: readonly Fate[];
  readonly withoutTarget: readonly Fate[];
}

/** The evaluator takes only the steps that are sure, so a failure in a world with no facts is one in every world. */
export function fatesOf(program: Program): Fates {
  return { withTarget: fatesIn(program, { target: {} }), withoutTarget: fatesIn(program, { target: null }) };
}

export function noCertainFailures(program: Program, { withTarget, withoutTarget }: Fates, findings: Findings): void {
  for (const slot of program.slots) {
    const { name, index, type } = slot.definition;
    const [fault, other] = [withTarget[index]!, withoutTarget[index]!].map((fate) => {
      return typeof fate !== 'number' ? fate : type === 1 ? checkInteger(slot, fate) : undefined;
    });
    if (!fault || !other) continue;
    // Report the cause alone, not all that it brings down.
    const cause = fault.definition;
    if (cause !== slot.definition && typeof withoutTarget[cause.index] !== 'number') continue;
    const both = fault.code === 'unexpected-target' && other.definition !== cause;
    const reason = both ? `${fault.message} With no Target, ${quote(other.definition.name)} fails.` : fault.message;
    const message = `${quote(name)} always fails, so an animation that needs it is skipped. ${reason}`;
    const span = cause === slot.definition ? fault.span : slot.definition.span;
    findings.add(VARIABLE_RULES['daf-variables-always-fails'], span, message);
  }
}

function fatesIn({ slots }: Program, snapshot: Snapshot): Fate[] {
  const world = new World(snapshot);
  const pass = newPass();
  const fates: Fate[] = [];
  for (const slot of slots) {
    world.steps = 0;
    const own = calculate(slot, world, pass, undefined);
    fates.push(own ?? inheritedFault(slot, fates) ?? slot.value);
    if (typeof fates.at(-1) === 'number') continue;
    slot.value = NaN;
    slot.validIn = pass;
  }
  return fates;
}

/** Follows the steps that were just taken, to the first that used a definition which fails. */
function inheritedFault({ entry }: Slot, fates: readonly Fate[]): Fault | undefined {
  for (let step: Step | undefined = entry; step;) {
    const operand: Fate = step.callee ? fates[step.callee.definition.index]! : step.constant;
    if (typeof operand !== 'number') return operand;
    if (step.form && step.onPass) return undefined;
    if (step.onPass && Number.isNaN(operand)) return undefined;
    step = step.onPass && !approximatelyEqual(operand, 0) ? step.onPass : step.next;
  }
  return undefined;
}
