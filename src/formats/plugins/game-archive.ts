import type { ByteSource, Indexer } from '../../core/files/mod-file.ts';
import { asBuffer } from '../../core/files/text.ts';
import { Column } from './columns.ts';
import { openIndexFile, writeIndexFile } from './index-file.ts';
import { MAX_ARCHIVE_NAME_BYTES } from './limits.ts';
import { NameTable, NameTableBuilder } from './name-table.ts';

const HEADER_BYTES = 24;
const MESHES = 'meshes/';

interface ArchiveSummary {
  readonly files: number;
  /** Why its names are not known, as a clause. */
  readonly unreadable?: string;
  /** It was packed without names, which the game does not need. */
  readonly nameless?: boolean;
}

/** The names in a `.ba2` that lie under Meshes, with forward slashes. */
export interface ArchiveIndex extends ArchiveSummary {
  readonly names: NameTable;
}

/** Keeps a `.ba2`'s header and name table as it streams past. */
export class GameArchiveIndexer implements Indexer {
  readonly #header = new Column(Uint8Array);
  readonly #table = new Column(Uint8Array);
  #offset = 0;
  #tableOffset: number | undefined;

  write(chunk: Uint8Array): void {
    if (this.#offset < HEADER_BYTES) {
      this.#header.append(chunk.subarray(0, HEADER_BYTES - this.#offset));
      this.#tableOffset = tableOffsetIn(this.#header.values);
    }
    if (this.#tableOffset !== undefined) {
      const start = Math.max(this.#tableOffset - this.#offset, 0);
      this.#table.append(chunk.subarray(start, start + MAX_ARCHIVE_NAME_BYTES - this.#table.length));
    }
    this.#offset += chunk.length;
  }

  sample(source: ByteSource): Uint8Array {
    const header = source.read(0, HEADER_BYTES);
    const offset = tableOffsetIn(header);
    return indexOf(header, offset === undefined ? Buffer.alloc(0) : source.read(offset, MAX_ARCHIVE_NAME_BYTES));
  }

  end(): Uint8Array {
    return indexOf(asBuffer(this.#header.values), asBuffer(this.#table.values));
  }
}

/** Undefined if this release cannot read the index. */
export function openArchiveIndex(bytes: Uint8Array): ArchiveIndex | undefined {
  const file = openIndexFile<ArchiveSummary>('LSBA', bytes);
  return file && { ...file.summary, names: new NameTable(file) };
}

function isHeader(header: Buffer): boolean {
  return header.length === HEADER_BYTES && header.toString('latin1', 0, 4) === 'BTDX';
}

function tableOffsetIn(bytes: Uint8Array): number | undefined {
  const header = asBuffer(bytes);
  const offset = isHeader(header) ? Number(header.readBigUInt64LE(16)) : 0;
  return offset >= HEADER_BYTES ? offset : undefined;
}

function indexOf(header: Buffer, table: Buffer): Uint8Array {
  const without = (summary: ArchiveSummary): Uint8Array => writeIndexFile('LSBA', summary, {});
  if (!isHeader(header)) return without({ files: 0, unreadable: 'it does not start with a BTDX header' });
  const files = header.readUInt32LE(12);
  const tableOffset = header.readBigUInt64LE(16);
  if (files > 0 && tableOffset === 0n) return without({ files, nameless: true });
  const names = new NameTableBuilder();
  for (let file = 0, at = 0; file < files; file++) {
    const end = at + 2 + (at + 2 <= table.length ? table.readUInt16LE(at) : 0);
    if (end > table.length) {
      const unreadable =
        table.length === MAX_ARCHIVE_NAME_BYTES
          ? `its names take more than ${MAX_ARCHIVE_NAME_BYTES.toLocaleString('en-US')} bytes`
          : `its name table, at byte ${tableOffset}, ends after ${file} of its ${files} names`;
      return without({ files, unreadable });
    }
    if (end - at - 2 > MESHES.length) {
      for (let letter = at + 2; letter < end; letter++) if (table[letter] === 0x5c) table[letter] = 0x2f;
      if (table.toString('latin1', at + 2, at + 2 + MESHES.length).toLowerCase() === MESHES)
        names.add(table, at + 2, end);
    }
    at = end;
  }
  return writeIndexFile('LSBA', { files }, names.sections());
}

export function isArchivePath(path: string): boolean {
  return /^[^/]+\.ba2$/i.test(path);
}
