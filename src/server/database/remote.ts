import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import type { ChangeListener, Connection } from './connection.ts';
import { LostAnswers } from './lost-answers.ts';
import { schemaNamedIn } from './schema.ts';

const POOL_SIZE = 10;
const CONNECT_TIMEOUT_MS = 5_000;
const RECONNECT_MS = 200;
// Together under a second, so that a connection which died in silence leaves no cache stale for longer.
const HEARTBEAT_MS = 250;
const HEARTBEAT_TIMEOUT_MS = 600;
/** How a connection fails when nothing answers at all, not even with a refusal. */
const SILENCE = /timeout expired|ETIMEDOUT|EHOSTUNREACH|ENETUNREACH/;
// A server that vanishes in the middle of a write would otherwise hold its locks against the others for hours.
const END_ABANDONED_TRANSACTIONS = `SELECT set_config('idle_in_transaction_session_timeout', '2min', false)
  WHERE current_setting('idle_in_transaction_session_timeout') = '0'`;

/** A Postgres server. */
export function connectRemote(connectionString: string): Connection {
  const config = { connectionString, connectionTimeoutMillis: CONNECT_TIMEOUT_MS, keepAlive: true };
  const schema = schemaNamedIn(connectionString);
  const lostAnswers = new LostAnswers();
  const setUp = async (client: pg.ClientBase): Promise<void> => {
    // A broken connection fails its query, and the pool replaces it. Unheard, the event would end the process.
    client.on('error', () => {});
    await lostAnswers.watch(client as pg.Client);
    await client.query(END_ABANDONED_TRANSACTIONS);
    if (schema !== undefined) await client.query(`SET search_path TO ${client.escapeIdentifier(schema)}`);
  };
  const pool = new pg.Pool({
    ...config,
    max: POOL_SIZE,
    application_name: 'loadstone',
    // eslint-disable-next-line @typescript-eslint/no-misused-promises -- The pool awaits it, whatever its type says.
    onConnect: setUp,
  });
  pool.on('error', () => {});

  const closing = new AbortController();
  let listening: Promise<void> | undefined;
  return {
    pool,
    listen: (channel, listener) =>
      new Promise((firstTryDone) => {
        listening = keepListening(config, channel, listener, closing.signal, { tried: firstTryDone, lostAnswers });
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
  { tried, lostAnswers }: { tried: () => void; lostAnswers: LostAnswers },
): Promise<void> {
  while (!signal.aborted) {
    const client = new pg.Client({
      ...config,
      query_timeout: HEARTBEAT_TIMEOUT_MS,
      application_name: 'loadstone-listener',
    });
    client.on('notification', ({ payload }) => listener.received(payload ?? ''));
    client.on('error', () => {});
    let connected = false;
    try {
      await client.connect();
      connected = true;
      await client.query(`LISTEN ${client.escapeIdentifier(channel)}`);
      listener.resumed();
      tried();
      for (;;) {
        await sleep(HEARTBEAT_MS, undefined, { signal });
        await client.query('SELECT 1');
        await lostAnswers.endLost(client);
      }
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      if (!connected && SILENCE.test(`${code} ${message}`)) lostAnswers.endAll();
      listener.lost();
      tried();
    }
    client.connection.stream.destroy();
    await sleep(RECONNECT_MS, undefined, { signal }).catch(() => {});
  }
}
