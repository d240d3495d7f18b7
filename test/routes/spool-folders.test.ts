import { readdirSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import Fastify from 'fastify';
import { expect, it, onTestFinished, vi } from 'vitest';
import { keepSweepingSpools, ORPHAN_AGE_MS } from '../../src/routes/spool-folders.ts';
import { folderOf } from '../support/archives.ts';

it("removes a killed server's old uploads, and nothing else", async () => {
  const old = ['loadstone-upload-old/body', 'other/body'];
  const folder = folderOf(Object.fromEntries([...old, 'loadstone-upload-live/body'].map((path) => [path, 'PK'])));
  symlinkSync(join(folder, 'other'), join(folder, 'loadstone-upload-link'), 'junction');
  const then = new Date(Date.now() - ORPHAN_AGE_MS - 60_000);
  for (const path of [...old, 'loadstone-upload-live']) utimesSync(join(folder, path), then, then);
  for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, folder);
  onTestFinished(() => void vi.unstubAllEnvs());

  const app = Fastify();
  keepSweepingSpools(app);
  await app.ready();
  await app.close();
  expect(readdirSync(folder).sort()).toEqual(['loadstone-upload-link', 'loadstone-upload-live', 'other']);
  expect(readdirSync(join(folder, 'other'))).toEqual(['body']);
});
