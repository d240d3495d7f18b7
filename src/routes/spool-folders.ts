import { lstat, mkdtemp, readdir, rm, rmdir } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const PREFIX = 'loadstone-upload-';
const HOUR_MS = 60 * 60_000;
/** Longer than an upload can wait in a full queue. Other servers may share the folder, so only age shows an orphan. */
export const ORPHAN_AGE_MS = 24 * HOUR_MS;

let sweptAt = -Infinity;

/** The path for one request's body, in a new folder that the caller removes. */
export async function newSpoolFile(): Promise<string> {
  if (performance.now() - sweptAt > HOUR_MS) void sweepSpools();
  return join(await mkdtemp(join(tmpdir(), PREFIX)), 'body');
}

/** Removes what a killed server left. It follows no link, deletes no file but a body, and never fails. */
export async function sweepSpools(): Promise<void> {
  sweptAt = performance.now();
  const parent = tmpdir();
  for (const name of await readdir(parent).catch(() => [])) {
    if (name.startsWith(PREFIX)) await removeIfOrphaned(join(parent, name)).catch(() => {});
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
