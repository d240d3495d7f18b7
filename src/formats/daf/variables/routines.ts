import { callProbe, formProbe, graphProbe } from '../snapshot/probes.ts';
import type { World } from '../snapshot/world.ts';
import { CodeWriter, type Fact } from './code-writer.ts';
import { partsOf, type Definition, type NamedForm } from './definition.ts';
import type { Site } from './faults.ts';
import { RUNTIME } from './runtime.ts';
import type { Step, Tracer } from './trace.ts';

/** A definition with a longer chain beneath it becomes a generator, so that no file can overflow the stack. */
const TALLEST_PLAIN_FUNCTION = 100;

type Frame = Iterator<Frame, undefined, undefined>;
type Routine = (world: World, tracer: Tracer | undefined) => Frame | undefined;

/** Calculates a definition as DAF does, step by step, noting in the world what it lacks. A failure throws `ABORT`. */
export type Calculate = (definition: Definition, world: World, tracer: Tracer | undefined) => number;

/** An evaluation never waits, so all can share the working memory. */
export function compileRoutines(definitions: readonly Definition[], traced: boolean): Calculate {
  const values = new Float64Array(definitions.length);
  /** The pass in which each value can be used again. */
  const validIn = new Float64Array(definitions.length);
  const writer = new RoutineWriter(traced);
  const functions = definitions.map((definition) => writer.routine(definition));
  const code = `${functions.join('\n')} return [${definitions.map(({ index }) => `d${index}`).join()}];`;
  const routines = writer.link<Routine[]>(code, { ...RUNTIME, values, validIn });
  return ({ index }, world, tracer) => {
    const frame = validIn[index] === world.pass ? undefined : routines[index]!(world, tracer);
    if (frame !== undefined) runFrames(frame);
    return values[index]!;
  };
}

/** A generator yields the frame of each tall definition that it needs. */
function runFrames(first: Frame): void {
  const frames = [first];
  while (frames.length > 0) {
    const { value: callee } = frames[frames.length - 1]!.next();
    if (callee) frames.push(callee);
    else frames.pop();
  }
}

/** `dN(w, t)` calculates definition N in world `w` into `values[N]`. If traced, it tells `t` of each step. */
class RoutineWriter extends CodeWriter {
  readonly #traced: boolean;
  readonly #heights: number[] = [];

  constructor(traced: boolean) {
    super();
    this.#traced = traced;
  }

  /** In file order. Only a definition that draws can run twice in a pass, so only that counts its own steps. */
  routine(definition: Definition): string {
    const { index, post } = definition;
    const parts = partsOf(definition);
    const below = parts.map((part) => (part.kind === 'reference' ? this.#heights[part.definition.index]! : 0));
    this.#heights.push(1 + below.reduce((a, b) => Math.max(a, b)));
    const calculation = this.calculate(definition);
    return `function${this.#isTall(definition) ? '*' : ''} d${index}(w, t) {
      let draws = w.draws, x = 0, y = 0, z = 0;
      ${this.#traced ? `t.depth++; ${calculation} t.depth--;` : calculation}
      values[${index}] = x;
      if (draws === w.draws) validIn[${index}] = w.pass; else w.spend(${parts.length + post.length});
    }`;
  }

  #isTall({ index }: Definition): boolean {
    return this.#heights[index]! > TALLEST_PLAIN_FUNCTION;
  }

  protected reference(variable: string, used: Definition): string {
    const call = `${this.#isTall(used) ? 'yield' : ''} d${used.index}(w, t)`;
    return `if (validIn[${used.index}] !== w.pass) ${call}; ${variable} = values[${used.index}];`;
  }

  protected hasTarget(site: Site): string {
    return `+hasTarget(w, ${this.constant(site)})`;
  }

  protected verdict({ subject }: Definition, { form }: NamedForm): string {
    return `+perkVerdict(w, w.${subject}, ${this.constant(formProbe(form))})`;
  }

  protected fact(definition: Definition, fact: Fact): string {
    if (fact.kind === 'form') return `globalValue(w, ${this.constant(formProbe(fact.form))})`;
    const site = this.constant({ definition, span: fact } satisfies Site);
    const ask = (probe: object): string => `w, w.${definition.subject}, ${this.constant(probe)}`;
    if (fact.kind === 'graph') return `readGraph(${ask(graphProbe(fact.name, fact.type))}, ${site})`;
    const asked = ask(callProbe(fact.function, fact.args, fact.binding === 'needs-target'));
    const result = `functionResult(${asked})`;
    return fact.binding === 'any' ? result : `binds(${asked}, ${site}) ? ${result} : NaN`;
  }

  protected notFinite(operand: string, site: Site): string {
    return `+unknownOrFail(x, ${operand}, ${this.constant(site)})`;
  }

  protected badBounds(site: Site): string {
    return `+unknownOrReversed(y, z, ${this.constant(site)})`;
  }

  protected undecided(): string {
    return 'w.drawsUncertain = true;';
  }

  protected after(step: Step): string {
    return this.#traced ? `t.step(${this.constant(step)}, ${step.kind === 'condition' ? 'isTrue(x)' : 'x'});` : '';
  }
}
