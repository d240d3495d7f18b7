import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, it, onTestFinished } from 'vitest';
import { BIN } from '../../bench/process.ts';
import { FIRST_REQUEST, offerExamples } from '../../src/server/examples.ts';
import { queryServer, scratchDatabase, scratchFolder, SERVER_URL } from '../support/database.ts';
import { startServer } from '../support/server.ts';

const loadstone = (env: object, ...args: string[]) =>
  spawnSync(process.execPath, [BIN, ...args], { env: { ...process.env, DATABASE_URL: '', ...env }, encoding: 'utf8' });

it('moves a registry to the embedded database, byte for byte', { timeout: 300_000 }, async () => {
  const [from, to, folder] = [await scratchDatabase(), await scratchDatabase('embedded'), scratchFolder()];
  onTestFinished(async () => void (await Promise.all([from.remove(), to.remove(), folder.remove()])));
  const [first, second, cut] = ['first.gz', 'second.gz', 'cut.gz'].map((name) => join(folder.path, name));
  const original = await startServer(from.env);
  await offerExamples(original.registry);
  const answer = (await original.anonymous.post('/evaluate').send(FIRST_REQUEST).expect(200)).body;
  await original.stop();

  expect(loadstone(from.env, 'export', first)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^Exported 1 account, \d+ mod versions/),
  });
  expect(loadstone(from.env, 'export', join(first, 'a.gz')).stderr).toBe(
    `error: Cannot write ${join(first, 'a.gz')}: there is a file where its path needs a folder.\n`,
  );
  expect(loadstone(to.env, 'import', folder.path).stderr).toBe(`error: Cannot read ${folder.path}: it is a folder.\n`);
  writeFileSync(cut, readFileSync(first).subarray(0, -100));
  expect(loadstone(to.env, 'import', cut)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/damaged|cut short/),
  });
  expect(loadstone(to.env, 'import', first).status).toBe(0);
  expect(loadstone(to.env, 'export', second).status).toBe(0);
  expect(gunzipSync(readFileSync(second)).equals(gunzipSync(readFileSync(first)))).toBe(true);

  const moved = await startServer(to.env);
  await moved.anonymous.post('/evaluate').send(FIRST_REQUEST).expect(200, answer);
  await moved.stop();
});

it('does not pass off an absent registry as an empty backup', () => {
  const folder = scratchFolder();
  onTestFinished(folder.remove);
  const { status, stderr } = loadstone({ LOADSTONE_DATA_DIR: folder.path }, 'export', join(folder.path, 'backup.gz'));
  expect([status, readdirSync(folder.path)]).toEqual([2, []]);
  expect(stderr).toContain(`There is no registry in ${folder.path}.`);
});

it.runIf(SERVER_URL)('needs a registry on a Postgres server, and no right but to read it', async () => {
  const [{ env, remove }, folder] = [await scratchDatabase(), scratchFolder()];
  const role = `reader_${randomUUID().replaceAll('-', '')}`;
  await queryServer(
    env.DATABASE_URL,
    `CREATE ROLE ${role} LOGIN PASSWORD '${role}'; REVOKE CREATE ON SCHEMA public FROM PUBLIC;
     ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO ${role}`,
  );
  onTestFinished(async () => {
    folder.remove();
    await remove();
    await queryServer(SERVER_URL!, `DROP ROLE ${role}`);
  });
  const reader = { DATABASE_URL: Object.assign(new URL(env.DATABASE_URL), { username: role, password: role }).href };
  const file = join(folder.path, 'backup.gz');

  expect(loadstone(env, 'export', file).stderr).toContain('There is no registry in this database.');
  expect(readdirSync(folder.path)).toEqual([]);
  expect(loadstone({ ...reader, PORT: '0' }, 'serve').stderr).toMatch(/permission denied.* the database's owner\.\n$/);
  await (await startServer(env)).stop();
  expect(loadstone(reader, 'export', file).stdout).toMatch(/^Exported 1 account/);
});
