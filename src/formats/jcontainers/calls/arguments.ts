import { LoadstoneError } from '../../../core/diagnostics/errors.ts';
import { countOf, quote } from '../../../core/diagnostics/wording.ts';
import { NO_FORM, parseForm } from '../model/form.ts';
import { EXPECTATIONS, scalarFrom } from '../model/given.ts';
import type { ElementType, JcFunction, Parameter } from './functions/signature.ts';
import { signatureOf } from './reference.ts';
import type { Passed, Run } from './run.ts';

const WANTED: Readonly<Record<ElementType, string>> = {
  ...EXPECTATIONS,
  bool: 'true or false',
  object: 'an object: {"ref": "name"}, an identifier or 0',
};

export function checkArgumentCount(entry: JcFunction, given: number): void {
  const { parameters } = entry;
  if (given > parameters.length || (given < parameters.length && parameters[given]!.default === undefined)) {
    throw new LoadstoneError('invalid-call', `It got ${countOf(given, 'argument')}, but it is ${signatureOf(entry)}.`);
  }
}

/** Turns the JSON of a call's arguments into what its function takes. */
export function readArguments(run: Run, entry: JcFunction, args: readonly unknown[]): Passed[] {
  return entry.parameters.map((parameter, index) => {
    const given = index < args.length ? args[index] : parameter.default;
    const read = (element: unknown, type: string): Passed =>
      readElement(run, element, type as ElementType, parameter, entry);
    if (!parameter.type.endsWith('[]')) return read(given, parameter.type);
    const type = parameter.type.slice(0, -2) as ElementType;
    if (Array.isArray(given)) return given.map((element) => read(element, type));
    throw new LoadstoneError('invalid-call', `"${parameter.name}" must be a list, each value ${WANTED[type]}.`);
  });
}

function readElement(
  { order, notes }: Run,
  given: unknown,
  type: ElementType,
  { name }: Parameter,
  entry: JcFunction,
): Passed {
  let value: Passed | null | undefined;
  if (type === 'bool') value = typeof given === 'boolean' ? given : undefined;
  else if (type === 'object') {
    value = Number.isInteger(given) && Math.abs(given as number) <= 2 ** 32 ? (given as number) : undefined;
  }
  // The manual writes "no tag" as None.
  else value = given === null && name === 'tag' ? '' : scalarFrom(given, type, order);
  if (value == null) {
    const got =
      typeof given === 'string' ? quote(given) : given && typeof given === 'object' ? 'that JSON' : String(given);
    throw new LoadstoneError(
      'invalid-call',
      `"${name}" must be ${WANTED[type]}, not ${got}. It is ${signatureOf(entry)}.`,
    );
  }
  if (value === NO_FORM && given !== null && parseForm(given as string) !== NO_FORM) {
    notes.add('jc-form-lost', `The load order lacks the plugin of ${quote(given as string)}, so the form is None.`);
  }
  return value;
}
