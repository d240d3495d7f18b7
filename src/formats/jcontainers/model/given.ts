import type { Container, Value } from './containers.ts';
import { Float } from './float.ts';
import { NO_FORM, parseForm } from './form.ts';
import type { LoadOrder } from './load-order.ts';
import type { ReadType } from './values.ts';

export type ScalarType = Exclude<ReadType, 'object'>;
export type Scalar = Exclude<Value, Container>;

/** For a message about a value that `scalarFrom` refused. */
export const EXPECTATIONS: Readonly<Record<ScalarType, string>> = {
  int: 'a whole number from -2147483648 to 2147483647',
  float: 'a number that fits a 32-bit float',
  string: 'a string',
  form: 'a form such as "__formData|Skyrim.esm|0x14", or null',
};

/** A value that a request gives, as Papyrus would pass it. Undefined if it is not of that type. */
export function scalarFrom(given: unknown, type: ScalarType, order: LoadOrder): Scalar | undefined {
  switch (type) {
    case 'int':
      return typeof given === 'number' && (given | 0) === given ? given | 0 : undefined;
    case 'float':
      return typeof given === 'number' && Number.isFinite(Math.fround(given)) ? new Float(given) : undefined;
    case 'string':
      return typeof given === 'string' ? given : undefined;
    case 'form': {
      const form = given === null ? NO_FORM : typeof given === 'string' ? parseForm(given) : undefined;
      return form && order.admit(form);
    }
  }
}
