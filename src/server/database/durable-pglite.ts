import { existsSync, fsyncSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { NodeFS } from '@electric-sql/pglite/nodefs';

const EMSCRIPTEN_EIO = 29;
const SYNCS_AT_ONCE = 64;
// Windows cannot sync a folder, and has no need to.
const CAN_SYNC_FOLDERS = process.platform !== 'win32';

interface EmscriptenRuntime {
  FS: { isDir(mode: number): boolean };
  NODEFS: { stream_ops: { fsync?(stream: { nfd: number; node: { mode: number } }): number } };
}

/** PGlite's file system drops fsync. This one hands it to the operating system. */
class SyncingFileSystem extends NodeFS {
  override async init(...args: Parameters<NodeFS['init']>): ReturnType<NodeFS['init']> {
    const { emscriptenOpts } = await super.init(...args);
    const addSync = (module: unknown): void => {
      const { FS, NODEFS } = module as EmscriptenRuntime;
      NODEFS.stream_ops.fsync = ({ nfd, node }) => {
        try {
          if (CAN_SYNC_FOLDERS || !FS.isDir(node.mode)) fsyncSync(nfd);
          return 0;
        } catch {
          return EMSCRIPTEN_EIO;
        }
      };
    };
    return { emscriptenOpts: { ...emscriptenOpts, preRun: [...(emscriptenOpts.preRun ?? []), addSync] } };
  }
}

/** Opens the database in `folder`, making it first if need be. A commit reaches the disk before it is acknowledged. */
export async function openDurablePglite(folder: string): Promise<PGlite> {
  if (!existsSync(folder)) await create(folder);
  return PGlite.create({
    fs: new SyncingFileSystem(folder),
    // `-F` turns fsync off, and Postgres's default of fdatasync never leaves the WebAssembly runtime.
    startParams: [...PGlite.defaultStartParams.filter((flag) => flag !== '-F'), '-c', 'wal_sync_method=fsync'],
  });
}

/** Made under another name, so that a kill halfway leaves nothing that looks like a database. */
async function create(folder: string): Promise<void> {
  const unfinished = `${folder}.new`;
  rmSync(unfinished, { recursive: true, force: true });
  await (await PGlite.create(unfinished)).close();
  const entries = readdirSync(unfinished, { recursive: true, withFileTypes: true });
  // Side by side, since a disk takes many syncs at once in the time of one, and there are a thousand files.
  for (let at = 0; at < entries.length; at += SYNCS_AT_ONCE) {
    const some = entries.slice(at, at + SYNCS_AT_ONCE);
    await Promise.all(some.map((entry) => sync(join(entry.parentPath, entry.name), entry.isDirectory())));
  }
  await sync(unfinished, true);
  renameSync(unfinished, folder);
  await sync(dirname(folder), true);
}

async function sync(path: string, isFolder: boolean): Promise<void> {
  if (isFolder && !CAN_SYNC_FOLDERS) return;
  const file = await open(path, isFolder ? 'r' : 'r+');
  await file.sync().finally(() => file.close());
}
