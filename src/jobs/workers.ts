import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { extname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Piscina } from 'piscina';
import type { ConfigSet } from '../config-set/config-set.ts';
import { LoadstoneError, type ErrorCode } from '../diagnostics/errors.ts';
import type { Outcome, Started, Task } from './protocol.ts';

/** Each lane has its own threads and queue, so that a runaway script cannot hold up an upload. */
export type Lane = 'uploads' | 'analysis' | 'scripts';

export const MAX_QUEUED_JOBS = 64;
export const WORKER_HEAP_MB = 1024;

const SHARED_THREADS = Math.max(2, Math.min(4, availableParallelism() >> 1));
// One thread for analysis, so that a pack's next page finds the work of its first.
const THREADS: Record<Lane, number> = { uploads: SHARED_THREADS, analysis: 1, scripts: SHARED_THREADS };
const IDLE_MS = 10 * 60_000;
// Workers give way to the event loop when cores are short.
const NICE_INCREMENT = 5;

type JobFunction = (...args: never[]) => unknown;

/**
 * An exported function of a module in this folder. Its input and output must survive a structured clone, and a
 * LoadstoneError that it throws reaches the caller.
 *
 *     const analyse: Job<typeof jobs.analyse> = { module: 'conflicts', name: 'analyse', lane: 'analysis', deadlineMs };
 */
export interface Job<Run extends JobFunction> {
  readonly module: string;
  readonly name: string;
  readonly lane: Lane;
  /** From when it starts. Past it, the thread is ended. */
  readonly deadlineMs: number;
  /** The error when it runs out of time or memory: `work-limit` unless given. */
  readonly limitCode?: ErrorCode;
  /** Never set: it carries the function's type. */
  readonly signature?: Run;
}

/** The bounded pool in which slow work runs. Threads start on first use. */
export class Workers {
  readonly #pools = new Map<Lane, Piscina<Task, Outcome>>();
  readonly #pending: Record<Lane, number> = { uploads: 0, analysis: 0, scripts: 0 };
  readonly #awaitingStart = new Map<number, () => void>();
  #lastId = 0;

  async run<Input, Output>(job: Job<(input: Input) => Output>, input: NoInfer<Input>): Promise<Awaited<Output>> {
    return outputOf(await this.#submit(job, input)) as Awaited<Output>;
  }

  /** For a job `(set, input)`. A worker keeps recent sets, so what it derived with `perSet` serves the next job too. */
  async runOn<Input, Output>(
    job: Job<(set: ConfigSet, input: Input) => Output>,
    set: ConfigSet,
    input: NoInfer<Input>,
  ): Promise<Awaited<Output>> {
    const { key, tree, loadOrder } = set;
    let outcome = await this.#submit(job, input, { key });
    if (outcome.kind === 'set-needed')
      outcome = await this.#submit(job, input, { key, layers: tree.layers, loadOrder });
    return outputOf(outcome) as Awaited<Output>;
  }

  /** Running and queued jobs. */
  get pending(): Readonly<Record<Lane, number>> {
    return this.#pending;
  }

  async close(): Promise<void> {
    await Promise.all([...this.#pools.values()].map((pool) => pool.destroy()));
    this.#pools.clear();
  }

  async #submit(job: Job<JobFunction>, input: unknown, set?: Task['set']): Promise<Outcome> {
    const { module, name, lane, deadlineMs, limitCode = 'work-limit' } = job;
    if (this.#pending[lane] >= THREADS[lane] + MAX_QUEUED_JOBS) {
      throw new LoadstoneError('busy', `The queue for ${lane} is full. Try again in a few seconds.`);
    }
    const id = ++this.#lastId;
    const deadline = new AbortController();
    let timer: NodeJS.Timeout | undefined;
    this.#awaitingStart.set(id, () => (timer = setTimeout(() => deadline.abort(), deadlineMs)));
    this.#pending[lane]++;
    try {
      return await this.#poolOf(lane).run({ id, module, name, input, set }, { signal: deadline.signal });
    } catch (error) {
      if (deadline.signal.aborted) {
        throw new LoadstoneError(limitCode, `The work was stopped at its limit of ${deadlineMs / 1000} seconds.`);
      }
      if ((error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY') {
        throw new LoadstoneError(limitCode, `The work was stopped at its limit of ${WORKER_HEAP_MB} MB of memory.`);
      }
      throw error;
    } finally {
      clearTimeout(timer);
      this.#awaitingStart.delete(id);
      this.#pending[lane]--;
    }
  }

  #poolOf(lane: Lane): Piscina<Task, Outcome> {
    let pool = this.#pools.get(lane);
    if (!pool) {
      pool = new Piscina<Task, Outcome>({
        filename: new URL(`./worker-entry${extname(import.meta.url)}`, import.meta.url).href,
        execArgv: workerExecArgv(),
        // With none, Piscina would not replace a thread ended at its deadline, and queued jobs would wait for ever.
        minThreads: 1,
        maxThreads: THREADS[lane],
        idleTimeout: IDLE_MS,
        niceIncrement: NICE_INCREMENT,
        recordTiming: false,
        resourceLimits: { maxOldGenerationSizeMb: WORKER_HEAP_MB },
      });
      pool.on('message', ({ started }: Started) => this.#awaitingStart.get(started)?.());
      // A thread that dies between jobs is simply replaced.
      pool.on('error', () => {});
      this.#pools.set(lane, pool);
    }
    return pool;
  }
}

/** Lets a worker load TypeScript when the server itself runs from source. */
export function workerExecArgv(): string[] {
  if (extname(import.meta.url) !== '.ts') return [];
  // A plain `--import tsx` registers itself in the main thread only.
  const api = new URL(
    'dist/esm/api/index.mjs',
    pathToFileURL(createRequire(import.meta.url).resolve('tsx/package.json')),
  );
  return ['--import', `data:text/javascript,import * as tsx from ${JSON.stringify(api.href)}; tsx.register();`];
}

function outputOf(outcome: Outcome): unknown {
  if (outcome.kind === 'failed') throw new LoadstoneError(outcome.code, outcome.message, outcome.details);
  if (outcome.kind === 'set-needed') throw new Error('A worker asked for a set that it had been sent.');
  return outcome.output;
}
