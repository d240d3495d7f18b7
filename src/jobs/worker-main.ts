import '../formats/index.ts';
import { Worker } from 'node:worker_threads';
import { LRUCache } from 'lru-cache';
import { ConfigSet } from '../core/config-set.ts';
import { LoadstoneError } from '../core/diagnostics/errors.ts';
import type { Layer } from '../core/files/tree.ts';
import { weightOf } from '../core/weight.ts';
import { receiveFrom, sendTo } from './channel.ts';
import type { Reply, Task, TaskResult } from './protocol.ts';

const MAX_KEPT_BYTES = 256 * 1024 * 1024;

// A job in an endless loop would not notice that the server was killed, so a thread of its own watches for that.
const WATCH_SERVER = `const server = require('node:worker_threads').workerData;
setInterval(() => { try { process.kill(server, 0); } catch { process.kill(process.pid, 'SIGKILL'); } }, 1000);`;

type Jobs = Record<string, (...args: unknown[]) => unknown>;

const modules = new Map<string, Jobs>();
/** Recent sets, with all that `perSet` has derived from them. */
const sets = new LRUCache<string, ConfigSet>({ maxSize: MAX_KEPT_BYTES });
/** The layers so far of the set that is on its way. */
let arrived: readonly Layer[] = [];

new Worker(WATCH_SERVER, { eval: true, workerData: process.ppid, execArgv: [] }).unref();
// Ctrl+C reaches every process of the terminal, and the server still needs its workers to finish its requests.
process.on('SIGINT', () => {}).on('SIGTERM', () => {});
process.on('disconnect', () => process.exit());
receiveFrom<Task>(
  process,
  (task) =>
    void runTask(task)
      .then(send)
      .catch((error) => send(failureOf(error))),
);

function send(reply: Reply): Promise<void> {
  return sendTo(process, reply);
}

async function runTask({ module, name, input, set: sent }: Task): Promise<TaskResult> {
  if (!modules.has(module)) modules.set(module, (await import(module)) as Jobs);
  const set = sent && recall(sent);
  if (sent && !set) return { kind: 'set-needed' };
  await send({ kind: 'started' });
  return { kind: 'done', output: await modules.get(module)![name]!(...(set ? [set, input] : [input])) };
}

function failureOf(error: unknown): TaskResult {
  return error instanceof LoadstoneError
    ? { kind: 'failed', code: error.code, message: error.message, details: error.details }
    : { kind: 'threw', stack: (error as Error | undefined)?.stack ?? String(error) };
}

/** The newest set is kept whatever its weight, since its next page is the likeliest next task. */
function recall({ key, layers, more, loadOrder }: NonNullable<Task['set']>): ConfigSet | undefined {
  if (!layers) {
    arrived = [];
    return sets.get(key);
  }
  arrived = arrived.concat(layers);
  if (more) return undefined;
  const set = new ConfigSet(arrived, loadOrder);
  arrived = [];
  sets.set(key, set, { size: Math.min(weightOf(set), MAX_KEPT_BYTES) });
  return set;
}
