import { LoadstoneError } from '../../diagnostics/errors.ts';
import { sortDiagnostics } from '../../diagnostics/findings.ts';
import { graphVariable, isInaccessible, settleWrites } from '../snapshot/graph.ts';
import type { World } from '../snapshot/world.ts';
import { shortestDecimal } from './decimal.ts';
import type { Definition } from './definition.ts';
import { checkDuration, checkInteger, inaccessible, type Fault } from './faults.ts';
import type { VariableFile } from './load.ts';
import type { Output, Program } from './program.ts';
import type { Failure, Outcome, Write } from './schemas.ts';
import { Tracer } from './trace.ts';

/**
 * What DAF does just before an animation: the named duration, each typed definition, then the writes.
 * The world keeps the writes and draws, for the next animation of a chain.
 */
export function evaluate(file: VariableFile, world: World, duration?: Definition, trace = false): Outcome {
  const program = programOf(file);
  const { outputs, values } = program;
  const tracer = trace ? new Tracer(file) : undefined;
  world.startPass();
  world.spend(program.size);
  if (world.lastWrites !== undefined) settleWrites(world);

  let fault: Fault | undefined;
  let durationMs: number | null = null;
  if (duration !== undefined) {
    fault = program.calculate(duration.index, world, tracer) ?? checkDuration(duration, values[duration.index]!);
    durationMs = Math.floor(values[duration.index]! + 0.5);
    if (fault === undefined && !Number.isNaN(durationMs)) tracer?.result(duration, 'duration', durationMs);
  }

  const writes = new Array<Write>(outputs.length);
  for (let at = 0; at < outputs.length && fault === undefined; at++) {
    const { definition, index, on, name, type } = outputs[at]!;
    fault = program.calculate(index, world, tracer);
    const value = values[index]!;
    if (type === 1) fault ??= checkInteger(definition, value);
    writes[at] = {
      on,
      name,
      type,
      value: type === 2 ? shortestDecimal(value) : type === 1 ? value | 0 : value === 0 ? 0 : 1,
    };
  }

  const incomplete = world.lacking > 0 || world.drawsUncertain;
  if (incomplete || fault !== undefined) writes.length = 0;
  // A failure that follows a missing fact is not the answer: that fact might have made something fail sooner.
  fault = incomplete ? undefined : (fault ?? write(outputs, writes, world, tracer));
  world.lastWrites = writes;

  const outcome: Outcome = {
    status: incomplete ? 'incomplete' : fault ? 'skipped' : 'ok',
    durationMs: incomplete || fault ? null : durationMs,
    writes,
    failure: fault ? failureOf(file, fault) : null,
    missing: world.takeMissing(),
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

/** Cuts `writes` short at the first that fails. */
function write(outputs: readonly Output[], writes: Write[], world: World, tracer?: Tracer): Fault | undefined {
  for (let at = 0; at < outputs.length; at++) {
    const { definition, on, probe, contradicts, assumption } = outputs[at]!;
    const subject = on === 'actor' ? world.actor : world.target!;
    const variable = graphVariable(world, subject, probe);
    if (contradicts !== undefined || isInaccessible(subject, probe, variable)) {
      writes.length = at;
      return inaccessible({ definition, span: definition.span }, probe, contradicts ?? variable?.type);
    }
    if (variable === undefined) world.assume(assumption);
    tracer?.result(definition, 'write', writes[at]!.value);
  }
  return undefined;
}

function failureOf(file: VariableFile, { definition, code, message, span }: Fault): Failure {
  return { definition: definition.name, code, message, place: file.placeOf(span) };
}
