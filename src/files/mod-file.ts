import { createHash } from 'node:crypto';

/** One file of a mod. With neither `bytes` nor `index` it is an asset, known only by its path and hash. */
export interface ModFile {
  /** Relative to Data, with forward slashes, in its author's letter case. */
  readonly path: string;
  readonly sha256: string;
  readonly size: number;
  /** The exact content of a config or other small text file. */
  readonly bytes?: Uint8Array;
  /** What an `Indexer` kept of a plugin or game archive, whose content is never stored. */
  readonly index?: Uint8Array;
}

/** Reads a file as it streams past, and keeps a summary. Damage is recorded in the summary, never thrown. */
export interface Indexer {
  /** The chunk may be reused after the call. */
  write(chunk: Uint8Array): void;
  end(): Uint8Array;
}

/** The indexer for a path, if its kind of file has one. */
export type IndexerFor = (path: string) => Indexer | undefined;

export function sha256Of(content: Uint8Array | string): string {
  return createHash('sha256').update(content).digest('hex');
}

export function storedFile(path: string, bytes: Uint8Array): ModFile {
  return { path, sha256: sha256Of(bytes), size: bytes.length, bytes };
}

/** Paths compare without case, as on Windows. */
export function foldPath(path: string): string {
  return path.toLowerCase();
}

/** The same for the same files, however they were packed or ordered. */
export function digestOf(files: Iterable<Pick<ModFile, 'path' | 'sha256'>>): string {
  const lines = Array.from(files, ({ path, sha256 }) => Buffer.from(`${foldPath(path)} ${sha256}\n`));
  return `v1:${sha256Of(Buffer.concat(lines.sort((a, b) => a.compare(b))))}`;
}
