import { compileFunction } from 'node:vm';
import { quote } from '../../diagnostics/wording.ts';
import { GRAPH_TYPE_NAMES } from '../snapshot/graph.ts';
import { MAX_SNAPSHOT_TEXT } from '../snapshot/limits.ts';
import { graphProbe, type GraphProbe } from '../snapshot/probes.ts';
import type { GraphType, Side } from '../snapshot/schemas.ts';
import { nameOf, type World } from '../snapshot/world.ts';
import { partsOf, type Definition } from './definition.ts';
import type { Fault } from './faults.ts';
import { generate } from './generate.ts';
import { ABORT, RUNTIME } from './runtime.ts';
import type { Tracer } from './trace.ts';

/** Values, conditions and operations in a file that is evaluated. */
export const MAX_PARTS = 50_000;

/** A typed definition. */
export interface Output {
  readonly definition: Definition;
  readonly index: number;
  readonly on: Side;
  readonly name: string;
  readonly type: GraphType;
  readonly probe: GraphProbe;
  /** The type that an earlier definition of this file writes to the same variable, if it is another. */
  readonly contradicts: GraphType | undefined;
  /** What the answer says if the snapshot does not list the variable. */
  readonly assumption: string;
}

type Frame = Iterator<Frame, undefined, undefined>;
type Routine = (world: World, tracer: Tracer | undefined) => Frame | undefined;

/** A file that is compiled on first use, with its working memory. An evaluation never waits, so requests can share it. */
export class Program {
  readonly outputs: readonly Output[];
  /** How many values, conditions and operations it has. */
  readonly size: number;
  /** Why Loadstone does not evaluate it, though the game would: the end of a sentence about the file. */
  readonly pastLimit: string | undefined;
  /** Each definition's last result, by position. */
  readonly values: Float64Array;
  readonly #validIn: Float64Array;
  readonly #definitions: readonly Definition[];
  #plain: readonly Routine[] | undefined = undefined;
  #traced: readonly Routine[] | undefined = undefined;

  constructor(definitions: readonly Definition[]) {
    this.outputs = outputsOf(definitions);
    this.size = definitions.reduce((sum, { conditions, post }) => sum + 1 + conditions.length + post.length, 0);
    this.pastLimit = limitPassedBy(definitions, this.size);
    this.values = new Float64Array(definitions.length);
    this.#validIn = new Float64Array(definitions.length);
    this.#definitions = definitions;
  }

  /** Puts a definition's result in `values`, unless it fails. */
  calculate(index: number, world: World, tracer: Tracer | undefined): Fault | undefined {
    if (this.#validIn[index] === world.pass) return undefined;
    const routines = tracer ? (this.#traced ??= this.#compile(true)) : (this.#plain ??= this.#compile(false));
    try {
      const frame = routines[index]!(world, tracer);
      if (frame !== undefined) runFrames(frame);
      return undefined;
    } catch (error) {
      if (error === ABORT) return ABORT.fault;
      throw error;
    }
  }

  #compile(traced: boolean): Routine[] {
    const { code, data } = generate(this.#definitions, traced);
    const body = `'use strict';
      const { ${Object.keys(RUNTIME).join(', ')} } = runtime, { data, values, validIn } = memory;
      ${code}
      return [${this.#definitions.map(({ index }) => `d${index}`).join()}];`;
    const link = compileFunction(body, ['runtime', 'memory']) as (runtime: object, memory: object) => Routine[];
    return link(RUNTIME, { data, values: this.values, validIn: this.#validIn });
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

function outputsOf(definitions: readonly Definition[]): Output[] {
  const firstTypes = new Map<string, GraphType>();
  return definitions.flatMap((definition) => {
    const { index, name, type, subject: on } = definition;
    if (type === undefined) return [];
    const probe = graphProbe(name, type);
    const first = firstTypes.get(`${on} ${probe.key}`) ?? type;
    firstTypes.set(`${on} ${probe.key}`, first);
    const assumption = `The graph of ${nameOf(on)} has ${GRAPH_TYPE_NAMES[type]} variable named ${quote(name)}.`;
    return [{ definition, index, on, name, type, probe, contradicts: first === type ? undefined : first, assumption }];
  });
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
