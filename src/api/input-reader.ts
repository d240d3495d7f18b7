import { compileFunction } from 'node:vm';
import { z } from 'zod';
import { MAX_BODY_VALUES } from './body-shape.ts';
import { compiled } from '../core/input.ts';
import { PlainJson, UNUSUAL } from './plain-json.ts';

const SCALAR_TYPES = new Set(['string', 'number', 'boolean', 'null', 'literal', 'enum']);
const [BRACE, END_BRACE, BRACKET, END_BRACKET, COLON, LETTER_N] = Buffer.from('{}[]:n');

/** A body that has been checked already. */
export class ReadInput<Input = unknown> {
  readonly input: Input;
  readonly values: number;

  constructor(input: Input, values: number) {
    this.input = input;
    this.values = values;
  }
}

export type InputReader<Input = unknown> = (body: Buffer) => ReadInput<Input> | undefined;

/**
 * Gives what `JSON.parse` and the schema would, in one pass and half the time. It only follows the schema's objects and
 * arrays: Zod judges each value. At any fault, or anything unusual, it gives up, and leaves the body to those two.
 */
export function readerOf<Input>(schema: z.ZodType<Input>): InputReader<Input> {
  let read: ((json: PlainJson) => Input) | undefined;
  return (body) => {
    read ??= new ReaderWriter().link(schema);
    const json = new PlainJson(body);
    try {
      const input = read(json);
      return json.peek() === undefined && json.values <= MAX_BODY_VALUES
        ? new ReadInput(input, json.values)
        : undefined;
    } catch (error) {
      if (error === UNUSUAL) return undefined;
      throw error;
    }
  };
}

function giveUp(): never {
  throw UNUSUAL;
}

class ReaderWriter {
  readonly #names = new Map<z.ZodType, string>();
  readonly #functions: string[] = [];
  readonly #judges: z.ZodType[] = [];

  link<Output>(schema: z.ZodType<Output>): (json: PlainJson) => Output {
    const root = this.#functionOf(schema);
    const judges = this.#judges.map((_, at) => `const judge${at} = judges[${at}];`);
    const code = `'use strict'; ${[...judges, ...this.#functions].join('\n')} return ${root};`;
    const scope = { judges: this.#judges, validate: z.validate, giveUp };
    const make = compileFunction(code, Object.keys(scope)) as (...values: unknown[]) => (json: PlainJson) => Output;
    return make(...Object.values(scope));
  }

  #functionOf(schema: z.ZodType): string {
    let name = this.#names.get(schema);
    if (name) return name;
    this.#names.set(schema, (name = `read${this.#names.size}`));
    const body = this.#bodyOf(schema);
    this.#functions.push(`function ${name}(json) { ${body} }`);
    return name;
  }

  #bodyOf(schema: z.ZodType): string {
    if (isScalar(schema)) return `const value = json.scalar(); ${this.#judged(schema)}`;
    const checks = (schema.def.checks ?? []) as z.core.$ZodCheck<unknown>[];
    if (changesValue(schema)) return 'giveUp();';
    const end = checks.length > 0 ? this.#judged(z.any().check(...checks)) : 'return value;';
    if (schema instanceof z.ZodObject) return this.#object(schema.shape) + end;
    if (schema instanceof z.ZodArray) return this.#array(schema.element as z.ZodType) + end;
    if (!(schema instanceof z.ZodOptional || schema instanceof z.ZodNullable)) return 'giveUp();';
    const inner = `${this.#functionOf(schema.unwrap() as z.ZodType)}(json)`;
    const nullable = `json.peek() === ${LETTER_N} ? json.scalar() : ${inner}`;
    return `const value = ${schema instanceof z.ZodNullable ? nullable : inner}; ${end}`;
  }

  #judged(schema: z.ZodType): string {
    return `return validate(judge${this.#judges.push(compiled(schema)) - 1}, value) ? value : giveUp();`;
  }

  #array(element: z.ZodType): string {
    return `const value = [];
      if (json.opens(${BRACKET}, ${END_BRACKET})) do {
        if (json.values > ${MAX_BODY_VALUES}) giveUp();
        value.push(${this.#functionOf(element)}(json));
      } while (json.continues(${END_BRACKET}));`;
  }

  #object(shape: Record<string, z.ZodType>): string {
    const fields = Object.entries(shape).map(([key, schema], index) => {
      const [name, variable] = [JSON.stringify(key), `field${index}`];
      const bytes = [...Buffer.from(name)];
      const { success, data } = schema.safeParse(undefined);
      return {
        variable,
        read: `if (${bytes.map((byte, at) => `bytes[at + ${at}] === ${byte}`).join(' && ')}) {
          json.at += ${bytes.length};
          json.expect(${COLON});
          ${variable} = ${this.#functionOf(schema)}(json);
        } else`,
        set: `if (${variable} !== undefined) value[${name}] = ${variable}; ${success && data === undefined ? '' : 'else giveUp();'}`,
      };
    });
    return `${fields.map(({ variable }) => `let ${variable};`).join('')}
      if (json.opens(${BRACE}, ${END_BRACE})) do {
        json.peek();
        const { bytes, at } = json;
        ${fields.map(({ read }) => read).join(' ')} giveUp();
      } while (json.continues(${END_BRACE}));
      const value = {};
      ${fields.map(({ set }) => set).join('\n')}`;
  }
}

/** One that Zod gives back as it was written. */
function isScalar(schema: z.ZodType): boolean {
  if (changesValue(schema)) return false;
  if (schema instanceof z.ZodUnion) return (schema.options as z.ZodType[]).every(isScalar);
  return SCALAR_TYPES.has(schema.type);
}

function changesValue({ def }: z.ZodType): boolean {
  return 'coerce' in def || (def.checks ?? []).some((check) => check._zod.def.check === 'overwrite');
}
