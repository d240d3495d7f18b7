import { LoadstoneError } from '../core/diagnostics/errors.ts';
import { FairQueue, type Client } from './fair-queue.ts';
import { WorkerProcess } from './worker-process.ts';

const IDLE_MS = 10 * 60_000;
/** How often a running job's client is looked for. A shorter job is let finish, as a new worker would take as long. */
const ABANDONED_MS = 1000;

/** A few workers, and the queue for them. They start on first use, and end when they have long been idle. */
export class WorkerLane {
  readonly #all = new Set<WorkerProcess>();
  /** The last used is on top, as it is the likeliest to have the next job's files. */
  readonly #idle: { readonly worker: WorkerProcess; readonly retirement: NodeJS.Timeout }[] = [];
  readonly #queue: FairQueue;
  #closed = false;

  constructor(name: string, size: number) {
    this.#queue = new FairQueue(name, size);
  }

  /** Running and queued. */
  get pending(): number {
    return this.#queue.pending;
  }

  /** @param subject What the work derives and keeps, if the next job on that subject would only begin it again. */
  use<Result>(
    client: Client,
    subject: string | undefined,
    work: (worker: WorkerProcess) => Promise<Result>,
  ): Promise<Result> {
    return this.#queue.inTurn(client, subject, async () => {
      const worker = this.#take();
      const watch = setInterval(() => {
        if (client.gone?.aborted && !(subject !== undefined && this.#queue.isWaitingOn(subject))) worker.kill();
      }, ABANDONED_MS);
      try {
        return await work(worker);
      } finally {
        clearInterval(watch);
        this.#putBack(worker);
      }
    });
  }

  async close(): Promise<void> {
    this.#closed = true;
    for (const worker of this.#all) worker.kill();
    await Promise.all([...this.#all].map(({ ended }) => ended));
  }

  #take(): WorkerProcess {
    if (this.#closed) throw new LoadstoneError('busy', 'The server is stopping.');
    for (let idle = this.#idle.pop(); idle; idle = this.#idle.pop()) {
      clearTimeout(idle.retirement);
      if (idle.worker.alive) return idle.worker;
    }
    const worker = new WorkerProcess();
    this.#all.add(worker);
    void worker.ended.then(() => this.#all.delete(worker));
    return worker;
  }

  #putBack(worker: WorkerProcess): void {
    if (worker.alive) this.#idle.push({ worker, retirement: setTimeout(() => worker.kill(), IDLE_MS).unref() });
  }
}
