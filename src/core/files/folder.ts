import { createHash } from 'node:crypto';
import {
  closeSync,
  existsSync,
  fstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
  statSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { LoadstoneError } from '../diagnostics/errors.ts';
import { indexerFor } from './claims.ts';
import type { FileSink, Intake } from './intake.ts';
import { isJunk } from './junk.ts';
import { checkFileCount } from './limits.ts';
import { foldPath, type ByteSource, type ModFile } from './mod-file.ts';
import { cleanPath } from './paths.ts';
import { decodeText } from './text.ts';

/** The hash of a file that was listed but not read. No answer that names a digest may be made from such files. */
export const UNREAD = '';

const CHUNK_BYTES = 1024 * 1024;
let chunk: Buffer | undefined;

const REASONS = new Map([
  ['ENOENT', 'there is no such file or folder'],
  ['ENOTDIR', 'it is not a folder'],
  ['EISDIR', 'it is a folder'],
  ['EACCES', 'permission was denied'],
  ['EPERM', 'permission was denied'],
  ['EBUSY', 'another program has it locked'],
  ['ELOOP', 'it is a link that leads to itself'],
]);

/** Runs `read`, and puts a failure of the file system into words. */
export function reading<Result>(place: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    const { code, syscall, message } = error as NodeJS.ErrnoException;
    if (syscall === undefined) throw error;
    throw new LoadstoneError('input-unreadable', `Cannot read ${place}: ${REASONS.get(code!) ?? message}.`);
  }
}

/**
 * The files below a folder, relative to it, with forward slashes. Links are followed, as mod managers deploy with them.
 * @param wanted Whether to list a file, or to look into a folder, whose path then ends with a slash.
 */
export function listFolder(folder: string, wanted: (path: string) => boolean = () => true): string[] {
  const paths: string[] = [];
  const visit = (prefix: string, above: readonly string[]): void => {
    const here = join(folder, prefix);
    for (const entry of reading(here, () => readdirSync(here, { withFileTypes: true }))) {
      const path = prefix + entry.name;
      if (isJunk(entry.name)) continue;
      const link = entry.isSymbolicLink() ? join(folder, path) : undefined;
      const kind = link ? reading(link, () => statSync(link, { throwIfNoEntry: false })) : entry;
      if (kind?.isFile() && wanted(path)) checkFileCount(paths.push(path));
      if (!kind?.isDirectory() || !wanted(`${path}/`)) continue;
      const real = link ? realpathSync(link) : join(above.at(-1)!, entry.name);
      if (!above.includes(real)) visit(`${path}/`, [...above, real]);
    }
  };
  visit('', [reading(folder, () => realpathSync(folder))]);
  return paths.sort();
}

/**
 * @param needsContent A file for which it is false is known by its path alone, and its hash is `UNREAD`.
 * @param needsDigest If false, the same hash is given to a file whose indexer needs only parts of it, and the rest is skipped.
 */
export function readFiles(
  folder: string,
  paths: readonly string[],
  intake: Intake,
  needsContent: (path: string) => boolean = () => true,
  needsDigest = true,
): void {
  for (const path of paths) {
    if (!needsContent(path)) {
      intake.add({ path: cleanPath(path), sha256: UNREAD, size: 0 });
      continue;
    }
    withOpened(join(folder, path), (descriptor) => {
      const indexer = needsDigest ? undefined : indexerFor(path);
      if (!indexer?.sample) return pour(descriptor, intake.open(path));
      const source = sourceOfFile(descriptor);
      intake.add({ path: cleanPath(path), sha256: UNREAD, size: source.size, index: indexer.sample(source) });
    });
  }
}

/** Its hash and size, whatever a format could read of it. */
export function hashFile(folder: string, path: string): ModFile {
  const hash = createHash('sha256');
  let size = 0;
  const write = (bytes: Uint8Array): void => {
    hash.update(bytes);
    size += bytes.length;
  };
  withOpened(join(folder, path), (descriptor) => pour(descriptor, { write, end() {} }));
  return { path: cleanPath(path), sha256: hash.digest('hex'), size };
}

function withOpened(file: string, read: (descriptor: number) => void): void {
  reading(file, () => {
    const descriptor = openSync(file, 'r');
    try {
      read(descriptor);
    } finally {
      closeSync(descriptor);
    }
  });
}

function sourceOfFile(descriptor: number): ByteSource {
  const { size } = fstatSync(descriptor);
  return {
    size,
    read(offset, length) {
      const bytes = Buffer.allocUnsafe(Math.max(Math.min(length, size - offset), 0));
      let filled = 0;
      for (let got = -1; got !== 0 && filled < bytes.length; filled += got) {
        got = readSync(descriptor, bytes, filled, bytes.length - filled, offset + filled);
      }
      return bytes.subarray(0, filled);
    },
  };
}

/** Passes the next `size` bytes of an open file, or all the rest, to a sink, and ends it. */
export function pour(descriptor: number, sink: FileSink, size = Infinity): void {
  chunk ??= Buffer.allocUnsafeSlow(CHUNK_BYTES);
  for (let left = size; left > 0;) {
    const length = readSync(descriptor, chunk, 0, Math.min(left, CHUNK_BYTES), null);
    if (length === 0) break;
    sink.write(chunk.subarray(0, length));
    left -= length;
  }
  sink.end();
}

/** Finds a name in a folder in any letter case, as Windows would, and with accents composed or not. */
export function findIn(folder: string | undefined, name: string): string | undefined {
  if (folder === undefined) return undefined;
  const exact = join(folder, name);
  if (existsSync(exact)) return exact;
  if (!isFolder(folder)) return undefined;
  const match = reading(folder, () => readdirSync(folder)).find((entry) => isSameName(entry, name));
  return match && join(folder, match);
}

/** As `findIn`, for each part of an absolute path. Under Wine and Proton, settings spell a path in any case. */
export function findPath(path: string): string | undefined {
  if (existsSync(path)) return path;
  return dirname(path) === path ? undefined : findIn(findPath(dirname(path)), basename(path));
}

export function isSameName(a: string, b: string): boolean {
  return foldPath(a.normalize()) === foldPath(b.normalize());
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

/** In whatever encoding a Windows tool saved it. */
export function readTextFile(file: string): string {
  return decodeText(reading(file, () => readFileSync(file))).text;
}
