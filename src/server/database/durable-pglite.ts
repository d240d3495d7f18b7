import { existsSync, fsyncSync, readdirSync, rmdirSync } from 'node:fs';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { PGlite } from '@electric-sql/pglite';
import { NodeFS } from '@electric-sql/pglite/nodefs';
import { CAN_SYNC_FOLDERS, createDatabase } from './empty-database.ts';

const EMSCRIPTEN_EIO = 29;
const EMSCRIPTEN_ENOSPC = 51;
/** The status with which an ordinary error leaves Postgres's main loop. */
const QUERY_FAILED = 100;
/** A line of Postgres's log that says why it stops. */
const LAST_WORDS = /^[^"]*?\b(?:FATAL|PANIC): +(.+)/;

const SETTINGS = [
  // Postgres's default of fdatasync never leaves the WebAssembly runtime.
  'wal_sync_method=fsync',
  // The system caches the same pages, and unlike WebAssembly it can give their memory back.
  'shared_buffers=32MB',
];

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
        } catch (error) {
          return (error as NodeJS.ErrnoException).code === 'ENOSPC' ? EMSCRIPTEN_ENOSPC : EMSCRIPTEN_EIO;
        }
      };
    };
    return { emscriptenOpts: { ...emscriptenOpts, preRun: [...(emscriptenOpts.preRun ?? []), addSync] } };
  }
}

/**
 * Opens the database in `folder`, making it first if need be. A commit reaches the disk before it is acknowledged.
 * @param onCrash Told why Postgres has stopped in the middle of a query. It must end the thread, since PGlite ignores
 *   the crash and tries again for ever.
 */
export async function openDurablePglite(folder: string, onCrash?: (cause: string) => never): Promise<PGlite> {
  if (existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
  if (!existsSync(folder)) await createDatabase(folder);
  // PGlite would make a new database over what is left.
  if (!existsSync(join(folder, 'PG_VERSION'))) throw new Error(`${join(folder, 'PG_VERSION')} is missing`);

  let lastWords: string | undefined;
  const database = await PGlite.create({
    fs: new SyncingFileSystem(folder),
    // `-F` turns fsync off.
    startParams: [
      ...PGlite.defaultStartParams.filter((flag) => flag !== '-F'),
      ...SETTINGS.flatMap((each) => ['-c', each]),
    ],
    onStderr: (line) => Boolean((lastWords ??= LAST_WORDS.exec(line)?.[1])),
  }).catch((error) => {
    throw new Error(lastWords ?? causeOf(error));
  });

  const step = database.Module._PostgresMainLoopOnce;
  database.Module._PostgresMainLoopOnce = () => {
    lastWords = undefined;
    try {
      step();
    } catch (error) {
      if ((error as { status?: number }).status !== QUERY_FAILED) onCrash?.(lastWords ?? causeOf(error));
      throw error;
    }
  };
  return database;
}

/** Emscripten throws objects that have a number and no message. */
export function causeOf(error: unknown): string {
  const { message, errno } = Object(error) as { message?: string; errno?: number };
  return message ?? (errno === EMSCRIPTEN_ENOSPC ? 'No space left on device' : inspect(error));
}
