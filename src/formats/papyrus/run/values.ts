import { quote } from '../../../core/diagnostics/wording.ts';
import { Float, Form, scalarJson } from '../../jcontainers/provides.ts';
import { typeNamed } from '../game-types.ts';
import type { Literal, Type, Word } from '../syntax/tree.ts';

/** What a call on None gives when the type of its result is not known. It becomes the unset value of whatever takes it. */
export const UNSET = Symbol('unset');

/** A number is an Int, and null is None. */
export type Value = number | Float | boolean | string | null | Form | Instance | ScriptArray | Struct | typeof UNSET;

export const INT = typeNamed('Int');
export const FLOAT = typeNamed('Float');
export const BOOL = typeNamed('Bool');
export const STRING = typeNamed('String');
export const VAR = typeNamed('Var');

export class ScriptArray {
  /** Of its elements. */
  readonly type: Type;
  readonly values: Value[];

  constructor({ text, key }: Word, values: Value[]) {
    this.type = { text, key, isArray: false };
    this.values = values;
  }
}

export interface Member {
  readonly name: string;
  readonly type: Type;
  value: Value;
}

export class Struct {
  /** In lower case, without its script's. */
  readonly name: string;
  /** By name in lower case. */
  readonly members: Map<string, Member>;

  constructor(name: string, members: readonly Member[]) {
    this.name = name;
    this.members = new Map(members.map((member) => [member.name.toLowerCase(), member]));
  }
}

/** The one object of a script. */
export class Instance {
  /** The script's name. */
  readonly name: Word;
  /** Stands for the form that it is attached to, which only the plugin knows. */
  readonly form: Form;
  /** Undefined until the script first runs. */
  state: string | undefined;
  /** Variables and auto properties, its ancestors' too. */
  readonly variables = new Map<string, Value>();

  constructor(name: Word, form: Form) {
    this.name = name;
    this.form = form;
  }
}

const UNSET_VALUES = new Map<string, Value>([
  ['int', 0],
  ['float', new Float(0)],
  ['bool', false],
  ['string', ''],
]);

export function isPrimitive({ key }: Word): boolean {
  return UNSET_VALUES.has(key);
}

export function unsetOf(type: Type | undefined): Value {
  if (!type) return UNSET;
  return type.isArray ? null : (UNSET_VALUES.get(type.key) ?? null);
}

export function valueOf(literal: Literal): Value {
  return literal.kind === 'float' ? new Float(literal.value) : literal.value;
}

/** Undefined for anything but an Int, a Float, a Bool or a String. */
export function primitiveTypeOf(value: Value): Type | undefined {
  if (typeof value === 'object') return value instanceof Float ? FLOAT : undefined;
  return typeof value === 'number' ? INT : typeof value === 'string' ? STRING : value === UNSET ? undefined : BOOL;
}

export function formIn(value: Value): Form | undefined {
  return value instanceof Instance ? value.form : value instanceof Form ? value : undefined;
}

const MAX_SHOWN_ELEMENTS = 8;

/** Short, for a trace or a message. */
export function show(value: Value, isInner = false): string {
  if (value === null || value === UNSET) return 'None';
  if (typeof value === 'string') return quote(value);
  if (typeof value !== 'object') return value === true ? 'True' : value === false ? 'False' : String(value);
  if (value instanceof Float) return String(scalarJson(value) ?? value.value).replace(/^-?\d+$/, '$&.0');
  if (value instanceof Form) return value.text;
  if (value instanceof Instance) return value.name.text;
  const isArray = value instanceof ScriptArray;
  if (isInner) return isArray ? '[…]' : '{…}';
  const parts = isArray
    ? value.values.slice(0, MAX_SHOWN_ELEMENTS + 1).map((element) => show(element, true))
    : Array.from(value.members.values(), (member) => `${member.name} = ${show(member.value, true)}`);
  const list =
    parts.length > MAX_SHOWN_ELEMENTS ? `${parts.slice(0, MAX_SHOWN_ELEMENTS).join(', ')}, …` : parts.join(', ');
  return isArray ? `[${list}]` : `{${list}}`;
}

/** "the Float 1.5". */
export function describe(value: Value): string {
  if (value === null || value === UNSET) return 'None';
  const kind = value instanceof ScriptArray ? 'array' : value instanceof Struct ? 'struct' : 'object';
  return `the ${primitiveTypeOf(value)?.text ?? kind} ${show(value)}`;
}
