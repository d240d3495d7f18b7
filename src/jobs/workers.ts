import { availableParallelism } from 'node:os';
import type { ConfigSet } from '../core/config-set.ts';
import { LoadstoneError, type ErrorCode } from '../core/diagnostics/errors.ts';
import { contentBytesOf, holdingOf, holdingsOfTree, whileHolding, type Holdings } from '../core/files/held-content.ts';
import type { Layer } from '../core/files/tree.ts';
import type { Client } from './fair-queue.ts';
import { WorkerLane } from './lane.ts';
import { filesIn } from './message-files.ts';
import type { TaskResult } from './protocol.ts';
import { WORKER_HEAP_MB, type Ending, type WorkerProcess } from './worker-process.ts';

/** Each lane has its own workers and queue, so that a runaway script cannot hold up an upload. */
export type Lane = 'uploads' | 'analysis' | 'evaluations' | 'scripts';

export { MAX_QUEUED_JOBS } from './fair-queue.ts';

const SHARED_WORKERS = Math.max(2, Math.min(4, availableParallelism() >> 1));

/** A message takes up to twice its size to write, so a large set travels in several. */
const FILES_PER_MESSAGE = 10_000;

type JobFunction = (...args: never[]) => unknown;

/**
 * An exported function of the module at this URL. Its input and output must survive a structured clone, and a
 * LoadstoneError that it throws reaches the caller.
 *
 *     const job: Job<typeof analyse> = { module: import.meta.url, name: 'analyse', lane, deadlineMs };
 */
export interface Job<Run extends JobFunction> {
  readonly module: string;
  readonly name: string;
  readonly lane: Lane;
  /** From when it starts. Past it, the worker is ended. */
  readonly deadlineMs: number;
  /** The error when it runs out of time or memory: `work-limit` unless given. */
  readonly limitCode?: ErrorCode;
  /** Never set: it carries the function's type. */
  readonly signature?: Run;
}

export interface JobRunner {
  run<Input, Output>(job: Job<(input: Input) => Output>, input: NoInfer<Input>): Promise<Awaited<Output>>;
  /** For a job `(set, input)`. A worker keeps recent sets, so what it derived with `perSet` serves the next job too. */
  runOn<Input, Output>(
    job: Job<(set: ConfigSet, input: Input) => Output>,
    set: ConfigSet,
    input: NoInfer<Input>,
  ): Promise<Awaited<Output>>;
}

/** The bounded pool in which slow work runs. What is run on it directly is the server's own work. */
export class Workers implements JobRunner {
  readonly #lanes: Record<Lane, WorkerLane> = {
    uploads: new WorkerLane('uploads', SHARED_WORKERS),
    // One, so that a pack's next page finds the work of its first.
    analysis: new WorkerLane('analysis', 1),
    evaluations: new WorkerLane('evaluations', SHARED_WORKERS),
    scripts: new WorkerLane('scripts', SHARED_WORKERS),
  };
  readonly #own = this.serving(() => ({ name: 'server' }));
  readonly run: JobRunner['run'] = (job, input) => this.#own.run(job, input);
  readonly runOn: JobRunner['runOn'] = (job, set, input) => this.#own.runOn(job, set, input);

  /** @param client Asked only when there is a job, which most requests never have. */
  serving(client: () => Client): JobRunner {
    return {
      run: (job, input) => this.#submit(client(), job, input),
      runOn: (job, set, input) => this.#submit(client(), job, input, set),
    };
  }

  /** Running and queued jobs, by lane. */
  get pending(): Readonly<Record<string, number>> {
    return Object.fromEntries(Object.entries(this.#lanes).map(([name, lane]) => [name, lane.pending]));
  }

  async close(): Promise<void> {
    await Promise.all(Object.values(this.#lanes).map((lane) => lane.close()));
  }

  async #submit<Output>(client: Client, job: Job<JobFunction>, input: unknown, set?: ConfigSet): Promise<Output> {
    const { module, name, deadlineMs, limitCode = 'work-limit' } = job;
    const lane = this.#lanes[job.lane];
    const work = async (worker: WorkerProcess): Promise<TaskResult | Ending> => {
      const first = await worker.run({ module, name, input, set: set && { key: set.key } }, deadlineMs);
      if (first.kind !== 'set-needed' || !set) return first;
      const { key, tree, loadOrder } = set;
      const parts = partsOf(tree.layers);
      for (const layers of parts.slice(0, -1)) {
        const reply = await worker.run(
          { module, name, input: undefined, set: { key, layers, more: true } },
          deadlineMs,
        );
        if (reply.kind !== 'set-needed') return reply;
      }
      return worker.run({ module, name, input, set: { key, layers: parts.at(-1)!, loadOrder } }, deadlineMs);
    };
    // A page that is reloaded in the middle of a long analysis takes it over.
    const subject = job.lane === 'analysis' ? set?.key : undefined;
    const result = await whileHolding(holdingsOf(input, set), () => lane.use(client, subject, work));
    client.gone?.throwIfAborted();
    switch (result.kind) {
      case 'done':
        return result.output as Output;
      case 'failed':
        throw new LoadstoneError(result.code, result.message, result.details);
      case 'out-of-time':
        throw new LoadstoneError(limitCode, `The work was stopped at its limit of ${deadlineMs / 1000} seconds.`);
      case 'out-of-memory':
        throw new LoadstoneError(limitCode, `The work was stopped at its limit of ${WORKER_HEAP_MB} MB of memory.`);
      default:
        throw new Error(`The job ${name} failed: ${result.kind === 'threw' ? result.stack : result.kind}`);
    }
  }
}

/** At least one. */
function partsOf(layers: readonly Layer[]): Layer[][] {
  const parts: Layer[][] = [[]];
  let count = 0;
  for (const layer of layers) {
    if (count >= FILES_PER_MESSAGE) {
      parts.push([]);
      count = 0;
    }
    parts.at(-1)!.push(layer);
    count += layer.files.length;
  }
  return parts;
}

function* holdingsOf(input: unknown, set: ConfigSet | undefined): Holdings {
  if (set) yield* holdingsOfTree(set.tree.layers);
  const { lists, contents } = filesIn(input);
  for (const files of lists) yield holdingOf(files);
  for (const known of contents) yield [known, [...known.values()].reduce((sum, file) => sum + contentBytesOf(file), 0)];
}
