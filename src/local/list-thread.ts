import { extname } from 'node:path';
import { Worker } from 'node:worker_threads';
import { LoadstoneError } from '../core/diagnostics/errors.ts';
import { workerExecArgv } from '../jobs/worker-process.ts';
import type {
  FromThread,
  Health,
  ListAnswer,
  ListName,
  ListRequest,
  News,
  Status,
  ThreadSettings,
  ToThread,
} from './protocol.ts';

const HEAP_MB = 4096;
/** An analysis makes much that it soon drops. With the default of a quarter of this, more of it is copied first. */
const YOUNG_HEAP_MB = 192;

/**
 * The thread in which one list is read, followed and analysed, and the latest that it has told. The files stay there:
 * a profile is too large to copy for each question.
 */
export class ListThread {
  status: Status;
  health: Health | undefined;
  readonly #worker: Worker;
  readonly #waiting = new Map<number, (answer: ListAnswer | LoadstoneError) => void>();
  #requests = 0;
  #ending: LoadstoneError | undefined;

  constructor(list: ListName, settings: ThreadSettings, healthStamp: number) {
    const progress = { label: 'Starting', done: 0, total: 1 };
    this.status = { list, revision: null, healthStamp, progress, failure: null };
    this.#worker = new Worker(new URL(`./list/main${extname(import.meta.url)}`, import.meta.url), {
      workerData: settings,
      execArgv: workerExecArgv(),
      resourceLimits: { maxOldGenerationSizeMb: HEAP_MB, maxYoungGenerationSizeMb: YOUNG_HEAP_MB, stackSizeMb: 4 },
    });
    this.#worker.on('message', (message: FromThread) => {
      if (message.kind === 'news') this.#hear(message.news);
      else this.#waiting.get(message.id)?.(message.answer);
    });
    this.#worker.on('error', (error) => {
      console.error(error);
      const failure = `The analysis has stopped: ${error.message}. Choose the list again to start afresh.`;
      this.#hear({ failure, progress: null });
      this.#end(new LoadstoneError('internal', failure));
    });
  }

  ask(request: ListRequest): Promise<ListAnswer> {
    if (this.#ending) return Promise.reject(this.#ending);
    const id = ++this.#requests;
    return new Promise((resolve, reject) => {
      this.#waiting.set(id, (answer) => {
        this.#waiting.delete(id);
        if (answer instanceof LoadstoneError) reject(answer);
        else resolve(answer);
      });
      this.#send({ kind: 'request', id, request });
    });
  }

  /** Someone is looking, so the disk is worth following. */
  markWatched(): void {
    this.#send({ kind: 'watched' });
  }

  async close(): Promise<void> {
    this.#end(new LoadstoneError('busy', 'This list has been closed.'));
    await this.#worker.terminate();
  }

  #send(message: ToThread): void {
    this.#worker.postMessage(message);
  }

  #hear({ health, ...news }: News): void {
    this.health = health ?? this.health;
    this.status = { ...this.status, ...news, healthStamp: this.status.healthStamp + (health ? 1 : 0) };
  }

  #end(error: LoadstoneError): void {
    this.#ending = error;
    for (const settle of this.#waiting.values()) settle(error);
  }
}
