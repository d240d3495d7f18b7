import { once } from 'node:events';
import { closeSync, existsSync, mkdirSync, openSync } from 'node:fs';
import { extname, join } from 'node:path';
import { Duplex } from 'node:stream';
import { MessageChannel, Worker } from 'node:worker_threads';
import { tryLock } from 'fs-native-extensions';
import pg from 'pg';
import { writeFailure } from '../../core/files/write-failure.ts';
import { workerExecArgv } from '../../jobs/worker-process.ts';
import { StartupError } from '../startup-error.ts';
import type { Connection } from './connection.ts';

// Nothing else would do it: PGlite has no background processes.
const MAINTENANCE_INTERVAL_MS = 15 * 60_000;
// Soon after the start too, as a laptop's server may never stay up for a whole interval.
const FIRST_MAINTENANCE_MS = 60_000;

/** PGlite in a worker, reached through the same driver as a Postgres server. */
export async function connectEmbedded(dataDir: string, mustExist: boolean): Promise<Connection> {
  const folder = join(dataDir, 'postgres');
  if (mustExist && !existsSync(folder)) {
    throw new StartupError(`There is no registry in ${dataDir}. Set LOADSTONE_DATA_DIR or DATABASE_URL.`);
  }
  const lock = lockFolder(dataDir);
  const worker = new Worker(new URL(`./embedded-worker${extname(import.meta.url)}`, import.meta.url), {
    workerData: folder,
    execArgv: workerExecArgv(),
  });
  try {
    await once(worker, 'message');
  } catch (error) {
    closeSync(lock);
    throw new StartupError(`The database in ${dataDir} cannot be opened: ${(error as Error).message}`);
  }
  // From here on a failure of the worker ends the process, as nothing could be served or stored without it.

  const pool = new pg.Pool({ user: 'postgres', max: 1, idleTimeoutMillis: 0, stream: () => socketTo(worker) });
  const maintain = (): void => {
    const vacuumed = pool.query('VACUUM (ANALYZE)');
    vacuumed.then(() => pool.query('CHECKPOINT')).catch(() => {});
  };
  const timers = [setTimeout(maintain, FIRST_MAINTENANCE_MS), setInterval(maintain, MAINTENANCE_INTERVAL_MS)];
  return {
    pool,
    // No other process shares this database, so there is nothing to hear.
    listen: (_channel, listener) => Promise.resolve(listener.resumed()),
    async close() {
      timers.forEach(clearTimeout);
      await pool.end();
      worker.postMessage('close');
      await once(worker, 'message');
      await worker.terminate();
      closeSync(lock);
    },
  };
}

function lockFolder(dataDir: string): number {
  let descriptor: number;
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    descriptor = openSync(join(dataDir, 'lock'), 'a+');
  } catch (error) {
    const { message } = writeFailure(`in the data folder ${dataDir}`, error);
    throw new StartupError(`${message} Set LOADSTONE_DATA_DIR to another folder.`);
  }
  if (isLockedByUs(descriptor)) return descriptor;
  closeSync(descriptor);
  throw new StartupError(
    `Another Loadstone process is using the data folder ${dataDir}. Stop it, or set LOADSTONE_DATA_DIR to another folder.`,
  );
}

function isLockedByUs(descriptor: number): boolean {
  try {
    return tryLock(descriptor);
  } catch (error) {
    // Windows's word for a lock that is held.
    if ((error as NodeJS.ErrnoException).code === 'EBUSY') return false;
    throw error;
  }
}

function socketTo(worker: Worker): Duplex {
  const { port1: port, port2 } = new MessageChannel();
  worker.postMessage(port2, [port2]);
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
  const connect = (): unknown => setImmediate(() => socket.emit('connect'));
  return Object.assign(socket, { setNoDelay: nothing, ref: nothing, unref: nothing, connect });
}
