import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import type { ChangeListener, Connection } from './index.ts';

const POOL_SIZE = 10;
const CONNECT_TIMEOUT_MS = 5_000;
const RECONNECT_MS = 200;
// Together under a second, so that a connection which died in silence leaves no cache stale for longer.
const HEARTBEAT_MS = 250;
const HEARTBEAT_TIMEOUT_MS = 600;

/** A Postgres server. */
export function connectRemote(connectionString: string): Connection {
  const config = { connectionString, connectionTimeoutMillis: CONNECT_TIMEOUT_MS, keepAlive: true };
  const pool = new pg.Pool({ ...config, max: POOL_SIZE, application_name: 'loadstone' });
  // A broken connection fails its query, and the pool replaces it. Unheard, the event would end the process.
  pool.on('error', () => {});
  pool.on('connect', (client) => client.on('error', () => {}));

  const closing = new AbortController();
  let listening: Promise<void> | undefined;
  return {
    pool,
    listen: (channel, listener) =>
      new Promise((firstTryDone) => {
        listening = keepListening(config, channel, listener, closing.signal, firstTryDone);
      }),
    async close() {
      closing.abort();
      await Promise.all([listening, pool.end()]);
    },
  };
}

async function keepListening(
  config: pg.ClientConfig,
  channel: string,
  listener: ChangeListener,
  signal: AbortSignal,
  tried: () => void,
): Promise<void> {
  while (!signal.aborted) {
    const client = new pg.Client({
      ...config,
      query_timeout: HEARTBEAT_TIMEOUT_MS,
      application_name: 'loadstone-listener',
    });
    client.on('notification', ({ payload }) => listener.received(payload ?? ''));
    client.on('error', () => {});
    try {
      await client.connect();
      await client.query(`LISTEN ${client.escapeIdentifier(channel)}`);
      listener.resumed();
      tried();
      for (;;) {
        await sleep(HEARTBEAT_MS, undefined, { signal });
        await client.query('SELECT 1');
      }
    } catch {
      listener.lost();
      tried();
    }
    client.connection.stream.destroy();
    await sleep(RECONNECT_MS, undefined, { signal }).catch(() => {});
  }
}
