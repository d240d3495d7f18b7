import { LoadstoneError } from '../core/diagnostics/errors.ts';
import { WorkerProcess } from './worker-process.ts';

const IDLE_MS = 10 * 60_000;

/** A few workers, and the queue for them. They start on first use, and end when they have long been idle. */
export class WorkerLane {
  readonly size: number;
  readonly #all = new Set<WorkerProcess>();
  /** The last used is on top, as it is the likeliest to have the next job's files. */
  readonly #idle: { readonly worker: WorkerProcess; readonly retirement: NodeJS.Timeout }[] = [];
  readonly #waiting: (() => void)[] = [];
  #running = 0;
  #closed = false;

  constructor(size: number) {
    this.size = size;
  }

  /** Running and queued. */
  get pending(): number {
    return this.#running + this.#waiting.length;
  }

  async use<Result>(work: (worker: WorkerProcess) => Promise<Result>): Promise<Result> {
    if (this.#running < this.size) this.#running++;
    else await new Promise<void>((turn) => this.#waiting.push(turn));
    let worker: WorkerProcess | undefined;
    try {
      return await work((worker = this.#take()));
    } finally {
      if (worker) this.#putBack(worker);
      const next = this.#waiting.shift();
      if (next) next();
      else this.#running--;
    }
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
