import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, it, onTestFinished } from 'vitest';
import { BIN } from '../../bench/process.ts';
import { FIRST_REQUEST, offerExamples } from '../../src/server/examples.ts';
import { scratchDatabase, scratchFolder } from '../support/database.ts';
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
