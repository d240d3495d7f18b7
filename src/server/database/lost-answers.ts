import type { Socket } from 'node:net';
import type pg from 'pg';

const PATIENCE_SECONDS = 2;
/** A backend that has only just finished may have its answer on the way. */
const AT_WORK = `SELECT pid FROM pg_stat_activity WHERE pid = ANY($1)
  AND (state NOT LIKE 'idle%' OR state_change > now() - interval '${PATIENCE_SECONDS} seconds')`;

interface Watch {
  /** Its backend's. */
  pid?: number;
  /** The bytes that it had sent when it last had every answer. */
  answeredUpTo: number;
  traffic: number;
  quietSince: number;
}

/**
 * Queries have no deadline, as some are rightly slow. But after a failover, or behind a router that forgets, a
 * connection can stay open with nobody at its other end. This ends those, so that their queries fail.
 */
export class LostAnswers {
  readonly #watches = new Map<pg.Client, Watch>();

  async watch(client: pg.Client): Promise<void> {
    const watch: Watch = { answeredUpTo: 0, traffic: 0, quietSince: performance.now() };
    this.#watches.set(client, watch);
    client.on('drain', () => (watch.answeredUpTo = socketOf(client).bytesWritten));
    client.once('end', () => this.#watches.delete(client));
    watch.pid = (await client.query<{ pid: number }>('SELECT pg_backend_pid() AS pid')).rows[0]!.pid;
  }

  /** Ends those that have waited for a while, and that Postgres is not working for. Call it often. */
  async endLost(working: pg.Client): Promise<void> {
    const overdue = [...this.#watches].filter(([client, watch]) => isOverdue(client, watch));
    if (overdue.length === 0) return;
    const { rows } = await working.query<{ pid: number }>(AT_WORK, [overdue.map(([, { pid }]) => pid)]);
    for (const [client, watch] of overdue) {
      if (isOverdue(client, watch) && !rows.some(({ pid }) => pid === watch.pid)) socketOf(client).destroy();
    }
  }

  endAll(): void {
    for (const client of this.#watches.keys()) socketOf(client).destroy();
  }
}

function socketOf(client: pg.Client): Socket {
  return client.connection.stream as Socket;
}

function isOverdue(client: pg.Client, watch: Watch): boolean {
  const { bytesRead, bytesWritten } = socketOf(client);
  if (watch.traffic !== bytesRead + bytesWritten) {
    watch.traffic = bytesRead + bytesWritten;
    watch.quietSince = performance.now();
  }
  return bytesWritten > watch.answeredUpTo && performance.now() - watch.quietSince > PATIENCE_SECONDS * 1000;
}
