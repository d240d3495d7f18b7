import type { Span } from '../../diagnostics/positions.ts';
import { derivationOf } from '../snapshot/functions.ts';
import { callProbe, formProbe, graphProbe } from '../snapshot/probes.ts';
import {
  partsOf,
  type Call,
  type Condition,
  type Definition,
  type Operand,
  type Operation,
  type Source,
} from './definition.ts';
import type { Site } from './faults.ts';
import type { Step } from './trace.ts';

/** A definition with a longer chain beneath it becomes a generator, so that no file can overflow the stack. */
const TALLEST_PLAIN_FUNCTION = 100;

export interface Generated {
  /** JavaScript that declares `d0`, `d1`…, one function for each definition. */
  readonly code: string;
  /** The objects that the code refers to. */
  readonly data: readonly object[];
}

/**
 * Writes the control flow of a file as JavaScript; what each step means stays in `RUNTIME`. The code is made of the
 * fixed text below and of numbers. A file's names and identifiers reach it only as objects in `data`.
 *
 * `dN(w, t)` calculates definition N in world `w` into `values[N]`. If the code is `traced`, it tells `t` of each
 * step. `validIn[N]` is the pass in which that value was found without drawing, and so can be used again.
 * Only a definition that draws can run twice in a pass, so only that counts its own steps.
 * Within a function, `x` is the value so far, `y` an operand and `z` an operation's result.
 */
export function generate(definitions: readonly Definition[], traced: boolean): Generated {
  const writer = new CodeWriter(traced);
  const functions = definitions.map((definition) => writer.declare(definition));
  const constants = writer.data.map((_, at) => `const k${at} = data[${at}];`);
  return { code: [...constants, ...functions].join('\n'), data: writer.data };
}

class CodeWriter {
  readonly data: object[] = [];
  readonly #traced: boolean;
  readonly #heights: number[] = [];
  #definition!: Definition;

  constructor(traced: boolean) {
    this.#traced = traced;
  }

  declare(definition: Definition): string {
    this.#definition = definition;
    const { index, post } = definition;
    const parts = partsOf(definition);
    const below = parts.map((part) => (part.kind === 'reference' ? this.#heights[part.definition.index]! : 0));
    this.#heights.push(1 + below.reduce((a, b) => Math.max(a, b)));
    return `function${this.#isTall(definition) ? '*' : ''} d${index}(w, t) {
      let draws = w.draws, x = 0, y = 0, z = 0;
      ${this.#traced ? 't.depth++;' : ''}
      done: { ${this.#body()} } ${this.#traced ? 't.depth--;' : ''}
      values[${index}] = x;
      if (draws === w.draws) validIn[${index}] = w.pass; else w.spend(${parts.length + post.length});
    }`;
  }

  #body(): string {
    const { subject, conditions, value, post, span } = this.#definition;
    const unknown = '{ w.drawsUncertain = true; break done; }';
    const checkSubject =
      subject === 'target'
        ? `x = hasSubject(w, ${this.#site(span)}); ${this.#tell('target', span)} if (x !== 1) ${unknown}`
        : '';
    const chosen = this.#source(value, 'value') + post.map((operation) => this.#operation(operation)).join('');
    if (conditions.length === 0) return checkSubject + chosen;
    const tests = conditions.map(
      (test) => `${this.#condition(test)} if (x === 1) break passed; if (x !== 0) ${unknown}`,
    );
    const otherwise = this.#source(this.#definition.else ?? { kind: 'literal', value: 0, ...span }, 'else');
    return `${checkSubject} passed: { ${tests.join('')} ${otherwise} break done; } ${chosen}`;
  }

  #condition(condition: Condition): string {
    const verdict =
      condition.kind === 'form'
        ? `perkVerdict(w, ${this.#subject()}, ${this.#constant(formProbe(condition.form))})`
        : `isTrue(${this.#operand(condition)})`;
    return `x = ${verdict}; ${this.#tell('condition', condition)}`;
  }

  #source(source: Source, kind: 'value' | 'else'): string {
    const tell = this.#tell(kind, source);
    if (source.kind === 'literal' || source.kind === 'reference') return `x = ${this.#operand(source)}; ${tell}`;
    const site = this.#site(source);
    let fact: string;
    if (source.kind === 'form') fact = `globalValue(w, ${this.#constant(formProbe(source.form))})`;
    else if (source.kind === 'call') fact = this.#call(source, site);
    else fact = `readGraph(w, ${this.#subject()}, ${this.#constant(graphProbe(source.name, source.type))}, ${site})`;
    // Only a finite number, less itself, is 0.
    return `x = fround(${fact}); if (x - x !== 0) x = +unknownOrFail(x, 0, ${site}); ${tell}`;
  }

  /** `functionResult`, with the derivation chosen now. */
  #call({ function: id, args, binding }: Call, site: string): string {
    const asked = `w, ${this.#subject()}, ${this.#constant(callProbe(id, args, binding === 'needs-target'))}`;
    const result = `listedResult(${asked}) ?? ${this.#constant(derivationOf(id))}(${asked}) ?? lackResult(${asked})`;
    return binding === 'any' ? result : `binds(${asked}, ${site}) ? ${result} : NaN`;
  }

  #operation(operation: Operation): string {
    const [first = '0', second] = operation.operands.map((operand) => this.#operand(operand));
    const site = this.#site(operation);
    const tell = this.#tell('operation', operation);
    if (operation.name === 'clamp') return `x = +clamp(x, ${first}, ${second}, ${site}); ${tell}`;
    return `y = ${first}; z = fround(${operation.name}(x, y));
      x = z - z + (x - x) + (y - y) === 0 ? z : +unknownOrFail(x, y, ${site}); ${tell}`;
  }

  #operand(operand: Operand): string {
    if (operand.kind === 'literal') return Object.is(operand.value, -0) ? '-0' : String(operand.value);
    const used = operand.definition;
    const { index, value, subject, conditions, post } = used;
    if (value.kind === 'literal' && subject === 'actor' && conditions.length + post.length === 0)
      return this.#operand(value);
    const calculate = this.#isTall(used) ? `(yield d${index}(w, t))` : `d${index}(w, t)`;
    return `(validIn[${index}] === w.pass || ${calculate}, values[${index}])`;
  }

  #isTall({ index }: Definition): boolean {
    return this.#heights[index]! > TALLEST_PLAIN_FUNCTION;
  }

  #subject(): string {
    return this.#definition.subject === 'actor' ? 'w.actor' : 'w.target';
  }

  #tell(kind: Step['kind'], span: Span): string {
    if (!this.#traced) return '';
    return `t.step(${this.#constant({ definition: this.#definition, span, kind } satisfies Step)}, x);`;
  }

  #site(span: Span): string {
    return this.#constant({ definition: this.#definition, span } satisfies Site);
  }

  #constant(value: object): string {
    return `k${this.data.push(value) - 1}`;
  }
}
