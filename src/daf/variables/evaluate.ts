import { LoadstoneError } from '../../diagnostics/errors.ts';
import { sortDiagnostics } from '../../diagnostics/findings.ts';
import { shortestFloat32 } from '../../json/float32.ts';
import { graphVariable, isInaccessible, settleWrites } from '../snapshot/graph.ts';
import { MAX_SNAPSHOT_TEXT } from '../snapshot/limits.ts';
import type { World } from '../snapshot/world.ts';
import { calculate, newPass } from './calculate.ts';
import type { Definition } from './definition.ts';
import { durationOutOfRange, inaccessible, integerOutOfRange, LONGEST_DURATION, type Fault } from './faults.ts';
import type { VariableFile } from './load.ts';
import { fitsInt32 } from './operations.ts';
import type { Output, Program, Slot } from './program.ts';
import type { Outcome, Write } from './schemas.ts';
import { Tracer } from './trace.ts';

/**
 * What DAF does just before an animation: the named duration, each typed definition, then the writes.
 * The world keeps the writes and draws, for the next animation of a chain.
 */
export function evaluate(file: VariableFile, world: World, duration?: Definition, trace = false): Outcome {
  const { slots, outputs } = programOf(file);
  const tracer = trace ? new Tracer(file) : undefined;
  const pass = newPass();
  if (world.lastWrites !== undefined) settleWrites(world);

  let fault: Fault | undefined;
  let durationMs = NaN;
  if (duration !== undefined) {
    const slot = slots[duration.index]!;
    fault = calculate(slot, world, pass, tracer) ?? checkDuration(slot, slot.value);
    durationMs = Math.round(slot.value) + 0;
    if (fault === undefined && !Number.isNaN(durationMs)) tracer?.result(duration, 'duration', durationMs);
  }

  let writes: Write[] = [];
  for (let at = 0; at < outputs.length && fault === undefined; at++) {
    const { slot, on, name, type } = outputs[at]!;
    if (slot.validIn !== pass) fault = calculate(slot, world, pass, tracer);
    const { value } = slot;
    if (type === 1) fault ??= checkInteger(slot, value);
    writes.push({
      on,
      name,
      type,
      value: type === 2 ? shortestFloat32(value) + 0 : type === 1 ? value | 0 : Number(value !== 0),
    });
  }

  const incomplete = world.lacking > 0 || world.drawsUncertain;
  if (incomplete || fault !== undefined) writes = [];
  else fault = write(outputs, writes, world, tracer);
  world.lastWrites = writes;

  // A failure that follows a missing fact is not the answer: that fact might have made something fail sooner.
  if (incomplete) fault = undefined;
  const outcome: Outcome = {
    status: incomplete ? 'incomplete' : fault ? 'skipped' : 'ok',
    durationMs: incomplete || fault || duration === undefined ? null : durationMs,
    writes,
    failure: fault
      ? { definition: fault.definition.name, code: fault.code, message: fault.message, place: file.placeOf(fault.span) }
      : null,
    missing: incomplete ? world.takeMissing() : [],
    assumptions: world.assumptions,
    fromPlugins: world.fromPlugins,
  };
  if (tracer === undefined) return outcome;
  if (fault) tracer.fault(fault);
  return { ...outcome, trace: tracer.steps, traceOmitted: tracer.omitted };
}

/** Throws for a file that cannot be evaluated. */
export function programOf({ program, path, diagnostics, lines }: VariableFile): Program {
  if (program === undefined) {
    const message = `The game would refuse ${path}. See its diagnostics.`;
    throw new LoadstoneError('file-refused', message, { diagnostics: sortDiagnostics(diagnostics) });
  }
  if (program.overlong === undefined) return program;
  // Answers repeat names, so they would grow without bound.
  const { line } = lines.rangeOf(program.overlong.span);
  const message = `The definition on line ${line} of ${path} has a name or identifier of more than ${MAX_SNAPSHOT_TEXT} characters.`;
  throw new LoadstoneError('limit-exceeded', message, { limit: MAX_SNAPSHOT_TEXT });
}

export function checkDuration(slot: Slot, value: number): Fault | undefined {
  return value < 0 || value >= LONGEST_DURATION + 0.5 ? durationOutOfRange(slot, value) : undefined;
}

export function checkInteger(slot: Slot, value: number): Fault | undefined {
  return fitsInt32(value) || Number.isNaN(value) ? undefined : integerOutOfRange(slot, value);
}

/** Cuts `writes` short at the first that fails. */
function write(outputs: readonly Output[], writes: Write[], world: World, tracer?: Tracer): Fault | undefined {
  for (let at = 0; at < outputs.length; at++) {
    const { slot, probe, contradicts, assumption } = outputs[at]!;
    const subject = slot.onTarget ? world.target! : world.actor;
    const variable = graphVariable(world, subject, probe);
    if (contradicts !== undefined || isInaccessible(subject, probe, variable)) {
      writes.length = at;
      return inaccessible(slot, slot.definition.span, probe, contradicts ?? variable?.type);
    }
    if (variable === undefined) world.assume(assumption);
    tracer?.result(slot.definition, 'write', writes[at]!.value);
  }
  return undefined;
}
