import type { Span } from '../../../core/diagnostics/positions.ts';
import type { Place } from '../../../core/diagnostics/schemas.ts';
import { shortestFloat32 } from '../../../core/json/float32.ts';
import type { Definition } from './definition.ts';
import type { Fault, Site } from './faults.ts';
import type { Evaluation, TraceStep } from './schemas.ts';

export const MAX_TRACE_STEPS = 2000;
const MAX_TEXT_LENGTH = 120;

/** A file's text, and where its parts are. */
export interface TracedFile {
  readonly text: string;
  placeOf(span: Span): Place;
}

export interface Step extends Site {
  readonly kind: TraceStep['kind'];
}

export class Tracer {
  readonly steps: TraceStep[] = [];
  omitted = 0;
  /** How many definitions are being calculated. */
  depth = 0;
  readonly #file: TracedFile;

  constructor(file: TracedFile) {
    this.#file = file;
  }

  step({ definition, kind, span }: Step, value: number): void {
    if (this.steps.length >= MAX_TRACE_STEPS) this.omitted++;
    else this.#add(definition, kind, span, Number.isNaN(value) ? null : shortestFloat32(value), false);
  }

  result(definition: Definition, kind: 'duration' | 'write', value: number): void {
    if (this.steps.length >= MAX_TRACE_STEPS) this.omitted++;
    else this.#add(definition, kind, definition.span, value, false);
  }

  /** A fault is shown even past the limit, as the last step. */
  finish(fault: Fault | undefined): Pick<Evaluation, 'trace' | 'traceOmitted'> {
    if (fault) this.#add(fault.definition, kindOf(fault), fault.span, null, true);
    return { trace: this.steps, traceOmitted: this.omitted };
  }

  #add(definition: Definition, kind: TraceStep['kind'], span: Span, value: number | null, failed: boolean): void {
    const end = Math.min(span.end, span.start + MAX_TEXT_LENGTH);
    const written = this.#file.text.slice(span.start, end).replace(/\s+/g, ' ') + (end < span.end ? '…' : '');
    const byDefault = kind === 'else' && !definition.else;
    const text = kind === 'target' ? '"target": true' : byDefault ? '0' : written;
    const place = this.#file.placeOf(span);
    this.steps.push({
      definition: definition.name,
      depth: Math.max(0, this.depth - 1),
      kind,
      text,
      value,
      failed,
      place,
    });
  }
}

function kindOf({ definition, span, code }: Fault): TraceStep['kind'] {
  if (span === definition.value) return 'value';
  if (span === definition.else) return 'else';
  if (span !== definition.span) return 'operation';
  return code === 'no-target' ? 'target' : code === 'duration-out-of-range' ? 'duration' : 'write';
}
