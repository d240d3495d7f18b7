// Postgres's initdb takes seconds and 800 MB in WebAssembly, so the build runs it, and a first start unpacks the result.
import {
  createWriteStream,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { open } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { inflateRawSync } from 'node:zlib';
import { PGlite } from '@electric-sql/pglite';
import { packagePath } from '../package-root.ts';

export const EMPTY_DATABASE = packagePath('dist/empty-database.zip');
// Windows cannot sync a folder, and has no need to.
export const CAN_SYNC_FOLDERS = process.platform !== 'win32';

const SYNCS_AT_ONCE = 64;

/** Made under another name, so that a kill halfway leaves nothing that looks like a database. */
export async function createDatabase(folder: string): Promise<void> {
  const unfinished = `${folder}.new`;
  rmSync(unfinished, { recursive: true, force: true });
  try {
    // Sources that were never built have no archive.
    await (existsSync(EMPTY_DATABASE) ? unpack(unfinished) : initialise(unfinished));
    await syncTree(unfinished);
  } catch (error) {
    rmSync(unfinished, { recursive: true, force: true });
    throw error;
  }
  renameSync(unfinished, folder);
  await sync(dirname(folder), true);
}

/** For the build. `scratch` is an empty folder. */
export async function packEmptyDatabase(scratch: string): Promise<void> {
  await initialise(scratch);
  const zip = new (await import('yazl')).default.ZipFile();
  for (const { path, isFolder } of entriesOf(scratch)) {
    if (isFolder) zip.addEmptyDirectory(relative(scratch, path));
    else zip.addFile(path, relative(scratch, path));
  }
  zip.end();
  await pipeline(zip.outputStream, createWriteStream(`${EMPTY_DATABASE}.part`));
  renameSync(`${EMPTY_DATABASE}.part`, EMPTY_DATABASE);
}

async function initialise(folder: string): Promise<void> {
  const database = await PGlite.create(folder);
  // Two thirds of the files, and only of use for making further databases.
  for (const template of ['template0', 'template1']) {
    await database.exec(`ALTER DATABASE ${template} IS_TEMPLATE false`);
    await database.exec(`DROP DATABASE ${template}`);
  }
  await database.close();
}

async function unpack(folder: string): Promise<void> {
  const zip = await (await import('yauzl')).default.fromBufferPromise(readFileSync(EMPTY_DATABASE));
  for await (const entry of zip.eachEntry()) {
    const path = join(folder, entry.fileName);
    const isFolder = entry.fileName.endsWith('/');
    mkdirSync(isFolder ? path : dirname(path), { recursive: true, mode: 0o700 });
    if (isFolder) continue;
    const packed = await buffer(await zip.openReadStreamPromise(entry, { decodeFileData: false }));
    writeFileSync(path, inflateRawSync(packed), { mode: 0o600 });
  }
}

function entriesOf(folder: string): { path: string; isFolder: boolean }[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true }).map((entry) => ({
    path: join(entry.parentPath, entry.name),
    isFolder: entry.isDirectory(),
  }));
}

async function syncTree(folder: string): Promise<void> {
  const entries = entriesOf(folder);
  // Side by side, since a disk takes many syncs at once in the time of one, and there are hundreds of files.
  for (let at = 0; at < entries.length; at += SYNCS_AT_ONCE) {
    await Promise.all(entries.slice(at, at + SYNCS_AT_ONCE).map(({ path, isFolder }) => sync(path, isFolder)));
  }
  await sync(folder, true);
}

async function sync(path: string, isFolder: boolean): Promise<void> {
  if (isFolder && !CAN_SYNC_FOLDERS) return;
  const file = await open(path, isFolder ? 'r' : 'r+');
  await file.sync().finally(() => file.close());
}
