import { isUtf8 } from 'node:buffer';
import { crc32, inflateRawSync } from 'node:zlib';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { LoadstoneError } from '../../diagnostics/errors.ts';
import { quote } from '../../diagnostics/wording.ts';
import { decodeZipName, DEFAULT_CODE_PAGE } from '../code-pages.ts';
import type { FileSink, Intake } from '../intake.ts';
import { checkFileCount } from '../limits.ts';
import { decodeWindows1252 } from '../text.ts';
import { cutShortArchive, damagedArchive, Listing, wrongChecksum } from './entries.ts';
import { SPLIT_ZIP_MARK } from './kind.ts';
import { ZipSource } from './zip-source.ts';

const STORED = 0;
/** Setting up streams costs more than unpacking a file of up to this size at once. */
const SMALL_BYTES = 256 * 1024;
const UTF8_FLAG = 0x800;
const UNICODE_PATH_FIELD = 0x7075;
const MADE_ON_UNIX = 3;
const SYMBOLIC_LINK = 0o12;

/** A spanned zip's last part ends with this record, which says how many came before. */
const END_RECORD = 'PK\x05\x06';
const MAX_END_BYTES = 22 + 0xffff;

export interface ZipFileName {
  readonly path: string;
  readonly size: number;
  readonly checksum: number;
  /** The zip does not say how the name is encoded. */
  readonly guessed: boolean;
}

export interface ZipContents {
  readonly files: readonly ZipFileName[];
  /** Each ends with a slash. */
  readonly folders: readonly string[];
  /** False, with nothing taken in, if it uses a method other than Deflate, as Windows does for large files. */
  readonly unpacked: boolean;
}

export async function readZip(file: string | Buffer, intake: Intake, codePage?: number): Promise<ZipContents> {
  const source = new ZipSource(file);
  let reading: string | undefined;
  try {
    const options = { decodeStrings: false, autoClose: false };
    const zip = await yauzl.fromRandomAccessReaderPromise(source, source.size, options);
    checkFileCount(zip.entryCount);
    const listing = new Listing(zip.fileSize);
    const entries: { entry: Entry; path: string; guessed: boolean }[] = [];
    const folders: string[] = [];
    for await (const entry of zip.eachEntry()) {
      const name = nameOf(entry, codePage);
      if (/[\\/]$/.test(name.path) || isMarkedAsFolder(entry)) {
        folders.push(name.path.replace(/[\\/]?$/, '/'));
        continue;
      }
      const link = entry.versionMadeBy >> 8 === MADE_ON_UNIX && entry.externalFileAttributes >>> 28 === SYMBOLIC_LINK;
      listing.add({ path: name.path, size: entry.uncompressedSize, encrypted: entry.isEncrypted(), link });
      entries.push({ entry, ...name });
    }
    const files = entries.map(({ entry, ...name }) => ({
      ...name,
      size: entry.uncompressedSize,
      checksum: entry.crc32,
    }));
    if (!entries.every(({ entry }) => entry.canDecodeFileData())) return { files, folders, unpacked: false };
    for (const { entry, path } of entries) {
      reading = path;
      if ((await unpack(zip, source, entry, intake.open(path))) !== entry.crc32) throw wrongChecksum(path);
    }
    return { files, folders, unpacked: true };
  } catch (error) {
    if (error instanceof LoadstoneError) throw error;
    if (/end of central directory record signature not found/i.test((error as Error).message)) throw cutShortArchive();
    throw damagedArchive(
      reading === undefined ? 'its list of files is unreadable' : `${quote(reading)} cannot be unpacked`,
    );
  } finally {
    source.release();
  }
}

/** Returns the content's CRC, which yauzl leaves to its caller. */
async function unpack(zip: ZipFile, source: ZipSource, entry: Entry, sink: FileSink): Promise<number> {
  let checksum = 0;
  if (Math.max(entry.uncompressedSize, entry.compressedSize) > SMALL_BYTES) {
    for await (const chunk of (await zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
      checksum = crc32(chunk, checksum);
      sink.write(chunk);
    }
  } else if (entry.uncompressedSize > 0) {
    const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
    const packed = source.bytesAt(fileDataStart, entry.compressedSize);
    const content =
      entry.compressionMethod === STORED ? packed : inflateRawSync(packed, { maxOutputLength: entry.uncompressedSize });
    checksum = crc32(content);
    sink.write(content);
  }
  sink.end();
  return checksum;
}

/** Whether the file is the first or the last part of a zip that was split. Those between have no mark. */
export function isSplitZip(file: string): boolean {
  const source = new ZipSource(file);
  try {
    const length = Math.min(source.size, MAX_END_BYTES);
    const end = source.bytesAt(source.size - length, length);
    const at = end.lastIndexOf(END_RECORD, undefined, 'latin1');
    const hasEnd = at >= 0 && at + 22 <= length && at + 22 + end.readUInt16LE(at + 20) === length;
    if (hasEnd) return ![0, 0xffff].includes(end.readUInt16LE(at + 4));
    return source.bytesAt(0, Math.min(4, length)).toString('latin1') === SPLIT_ZIP_MARK;
  } finally {
    source.release();
  }
}

function isMarkedAsFolder(entry: Entry): boolean {
  return entry.uncompressedSize === 0 && (entry.externalFileAttributes & 0x10) !== 0;
}

function nameOf({ fileNameRaw, extraFields }: Entry, codePage = DEFAULT_CODE_PAGE): { path: string; guessed: boolean } {
  // macOS and Linux write UTF-8 without saying so.
  const utf8 = isUtf8(fileNameRaw);
  const path = yauzl.getFileNameLowLevel(utf8 ? UTF8_FLAG : 0, fileNameRaw, extraFields, true);
  if (utf8 || extraFields.some(({ id }) => id === UNICODE_PATH_FIELD)) return { path, guessed: false };
  if (codePage !== DEFAULT_CODE_PAGE) return { path: decodeZipName(fileNameRaw, codePage), guessed: true };
  // The standard's code page 437 has only lines and symbols where Windows-1252 has its letters, but for ß.
  const windows = fileNameRaw.some((byte) => byte >= 0xc0 && byte !== 0xe1);
  return { path: windows ? decodeWindows1252(fileNameRaw) : path, guessed: true };
}
