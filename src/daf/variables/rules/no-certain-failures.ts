import type { Findings } from '../../../diagnostics/findings.ts';
import { quote } from '../../../diagnostics/wording.ts';
import type { Snapshot } from '../../snapshot/schemas.ts';
import { World } from '../../snapshot/world.ts';
import type { Definition } from '../definition.ts';
import { checkInteger, type Fault } from '../faults.ts';
import type { Program } from '../program.ts';
import { abort, type Observer } from '../runtime.ts';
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

export function noCertainFailures(definitions: readonly Definition[], fates: Fates, findings: Findings): void {
  const { withTarget, withoutTarget } = fates;
  for (const definition of definitions) {
    const { name, index, type } = definition;
    const [fault, other] = [withTarget[index]!, withoutTarget[index]!].map((fate) => {
      return typeof fate !== 'number' ? fate : type === 1 ? checkInteger(definition, fate) : undefined;
    });
    if (!fault || !other) continue;
    // Report the cause alone, not all that it brings down.
    const cause = fault.definition;
    if (cause !== definition && typeof withoutTarget[cause.index] !== 'number') continue;
    const both = fault.code === 'unexpected-target' && other.definition !== cause;
    const reason = both ? `${fault.message} With no Target, ${quote(other.definition.name)} fails.` : fault.message;
    const message = `${quote(name)} always fails, so an animation that needs it is skipped. ${reason}`;
    findings.add(
      VARIABLE_RULES['daf-variables-always-fails'],
      cause === definition ? fault.span : definition.span,
      message,
    );
  }
}

function fatesIn(program: Program, snapshot: Snapshot): Fate[] {
  const world = new World(snapshot);
  const fates: Fate[] = [];
  const observer: Observer = {
    // Going down a failing chain again from each of its links would take quadratic time.
    enter(index) {
      const fate = fates[index];
      if (typeof fate === 'object') abort(fate);
    },
    leave() {},
    step() {},
  };
  world.startPass();
  for (let index = 0; index < program.values.length; index++) {
    world.steps = 0;
    fates.push(program.calculate(index, world, observer) ?? program.values[index]!);
  }
  return fates;
}
