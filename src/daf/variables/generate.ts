import type { Span } from '../../diagnostics/positions.ts';
import { derivationOf } from '../snapshot/functions.ts';
import { AS_GRAPH_TYPE } from '../snapshot/graph.ts';
import { callProbe, formProbe, graphProbe } from '../snapshot/probes.ts';
import {
  partsOf,
  type Call,
  type Condition,
  type Definition,
  type GraphRead,
  type Operand,
  type Operation,
  type Source,
} from './definition.ts';
import type { Site } from './faults.ts';
import { EXACT, OPERATIONS, type OperationName } from './operations.ts';
import type { Output } from './outputs.ts';
import { WRITTEN_VALUES } from './runtime.ts';
import type { Step } from './trace.ts';

/** A definition with a longer chain beneath it becomes a generator, so that no file can overflow the stack. */
const TALLEST_PLAIN_FUNCTION = 100;
/** V8 inlines only so many calls into one function, and these need none. */
const INFIX: Partial<Record<OperationName, string>> = { add: '+', subtract: '-', multiply: '*' };
const HAS_TARGET = 'w.target !== undefined && w.target !== null';

/**
 * A file's control flow as JavaScript; what each step means stays in `RUNTIME`. The code is made of the fixed text
 * below and of numbers. A file's names and identifiers reach it only as objects in `data`.
 */
export interface Generated {
  /** The body of a function that returns what was asked for. */
  readonly code: string;
  /** The objects that the code refers to. */
  readonly data: readonly object[];
}

/**
 * A function for each definition: `dN(w, t)` calculates definition N in world `w` into `values[N]`. If the code is
 * `traced`, it tells `t` of each step. `validIn[N]` is the pass in which that value can be used again.
 */
export function generateRoutines(definitions: readonly Definition[], traced: boolean): Generated {
  const heights: number[] = [];
  const isTall = ({ index }: Definition): boolean => heights[index]! > TALLEST_PLAIN_FUNCTION;
  const writer = new CodeWriter(traced, {
    value: ({ index }) => `values[${index}]`,
    keep: ({ index }) => `validIn[${index}] = w.pass`,
    need: (used) => `if (validIn[${used.index}] !== w.pass) ${isTall(used) ? 'yield' : ''} d${used.index}(w, t);`,
  });
  const functions = definitions.map((definition) => {
    const below = partsOf(definition).map((part) => (part.kind === 'reference' ? heights[part.definition.index]! : 0));
    heights.push(1 + below.reduce((a, b) => Math.max(a, b)));
    return `function${isTall(definition) ? '*' : ''} d${definition.index}(w, t) ${writer.block(definition)}`;
  });
  return writer.finish(`${functions.join('\n')} return [${definitions.map(({ index }) => `d${index}`).join()}];`);
}

/**
 * The same blocks as one function `(w)`, a `Calculation`. Each helper is written
 * out wherever it is used, so that values stay in registers.
 */
export function generateFused(outputs: readonly Output[], duration: Definition | undefined): Generated {
  const locals = new Set<string>();
  const need = (used: Definition): string => {
    locals.add(`let value${used.index} = 0, valid${used.index} = false;`);
    return `if (!valid${used.index}) ${writer.block(used)}`;
  };
  const writer: CodeWriter = new CodeWriter(false, {
    value: ({ index }) => `value${index}`,
    keep: ({ index }) => `valid${index} = true`,
    need,
  });
  const first = duration
    ? `${need(duration)} const ms = millisecondsOf(${writer.constant(duration)}, value${duration.index});`
    : 'const ms = null;';
  const rest = outputs.map(({ definition, type }, at) => {
    const known = writer.constant(definition);
    const value = `${writer.constant(WRITTEN_VALUES[type])}(value${definition.index}, ${known})`;
    return `${need(definition)}
      const write${at} = { on: ${known}.subject, name: ${known}.name, type: ${type}, value: ${value} };`;
  });
  return writer.finish(`return function fused(w) {
    ${[...locals, first, ...rest].join('\n')}
    w.lastWrites = [${outputs.map((_, at) => `write${at}`).join()}];
    return ms;
  };`);
}

/** Where the code keeps results. */
interface Storage {
  value(definition: Definition): string;
  /** Marks the value as one that can be used again. */
  keep(definition: Definition): string;
  /** Calculates it, unless it can be used again. */
  need(definition: Definition): string;
}

/** In a definition's block, `x` is the value so far, `y` an operand and `z` an operation's result. */
class CodeWriter {
  readonly #data: object[] = [];
  readonly #traced: boolean;
  readonly #storage: Storage;

  constructor(traced: boolean, storage: Storage) {
    this.#traced = traced;
    this.#storage = storage;
  }

  constant(value: object): string {
    return `k${this.#data.push(value) - 1}`;
  }

  finish(code: string): Generated {
    return { code: [...this.#data.map((_, at) => `const k${at} = data[${at}];`), code].join('\n'), data: this.#data };
  }

  /** Only a definition that draws can run twice in a pass, so only that counts its own steps. */
  block(definition: Definition): string {
    const steps = partsOf(definition).length + definition.post.length;
    return `{
      let draws = w.draws, x = 0, y = 0, z = 0;
      ${this.#traced ? 't.depth++;' : ''}
      done${definition.index}: { ${this.#body(definition)} } ${this.#traced ? 't.depth--;' : ''}
      ${this.#storage.value(definition)} = x;
      if (draws === w.draws) ${this.#storage.keep(definition)}; else w.spend(${steps});
    }`;
  }

  #body(definition: Definition): string {
    const { index, subject, conditions, value, post, span } = definition;
    const unknown = `{ w.drawsUncertain = true; break done${index}; }`;
    const checkSubject =
      subject === 'target'
        ? `x = ${HAS_TARGET} ? 1 : +hasSubject(w, ${this.#site(definition, span)}); ${this.#tell(definition, 'target', span)} if (x !== 1) ${unknown}`
        : '';
    const operations = post.map((operation) => this.#operation(definition, operation));
    const chosen = this.#source(definition, value, 'value') + operations.join('');
    if (conditions.length === 0) return checkSubject + chosen;
    const tests = conditions.map(
      (test) =>
        `${this.#condition(definition, test)} if (${test.kind === 'form' ? 'x === 1' : 'passes(x)'}) break passed${index}; if (x !== x) ${unknown}`,
    );
    const otherwise = this.#source(definition, definition.else ?? { kind: 'literal', value: 0, ...span }, 'else');
    return `${checkSubject} passed${index}: { ${tests.join('')} ${otherwise} break done${index}; } ${chosen}`;
  }

  #condition(definition: Definition, condition: Condition): string {
    const tell = this.#tell(definition, 'condition', condition);
    if (condition.kind === 'reference') return this.#operand('x', condition) + tell;
    const [subject, probe] = [subjectOf(definition), this.constant(formProbe(condition.form))];
    const listed = `${probe}.listedIn === ${subject}.perkLayout.id ? ${subject}.facts.perks[${probe}.position].passes : null`;
    return `{ const listed = ${listed};
      x = listed === true ? 1 : listed === false ? 0 : +perkVerdict(w, ${subject}, ${probe}); } ${tell}`;
  }

  #source(definition: Definition, source: Source, kind: 'value' | 'else'): string {
    const tell = this.#tell(definition, kind, source);
    if (source.kind === 'literal' || source.kind === 'reference') return this.#operand('x', source) + tell;
    const site = this.#site(definition, source);
    let fact: string;
    if (source.kind === 'form') {
      const probe = this.constant(formProbe(source.form));
      const listed = `w.snapshot.globals[${probe}.position].value`;
      fact = `${probe}.listedIn === w.globalLayout.id && ${listed} !== undefined ? ${listed} : +globalValue(w, ${probe})`;
    } else if (source.kind === 'call') fact = this.#call(subjectOf(definition), source, site);
    else fact = this.#graphRead(subjectOf(definition), source, site);
    return `x = fround(${fact}); if (!(abs(x) < 1e999)) x = +unknownOrFail(x, 0, ${site}); ${tell}`;
  }

  #graphRead(subject: string, { name, type }: GraphRead, site: string): string {
    const probe = this.constant(graphProbe(name, type));
    return `${probe}.listedIn === ${subject}.graphLayout.id && ${subject}.written === undefined
      ? ${this.constant(AS_GRAPH_TYPE[type])}(${subject}.facts.graph[${probe}.position].value)
      : +readGraph(w, ${subject}, ${probe}, ${site})`;
  }

  /** `functionResult`, with a short cut for where the result usually comes from. */
  #call(subject: string, { function: id, args, binding }: Call, site: string): string {
    const question = callProbe(id, args, binding === 'needs-target');
    const probe = this.constant(question);
    const [asked, layoutId] = [`w, ${subject}, ${probe}`, `${subject}.callLayout.id`];
    const derivation = derivationOf(question);
    const usual = derivation
      ? `${probe}.layoutId === ${layoutId} && ${probe}.position < 0 ? +${this.constant(derivation)}(${asked})`
      : `${probe}.listedIn === ${layoutId} ? ${subject}.facts.functions[${probe}.position].value`;
    const result = `${usual} : +functionResult(${asked})`;
    if (binding === 'any') return result;
    return `${binding === 'needs-target' ? `${HAS_TARGET} ||` : ''} binds(${asked}, ${site}) ? ${result} : NaN`;
  }

  #operation(definition: Definition, operation: Operation): string {
    const { name, operands } = operation;
    const site = this.#site(definition, operation);
    const given = operands.map((operand, at) => this.#operand(at === 0 ? 'y' : 'z', operand)).join('') || 'y = 0;';
    const [y = 0, z = 0] = operands.map(constantOf);
    let step: string;
    if (name === 'clamp') step = y <= z ? 'x = clamp(x, y, z);' : `x = +checkedClamp(x, y, z, ${site});`;
    else {
      // An input needs no test of its own if the result is NaN whenever the input is.
      const resultTells = Number.isNaN(y) ? name in INFIX : Number.isNaN(OPERATIONS[name](NaN, y));
      const test = 'abs(z) < 1e999' + (resultTells ? '' : Number.isNaN(y) ? ' && x === x && y === y' : ' && x === x');
      const infix = name === 'divide' && Math.abs(y) > 0 ? '/' : INFIX[name];
      const result = infix ? `x ${infix} y` : `${name}(x, y)`;
      step =
        resultTells && EXACT.has(name)
          ? `x = ${result};`
          : `z = fround(${result}); x = ${test} ? z : +unknownOrFail(x, y, ${site});`;
    }
    return given + step + this.#tell(definition, 'operation', operation);
  }

  #operand(variable: 'x' | 'y' | 'z', operand: Operand): string {
    const constant = constantOf(operand);
    if (operand.kind === 'reference' && Number.isNaN(constant))
      return `${this.#storage.need(operand.definition)} ${variable} = ${this.#storage.value(operand.definition)};`;
    return `${variable} = ${Object.is(constant, -0) ? '-0' : constant};`;
  }

  #tell(definition: Definition, kind: Step['kind'], span: Span): string {
    if (!this.#traced) return '';
    return `t.step(${this.constant({ definition, span, kind } satisfies Step)}, ${kind === 'condition' ? 'isTrue(x)' : 'x'});`;
  }

  #site(definition: Definition, span: Span): string {
    return this.constant({ definition, span } satisfies Site);
  }
}

/** A literal's value, also through a definition that is nothing else. Otherwise NaN. */
function constantOf(operand: Operand): number {
  if (operand.kind === 'literal') return operand.value;
  const { value, subject, conditions, post } = operand.definition;
  return value.kind === 'literal' && subject === 'actor' && conditions.length + post.length === 0 ? value.value : NaN;
}

function subjectOf({ subject }: Definition): string {
  return subject === 'actor' ? 'w.actor' : 'w.target';
}
