import { convert, Float } from '../../jcontainers/provides.ts';
import { MAX_STRING_LENGTH } from '../limits.ts';
import { wrapInt } from '../syntax/scanner.ts';
import { spellType, type Type, type Variable } from '../syntax/tree.ts';
import { exceed, refuse } from './refusal.ts';
import {
  describe,
  formIn,
  Instance,
  isPrimitive,
  primitiveTypeOf,
  ScriptArray,
  Struct,
  UNSET,
  unsetOf,
  valueOf,
  type Value,
} from './values.ts';

export function toBool(value: Value): boolean {
  if (value instanceof Float) return value.value !== 0;
  return value instanceof ScriptArray ? value.values.length > 0 : value !== UNSET && Boolean(value);
}

export function checkLength(length: number): void {
  if (length <= MAX_STRING_LENGTH) return;
  exceed(`A string would have more than ${MAX_STRING_LENGTH} characters. Look for a loop that keeps adding to it.`);
}

export function toText(value: Value, isInner = false): string {
  if (typeof value === 'string') return value;
  if (value === null || value === UNSET) return 'None';
  if (typeof value !== 'object') return value === true ? 'True' : value === false ? 'False' : String(value);
  if (value instanceof Float) return floatText(value.value);
  if (value instanceof Instance) return `[${value.name.text}]`;
  if (!(value instanceof ScriptArray) && !(value instanceof Struct)) return `[${value.text}]`;
  if (isInner && value instanceof Struct) return '[Struct]';
  const parts: string[] = [];
  let length = 0;
  for (const part of value instanceof Struct ? value.members.values() : value.values.map(unnamed)) {
    parts.push(
      (part.name && `${part.name} = `) +
        (isInner && part.value instanceof ScriptArray ? '[]' : toText(part.value, true)),
    );
    checkLength((length += parts.at(-1)!.length + 2));
  }
  return `[${parts.join(', ')}]`;
}

const unnamed = (value: Value): { name: string; value: Value } => ({ name: '', value });

function floatText(number: number): string {
  if (!Number.isFinite(number)) return Number.isNaN(number) ? 'nan' : number > 0 ? 'inf' : '-inf';
  return Math.abs(number) < 1e21 ? number.toFixed(6) : `${BigInt(number)}.000000`;
}

function refuseCast(value: Value, type: Type, hint?: string): never {
  refuse(`The compiler would not turn ${describe(value)} into the type ${spellType(type)}.`, hint);
}

/** The cast that an assignment, an argument or a result gets by itself. Whether an object fits is the compiler's to say. */
export function coerce(value: Value, type: Type): Value {
  if (value === UNSET) return unsetOf(type);
  if (type.isArray) {
    if (value === null) return value;
    if (!(value instanceof ScriptArray)) refuseCast(value, type);
    if (value.type.key === type.key || (!isPrimitive(value.type) && value.type.key !== 'var' && !isPrimitive(type)))
      return value;
    // What an unknown native gave has no type of its own.
    if (value.type.key !== 'var') refuseCast(value, type);
    return new ScriptArray(
      type,
      value.values.map((element) => coerce(element, { ...type, isArray: false })),
    );
  }
  switch (type.key) {
    case 'int':
    case 'float':
      if (typeof value === 'number') return type.key === 'int' ? value : new Float(value);
      if (value instanceof Float && type.key === 'float') return value;
      return refuseCast(value, type, primitiveTypeOf(value) && `Write "As ${type.text}" after it.`);
    case 'bool':
      return toBool(value);
    case 'string':
      return toText(value);
    case 'var':
      return value;
    default:
      return value === null || value instanceof Struct || formIn(value) ? value : refuseCast(value, type);
  }
}

/** `As`, to a type that is no object or array. */
export function castToPrimitive(value: Value, type: Type): Value {
  if (type.key !== 'int' && type.key !== 'float') return coerce(value, type);
  if (value === null) return unsetOf(type);
  if (typeof value === 'boolean') return coerce(Number(value), type);
  if (typeof value !== 'string')
    return value instanceof Float && type.key === 'int' ? (convert(value, 'int') as number) : coerce(value, type);
  if (type.key === 'float') return new Float(Number(/^\s*[+-]?(?:\d+\.?\d*|\.\d+)/.exec(value)?.[0] ?? 0));
  const [, sign, digits = '0'] = /^\s*([+-]?)(\d+)/.exec(value) ?? [];
  return sign === '-' ? -wrapInt(digits) | 0 : wrapInt(digits);
}

/** What a variable, a parameter or a member of a struct starts as. */
export function initialOf({ type, value }: Variable): Value {
  return value && value.kind !== 'none' ? coerce(valueOf(value), type) : unsetOf(type);
}
