import type { Container, Key, KeyedMap, Value } from '../model/containers.ts';
import { Float } from '../model/float.ts';
import { Form, NO_FORM } from '../model/form.ts';
import { scalarJson, SUFFIXES, typeOf, type ReadType } from '../model/values.ts';

const VARIABLE_TYPES = { int: 'int', float: 'float', string: 'string', form: 'Form', object: 'int' } as const;
const ESCAPES: Readonly<Record<string, string>> = { '\n': '\\n', '\t': '\\t', '"': '\\"', '\\': '\\\\' };

/** Papyrus has only four escapes, so any other control character is made at run time. */
function stringLiteral(text: string): string {
  const escape = (character: string): string =>
    ESCAPES[character] ?? `" + StringUtil.AsChar(${character.charCodeAt(0)}) + "`;
  return `"${text.replace(/["\\]|[^ -\uffff]/g, escape)}"`;
}

function literal(value: Exclude<Value, Container>): string {
  if (typeof value === 'string') return stringLiteral(value);
  if (value instanceof Form) {
    if (value === NO_FORM) return 'None';
    const id = `0x${value.id.toString(16).toUpperCase()}`;
    return value.plugin === ''
      ? `Game.GetFormEx(${id})`
      : `Game.GetFormFromFile(${id}, ${stringLiteral(value.plugin)})`;
  }
  if (!(value instanceof Float)) return String(value ?? 0);
  const format = { useGrouping: false, minimumFractionDigits: 1, maximumFractionDigits: 20 };
  return (scalarJson(value) ?? 0).toLocaleString('en-US', format);
}

/** The type to read a value as. A none, or a miss, is read as an int. */
export function readTypeFor(value: Value | undefined): ReadType {
  const type = typeOf(value);
  return type === 'absent' || type === 'none' ? 'int' : type;
}

export function readFile(document: string): string {
  return `JValue.readFromFile(${stringLiteral(`Data/${document}`)})`;
}

export function solveCall(object: string, path: string, type: ReadType, fallback?: Exclude<Value, Container>): string {
  const rest = fallback === undefined ? '' : `, ${literal(fallback)}`;
  return `JValue.solve${SUFFIXES[type]}(${object}, ${stringLiteral(path)}${rest})`;
}

export function getCall(object: string, container: Container, key: Key, type: ReadType): string {
  return `${container.kind}.get${SUFFIXES[type]}(${object}, ${literal(key)})`;
}

/** For a key that no getter can be given. `position` is its place in the map's order. */
export function getNthCall(object: string, map: KeyedMap, position: number, type: ReadType): string {
  return `JArray.get${SUFFIXES[type]}(${map.kind}.allValues(${object}), ${position})`;
}

export function statement(type: ReadType, expression: string): string {
  return `${VARIABLE_TYPES[type]} value = ${expression}`;
}
