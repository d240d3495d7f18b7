import { LoadstoneError } from '../../../core/diagnostics/errors.ts';
import { sortDiagnostics } from '../../../core/diagnostics/reporter.ts';
import { settleWrites } from '../snapshot/graph.ts';
import type { World } from '../snapshot/world.ts';
import type { Definition } from './definition.ts';
import { checkDuration, checkInteger, type Fault } from './faults.ts';
import type { VariableFile } from './load.ts';
import { checkWrites } from './outputs.ts';
import type { Program } from './program.ts';
import { millisecondsOf, WRITTEN_VALUES } from './results.ts';
import { abort, ABORT } from './runtime.ts';
import type { Evaluation, Failure } from './schemas.ts';
import { Tracer } from './trace.ts';

/**
 * What DAF does just before an animation: the named duration, each typed definition, then the writes.
 * The world keeps the writes and draws, for the next animation of a chain.
 */
export function evaluate(file: VariableFile, world: World, duration?: Definition, trace = false): Evaluation {
  const program = programOf(file);
  const tracer = trace ? new Tracer(file) : undefined;
  world.startPass();
  world.spend(program.size);
  if (world.lastWrites !== undefined) settleWrites(world);

  let fault: Fault | undefined;
  let durationMs: number | null = null;
  try {
    durationMs = calculate(program, world, duration, tracer);
  } catch (error) {
    if (error !== ABORT) throw error;
    fault = ABORT.fault;
  }

  const incomplete = world.lacking > 0 || world.drawsUncertain;
  const writes = incomplete || fault !== undefined ? (world.lastWrites = []) : world.lastWrites!;
  // A failure that follows a missing fact is not the answer: that fact might have made something fail sooner.
  fault = incomplete ? undefined : (fault ?? checkWrites(program.outputs, writes, world, tracer));

  const outcome: Evaluation = {
    status: incomplete ? 'incomplete' : fault ? 'skipped' : 'ok',
    durationMs: incomplete || fault ? null : durationMs,
    writes,
    failure: fault ? failureOf(file, fault) : null,
    missing: incomplete ? world.takeMissing() : [],
    assumptions: world.assumptions,
    fromPlugins: world.fromPlugins,
  };
  return tracer ? Object.assign(outcome, tracer.finish(fault)) : outcome;
}

/** The duration, which it returns, and then each output, into `world.lastWrites`. A failure throws `ABORT`. */
function calculate(program: Program, world: World, duration?: Definition, tracer?: Tracer): number | null {
  const routines = program.routines(tracer !== undefined);
  let ms: number | null = null;
  if (duration) {
    const value = routines(duration, world, tracer);
    abortOn(checkDuration(duration, value));
    ms = millisecondsOf(value);
    if (!Number.isNaN(ms)) tracer?.result(duration, 'duration', ms);
  }
  world.lastWrites = program.outputs.map(({ definition, on, name, type }) => {
    const value = routines(definition, world, tracer);
    if (type === 1) abortOn(checkInteger(definition, value));
    return { on, name, type, value: WRITTEN_VALUES[type](value) };
  });
  return ms;
}

function abortOn(fault: Fault | undefined): void {
  if (fault) abort(fault);
}

export function programOf(file: VariableFile): Program {
  const { program } = file;
  if (program === undefined || program.pastLimit !== undefined) throw whyNotEvaluated(file);
  return program;
}

function whyNotEvaluated({ program, path, diagnostics }: VariableFile): LoadstoneError {
  if (program) return new LoadstoneError('limit-exceeded', `${path} ${program.pastLimit}.`);
  const message = `The game would refuse ${path}. See its diagnostics.`;
  return new LoadstoneError('file-refused', message, { diagnostics: sortDiagnostics(diagnostics) });
}

function failureOf(file: VariableFile, { definition, code, message, span }: Fault): Failure {
  return { definition: definition.name, code, message, place: file.placeOf(span) };
}
