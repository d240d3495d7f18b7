import type { ErrorCode } from '../diagnostics/errors.ts';
import type { Layer } from '../files/tree.ts';

/** What the pool sends to a worker. */
export interface Task {
  readonly id: number;
  readonly module: string;
  readonly name: string;
  readonly input: unknown;
  /** The files travel only after the worker has said that it lacks them. */
  readonly set?: { readonly key: string; readonly layers?: readonly Layer[]; readonly loadOrder?: readonly string[] };
}

export type Outcome =
  | { readonly kind: 'done'; readonly output: unknown }
  | {
      readonly kind: 'failed';
      readonly code: ErrorCode;
      readonly message: string;
      readonly details: Record<string, unknown>;
    }
  | { readonly kind: 'set-needed' };

/** Starts the deadline, so that waiting in the queue and loading code do not count against a job. */
export interface Started {
  readonly started: number;
}
