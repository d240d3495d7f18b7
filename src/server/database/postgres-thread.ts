import { extname } from 'node:path';
import { Duplex } from 'node:stream';
import { MessageChannel, Worker, type MessagePort } from 'node:worker_threads';
import { workerExecArgv } from '../../jobs/worker-process.ts';
import type { Report } from './embedded-worker.ts';

/** Postgres's own code for a connection that a crash has ended. */
const CRASH_SHUTDOWN = '57P02';

/** One run of the embedded Postgres, from its start until it is closed or crashes. */
export class PostgresThread {
  /** Gives the cause if it could not start. */
  readonly opened: Promise<string | undefined>;
  /** By `performance.now()`. */
  endedAt = Infinity;
  readonly #worker: Worker;
  readonly #ended: Promise<void>;
  readonly #sockets = new Set<Duplex>();
  #failure = 'its thread ended';

  constructor(folder: string) {
    this.#worker = new Worker(new URL(`./embedded-worker${extname(import.meta.url)}`, import.meta.url), {
      workerData: folder,
      execArgv: workerExecArgv(),
    });
    this.#worker.on('error', ({ message }) => (this.#failure = message));
    this.#ended = new Promise((resolve) => {
      this.#worker.on('exit', () => {
        this.endedAt = performance.now();
        for (const socket of this.#sockets) this.#cut(socket);
        resolve();
      });
    });
    this.opened = new Promise((resolve) => {
      this.#worker.on('message', (report: Report) => {
        if (report === 'ready') resolve(undefined);
        else this.#failure = report.failure;
      });
      void this.#ended.then(() => resolve(this.#failure));
    });
  }

  /** A socket for the driver. It fails with the cause when Postgres stops, or has stopped. */
  connect(): Duplex {
    const { port1, port2 } = new MessageChannel();
    const socket = socketOver(port1);
    if (this.endedAt < Infinity) setImmediate(() => this.#cut(socket));
    else {
      this.#worker.postMessage(port2, [port2]);
      this.#sockets.add(socket.once('close', () => this.#sockets.delete(socket)));
    }
    return socket;
  }

  close(): Promise<void> {
    this.#worker.postMessage('close');
    return this.#ended;
  }

  #cut(socket: Duplex): void {
    const error = new Error(`The embedded database has stopped: ${this.#failure}`);
    socket.destroy(Object.assign(error, { code: CRASH_SHUTDOWN }));
  }
}

function socketOver(port: MessagePort): Duplex {
  const socket = new Duplex({
    read(): void {},
    // A query's messages must arrive together, or the replies go out of step after an error.
    writev(parts, done): void {
      port.postMessage(Buffer.concat(parts.map(({ chunk }) => chunk as Buffer)));
      done();
    },
    final(done): void {
      socket.destroy();
      done();
    },
    destroy(error, done): void {
      port.close();
      done(error);
    },
  });
  port.on('message', (bytes: Uint8Array) => socket.push(bytes));
  const nothing = (): void => {};
  const connect = (): unknown => setImmediate(() => socket.destroyed || socket.emit('connect'));
  return Object.assign(socket, { setNoDelay: nothing, ref: nothing, unref: nothing, connect });
}
