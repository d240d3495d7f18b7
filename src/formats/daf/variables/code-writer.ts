import { compileFunction } from 'node:vm';
import type { Span } from '../../../core/diagnostics/positions.ts';
import { derivationOf } from '../snapshot/functions.ts';
import { callProbe, formProbe, graphProbe } from '../snapshot/probes.ts';
import {
  partsOf,
  type Call,
  type Condition,
  type Definition,
  type GraphRead,
  type NamedForm,
  type Operand,
  type Operation,
  type Source,
} from './definition.ts';
import type { Site } from './faults.ts';
import { clamp, EXACT, OPERATIONS, passes, type OperationName } from './operations.ts';
import type { Step } from './trace.ts';

/** A definition with a longer chain beneath it becomes a generator, so that no file can overflow the stack. */
const TALLEST_PLAIN_FUNCTION = 100;

/** V8 inlines only so many calls into one function, and these need none. */
const INFIX: Partial<Record<OperationName, string>> = { add: '+', subtract: '-', multiply: '*' };
const ARITHMETIC = { ...OPERATIONS, fround: Math.fround, clamp, passes };

/** What only the snapshot can give. */
type Reading = NamedForm | GraphRead | Call;

/**
 * A definition's control flow and arithmetic as JavaScript. The code is made of fixed text and of numbers: a file's
 * names and identifiers reach it only as constants.
 *
 * `x` is the value so far, `y` an operand and `z` an operation's result. NaN stands for a value that is not known: a
 * calculation goes on past it, but enters no branch that it cannot choose.
 */
export class CodeWriter {
  readonly #constants: unknown[] = [];
  readonly #traced: boolean;
  readonly #heights: number[] = [];

  constructor(traced: boolean) {
    this.#traced = traced;
  }

  /**
   * `dN(w, t)` calculates definition N in world `w` into `values[N]`. If traced, it tells `t` of each step.
   * Call it in file order. Only a definition that draws can run twice in a pass, so only that counts its own steps.
   */
  routine(definition: Definition): string {
    const { index, post } = definition;
    const parts = partsOf(definition);
    const below = parts.map((part) => (part.kind === 'reference' ? this.#heights[part.definition.index]! : 0));
    this.#heights.push(1 + below.reduce((a, b) => Math.max(a, b)));
    const calculation = this.#calculate(definition);
    return `function${this.#isTall(definition) ? '*' : ''} d${index}(w, t) {
      let draws = w.draws, x = 0, y = 0, z = 0;
      ${this.#traced ? `t.depth++; ${calculation} t.depth--;` : calculation}
      values[${index}] = x;
      if (draws === w.draws) validIn[${index}] = w.pass; else w.spend(${parts.length + post.length});
    }`;
  }

  /** The name by which the code knows this value. */
  #constant(value: unknown): string {
    return `k${this.#constants.push(typeof value === 'string' ? interned(value) : value) - 1}`;
  }

  /** Runs `code` as the body of a function, with the names of `scope`. */
  link<Result>(code: string, scope: object): Result {
    const names = { ...ARITHMETIC, ...scope, constants: this.#constants };
    const constants = this.#constants.map((_, at) => `const k${at} = constants[${at}];`).join('\n');
    const body = compileFunction(`'use strict'; ${constants} ${code}`, Object.keys(names));
    return (body as (...values: unknown[]) => Result)(...Object.values(names));
  }

  /** A statement that leaves the definition's value in `x`. */
  #calculate(definition: Definition): string {
    const { index, subject, conditions, value, post, span } = definition;
    const unknown = `{ ${this.#undecided()} break done${index}; }`;
    const checkSubject =
      subject === 'target'
        ? `x = ${this.#hasTarget({ definition, span })}; ${this.#tell(definition, 'target', span)} if (x !== 1) ${unknown}`
        : '';
    const operations = post.map((operation) => this.#operation(definition, operation));
    const chosen = this.#source(definition, value, 'value') + operations.join('');
    if (conditions.length === 0) return `done${index}: { ${checkSubject} ${chosen} }`;
    const tests = conditions.map(
      (test) => `${this.#condition(definition, test)} if (passes(x)) break passed${index}; if (x !== x) ${unknown}`,
    );
    const otherwise = this.#source(definition, definition.else ?? { kind: 'literal', value: 0, ...span }, 'else');
    return `done${index}: {
      ${checkSubject} passed${index}: { ${tests.join('')} ${otherwise} break done${index}; } ${chosen}
    }`;
  }

  #condition(definition: Definition, condition: Condition): string {
    const step =
      condition.kind === 'reference' ? this.#operand('x', condition) : `x = ${this.#verdict(definition, condition)};`;
    return step + this.#tell(definition, 'condition', condition);
  }

  #source(definition: Definition, source: Source, kind: 'value' | 'else'): string {
    const tell = this.#tell(definition, kind, source);
    if (source.kind === 'literal' || source.kind === 'reference') return this.#operand('x', source) + tell;
    const notFinite = this.#notFinite('0', { definition, span: source });
    return `x = fround(${this.#fact(definition, source)}); if (!(abs(x) < 1e999)) x = ${notFinite}; ${tell}`;
  }

  #operation(definition: Definition, operation: Operation): string {
    const { name, operands } = operation;
    const site = { definition, span: operation };
    const given = operands.map((operand, at) => this.#operand(at === 0 ? 'y' : 'z', operand)).join('') || 'y = 0;';
    const [y = 0] = operands.map(constantOf);
    let step: string;
    if (name === 'clamp') step = `x = y <= z ? clamp(x, y, z) : ${this.#badBounds(site)};`;
    else {
      // An input needs no test of its own if the result is NaN whenever the input is.
      const resultTells = Number.isNaN(y) ? name in INFIX : Number.isNaN(OPERATIONS[name](NaN, y));
      const test = 'abs(z) < 1e999' + (resultTells ? '' : Number.isNaN(y) ? ' && x === x && y === y' : ' && x === x');
      const infix = name === 'divide' && Math.abs(y) > 0 ? '/' : INFIX[name];
      const result = infix ? `x ${infix} y` : `${name}(x, y)`;
      step =
        resultTells && EXACT.has(name)
          ? `x = ${result};`
          : `z = fround(${result}); x = ${test} ? z : ${this.#notFinite('y', site)};`;
    }
    return given + step + this.#tell(definition, 'operation', operation);
  }

  #operand(variable: 'x' | 'y' | 'z', operand: Operand): string {
    const constant = constantOf(operand);
    if (operand.kind === 'reference' && Number.isNaN(constant)) return this.#reference(variable, operand.definition);
    return `${variable} = ${Object.is(constant, -0) ? '-0' : constant};`;
  }

  #tell(definition: Definition, kind: Step['kind'], span: Span): string {
    return this.#after({ definition, span, kind });
  }

  #isTall({ index }: Definition): boolean {
    return this.#heights[index]! > TALLEST_PLAIN_FUNCTION;
  }

  /** A statement that sets `variable` to an earlier definition's value. */
  #reference(variable: string, used: Definition): string {
    const call = `${this.#isTall(used) ? 'yield' : ''} d${used.index}(w, t)`;
    return `if (validIn[${used.index}] !== w.pass) ${call}; ${variable} = values[${used.index}];`;
  }

  /** An expression: 1 if the event has a Target. */
  #hasTarget(site: Site): string {
    return `+hasTarget(w, ${this.#constant(site)})`;
  }

  /** An expression: 1 if the perk passes, and 0 if not. */
  #verdict({ subject }: Definition, { form }: NamedForm): string {
    return `+perkVerdict(w, w.${subject}, ${this.#constant(formProbe(form))})`;
  }

  /** An expression, not yet rounded to 32 bits. */
  #fact(definition: Definition, fact: Reading): string {
    if (fact.kind === 'form') return `globalValue(w, ${this.#constant(formProbe(fact.form))})`;
    const site = this.#constant({ definition, span: fact } satisfies Site);
    const ask = (probe: object): string => `w, w.${definition.subject}, ${this.#constant(probe)}`;
    if (fact.kind === 'graph') return `readGraph(${ask(graphProbe(fact.name, fact.type))}, ${site})`;
    const probe = callProbe(fact.function, fact.args, fact.binding === 'needs-target');
    const asked = ask(probe);
    const result = `(listedResult(${asked}) ?? ${this.#constant(derivationOf(probe))}(${asked}))`;
    return fact.binding === 'any' ? result : `binds(${asked}, ${site}) ? ${result} : NaN`;
  }

  /** An expression for a step on `x` and this operand that gave no finite number. */
  #notFinite(operand: string, site: Site): string {
    return `+unknownOrFail(x, ${operand}, ${this.#constant(site)})`;
  }

  /** An expression for a clamp whose bounds, `y` and `z`, are not in order. */
  #badBounds(site: Site): string {
    return `+unknownOrReversed(y, z, ${this.#constant(site)})`;
  }

  /** A statement for when it is not known which branch is taken. */
  #undecided(): string {
    return 'w.drawsUncertain = true;';
  }

  /** A statement that follows each step. */
  #after(step: Step): string {
    return this.#traced ? `t.step(${this.#constant(step)}, ${step.kind === 'condition' ? 'isTrue(x)' : 'x'});` : '';
  }
}

/** A name is a slice of its file's text, which V8 compares many times slower than it does a property's key. */
function interned(text: string): string {
  return Object.keys({ [text]: true })[0]!;
}

/** A literal's value, also through a definition that is nothing else. Otherwise NaN. */
function constantOf(operand: Operand): number {
  if (operand.kind === 'literal') return operand.value;
  const { value, subject, conditions, post } = operand.definition;
  return value.kind === 'literal' && subject === 'actor' && conditions.length + post.length === 0 ? value.value : NaN;
}
