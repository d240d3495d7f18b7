import { countOf, quote } from '../../../core/diagnostics/wording.ts';
import { shortestFloat32 } from '../../../core/json/float32.ts';
import { isContainer, type Container, type Value } from './containers.ts';
import { Float } from './float.ts';
import { Form, NO_FORM } from './form.ts';

/** In the order of JContainers' type codes. */
export const VALUE_TYPES = ['absent', 'none', 'int', 'float', 'form', 'object', 'string'] as const;
export type ValueType = (typeof VALUE_TYPES)[number];

/** What Papyrus can ask for. */
export type ReadType = Exclude<ValueType, 'absent' | 'none'>;

/** How each type is named in `getInt`, `solveFlt` and their kin. */
export const SUFFIXES = { int: 'Int', float: 'Flt', string: 'Str', form: 'Form', object: 'Obj' } as const;

export const ZEROS: Readonly<Record<ReadType, Value>> = {
  int: 0,
  float: new Float(0),
  string: '',
  form: NO_FORM,
  object: null,
};

export function typeOf(value: Value | undefined): ValueType {
  if (value === undefined) return 'absent';
  if (value === null) return 'none';
  if (typeof value === 'number') return 'int';
  if (typeof value === 'string') return 'string';
  return value instanceof Float ? 'float' : value instanceof Form ? 'form' : 'object';
}

export function typeCodeOf(value: Value | undefined): number {
  return VALUE_TYPES.indexOf(typeOf(value));
}

/** Undefined if JContainers does not convert it. Only ints and floats become each other. */
export function convert(value: Value, type: ReadType): Value | undefined {
  if (type === 'int' && value instanceof Float) return truncate(value.value);
  if (type === 'float' && typeof value === 'number') return new Float(value);
  return typeOf(value) === type ? value : undefined;
}

/** As the processor cuts a float: what does not fit becomes the lowest int. */
function truncate(float: number): number {
  return Math.abs(float) < 2 ** 31 ? float | 0 : -(2 ** 31);
}

/** How answers spell a value that is no container. JSON has no infinite number, so that is null too. */
export function scalarJson(value: Exclude<Value, Container>): number | string | null {
  if (value instanceof Float) return Number.isFinite(value.value) ? shortestFloat32(value.value) : null;
  if (value instanceof Form) return value === NO_FORM ? null : value.text;
  return value;
}

/** For a message: "the int 5", "a JArray of 2 values". */
export function describeValue(value: Value): string {
  if (value === null) return 'none (null)';
  if (isContainer(value)) return `a ${value.kind} of ${countOf(value.values.length, 'value')}`;
  if (value instanceof Form) return value === NO_FORM ? 'the form None' : `the form ${quote(value.text)}`;
  if (value instanceof Float) return `the float ${shortestFloat32(value.value)}`;
  return typeof value === 'string' ? `the string ${quote(value)}` : `the int ${value}`;
}

export function nameOfType(type: ReadType): string {
  return `${type === 'int' || type === 'object' ? 'an' : 'a'} ${type}`;
}
