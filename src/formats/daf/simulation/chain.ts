import { STEPS_PER_NOTE } from '../../../core/snapshot/limits.ts';
import type { MissingFact } from '../../../core/snapshot/schemas.ts';
import type { Preset } from '../config.ts';
import type { World } from '../snapshot/world.ts';
import { evaluate } from '../variables/evaluate.ts';
import { MAX_TRACE_STEPS } from '../variables/trace.ts';
import type { ChainStep } from './schemas.ts';

export interface Chain {
  readonly steps: ChainStep[];
  /** What the first incomplete step lacks. */
  readonly missing: MissingFact[];
}

/** Plays the animations in order. Each variable file reads what earlier ones wrote, and a skipped step takes no time. */
export function playChain(preset: Preset, world: World, trace: boolean): Chain {
  let missing: MissingFact[] = [];
  let startMs: number | null = 0;
  let traceRoom = MAX_TRACE_STEPS;
  const steps = preset.steps.map(({ animation, variables, duration }): ChainStep => {
    world.spend(STEPS_PER_NOTE);
    const step: ChainStep = {
      animation,
      variables: variables?.name ?? null,
      status: 'incomplete',
      startMs,
      durationMs: null,
      writes: [],
      failure: null,
    };
    if (startMs === null) return step;

    const fixedMs = typeof duration === 'number' ? duration : null;
    if (!variables) {
      startMs += fixedMs ?? 0;
      return { ...step, status: 'ok', durationMs: fixedMs };
    }
    const { loaded } = variables;
    const outcome = evaluate(
      loaded,
      world,
      typeof duration === 'string' ? loaded.byName.get(duration) : undefined,
      trace,
    );
    const { status, writes, failure } = outcome;
    world.spend(STEPS_PER_NOTE * (writes.length + (outcome.trace?.length ?? 0)));
    const durationMs = status === 'ok' ? (fixedMs ?? outcome.durationMs) : null;
    startMs = status === 'incomplete' ? null : startMs + (durationMs ?? 0);
    missing = outcome.missing;
    const played = { ...step, status, durationMs, writes, failure };
    if (!outcome.trace) return played;

    const shown = outcome.trace.slice(0, traceRoom);
    traceRoom -= shown.length;
    return { ...played, trace: shown, traceOmitted: (outcome.traceOmitted ?? 0) + outcome.trace.length - shown.length };
  });
  return { steps, missing };
}
