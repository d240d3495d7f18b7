import { didYouMean } from '../../../core/diagnostics/suggest.ts';
import { countOf, quote } from '../../../core/diagnostics/wording.ts';
import type { Type, Word } from '../syntax/tree.ts';
import { arrange, refuseOmitted, type Given } from './arguments.ts';
import { castToPrimitive, coerce, toText } from './casts.ts';
import type { Machine } from './machine.ts';
import { compare } from './operators.ts';
import { refuse } from './refusal.ts';
import { describe, INT, isPrimitive, ScriptArray, Struct, UNSET, unsetOf, type Value } from './values.ts';

interface ArrayFunction {
  /** Each with its names, and its default if it has one. */
  readonly parameters: readonly (readonly [names: string, fallback?: number])[];
  run(machine: Machine, array: ScriptArray, args: readonly Value[]): Value;
}

/** Moving elements along is far cheaper than any other work on them. */
const MOVED_PER_UNIT = 256;
const ELEMENT = ['akelement value'] as const;
const PLACE = ['ailocation at'] as const;
const COUNT = ['aicount count', 1] as const;

const intOf = (value: Value | undefined): number => coerce(value as Value, INT) as number;

function search(step: 1 | -1, inStructs: boolean): ArrayFunction {
  return {
    parameters: [
      ...(inStructs ? [['asvarname member'] as const] : []),
      ELEMENT,
      ['aistartindex start', Math.min(0, step)],
    ],
    run(machine, { type, values }, args) {
      const key = inStructs ? toText(args[0] as Value).toLowerCase() : undefined;
      const wanted = inStructs ? (args[1] as Value) : coerce(args[0] as Value, type);
      const start = intOf(args.at(-1));
      const last = values.length - 1;
      for (
        let at = step > 0 ? Math.max(0, start) : start < 0 ? last : Math.min(start, last);
        at >= 0 && at <= last;
        at += step
      ) {
        let element = values[at] as Value;
        if (key !== undefined) {
          if (!(element instanceof Struct)) continue;
          element = (element.members.get(key) ?? refuse(`A ${type.text} has no member ${quote(key)}.`)).value;
        }
        machine.run.budget.spend(1);
        machine.chargeFor(wanted);
        if (compare('==', element, wanted)) return at;
      }
      return -1;
    },
  };
}

function splice(
  machine: Machine,
  { type, values }: ScriptArray,
  at: number,
  removed: number,
  added: number,
  value?: Value,
): null {
  if (at < 0 || removed < 0 || added < 0 || at + removed > values.length) {
    machine.note(
      'psc-bad-index',
      () => `That place or count is outside an array of ${countOf(values.length, 'element')}, so nothing changed.`,
    );
    return null;
  }
  machine.makeRoom(values.length + added, added);
  machine.run.budget.spend((values.length - at - removed) / MOVED_PER_UNIT);
  const element = added > 0 ? coerce(value as Value, type) : null;
  if (removed > 0) values.splice(at, removed);
  for (let count = 0; count < added; count++) values.splice(at + count, 0, element);
  return null;
}

const FUNCTIONS = new Map<string, ArrayFunction>(
  Object.entries<ArrayFunction>({
    find: search(1, false),
    rfind: search(-1, false),
    findstruct: search(1, true),
    rfindstruct: search(-1, true),
    add: {
      parameters: [ELEMENT, COUNT],
      run: (machine, array, [value, count]) => splice(machine, array, array.values.length, 0, intOf(count), value),
    },
    insert: {
      parameters: [ELEMENT, PLACE],
      run: (machine, array, [value, at]) => splice(machine, array, intOf(at), 0, 1, value),
    },
    remove: {
      parameters: [PLACE, COUNT],
      run: (machine, array, [at, count]) => splice(machine, array, intOf(at), intOf(count), 0),
    },
    removelast: { parameters: [], run: (machine, array) => splice(machine, array, array.values.length - 1, 1, 0) },
    clear: { parameters: [], run: (machine, array) => splice(machine, array, 0, array.values.length, 0) },
  }),
);

export function callOnArray(machine: Machine, array: ScriptArray, name: Word, given: Given): Value {
  const found =
    FUNCTIONS.get(name.key) ??
    refuse(`An array has no function ${quote(name.text)}.`, didYouMean(name.key, FUNCTIONS.keys()));
  const names = found.parameters.map(([spellings]) => spellings.split(' '));
  const args = arrange(name.text, names, given).map((value, index) =>
    value !== undefined ? value : (found.parameters[index]![1] ?? refuseOmitted(name.text, names[index]![1]!)),
  );
  return found.run(machine, array, args);
}

export function newArray(machine: Machine, type: Type, given: Value): Value {
  const size = intOf(given);
  if (size < 0) {
    machine.note('psc-bad-index', () => `An array cannot have ${size} elements, so New gave None.`);
    return null;
  }
  machine.makeRoom(size);
  return new ScriptArray(type, new Array<Value>(size).fill(unsetOf({ ...type, isArray: false })));
}

/** The array, if it has that index. Otherwise the error is logged. */
function holding(machine: Machine, array: Value, index: number, outcome: string): ScriptArray | undefined {
  if (array === null || array === UNSET)
    machine.note('psc-none-object', () => `The array is None, so ${outcome}. Make it with New first.`);
  else if (!(array instanceof ScriptArray)) refuse(`Only an array has elements, and this is ${describe(array)}.`);
  else if (index >= 0 && index < array.values.length) return array;
  else
    machine.note(
      'psc-bad-index',
      () => `Index ${index} is outside an array of ${countOf(array.values.length, 'element')}, so ${outcome}.`,
    );
  return undefined;
}

/** @param declared The type of its elements, as far as the script says. */
export function elementOf(machine: Machine, array: Value, given: Value, declared: Type | undefined): Value {
  const index = intOf(given);
  const found = holding(machine, array, index, 'the element reads as unset');
  return found
    ? (found.values[index] as Value)
    : unsetOf(declared ?? (array instanceof ScriptArray ? array.type : undefined));
}

export function setElement(machine: Machine, array: Value, given: Value, value: Value): void {
  const index = intOf(given);
  const found = holding(machine, array, index, 'nothing was stored');
  if (found) found.values[index] = coerce(value, found.type);
}

/** `As`. To another type of array it makes a copy. */
export function cast(machine: Machine, value: Value, type: Type): Value {
  if (typeof value === 'string' || type.key === 'string') machine.chargeFor(value);
  if (type.isArray && value instanceof ScriptArray && value.type.key !== type.key) {
    machine.makeRoom(value.values.length);
    return new ScriptArray(
      type,
      value.values.map((element) => cast(machine, element, { ...type, isArray: false })),
    );
  }
  if (type.isArray || type.key === 'var') return coerce(value, type);
  if (isPrimitive(type)) return castToPrimitive(value, type);
  return machine.program.isA(value, type) ? value : null;
}
