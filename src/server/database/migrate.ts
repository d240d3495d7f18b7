import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type pg from 'pg';
import { sha256Of } from '../../core/files/mod-file.ts';
import { packagePath } from '../package-root.ts';
import { explainFault, StartupError } from '../startup-error.ts';

// The lock and the table are Prisma's own, so `prisma migrate deploy` and this accept each other's databases.
const PRISMA_MIGRATE_LOCK = 72707369;
const CREATE_HISTORY = `CREATE TABLE _prisma_migrations (
  id varchar(36) PRIMARY KEY, checksum varchar(64) NOT NULL, finished_at timestamptz,
  migration_name varchar(255) NOT NULL, logs text, rolled_back_at timestamptz,
  started_at timestamptz NOT NULL DEFAULT now(), applied_steps_count integer NOT NULL DEFAULT 0)`;

/** Applies each new migration in a transaction of its own, one process at a time. */
export async function migrate(client: pg.ClientBase, folder = packagePath('prisma/migrations')): Promise<void> {
  const migrations = readMigrations(folder);
  await client.query('SELECT pg_advisory_lock($1)', [PRISMA_MIGRATE_LOCK]);
  try {
    // IF NOT EXISTS would ask for the right to create, which a role that only makes backups lacks.
    if (!(await hasHistory(client))) await client.query(CREATE_HISTORY);
    const { rows } = await client.query<{ name: string; checksum: string }>(
      'SELECT migration_name AS name, checksum FROM _prisma_migrations WHERE finished_at IS NOT NULL',
    );
    for (const { name, checksum } of rows) {
      const sql = migrations.get(name);
      if (sql === undefined)
        throw new StartupError(`A later release made this database (migration ${name}). Update Loadstone.`);
      if (sha256Of(sql) !== checksum)
        throw new StartupError(`The migration ${name} differs from the one that this database ran.`);
      migrations.delete(name);
    }
    for (const [name, sql] of migrations) await apply(client, name, sql);
  } finally {
    // A lost connection holds no lock, and the error that ended it is the one to tell.
    await client.query('SELECT pg_advisory_unlock($1)', [PRISMA_MIGRATE_LOCK]).catch(() => {});
  }
}

export async function hasHistory(client: pg.ClientBase): Promise<boolean> {
  const { rowCount } = await client.query(
    "SELECT FROM pg_tables WHERE schemaname = current_schema() AND tablename = '_prisma_migrations'",
  );
  return rowCount === 1;
}

function readMigrations(folder: string): Map<string, string> {
  const names = readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? [entry.name] : [],
  );
  return new Map(names.sort().map((name) => [name, readFileSync(join(folder, name, 'migration.sql'), 'utf8')]));
}

async function apply(client: pg.ClientBase, name: string, sql: string): Promise<void> {
  await client.query('BEGIN');
  try {
    await client.query(sql);
    await client.query(
      `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
       VALUES ($1, $2, $3, now(), 1)`,
      [randomUUID(), sha256Of(sql), name],
    );
    await client.query('COMMIT');
  } catch (error) {
    await client.query('ROLLBACK').catch(() => {});
    throw new StartupError(
      `The migration ${name} failed, and changed nothing: ${explainFault((error as Error).message)}`,
    );
  }
}
