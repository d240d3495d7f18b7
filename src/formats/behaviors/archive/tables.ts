import { decodeWindows1252 } from '../../../core/files/text.ts';
import { corrupt, tooLarge, tooMany, unread, type Unreadable } from '../damage.ts';
import { MAX_ARCHIVE_FILES, MAX_ARCHIVE_TABLE_BYTES } from '../limits.ts';
import type { RangeReader } from './ranges.ts';

const HEADER_BYTES = 36;
const FILE_RECORD_BYTES = 16;
const BLOCK_BYTES = 16 * 1024;
const MAX_NAME_BYTES = 1024;
const [HAS_NAMES, COMPRESSED, EMBEDS_NAMES, XBOX] = [0x3, 0x4, 0x100, 0x240];
const INVERTS_COMPRESSION = 0x40000000;

export interface ArchiveEntry {
  /** Relative to Data, with forward slashes. */
  readonly path: string;
  readonly offset: number;
  readonly size: number;
  readonly compressed: boolean;
}

export interface ArchiveTables {
  /** 104 in LE, 105 in SE. */
  readonly version: number;
  /** Each file's content follows its own path. */
  readonly embedsNames: boolean;
  readonly entries: readonly ArchiveEntry[];
  /** The size that the archive must have to hold all its files. */
  readonly end: number;
}

/** Lists the files that are `wanted`. */
export function* readTables(wanted: (path: string) => boolean): RangeReader<ArchiveTables> {
  const header = yield { offset: 0, length: HEADER_BYTES };
  if (header.toString('latin1', 0, 4) !== 'BSA\0') throw corrupt('it does not start with a BSA header', 0);
  if (header.length < HEADER_BYTES) throw corrupt('the file ends too early', header.length);
  const [version, start, flags, folders, files] = [4, 8, 12, 16, 20].map((at) => header.readUInt32LE(at)) as [
    number,
    number,
    number,
    number,
    number,
  ];
  if (version !== 104 && version !== 105) throw unread(`its version is ${version}, which is not Skyrim's`);
  if (flags & XBOX) throw unread('it is for Xbox');
  if ((flags & HAS_NAMES) !== HAS_NAMES) throw unread('it was packed without the names of its files or folders');
  if (start < HEADER_BYTES) throw corrupt('its folders start inside its header', 8);

  const cursor = new Cursor(start);
  const counts: number[] = [];
  while (counts.length < folders) counts.push((yield* cursor.take(version === 105 ? 24 : 16)).readUInt32LE(8));
  const listed = counts.reduce((sum, count) => sum + count, 0);
  if (listed !== files) throw corrupt(`its header counts ${files} files, but its folders hold ${listed}`, 20);
  if (files > MAX_ARCHIVE_FILES) throw tooMany('files', MAX_ARCHIVE_FILES);

  const blocks: { folder: string; records: Buffer; at: number }[] = [];
  for (const count of counts) {
    const name = decodeWindows1252((yield* cursor.take((yield* cursor.take(1))[0]!)).subarray(0, -1));
    if (count === 0) continue;
    const folder = name === '.' || name === '' ? '' : `${name.replaceAll('\\', '/')}/`;
    blocks.push({ folder, at: cursor.offset, records: yield* cursor.take(count * FILE_RECORD_BYTES) });
  }

  const entries: ArchiveEntry[] = [];
  let end = 0;
  let earliest = { offset: Infinity, record: 0 };
  for (const { folder, records, at } of blocks) {
    for (let record = 0; record < records.length; record += FILE_RECORD_BYTES) {
      const path = folder + decodeWindows1252(yield* cursor.takeName());
      const [written, offset] = [records.readUInt32LE(record + 8), records.readUInt32LE(record + 12)];
      const size = written % INVERTS_COMPRESSION;
      const compressed = ((flags & COMPRESSED) !== 0) !== ((written & INVERTS_COMPRESSION) !== 0);
      if (size > 0) end = Math.max(end, offset + size);
      if (size > 0 && offset < earliest.offset) earliest = { offset, record: at + record };
      if (wanted(path)) entries.push({ path, offset, size, compressed });
    }
  }
  if (earliest.offset < cursor.offset) throw corrupt("a file's content lies inside the tables", earliest.record);
  return { version, embedsNames: (flags & EMBEDS_NAMES) !== 0, entries, end };
}

/** Walks through the tables a block at a time: where they end shows only at their end. */
class Cursor {
  offset: number;
  #ahead: Buffer = Buffer.alloc(0);
  #atEnd = false;

  constructor(offset: number) {
    this.offset = offset;
  }

  *take(length: number): RangeReader<Buffer> {
    if (this.#ahead.length < length) yield* this.#fill(length);
    if (this.#ahead.length < length) throw this.#cutShort();
    const bytes = this.#ahead.subarray(0, length);
    this.#ahead = this.#ahead.subarray(length);
    this.offset += length;
    return bytes;
  }

  *takeName(): RangeReader<Buffer> {
    if (!this.#ahead.includes(0)) yield* this.#fill(MAX_NAME_BYTES);
    const length = this.#ahead.indexOf(0);
    if (length < 0 && this.#atEnd) throw this.#cutShort();
    if (length < 0 || length > MAX_NAME_BYTES) throw corrupt("a file's name has no end", this.offset);
    return (yield* this.take(length + 1)).subarray(0, length);
  }

  *#fill(needed: number): RangeReader<void> {
    if (this.offset + needed > MAX_ARCHIVE_TABLE_BYTES) throw tooLarge('its tables take', MAX_ARCHIVE_TABLE_BYTES);
    const length = Math.max(needed, BLOCK_BYTES);
    this.#ahead = yield { offset: this.offset, length };
    this.#atEnd = this.#ahead.length < length;
  }

  #cutShort(): Unreadable {
    return corrupt('the file ends inside its tables', this.offset + this.#ahead.length);
  }
}
