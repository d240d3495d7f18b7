import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { BIN } from '../../bench/process.ts';
import { openDatabase } from '../../src/server/database/index.ts';
import { migrate } from '../../src/server/database/migrate.ts';
import { packagePath } from '../../src/server/package-root.ts';
import { queryServer, scratchFolder } from '../support/database.ts';
import { startPostgres } from '../support/postgres.ts';
import { startServer } from '../support/server.ts';

let postgres: Awaited<ReturnType<typeof startPostgres>>;
beforeAll(async () => void (postgres = await startPostgres()));
afterAll(() => postgres.remove());

async function newDatabase(name: string) {
  await queryServer(postgres.url, `CREATE DATABASE ${name}`);
  return postgres.url.replace(/postgres$/, name);
}

const schemasIn = async (url: string) =>
  (await queryServer(url, "SELECT schemaname FROM pg_tables WHERE tablename = 'Project' ORDER BY 1")).map(
    (row) => row.schemaname,
  );

/** Publishes a mod and a pack of it, and returns the slugs of all the mods there. */
async function use(DATABASE_URL: string, mod: string) {
  const { admin, stop } = await startServer({ DATABASE_URL });
  try {
    await admin
      .put(`/mods/${mod}/versions/1`)
      .send({ files: [{ path: 'a.txt', content: mod }] })
      .expect(201);
    await admin
      .put(`/packs/${mod}`)
      .send({ mods: [{ mod, version: '1' }] })
      .expect(201);
    expect((await admin.get('/mods').query({ q: mod })).body.items).toHaveLength(1);
    return (await admin.get('/mods')).body.items.map(({ slug }) => slug).sort();
  } finally {
    await stop();
  }
}

it('keeps a registry in each schema that ?schema= names, and moves one to another', { timeout: 300_000 }, async () => {
  const url = await newDatabase('named');
  expect(await use(`${url}?schema=Mod%20Registry`, 'first')).toEqual(['first']);
  expect(await use(`${url}?schema=public`, 'second')).toEqual(['second']);

  const folder = scratchFolder();
  onTestFinished(folder.remove);
  const run = (command: string, schema: string) =>
    spawnSync(process.execPath, [BIN, command, join(folder.path, 'backup.gz')], {
      env: { ...process.env, DATABASE_URL: `${url}?schema=${schema}` },
      encoding: 'utf8',
    });
  expect(run('export', 'mistyped').stderr).toContain('There is no registry');
  expect([run('export', 'Mod%20Registry').status, run('import', 'moved').status]).toEqual([0, 0]);
  expect(await use(`${url}?schema=moved`, 'third')).toEqual(['first', 'third']);
  expect(await schemasIn(url)).toEqual(['Mod Registry', 'moved', 'public']);
});

it("uses a role's own schema, and says so when it has none", async () => {
  const url = await newDatabase('owned');
  await queryServer(url, 'CREATE ROLE curator LOGIN; REVOKE ALL ON SCHEMA public FROM PUBLIC');
  const databaseUrl = url.replace('postgres@', 'curator@');
  await expect(openDatabase({ databaseUrl, dataDir: '' })).rejects.toThrow('cannot use any schema');
  await queryServer(url, 'CREATE SCHEMA curator AUTHORIZATION curator');
  expect(await use(databaseUrl, 'first')).toEqual(['first']);
  expect(await schemasIn(url)).toEqual(['curator']);
});

it('does not start empty beside the registry of a release that ignored ?schema=', async () => {
  const [url, released] = [await newDatabase('upgraded'), scratchFolder()];
  onTestFinished(released.remove);
  for (const name of readdirSync(packagePath('prisma/migrations')).sort().slice(0, 2)) {
    cpSync(packagePath(`prisma/migrations/${name}`), join(released.path, name), { recursive: true });
  }
  const client = new pg.Client(url);
  await client.connect();
  await migrate(client, released.path).finally(() => client.end());
  await expect(openDatabase({ databaseUrl: `${url}?schema=mods`, dataDir: '' })).rejects.toThrow('Remove ?schema=');
  expect(await schemasIn(url)).toEqual(['public']);
});
