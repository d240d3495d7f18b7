// A digest is the hash of one line for each file, in the order of their bytes.
import { createHash } from 'node:crypto';
import { foldPath, type ModFile } from './mod-file.ts';
import { FILES_PER_STEP, finish, type Steps } from './steps.ts';

type Named = Pick<ModFile, 'path' | 'sha256'>;

/** The same for the same files, however they were packed or ordered. */
export function digestOf(files: Iterable<Named>): string {
  return finish(digestSteps(files));
}

export function* digestSteps(files: Iterable<Named>): Steps<string> {
  return yield* hashOf((yield* linesOf(files)).sort());
}

/** All that a digest needs of a layer's files, in a fraction of their memory. */
export function* listingOf(files: Iterable<Named>): Steps<string> {
  return (yield* linesOf(files)).sort((a, b) => (startOf(a) < startOf(b) ? -1 : 1)).join('');
}

/** That of the tree of some layers, from their listings. */
export function digestOfListings(listings: readonly string[]): Steps<string> {
  return hashOf(inByteOrder(winningLines(listings)));
}

/** With one character for each UTF-8 byte, the built-in order of strings is that of the bytes. */
function* linesOf(files: Iterable<Named>): Steps<string[]> {
  const lines: string[] = [];
  for (const { path, sha256 } of files) {
    const text = `${foldPath(path)} ${sha256}\n`;
    const line = Buffer.byteLength(text) === text.length ? text : Buffer.from(text).toString('latin1');
    if (lines.push(line) % FILES_PER_STEP === 0) yield;
  }
  return lines;
}

function* hashOf(lines: Iterable<string>): Steps<string> {
  const hash = createHash('sha256');
  let some: string[] = [];
  for (const line of lines) {
    if (some.push(line) < FILES_PER_STEP) continue;
    hash.update(some.join(''), 'latin1');
    some = [];
    yield;
  }
  return `v1:${hash.update(some.join(''), 'latin1').digest('hex')}`;
}

/** Its path, and the blank after it. */
function startOf(line: string): string {
  return line.slice(0, line.lastIndexOf(' ') + 1);
}

interface Cursor {
  readonly layer: number;
  readonly line: string;
  readonly start: string;
  readonly end: number;
}

/** The last layer's line for each path, in order of path. */
function* winningLines(listings: readonly string[]): Generator<Cursor> {
  /** Each layer's next line. The last comes first. */
  const cursors: Cursor[] = [];
  const enter = (layer: number, from: number): void => {
    const end = listings[layer]!.indexOf('\n', from) + 1;
    if (end === 0) return;
    const line = listings[layer]!.slice(from, end);
    const start = startOf(line);
    const precedes = (other: Cursor): boolean => (start === other.start ? layer > other.layer : start < other.start);
    let [low, high] = [0, cursors.length];
    // A mod's files mostly follow each other.
    for (let middle = high - 1; low < high; middle = (low + high) >> 1) {
      if (precedes(cursors[middle]!)) low = middle + 1;
      else high = middle;
    }
    cursors.splice(low, 0, { layer, line, start, end });
  };
  for (const layer of listings.keys()) enter(layer, 0);
  for (let last: string | undefined, cursor = cursors.pop(); cursor; cursor = cursors.pop()) {
    if (cursor.start !== last) yield cursor;
    last = cursor.start;
    enter(cursor.layer, cursor.end);
  }
}

/** The line of `a` may come after that of `a b`, by its hash. */
function* inByteOrder(cursors: Iterable<Cursor>): Generator<string> {
  const waiting: string[] = [];
  for (const { line, start } of cursors) {
    while (waiting.length > 0 && waiting[0]! < start) yield waiting.shift()!;
    if (waiting.push(line) > 1) waiting.sort();
  }
  yield* waiting;
}
