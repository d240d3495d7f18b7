import { PrismaPg } from '@prisma/adapter-pg';
import type pg from 'pg';
import { PrismaClient } from '../../generated/client.ts';
import type { Settings } from '../settings.ts';
import { StartupError } from '../startup-error.ts';
import { migrate } from './migrate.ts';
import { connectRemote } from './remote.ts';

export interface ChangeListener {
  received(payload: string): void;
  /** Notifications may be missed from now until `resumed`. */
  lost(): void;
  resumed(): void;
}

export interface Connection {
  readonly pool: pg.Pool;
  listen(channel: string, listener: ChangeListener): Promise<void>;
  close(): Promise<void>;
}

export interface Database extends Connection {
  readonly prisma: PrismaClient;
}

// The embedded database has one connection, so a transaction may wait for every one before it.
const TRANSACTION_OPTIONS = { maxWait: 60_000, timeout: 120_000 };

/** The embedded Postgres or a server, migrated and ready. */
export async function openDatabase({
  databaseUrl,
  dataDir,
}: Pick<Settings, 'databaseUrl' | 'dataDir'>): Promise<Database> {
  const connection = databaseUrl
    ? connectRemote(databaseUrl)
    : await (await import('./embedded.ts')).connectEmbedded(dataDir);
  try {
    await prepare(connection.pool);
  } catch (error) {
    await connection.close();
    throw error;
  }
  const prisma = new PrismaClient({ adapter: new PrismaPg(connection.pool), transactionOptions: TRANSACTION_OPTIONS });
  return {
    ...connection,
    prisma,
    async close() {
      await prisma.$disconnect();
      await connection.close();
    },
  };
}

async function prepare(pool: pg.Pool): Promise<void> {
  const client = await pool.connect().catch(({ message, code }: NodeJS.ErrnoException) => {
    throw new StartupError(`The Postgres server in DATABASE_URL cannot be used: ${message || code}`);
  });
  try {
    const { rows } = await client.query<{ server_encoding: string }>('SHOW server_encoding');
    const encoding = rows[0]!.server_encoding;
    if (encoding !== 'UTF8') throw new StartupError(`The database's encoding is ${encoding}. Loadstone needs UTF8.`);
    await migrate(client);
  } finally {
    client.release();
  }
}
