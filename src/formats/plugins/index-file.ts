import { indexVersionOf } from '../../core/files/mod-file.ts';
import { asBuffer } from '../../core/files/text.ts';
import { release } from './columns.ts';

/**
 * The version of the bytes that stand in for a plugin or a game archive. Their files are not kept, so an index cannot
 * be rebuilt: every later release must still open every earlier version.
 *
 * Version 1, little-endian: a four-letter tag, u32 version, u32 length of a JSON head, the head, then the sections
 * that the head lists as `[name, length]`. The head and each section are padded to four bytes.
 *
 * Version 2 of a plugin's adds the sections of `details.ts`. A section that an index lacks reads as empty.
 */
export const INDEX_VERSIONS = { LSPL: 2, LSBA: 1 } as const;

export type IndexTag = keyof typeof INDEX_VERSIONS;
export type Sections = Record<string, Uint8Array | Uint16Array | Uint32Array>;

export interface IndexFile<Summary> {
  readonly summary: Summary;
  u8(section: string): Buffer;
  u16(section: string): Uint16Array;
  u32(section: string): Uint32Array;
}

interface Head<Summary> {
  readonly summary: Summary;
  readonly sections: readonly (readonly [name: string, length: number])[];
}

const PREAMBLE_BYTES = 12;

const padded = (length: number): number => Math.ceil(length / 4) * 4;

/** The sections are used up, so that the index is never in memory twice. */
export function writeIndexFile(tag: IndexTag, summary: object, sections: Sections): Uint8Array {
  const listed = Object.entries(sections).map(([name, values]) => [name, values.byteLength] as const);
  const head = Buffer.from(JSON.stringify({ summary, sections: listed } satisfies Head<object>));
  const parts = [head, ...Object.values(sections)];
  const bytes = Buffer.alloc(parts.reduce((sum, part) => sum + padded(part.byteLength), PREAMBLE_BYTES));
  bytes.write(tag, 'latin1');
  bytes.writeUInt32LE(INDEX_VERSIONS[tag], 4);
  bytes.writeUInt32LE(head.length, 8);
  let at = PREAMBLE_BYTES;
  for (const part of parts) {
    bytes.set(new Uint8Array(part.buffer, part.byteOffset, part.byteLength), at);
    at += padded(part.byteLength);
    release(part);
  }
  return bytes;
}

/** Sections are views, not copies. Undefined for an index of another kind, from a later release, or cut short. */
export function openIndexFile<Summary>(tag: IndexTag, index: Uint8Array): IndexFile<Summary> | undefined {
  // Typed arrays must be aligned, which bytes from a database need not be.
  const bytes = asBuffer(index.byteOffset % 4 === 0 ? index : new Uint8Array(index));
  if (bytes.length < PREAMBLE_BYTES || bytes.toString('latin1', 0, 4) !== tag) return undefined;
  const version = indexVersionOf(bytes)!;
  if (version < 1 || version > INDEX_VERSIONS[tag]) return undefined;
  const headEnd = PREAMBLE_BYTES + bytes.readUInt32LE(8);
  let head: Head<Summary>;
  const places = new Map<string, readonly [offset: number, length: number]>();
  let at = padded(headEnd);
  try {
    head = JSON.parse(bytes.toString('utf8', PREAMBLE_BYTES, headEnd)) as Head<Summary>;
    for (const [name, length] of head.sections) {
      places.set(name, [bytes.byteOffset + at, length]);
      at += padded(length);
    }
  } catch {
    return undefined;
  }
  if (at !== bytes.length) return undefined;
  const place = (name: string, width: number): [offset: number, count: number] => {
    const [offset, length] = places.get(name) ?? [0, 0];
    return [offset, length / width];
  };
  return {
    summary: head.summary,
    u8: (name) => Buffer.from(bytes.buffer, ...place(name, 1)),
    u16: (name) => new Uint16Array(bytes.buffer, ...place(name, 2)),
    u32: (name) => new Uint32Array(bytes.buffer, ...place(name, 4)),
  };
}
