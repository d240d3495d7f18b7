// Calls of JContainers from a script.
import {
  Float,
  Form,
  NO_FORM,
  ONLY_THE_GAME,
  type Callee,
  type PapyrusType,
  type Parameter,
  type Passed,
} from '../../jcontainers/provides.ts';
import { knownFor } from '../checks/known-calls.ts';
import { typeNamed } from '../game-types.ts';
import type { Type } from '../syntax/tree.ts';
import { arrange, refuseOmitted, showCall, type Given } from './arguments.ts';
import { coerce } from './casts.ts';
import type { Machine } from './machine.ts';
import { refuse } from './refusal.ts';
import { describe, formIn, ScriptArray, show, UNSET, type Value } from './values.ts';

/** As much as this many other steps. */
const COST_OF_A_CALL = 25;

const TYPES = new Map(
  Object.entries({ int: 'Int', object: 'Int', float: 'Float', string: 'String', bool: 'Bool', form: 'Form' }).flatMap(
    ([name, type]) => [
      [name, typeNamed(type)],
      [`${name}[]`, typeNamed(`${type}[]`)],
    ],
  ),
);

export function scriptTypeOf(type: PapyrusType): Type {
  return TYPES.get(type)!;
}

function toPassed(value: Value, type: Type): Passed {
  if (type.isArray) {
    const element = { ...type, isArray: false };
    return value instanceof ScriptArray ? value.values.map((each) => toPassed(each, element)) : [];
  }
  if (type.key !== 'form') return value as Passed;
  return value === null ? NO_FORM : (formIn(value) ?? refuse(`JContainers needs a form, not ${describe(value)}.`));
}

function fromPassed({ program }: Machine, passed: Exclude<Passed, unknown[]>): Value {
  return passed === NO_FORM ? null : passed instanceof Form ? program.objectOf(passed) : passed;
}

function defaultOf(what: string, { name, type, default: fallback }: Parameter): Value {
  if (fallback === undefined) refuseOmitted(what, name);
  return type === 'float' ? new Float(fallback as number) : fallback;
}

/** Undefined if only the game can answer. The callee must be prepared. */
export function callContainers(machine: Machine, callee: Callee, given: Given): Value | undefined {
  const { entry } = callee;
  const { name, parameters, returns } = entry;
  const values = arrange(name, knownFor(entry).parameters, given).map((value, index) => {
    const parameter = parameters[index]!;
    // The manual writes "no tag" as None.
    const isLeftOut =
      value === undefined ||
      ((value === null || value === UNSET) && parameter.name === 'tag' && parameter.default === '');
    if (value instanceof ScriptArray) machine.chargeFor(value);
    return isLeftOut ? defaultOf(name, parameter) : coerce(value, scriptTypeOf(parameter.type));
  });
  const args = values.map((value, index) => toPassed(value, scriptTypeOf(parameters[index]!.type)));
  machine.charge(COST_OF_A_CALL);
  machine.run.moveTo({ call: machine.call, name, site: machine.site });
  const passed = machine.run.call(callee, args);
  if (passed === ONLY_THE_GAME) return undefined;
  const back = (element: Passed): Value => fromPassed(machine, element as Exclude<Passed, unknown[]>);
  values.forEach((value, index) => {
    if (!parameters[index]!.filled || !(value instanceof ScriptArray)) return;
    (args[index] as Passed[]).forEach((element, at) => (value.values[at] = back(element)));
  });
  if (Array.isArray(passed)) machine.makeRoom(0, passed.length);
  const result =
    passed === null
      ? null
      : Array.isArray(passed)
        ? new ScriptArray(scriptTypeOf(returns!), passed.map(back))
        : back(passed);
  machine.record(machine.trace, () => showCall(name, given) + (returns ? ` → ${show(result)}` : ''));
  return result;
}
