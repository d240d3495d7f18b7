import { closeSync, existsSync, mkdirSync, openSync } from 'node:fs';
import { join } from 'node:path';
import type { Duplex } from 'node:stream';
import { tryLock } from 'fs-native-extensions';
import pg from 'pg';
import { writeFailure } from '../../core/files/write-failure.ts';
import { explainFault, StartupError } from '../startup-error.ts';
import type { Connection } from './connection.ts';
import { PostgresThread } from './postgres-thread.ts';

// Nothing else would do it: PGlite has no background processes.
const MAINTENANCE_INTERVAL_MS = 15 * 60_000;
// Soon after the start too, as a laptop's server may never stay up for a whole interval.
const FIRST_MAINTENANCE_MS = 60_000;
// Until then queries fail at once, so that a queue of them does not each wait for a start that fails.
const RESTART_PAUSE_MS = 1500;

/** PGlite in a worker, reached through the same driver as a Postgres server. */
export async function connectEmbedded(dataDir: string, mustExist: boolean): Promise<Connection> {
  const folder = join(dataDir, 'postgres');
  if (mustExist && !existsSync(folder)) {
    throw new StartupError(`There is no registry in ${dataDir}. Set LOADSTONE_DATA_DIR or DATABASE_URL.`);
  }
  const lock = lockFolder(dataDir);
  let thread = new PostgresThread(folder);
  const failure = await thread.opened;
  if (failure !== undefined) {
    closeSync(lock);
    throw new StartupError(`The database in ${dataDir} cannot be opened: ${explainFault(failure)}`);
  }

  // Postgres stops when it cannot write its log. Started again, it recovers from that log as it does after a kill.
  const connect = (): Duplex => {
    if (performance.now() - thread.endedAt > RESTART_PAUSE_MS) thread = new PostgresThread(folder);
    return thread.connect();
  };
  const pool = new pg.Pool({ user: 'postgres', max: 1, idleTimeoutMillis: 0, stream: connect });
  // A broken connection fails its query, and the pool replaces it. Unheard, these events would end the process.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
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
      await thread.close();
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
