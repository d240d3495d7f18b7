import { inflateSync } from 'node:zlib';
import { quote } from '../../../core/diagnostics/wording.ts';
import { sourceOfBytes } from '../../../core/files/mod-file.ts';
import { corrupt, damageOf, tooLarge, type Damage } from '../damage.ts';
import { readHavokFile, type HavokFile } from '../havok/file.ts';
import { isAnimationPath, isHavokInMeshes } from '../layout.ts';
import { MAX_ARCHIVE_GRAPH_BYTES, MAX_BEHAVIOR_INDEX_BYTES, MAX_HAVOK_BYTES } from '../limits.ts';
import { inflateLz4 } from './lz4.ts';
import type { RangeReader } from './ranges.ts';
import { readTables, type ArchiveEntry, type ArchiveTables } from './tables.ts';

/** All that is kept of a `.bsa`. */
export interface Archive {
  readonly version?: number;
  /** Its `.hkx` files under meshes. Animations are known by their paths alone. */
  readonly entries: readonly (readonly [path: string, content?: HavokFile])[];
  readonly damage?: Damage;
}

export function* readArchive(): RangeReader<Archive> {
  try {
    const tables = yield* readTables(isHavokInMeshes);
    const entries: [path: string, content?: HavokFile][] = [];
    let [inflated, kept] = [0, 0];
    for (const entry of tables.entries.toSorted((a, b) => a.offset - b.offset)) {
      let content: HavokFile | undefined;
      if (!isAnimationPath(entry.path)) {
        const [read, bytes] = yield* readEntry(entry, tables);
        content = read;
        if ((inflated += bytes) > MAX_ARCHIVE_GRAPH_BYTES) throw tooLarge('its graphs take', MAX_ARCHIVE_GRAPH_BYTES);
      }
      entries.push(content ? [entry.path, content] : [entry.path]);
      kept += JSON.stringify(entries.at(-1)).length;
      if (kept > MAX_BEHAVIOR_INDEX_BYTES) throw tooLarge('its names take', MAX_BEHAVIOR_INDEX_BYTES);
    }
    if (tables.end > 0 && (yield { offset: tables.end - 1, length: 1 }).length === 0) {
      throw corrupt(`the file ends too early: it should have ${tables.end} bytes`, tables.end - 1);
    }
    return { version: tables.version, entries };
  } catch (error) {
    return { entries: [], damage: damageOf(error) };
  }
}

/** With the bytes that it took. */
function* readEntry(entry: ArchiveEntry, tables: ArchiveTables): RangeReader<[HavokFile, number]> {
  const { path, offset, size } = entry;
  const oversized = (): [HavokFile, number] => [{ damage: tooLarge('it has', MAX_HAVOK_BYTES).damage }, 0];
  if (size > MAX_HAVOK_BYTES) return oversized();
  const stored = size === 0 ? Buffer.alloc(0) : yield { offset, length: size };
  if (stored.length < size) throw corrupt(`the file ends before ${quote(path)} does`, offset + stored.length);
  const bytes = unpack(stored, entry, tables);
  return bytes ? [readHavokFile(sourceOfBytes(bytes)), Math.max(bytes.length, size)] : [oversized()[0], size];
}

/** Undefined if it would be too large. */
function unpack(
  stored: Buffer,
  { path, offset, compressed }: ArchiveEntry,
  { version, embedsNames }: ArchiveTables,
): Buffer | undefined {
  const body = stored.subarray(embedsNames ? 1 + (stored[0] ?? 0) : 0);
  if (!compressed || stored.length === 0) return body;
  const size = body.length < 4 ? undefined : body.readUInt32LE(0);
  if (size !== undefined && size > MAX_HAVOK_BYTES) return undefined;
  const bytes = size === undefined ? undefined : (version === 105 ? inflateLz4 : inflateZlib)(body.subarray(4), size);
  if (!bytes) throw corrupt(`${quote(path)} cannot be unpacked`, offset);
  return bytes;
}

function inflateZlib(stream: Buffer, size: number): Buffer | undefined {
  try {
    const bytes = inflateSync(stream, { maxOutputLength: Math.max(size, 1) });
    return bytes.length === size ? bytes : undefined;
  } catch {
    return undefined;
  }
}
