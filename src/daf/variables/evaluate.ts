import { LoadstoneError } from '../../diagnostics/errors.ts';
import { sortDiagnostics } from '../../diagnostics/findings.ts';
import { settleWrites } from '../snapshot/graph.ts';
import type { World } from '../snapshot/world.ts';
import type { Definition } from './definition.ts';
import type { Fault } from './faults.ts';
import type { VariableFile } from './load.ts';
import type { Program } from './program.ts';
import { ABORT } from './runtime.ts';
import type { Failure, Outcome } from './schemas.ts';
import { Tracer } from './trace.ts';

/**
 * What DAF does just before an animation: the named duration, each typed definition, then the writes.
 * The world keeps the writes and draws, for the next animation of a chain.
 */
export function evaluate(file: VariableFile, world: World, duration?: Definition, trace = false): Outcome {
  const program = programOf(file);
  const tracer = trace ? new Tracer(file) : undefined;
  world.startPass();
  world.spend(program.size);
  if (world.lastWrites !== undefined) settleWrites(world);

  let fault: Fault | undefined;
  let durationMs: number | null = null;
  try {
    durationMs = (trace ? program.tracedCalculationOf(duration) : program.calculationOf(duration))(world, tracer);
  } catch (error) {
    if (error !== ABORT) throw error;
    fault = ABORT.fault;
  }

  const incomplete = world.lacking > 0 || world.drawsUncertain;
  const writes = incomplete || fault !== undefined ? (world.lastWrites = []) : world.lastWrites!;
  // A failure that follows a missing fact is not the answer: that fact might have made something fail sooner.
  fault = incomplete ? undefined : (fault ?? program.outputs.write(writes, world, tracer));

  const outcome: Outcome = {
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
