import { fork, type ChildProcess } from 'node:child_process';
import { createRequire } from 'node:module';
import { constants, setPriority } from 'node:os';
import { extname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { receiveFrom, sendTo } from './channel.ts';
import type { Reply, Task, TaskResult } from './protocol.ts';

export const WORKER_HEAP_MB = 1024;
const KEPT_ERROR_OUTPUT = 8192;

/** How a task ends when its worker does. */
export type Ending = { readonly kind: 'out-of-time' | 'out-of-memory' };

/**
 * A process and not a thread: when one large allocation takes a thread past its heap limit, V8 aborts the whole
 * process, server and all.
 */
export class WorkerProcess {
  readonly ended: Promise<void>;
  readonly #child: ChildProcess;
  #errorOutput = '';
  #onReply: ((reply: Reply | Ending) => void) | undefined;
  #alive = true;

  constructor() {
    this.#child = fork(new URL(`./worker-main${extname(import.meta.url)}`, import.meta.url), {
      execArgv: [...workerExecArgv(), `--max-old-space-size=${WORKER_HEAP_MB}`],
      env: withoutSecrets(process.env),
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    this.#child.stderr?.on('data', (chunk: Buffer) => {
      this.#errorOutput = (this.#errorOutput + chunk.toString()).slice(-KEPT_ERROR_OUTPUT);
    });
    receiveFrom<Reply>(this.#child, (reply) => this.#onReply?.(reply));
    this.#child.on('error', (error) => (this.#errorOutput += error.message));
    this.#child.on('spawn', () => this.#giveWay());
    this.ended = new Promise((resolve) => {
      this.#child.on('close', () => {
        this.#alive = false;
        const stack = `A worker ended unexpectedly. ${this.#errorOutput}`;
        this.#onReply?.(
          /out of memory|invalid (table|array) size|invalid size error/i.test(stack)
            ? { kind: 'out-of-memory' }
            : { kind: 'threw', stack },
        );
        resolve();
      });
    });
  }

  get alive(): boolean {
    return this.#alive;
  }

  run(task: Task, deadlineMs: number): Promise<TaskResult | Ending> {
    // It was ended between two tasks of one job, and would never answer.
    if (!this.#alive) return Promise.resolve({ kind: 'threw', stack: 'The worker had ended.' });
    return new Promise((resolve, reject) => {
      let clock: NodeJS.Timeout | undefined;
      const finish = (result: TaskResult | Ending): void => {
        clearTimeout(clock);
        this.#onReply = undefined;
        if (result.kind === 'out-of-time') this.kill();
        resolve(result);
      };
      this.#onReply = (reply) => {
        if (reply.kind === 'started') clock = setTimeout(() => finish({ kind: 'out-of-time' }), deadlineMs);
        else finish(reply);
      };
      sendTo(this.#child, task).catch(reject);
    });
  }

  kill(): void {
    this.#alive = false;
    this.#child.kill('SIGKILL');
  }

  /** So that requests come first when cores are short. */
  #giveWay(): void {
    try {
      setPriority(this.#child.pid!, constants.priority.PRIORITY_BELOW_NORMAL);
    } catch {
      // The server itself runs at a lower priority, which the worker then has too.
    }
  }
}

/** Lets a worker load TypeScript when the server itself runs from source. */
export function workerExecArgv(): string[] {
  if (extname(import.meta.url) !== '.ts') return [];
  // A plain `--import tsx` would not reach a worker thread.
  const api = new URL(
    'dist/esm/api/index.mjs',
    pathToFileURL(createRequire(import.meta.url).resolve('tsx/package.json')),
  );
  return ['--import', `data:text/javascript,import * as tsx from ${JSON.stringify(api.href)}; tsx.register();`];
}

function withoutSecrets(environment: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(
    Object.entries(environment).filter(([name]) => !/^(LOADSTONE_|DATABASE_URL|PG)/.test(name)),
  );
}
