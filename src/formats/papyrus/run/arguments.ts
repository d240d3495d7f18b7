import { didYouMean } from '../../../core/diagnostics/suggest.ts';
import { countOf, listOf, quote } from '../../../core/diagnostics/wording.ts';
import type { Routine, Word } from '../syntax/tree.ts';
import { coerce, initialOf } from './casts.ts';
import { refuse } from './refusal.ts';
import { show, type Value } from './values.ts';

/** A call's arguments, as they are written. */
export interface Given {
  readonly values: readonly Value[];
  /** Of the named ones, by position. */
  readonly names: readonly (Word | undefined)[];
}

export const NOTHING_GIVEN: Given = { values: [], names: [] };

/**
 * The argument of each parameter, or undefined where it is left out.
 * @param parameters The names that each goes by, in lower case.
 */
export function arrange(
  what: string,
  parameters: readonly (readonly string[])[],
  { values, names }: Given,
): (Value | undefined)[] {
  if (values.length > parameters.length) {
    refuse(`${what} takes ${countOf(parameters.length, 'argument')}, and got ${values.length}.`);
  }
  const arranged = new Array<Value | undefined>(parameters.length).fill(undefined);
  values.forEach((value, index) => {
    const name = names[index];
    const position = name ? parameters.findIndex((known) => known.includes(name.key)) : index;
    if (position < 0) {
      const known = parameters.map(([first]) => first!);
      refuse(
        `${what} has no parameter ${quote(name!.text)}.`,
        didYouMean(name!.key, known) ?? `It has ${listOf(known)}.`,
      );
    }
    if (!name && names[index - 1]) refuse(`In a call of ${what}, named arguments must follow the others.`);
    if (arranged[position] !== undefined) refuse(`${what} is given ${quote(parameters[position]![0]!)} twice.`);
    arranged[position] = value;
  });
  return arranged;
}

export function refuseOmitted(what: string, parameter: string): never {
  refuse(`${what} needs an argument for ${quote(parameter)}.`);
}

/** With the defaults, and cast to the parameters' types. */
export function bind({ name, parameters }: Routine, given: Given): Value[] {
  const isPlain = given.values.length <= parameters.length && !given.names.some(Boolean);
  const arranged = isPlain
    ? given.values
    : arrange(
        name.text,
        parameters.map((parameter) => [parameter.name.key]),
        given,
      );
  return parameters.map((parameter, index) => {
    const value = arranged[index];
    if (value !== undefined) return coerce(value, parameter.type);
    return parameter.value ? initialOf(parameter) : refuseOmitted(name.text, parameter.name.text);
  });
}

export function showCall(name: string, { values, names }: Given): string {
  return `${name}(${values.map((value, index) => (names[index] ? `${names[index].text} = ` : '') + show(value)).join(', ')})`;
}
