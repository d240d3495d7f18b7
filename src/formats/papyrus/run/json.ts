import { quote } from '../../../core/diagnostics/wording.ts';
import {
  EXPECTATIONS,
  Float,
  Form,
  FORM_PREFIX,
  NO_FORM,
  parseForm,
  scalarJson,
  type Run,
} from '../../jcontainers/provides.ts';
import { MAX_NESTING } from '../limits.ts';
import { lastPartOf } from '../source.ts';
import { spellType, type Type, type Variable } from '../syntax/tree.ts';
import { coerce, initialOf } from './casts.ts';
import type { Program, ScriptClass } from './program.ts';
import { exceed, refuse } from './refusal.ts';
import { Instance, isPrimitive, ScriptArray, Struct, UNSET, VAR, type Value } from './values.ts';

/** About how many characters a value takes in an answer. */
const COST_OF_A_RESULT = 8;

const WANTED = new Map([...Object.entries(EXPECTATIONS), ['bool', 'true or false']]);

export function toJson(run: Run, value: Value | readonly Value[], depth = 0): unknown {
  if (depth > MAX_NESTING) exceed(`The result holds itself, or lies more than ${MAX_NESTING} deep.`);
  const inner = (held: Value): unknown => toJson(run, held, depth + 1);
  let json: unknown;
  if (value instanceof ScriptArray) json = value.values.map(inner);
  else if (Array.isArray(value)) json = value.map(inner);
  else if (value instanceof Struct)
    json = Object.fromEntries(Array.from(value.members.values(), (member) => [member.name, inner(member.value)]));
  else if (value instanceof Instance) json = value.form.text;
  else json = value instanceof Float || value instanceof Form ? scalarJson(value) : value === UNSET ? null : value;
  run.budget.spend(typeof json === 'string' ? json.length + 1 : COST_OF_A_RESULT);
  return json;
}

/** Reads the values that a request gives to scripts: arguments, and the results of natives. */
export class JsonReader {
  readonly #run: Run;
  readonly #program: Program;
  readonly #subject: string;
  readonly #from: ScriptClass | undefined;

  /**
   * @param subject What a message calls the value.
   * @param from The script whose structs it may hold.
   */
  constructor(run: Run, program: Program, subject: string, from: ScriptClass | undefined) {
    this.#run = run;
    this.#program = program;
    this.#subject = subject;
    this.#from = from;
  }

  /** Without a type, the JSON tells it: a whole number is an Int. */
  read(given: unknown, type: Type = VAR, depth = 0): Value {
    this.#run.budget.spend(1);
    const isAny = type.key === 'var' && !type.isArray;
    const wrong = (): never => this.#refuse(given, type);
    if (depth > MAX_NESTING) return wrong();
    if (given === null) return type.isArray || !isPrimitive(type) ? null : wrong();
    if (Array.isArray(given)) {
      const element = { ...type, isArray: false };
      return type.isArray || isAny
        ? new ScriptArray(
            type,
            given.map((each) => this.read(each, element, depth + 1)),
          )
        : wrong();
    }
    if (type.isArray) return wrong();
    if (typeof given === 'object') return isPrimitive(type) ? wrong() : this.#readStruct(given, type, depth);
    if (typeof given === 'string' && !isPrimitive(type) && (!isAny || given.startsWith(FORM_PREFIX))) {
      return this.#admit(parseForm(given) ?? wrong());
    }
    let value = given as Value;
    if (typeof given === 'number')
      value = (given | 0) === given ? given | 0 : Number.isFinite(Math.fround(given)) ? new Float(given) : wrong();
    const isNumber = typeof value === 'number' || (value instanceof Float && type.key === 'float');
    const fits = isAny || type.key === 'string' || type.key === 'bool' || (isPrimitive(type) && isNumber);
    return fits && (typeof given !== 'string' || type.key !== 'bool') ? coerce(value, type) : wrong();
  }

  #admit(form: Form): Value {
    const admitted = this.#run.order.admit(form);
    if (admitted !== form) {
      this.#run.notes.add(
        'jc-form-lost',
        `The load order lacks the plugin of ${quote(form.text)}, so the form is None.`,
      );
    }
    return admitted === NO_FORM ? null : this.#program.objectOf(admitted);
  }

  #readStruct(given: object, type: Type, depth: number): Struct {
    const entries = Object.entries(given);
    const declared = this.#program.structNamed(type, this.#from);
    if (!declared) {
      if (type.key !== 'var') this.#refuse(given, type);
      return new Struct(
        '',
        entries.map(([name, value]) => ({ name, type: VAR, value: this.read(value, VAR, depth + 1) })),
      );
    }
    const struct = newStruct(type, declared);
    for (const [name, value] of entries) {
      const member =
        struct.members.get(name.toLowerCase()) ??
        refuse(`${this.#subject} is a ${type.text}, which has no member ${quote(name)}.`);
      member.value = this.read(value, member.type, depth + 1);
    }
    return struct;
  }

  #refuse(given: unknown, type: Type): never {
    const wanted = type.isArray ? 'a list' : (WANTED.get(type.key) ?? EXPECTATIONS.form);
    const got =
      typeof given === 'string' ? quote(given) : given && typeof given === 'object' ? 'that JSON' : String(given);
    refuse(`${this.#subject} has the type ${spellType(type)}, so it must be ${wanted}, not ${got}.`);
  }
}

export function newStruct({ key }: Type, members: readonly Variable[]): Struct {
  return new Struct(
    lastPartOf(key),
    members.map((member) => ({ name: member.name.text, type: member.type, value: initialOf(member) })),
  );
}
