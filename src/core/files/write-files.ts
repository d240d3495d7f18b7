import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { setImmediate as nextTurn } from 'node:timers/promises';
import yazl from 'yazl';
import { LoadstoneError } from '../diagnostics/errors.ts';
import { quote } from '../diagnostics/wording.ts';
import { undoingIfInterrupted } from './interruption.ts';
import { cleanPath } from './paths.ts';
import { asBuffer } from './text.ts';
import { writeFailure } from './write-failure.ts';

export interface OutputFile {
  readonly path: string;
  readonly bytes: Uint8Array;
}

const DRAFT_NAME = '.loadstone-draft';
const NOT_ON_WINDOWS = /[<>:"|?*]|(^|\/)(con|prn|aux|nul|com\d|lpt\d)(\.|\/|$)/i;

/**
 * Writes a mod as a folder, or as an archive if `target` ends in `.zip`. If one file cannot be written, or at Ctrl+C,
 * those before it are undone.
 * @param ifInTheWay The advice when a file there has other content; nothing is written then. Null replaces it.
 */
export async function writeFiles(
  target: string,
  files: readonly OutputFile[],
  ifInTheWay: string | null,
): Promise<void> {
  // The paths may come from a registry, which is not trusted with this disk.
  const safe = files.map(({ path, bytes }) => ({ path: cleanPath(path), bytes }));
  const zipped = /\.zip$/i.test(target);
  const forbidden = !zipped && process.platform === 'win32' && safe.find(({ path }) => NOT_ON_WINDOWS.test(path));
  if (forbidden) throw new LoadstoneError('invalid-path', `Windows cannot have a file named ${quote(forbidden.path)}.`);

  const outputs = zipped
    ? [{ path: target, bytes: await zipOf(safe) }]
    : safe.map(({ path, bytes }) => ({ path: join(target, path), bytes }));
  const changes = outputs
    .map((file) => ({ ...file, old: writing(file.path, () => contentOf(file.path)) }))
    .filter(({ bytes, old }) => !old?.equals(bytes));
  const other = ifInTheWay && changes.find(({ old }) => old);
  if (other)
    throw new LoadstoneError('invalid-request', `${other.path} is already there, with other content. ${ifInTheWay}`);

  const undoings: (() => void)[] = [];
  const undo = (): void => undoings.reverse().forEach(attempt);
  try {
    await undoingIfInterrupted(undo, async () => {
      for (const { path, bytes, old } of changes) {
        writing(path, () => writeUndoably(path, bytes, old, undoings));
        await nextTurn();
      }
    });
  } catch (error) {
    undo();
    throw error;
  }
}

function writeUndoably(path: string, bytes: Uint8Array, old: Buffer | undefined, undoings: (() => void)[]): void {
  // In place, since a mod manager may have linked the file elsewhere.
  if (old) {
    undoings.push(() => writeFileSync(path, old));
    return writeFileSync(path, bytes);
  }
  const newFolder = mkdirSync(dirname(path), { recursive: true });
  if (newFolder) undoings.push(() => rmSync(newFolder, { recursive: true }));
  // By renaming, so that not even a kill leaves half a file in the way of the next try.
  const draft = join(dirname(path), DRAFT_NAME);
  undoings.push(() => rmSync(existsSync(draft) ? draft : path));
  writeFileSync(draft, bytes);
  renameSync(draft, path);
}

/** By renaming, so that the file is never half written. */
export function replaceFile(file: string, text: string): void {
  const draft = `${file}.loadstone`;
  try {
    writeFileSync(draft, text, { flush: true });
    renameSync(draft, file);
  } catch (error) {
    attempt(() => rmSync(draft));
    throw writeFailure(file, error);
  }
}

function contentOf(file: string): Buffer | undefined {
  return existsSync(file) ? readFileSync(file) : undefined;
}

function writing<Result>(file: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw writeFailure(file, error);
  }
}

function attempt(cleanUp: () => void): void {
  try {
    cleanUp();
  } catch {
    // The failure that called for it is the one to tell.
  }
}

function zipOf(files: readonly OutputFile[]): Promise<Buffer> {
  const zip = new yazl.ZipFile();
  // A fixed date makes the same files give the same archive.
  for (const { path, bytes } of files) zip.addBuffer(asBuffer(bytes), path, { mtime: new Date(2000, 0) });
  zip.end();
  return buffer(zip.outputStream);
}
