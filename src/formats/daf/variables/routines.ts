import type { World } from '../snapshot/world.ts';
import { CodeWriter } from './code-writer.ts';
import type { Definition } from './definition.ts';
import { RUNTIME } from './runtime.ts';
import type { Tracer } from './trace.ts';

type Frame = Iterator<Frame, undefined, undefined>;
type Routine = (world: World, tracer: Tracer | undefined) => Frame | undefined;

/** Calculates a definition as DAF does, step by step, noting in the world what it lacks. A failure throws `ABORT`. */
export type Calculate = (definition: Definition, world: World, tracer: Tracer | undefined) => number;

/** An evaluation never waits, so all can share the working memory. */
export function compileRoutines(definitions: readonly Definition[], traced: boolean): Calculate {
  const values = new Float64Array(definitions.length);
  /** The pass in which each value can be used again. */
  const validIn = new Float64Array(definitions.length);
  const writer = new CodeWriter(traced);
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
