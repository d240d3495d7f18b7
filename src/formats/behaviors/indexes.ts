// The game's files are not kept, so an index cannot be rebuilt: every later release must open every earlier version.
// Version 1: `LSHK` for an .hkx or `LSBS` for a .bsa, the version in four bytes, then a `HavokFile` or `Archive` as JSON.
import {
  indexVersionOf,
  sourceOfBytes,
  type ByteSource,
  type Indexer,
  type ModFile,
} from '../../core/files/mod-file.ts';
import { asBuffer } from '../../core/files/text.ts';
import { readArchive, type Archive } from './archive/bsa.ts';
import { RangeIndexer, type RangeReader } from './archive/ranges.ts';
import { tooLarge } from './damage.ts';
import { readHavokFile, type HavokFile } from './havok/file.ts';
import { MAX_BEHAVIOR_INDEX_BYTES, MAX_HAVOK_BYTES } from './limits.ts';

const INDEX_VERSION = 1;
const PREAMBLE_BYTES = 8;

type Tag = 'LSHK' | 'LSBS';

/** A packfile's tables are at its end and point back into it, so a stream has to be held until then. */
export class HavokIndexer implements Indexer {
  #chunks: Buffer[] = [];
  #size = 0;

  write(chunk: Uint8Array): void {
    if ((this.#size += chunk.length) <= MAX_HAVOK_BYTES) this.#chunks.push(Buffer.from(chunk));
    else this.#chunks = [];
  }

  end(): Uint8Array {
    const bytes = this.#chunks.length === 1 ? this.#chunks[0]! : Buffer.concat(this.#chunks);
    return this.sample({ ...sourceOfBytes(bytes), size: this.#size });
  }

  sample(source: ByteSource): Uint8Array {
    const index = indexOf('LSHK', readHavokFile(source));
    if (index.length <= MAX_BEHAVIOR_INDEX_BYTES) return index;
    return indexOf('LSHK', { damage: tooLarge('its names take', MAX_BEHAVIOR_INDEX_BYTES).damage });
  }
}

export function archiveIndexer(): Indexer {
  function* index(): RangeReader<Uint8Array> {
    return indexOf('LSBS', yield* readArchive());
  }
  return new RangeIndexer(index());
}

/** Undefined if only its hash or path is known, or its index is from a later release. */
export function havokFileIn({ index }: ModFile): HavokFile | undefined {
  return index && (open('LSHK', index) as HavokFile | undefined);
}

export function archiveIn({ index }: ModFile): Archive | undefined {
  return index && (open('LSBS', index) as Archive | undefined);
}

function indexOf(tag: Tag, content: HavokFile | Archive): Uint8Array {
  const json = JSON.stringify(content);
  // In memory of its own: a slice of Node's shared pool would take the whole pool along to another thread.
  const bytes = Buffer.allocUnsafeSlow(PREAMBLE_BYTES + Buffer.byteLength(json));
  bytes.write(tag, 'latin1');
  bytes.writeUInt32LE(INDEX_VERSION, 4);
  bytes.write(json, PREAMBLE_BYTES);
  return bytes;
}

const opened = new WeakMap<Uint8Array, object>();

function open(tag: Tag, index: Uint8Array): unknown {
  const bytes = asBuffer(index);
  if (indexVersionOf(bytes) !== INDEX_VERSION || bytes.toString('latin1', 0, 4) !== tag) return undefined;
  try {
    if (!opened.has(index)) opened.set(index, JSON.parse(bytes.toString('utf8', PREAMBLE_BYTES)) as object);
  } catch {
    return undefined;
  }
  return opened.get(index);
}
