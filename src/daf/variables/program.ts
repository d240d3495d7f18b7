import { compileFunction } from 'node:vm';
import { quote } from '../../diagnostics/wording.ts';
import { MAX_SNAPSHOT_TEXT } from '../snapshot/limits.ts';
import type { World } from '../snapshot/world.ts';
import { partsOf, type Definition } from './definition.ts';
import { generateFused, generateRoutines, type Generated } from './generate.ts';
import { Outputs } from './outputs.ts';
import { millisecondsOf, RUNTIME, WRITTEN_VALUES } from './runtime.ts';
import type { Tracer } from './trace.ts';

/** Values, conditions and operations in a file that is evaluated. */
export const MAX_PARTS = 50_000;

/** With each helper counted wherever it is used. V8 does not optimise a function that is much larger. */
const MAX_FUSED_PARTS = 300;
// A file is fused once for each duration that is asked of it. These keep its memory in step with its size.
const MAX_FUSED_GROWTH = 3;
const MAX_FUSED_FUNCTIONS = 4;

type Frame = Iterator<Frame, undefined, undefined>;
type Routine = (world: World, tracer: Tracer | undefined) => Frame | undefined;

/** Calculates the duration, which it returns, and then each output into `world.lastWrites`. A failure throws `ABORT`. */
export type Calculation = (world: World, tracer: Tracer | undefined) => number | null;

/** A file that is compiled on first use, with its working memory. An evaluation never waits, so requests can share it. */
export class Program {
  readonly outputs: Outputs;
  /** How many values, conditions and operations it has. */
  readonly size: number;
  /** Why Loadstone does not evaluate it, though the game would: the end of a sentence about the file. */
  readonly pastLimit: string | undefined;
  readonly #definitions: readonly Definition[];
  readonly #values: Float64Array;
  readonly #validIn: Float64Array;
  readonly #untraced = new Map<Definition | undefined, Calculation>();
  #last: { readonly duration: Definition | undefined; readonly calculation: Calculation } | undefined = undefined;
  #plain: readonly Routine[] | undefined = undefined;
  #traced: readonly Routine[] | undefined = undefined;

  constructor(definitions: readonly Definition[]) {
    this.outputs = new Outputs(definitions);
    this.size = definitions.reduce((sum, definition) => sum + sizeOf(definition), 0);
    this.pastLimit = limitPassedBy(definitions, this.size);
    this.#definitions = definitions;
    this.#values = new Float64Array(definitions.length);
    this.#validIn = new Float64Array(definitions.length);
  }

  calculationOf(duration: Definition | undefined): Calculation {
    if (this.#last === undefined || this.#last.duration !== duration)
      this.#last = { duration, calculation: this.#find(duration) };
    return this.#last.calculation;
  }

  tracedCalculationOf(duration: Definition | undefined): Calculation {
    return this.#stepwise(
      (this.#traced ??= this.#link<Routine[]>(generateRoutines(this.#definitions, true))),
      duration,
    );
  }

  #find(duration: Definition | undefined): Calculation {
    let calculation = this.#untraced.get(duration);
    if (calculation) return calculation;
    const hasRoom = this.#untraced.size < MAX_FUSED_FUNCTIONS;
    calculation =
      hasRoom && fusedSizeOf(this.#definitions, duration) <= Math.min(MAX_FUSED_PARTS, MAX_FUSED_GROWTH * this.size)
        ? this.#link<Calculation>(generateFused(this.outputs.all, duration))
        : this.#stepwise((this.#plain ??= this.#link<Routine[]>(generateRoutines(this.#definitions, false))), duration);
    if (hasRoom) this.#untraced.set(duration, calculation);
    return calculation;
  }

  #stepwise(routines: readonly Routine[], duration: Definition | undefined): Calculation {
    return (world, tracer) => {
      const valueOf = ({ index }: Definition): number => {
        const frame = this.#validIn[index] === world.pass ? undefined : routines[index]!(world, tracer);
        if (frame !== undefined) runFrames(frame);
        return this.#values[index]!;
      };
      const ms = duration ? millisecondsOf(duration, valueOf(duration)) : null;
      if (duration && !Number.isNaN(ms)) tracer?.result(duration, 'duration', ms!);
      world.lastWrites = this.outputs.all.map(({ definition, on, name, type }) => {
        return { on, name, type, value: WRITTEN_VALUES[type](valueOf(definition), definition) };
      });
      return ms;
    };
  }

  #link<Code>({ code, data }: Generated): Code {
    const scope = { ...RUNTIME, data, values: this.#values, validIn: this.#validIn };
    const link = compileFunction(`'use strict'; ${code}`, Object.keys(scope)) as (...values: unknown[]) => Code;
    return link(...Object.values(scope));
  }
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

function sizeOf({ conditions, post }: Definition): number {
  return 1 + conditions.length + post.length;
}

function fusedSizeOf(definitions: readonly Definition[], duration: Definition | undefined): number {
  const sizes: number[] = [];
  let total = 0;
  for (const definition of definitions) {
    let size = sizeOf(definition);
    for (const part of partsOf(definition)) if (part.kind === 'reference') size += sizes[part.definition.index]!;
    sizes.push(size);
    if (definition.type !== undefined) total += size;
    if (definition === duration) total += size;
  }
  return total;
}

function limitPassedBy(definitions: readonly Definition[], size: number): string | undefined {
  if (size > MAX_PARTS) return `has more than ${MAX_PARTS} values, conditions and operations`;
  // Answers repeat names, so they would grow without bound.
  const overlong = definitions.find(hasOverlongText);
  return (
    overlong && `has a name or identifier of more than ${MAX_SNAPSHOT_TEXT} characters, in ${quote(overlong.name)}`
  );
}

function hasOverlongText(definition: Definition): boolean {
  const texts = partsOf(definition).flatMap((part) => {
    if (part.kind === 'call') return part.args.map(String);
    return part.kind === 'form' ? part.form.text : part.kind === 'graph' ? part.name : [];
  });
  return [definition.name, ...texts].some((text) => text.length > MAX_SNAPSHOT_TEXT);
}
