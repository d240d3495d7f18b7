import { PrismaPg } from '@prisma/adapter-pg';
import type pg from 'pg';
import { PrismaClient } from '../../generated/client.ts';
import type { Settings } from '../settings.ts';
import { explainFault, StartupError } from '../startup-error.ts';
import type { Connection } from './connection.ts';
import { hasHistory, migrate } from './migrate.ts';
import { connectRemote } from './remote.ts';
import { schemaNamedIn, settleSchema } from './schema.ts';

export interface Database extends Connection {
  readonly prisma: PrismaClient;
}

const NOT_PERMITTED = '42501';
// The embedded database has one connection, so a transaction may wait for every one before it.
const TRANSACTION_OPTIONS = { maxWait: 60_000, timeout: 120_000 };

/**
 * The embedded Postgres or a server, migrated and ready.
 * @param mustExist Refuse to begin a new registry there.
 */
export async function openDatabase(
  { databaseUrl, dataDir }: Pick<Settings, 'databaseUrl' | 'dataDir'>,
  { mustExist = false } = {},
): Promise<Database> {
  const connection = databaseUrl
    ? connectRemote(databaseUrl)
    : await (await import('./embedded.ts')).connectEmbedded(dataDir, mustExist);
  const schema = await prepare(connection.pool, schemaNamedIn(databaseUrl), mustExist).catch(async (error) => {
    await connection.close();
    throw error;
  });
  const adapter = new PrismaPg(connection.pool, { schema });
  const prisma = new PrismaClient({ adapter, transactionOptions: TRANSACTION_OPTIONS });
  return {
    ...connection,
    prisma,
    async close() {
      await prisma.$disconnect();
      await connection.close();
    },
  };
}

/** Returns the schema of the tables. */
async function prepare(pool: pg.Pool, namedSchema: string | undefined, mustExist: boolean): Promise<string> {
  const client = await pool.connect().catch(({ message, code }: NodeJS.ErrnoException) => {
    throw new StartupError(`The Postgres server in DATABASE_URL cannot be used: ${message || code}`);
  });
  try {
    const { rows } = await client.query<{ server_encoding: string }>('SHOW server_encoding');
    const encoding = rows[0]!.server_encoding;
    if (encoding !== 'UTF8') throw new StartupError(`The database's encoding is ${encoding}. Loadstone needs UTF8.`);
    if (mustExist && !(await hasHistory(client))) {
      throw new StartupError('There is no registry in this database. Check DATABASE_URL.');
    }
    const schema = await settleSchema(client, namedSchema);
    await migrate(client);
    return schema;
  } catch (error) {
    if (error instanceof StartupError) throw error;
    const { code, message } = error as pg.DatabaseError;
    const advice = code === NOT_PERMITTED ? " Make the role in DATABASE_URL the database's owner." : '';
    throw new StartupError(`The database cannot be set up: ${explainFault(message)}${advice}`);
  } finally {
    client.release();
  }
}
