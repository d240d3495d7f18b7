import type { ErrorCode } from '../core/diagnostics/errors.ts';
import type { Layer } from '../core/files/tree.ts';

/** What the pool sends to a worker, which has one task at a time. */
export interface Task {
  readonly module: string;
  readonly name: string;
  readonly input: unknown;
  /** The files travel only after the worker has said that it lacks them. */
  readonly set?: {
    readonly key: string;
    readonly layers?: readonly Layer[];
    /** The next task has further layers, so this one is not run. */
    readonly more?: true;
    readonly loadOrder?: readonly string[];
  };
}

export type TaskResult =
  | { readonly kind: 'done'; readonly output: unknown }
  | {
      readonly kind: 'failed';
      readonly code: ErrorCode;
      readonly message: string;
      readonly details: Record<string, unknown>;
    }
  | { readonly kind: 'threw'; readonly stack: string }
  | { readonly kind: 'set-needed' };

/** `started` begins a job's deadline, so that loading code and receiving files do not count against it. */
export type Reply = TaskResult | { readonly kind: 'started' };
