import type { ConfigSet } from '../../../core/config-set.ts';
import { MAX_RUN_WORK } from '../calls/limits.ts';
import { run } from '../calls/run.ts';
import type { Ran, RunRequest } from '../calls/schemas.ts';
import { documentOf, loadOrderOf } from '../source.ts';

/**
 * Runs JContainers calls against a set's files. Lua runs in the calling thread, and a single library call, such as a
 * slow pattern, cannot be interrupted there: run other people's Lua in a worker.
 */
export function runCalls(set: ConfigSet, request: RunRequest, work = MAX_RUN_WORK): Promise<Ran> {
  return run({ tree: set.tree, order: loadOrderOf(set), readStored: documentOf }, request, work);
}
