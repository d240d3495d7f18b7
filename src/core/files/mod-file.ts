import { hash } from 'node:crypto';

/** One file of a mod. With neither `bytes` nor `index` it is an asset, known only by its path and hash. */
export interface ModFile {
  /** Relative to Data, with forward slashes, in its author's letter case. */
  readonly path: string;
  readonly sha256: string;
  readonly size: number;
  /** The exact content of a config or other small text file. */
  readonly bytes?: Uint8Array;
  /** What an `Indexer` kept of a plugin, game archive or Havok file, whose content is never stored. */
  readonly index?: Uint8Array;
  /** Of an indexed file: the code page of the names in it, if not 1252. No file says which it is. */
  readonly codePage?: number;
}

/** Reads a file as it streams past, and keeps a summary. Damage is recorded in the summary, never thrown. */
export interface Indexer {
  /** The chunk may be reused after the call. */
  write(chunk: Uint8Array): void;
  end(): Uint8Array;
  /** In place of `write` and `end`, where the file can be skipped through: the same summary from only the bytes it needs. */
  sample?(source: ByteSource): Uint8Array;
}

export interface ByteSource {
  readonly size: number;
  /** As many of these bytes as there are. */
  read(offset: number, length: number): Buffer;
}

export function sourceOfBytes(bytes: Buffer): ByteSource {
  return { size: bytes.length, read: (offset, length) => bytes.subarray(offset, offset + length) };
}

/** An index starts with `LS`, two letters for its kind, and its version in four bytes. Undefined if the bytes are none. */
export function indexVersionOf(index: Uint8Array): number | undefined {
  const bytes = Buffer.from(index.buffer, index.byteOffset, index.length);
  return bytes.length >= 8 && bytes.toString('latin1', 0, 2) === 'LS' ? bytes.readUInt32LE(4) : undefined;
}

export function sha256Of(content: Uint8Array | string): string {
  return hash('sha256', content);
}

export function storedFile(path: string, bytes: Uint8Array): ModFile {
  return { path, sha256: sha256Of(bytes), size: bytes.length, bytes };
}

/** Paths compare without case, as on Windows. */
export function foldPath(path: string): string {
  return path.toLowerCase();
}
