import { lstat, readdir, rm, rmdir } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { FastifyInstance } from 'fastify';

export const SPOOL_PREFIX = 'loadstone-upload-';
const HOUR_MS = 60 * 60_000;
/** Longer than an upload can wait in a full queue. Other servers may share the folder, so only age shows an orphan. */
export const ORPHAN_AGE_MS = 24 * HOUR_MS;

/** At the start, and then every hour. */
export function keepSweepingSpools(app: FastifyInstance): void {
  let timer: NodeJS.Timeout | undefined;
  app.addHook('onReady', async () => {
    timer = setInterval(() => void sweepSpools(), HOUR_MS).unref();
    await sweepSpools();
  });
  app.addHook('onClose', () => clearInterval(timer));
}

/** Removes what a killed server left. It follows no link, deletes no file but a body, and never fails. */
async function sweepSpools(): Promise<void> {
  const parent = tmpdir();
  for (const name of await readdir(parent).catch(() => [])) {
    if (name.startsWith(SPOOL_PREFIX)) await removeIfOrphaned(join(parent, name)).catch(() => {});
  }
}

async function removeIfOrphaned(folder: string): Promise<void> {
  const stats = await lstat(folder);
  if (!stats.isDirectory() || stats.uid !== (process.getuid?.() ?? stats.uid)) return;
  const body = join(folder, 'body');
  const { mtimeMs } = await lstat(body).catch(() => stats);
  if (Date.now() - mtimeMs < ORPHAN_AGE_MS) return;
  await rm(body, { force: true });
  await rmdir(folder);
}
