import { cpSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { inject } from 'vitest';
import { Workers } from '../../src/jobs/workers.ts';
import type { Backing } from '../../src/server/app.ts';
import { openDatabase, type Database } from '../../src/server/database/index.ts';
import { readSettings } from '../../src/server/settings.ts';
import { scratchDatabase, SERVER_URL } from './database.ts';

// An embedded database and a worker each take seconds to start, so the files that one process runs pass them on.
const workers = new Workers();
const idle: Database[] = [];

/** An empty database and a pool of workers, for one server. */
export async function borrowBacking(): Promise<Backing> {
  if (SERVER_URL) {
    const scratch = await scratchDatabase();
    const database = await openDatabase(readSettings(scratch.env));
    return { database, workers, release: () => database.close().then(scratch.remove) };
  }
  const database = idle.pop() ?? (await openEmbedded());
  const release = async () => {
    const { rows } = await database.pool.query(
      `SELECT string_agg(quote_ident(tablename), ', ') AS tables FROM pg_tables
       WHERE schemaname = current_schema() AND tablename <> '_prisma_migrations'`,
    );
    await database.pool.query(`TRUNCATE ${rows[0].tables} RESTART IDENTITY`);
    idle.push(database);
  };
  return { database, workers, release };
}

function openEmbedded() {
  const dataDir = mkdtempSync(join(inject('runFolder'), 'data-'));
  cpSync(inject('embeddedTemplate')!, dataDir, { recursive: true });
  return openDatabase({ databaseUrl: undefined, dataDir });
}
