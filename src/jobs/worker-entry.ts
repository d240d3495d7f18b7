import { extname } from 'node:path';
import { parentPort } from 'node:worker_threads';
import { ConfigSet } from '../config-set/config-set.ts';
import { LoadstoneError } from '../diagnostics/errors.ts';
import type { Outcome, Started, Task } from './protocol.ts';

const MAX_KEPT_BYTES = 256 * 1024 * 1024;

/** Recent sets, oldest first, with all that `perSet` has derived from them. */
const sets = new Map<string, { readonly set: ConfigSet; readonly weight: number }>();

export default async function runTask(task: Task): Promise<Outcome> {
  const set = task.set && recall(task.set);
  if (task.set && !set) return { kind: 'set-needed' };
  const jobs = (await import(`./${task.module}${extname(import.meta.url)}`)) as Record<
    string,
    (...args: unknown[]) => unknown
  >;
  parentPort!.postMessage({ started: task.id } satisfies Started);
  try {
    return { kind: 'done', output: await jobs[task.name]!(...(set ? [set, task.input] : [task.input])) };
  } catch (error) {
    if (!(error instanceof LoadstoneError)) throw error;
    return { kind: 'failed', code: error.code, message: error.message, details: error.details };
  }
}

/** The newest set is kept whatever its weight, since its next page is the likeliest next task. */
function recall({ key, layers, loadOrder }: NonNullable<Task['set']>): ConfigSet | undefined {
  let entry = sets.get(key);
  if (!entry && layers) {
    const set = new ConfigSet(layers, loadOrder);
    entry = { set, weight: set.weight };
  }
  if (!entry) return undefined;
  sets.delete(key);
  let total = entry.weight;
  for (const [otherKey, { weight }] of [...sets].reverse())
    if ((total += weight) > MAX_KEPT_BYTES) sets.delete(otherKey);
  sets.set(key, entry);
  return entry.set;
}
