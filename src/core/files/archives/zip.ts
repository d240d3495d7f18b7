import { isUtf8 } from 'node:buffer';
import { crc32, inflateRawSync } from 'node:zlib';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { LoadstoneError } from '../../diagnostics/errors.ts';
import { quote } from '../../diagnostics/wording.ts';
import type { FileSink, Intake } from '../intake.ts';
import { checkFileCount } from '../limits.ts';
import { decodeWindows1252 } from '../text.ts';
import { damagedArchive, Listing, wrongChecksum } from './entries.ts';
import { ZipSource } from './zip-source.ts';

const STORED = 0;
/** Setting up streams costs more than unpacking a file of up to this size at once. */
const SMALL_BYTES = 256 * 1024;
const UTF8_FLAG = 0x800;
const UNICODE_PATH_FIELD = 0x7075;
const MADE_ON_UNIX = 3;
const SYMBOLIC_LINK = 0o12;

/**
 * @returns The names whose encoding had to be guessed. Undefined, with nothing read, if the zip uses a method
 * other than Deflate, as Windows does for large files.
 */
export async function readZip(file: string | Buffer, intake: Intake): Promise<string[] | undefined> {
  const source = new ZipSource(file);
  let reading: string | undefined;
  try {
    const options = { decodeStrings: false, autoClose: false };
    const zip = await yauzl.fromRandomAccessReaderPromise(source, source.size, options);
    checkFileCount(zip.entryCount);
    const listing = new Listing(zip.fileSize);
    const entries: { entry: Entry; path: string; guessed: boolean }[] = [];
    for await (const entry of zip.eachEntry()) {
      const name = nameOf(entry);
      if (/[\\/]$/.test(name.path) || isMarkedAsFolder(entry)) continue;
      const link = entry.versionMadeBy >> 8 === MADE_ON_UNIX && entry.externalFileAttributes >>> 28 === SYMBOLIC_LINK;
      listing.add({ path: name.path, size: entry.uncompressedSize, encrypted: entry.isEncrypted(), link });
      entries.push({ entry, ...name });
    }
    if (!entries.every(({ entry }) => entry.canDecodeFileData())) return undefined;
    for (const { entry, path } of entries) {
      reading = path;
      if ((await unpack(zip, source, entry, intake.open(path))) !== entry.crc32) throw wrongChecksum(path);
    }
    return entries.filter(({ guessed }) => guessed).map(({ path }) => path);
  } catch (error) {
    if (error instanceof LoadstoneError) throw error;
    throw damagedArchive(
      reading === undefined ? 'its list of files is cut short or unreadable' : `${quote(reading)} cannot be unpacked`,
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

function isMarkedAsFolder(entry: Entry): boolean {
  return entry.uncompressedSize === 0 && (entry.externalFileAttributes & 0x10) !== 0;
}

function nameOf({ fileNameRaw, extraFields }: Entry): { path: string; guessed: boolean } {
  // macOS and Linux write UTF-8 without saying so.
  const utf8 = isUtf8(fileNameRaw);
  const path = yauzl.getFileNameLowLevel(utf8 ? UTF8_FLAG : 0, fileNameRaw, extraFields, true);
  if (utf8 || extraFields.some(({ id }) => id === UNICODE_PATH_FIELD)) return { path, guessed: false };
  // The standard's code page 437 has only lines and symbols where Windows-1252 has its letters, but for ß.
  const windows = fileNameRaw.some((byte) => byte >= 0xc0 && byte !== 0xe1);
  return { path: windows ? decodeWindows1252(fileNameRaw) : path, guessed: true };
}
