import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { openDatabase } from '../../src/server/database/index.ts';
import { migrate } from '../../src/server/database/migrate.ts';
import { packagePath } from '../../src/server/package-root.ts';
import { readSettings } from '../../src/server/settings.ts';
import { scratchDatabase, scratchFolder, SERVER_URL } from '../support/database.ts';

let scratch, database;
beforeAll(async () => {
  scratch = await scratchDatabase();
  database = await openDatabase(readSettings(scratch.env));
});
afterAll(async () => {
  await database.close();
  await scratch.remove();
});

/** Runs the real migrations and these. */
async function migrateWith(extra: Record<string, string>) {
  const folder = scratchFolder();
  onTestFinished(folder.remove);
  cpSync(packagePath('prisma/migrations'), folder.path, { recursive: true });
  for (const [name, sql] of Object.entries(extra)) {
    mkdirSync(join(folder.path, name));
    writeFileSync(join(folder.path, name, 'migration.sql'), sql);
  }
  const client = await database.pool.connect();
  await migrate(client, folder.path).finally(() => client.release());
}

const exists = async (table: string) =>
  (await database.pool.query('SELECT to_regclass($1) AS id', [table])).rows[0].id !== null;

it('answers again after a query has failed', async () => {
  await expect(database.pool.query('SELECT nothing')).rejects.toMatchObject({ code: '42703' });
  expect((await database.pool.query('SELECT 1 AS one')).rows).toEqual([{ one: 1 }]);
});

it.runIf(SERVER_URL)('has Postgres end a transaction whose server has vanished', async () => {
  const { rows } = await database.pool.query('SHOW idle_in_transaction_session_timeout');
  expect(rows).toEqual([{ idle_in_transaction_session_timeout: '2min' }]);
});

it('leaves nothing of a migration that fails halfway', async () => {
  await expect(migrateWith({ '9999_bad': 'CREATE TABLE half (a int); SELECT 1/0;' })).rejects.toThrow(
    'The migration 9999_bad failed, and changed nothing: division by zero',
  );
  expect(await exists('half')).toBe(false);
});

it('applies a new migration once, and then refuses an older or edited history', async () => {
  const next = { '9999_next': 'CREATE TABLE later (a int);' };
  await migrateWith(next);
  await migrateWith(next);
  expect(await exists('later')).toBe(true);
  await expect(migrateWith({})).rejects.toThrow('A later release made this database');
  await expect(migrateWith({ '9999_next': 'SELECT 1;' })).rejects.toThrow(
    'differs from the one that this database ran',
  );
});
