import { realpathSync, statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { crc32 } from 'node:zlib';
import sevenZipPackage, { type SevenZipModuleFactory } from '7z-wasm';
import { LoadstoneError } from '../../diagnostics/errors.ts';
import { quote } from '../../diagnostics/wording.ts';
import type { FileSink, Intake } from '../intake.ts';
import { checkFileCount, MAX_DICTIONARY_BYTES, sizeInWords } from '../limits.ts';
import {
  cutShortArchive,
  damagedArchive,
  encryptedArchive,
  Listing,
  splitArchive,
  unreadable,
  wrongChecksum,
  type ListedEntry,
} from './entries.ts';
import type { ArchiveKind } from './kind.ts';
import type { ZipFileName } from './zip.ts';

// Its types describe an ES module, but Node loads its CommonJS build.
const startSevenZip = sevenZipPackage as unknown as SevenZipModuleFactory;

interface Entry extends ListedEntry {
  readonly checksum: number | undefined;
}

/** The part of Emscripten's file system that the package's types leave out. */
interface OpenStreams {
  streams: { stream_ops: object }[];
}

/**
 * Reads with 7-Zip, which writes all files to one stream in the order of its listing. Nothing touches the disk.
 * @param zipFiles A zip's files under their right names, since 7-Zip garbles those that are not UTF-8.
 * @returns The paths of its files and folders.
 */
export async function readWithSevenZip(
  file: string,
  kind: ArchiveKind,
  intake: Intake,
  zipFiles?: readonly ZipFileName[],
): Promise<string[]> {
  const { entries, folders } = await list(file, kind, zipFiles && namerOf(zipFiles));
  const splitter = new Splitter(entries, intake);
  await run(file, kind, ['x', '-so'], { write: (chunk) => splitter.write(chunk) });
  splitter.end();
  return [...entries.map(({ path }) => path), ...folders];
}

/** Knows a file by its size and checksum, and equal files by their order. */
function namerOf(files: readonly ZipFileName[]): (entry: Entry) => string | undefined {
  const names = new Map<string, string[]>();
  for (const { path, size, checksum } of files.toReversed()) {
    const list = names.get(`${size} ${checksum}`) ?? [];
    if (list.push(path) === 1) names.set(`${size} ${checksum}`, list);
  }
  return ({ size, checksum = 0 }) => names.get(`${size} ${checksum}`)?.pop();
}

async function list(
  file: string,
  kind: ArchiveKind,
  nameOf?: (entry: Entry) => string | undefined,
): Promise<{ entries: Entry[]; folders: string[] }> {
  const listing = new Listing(statSync(file).size);
  const entries: Entry[] = [];
  const fields = new Map<string, string>();
  const folders: string[] = [];
  let dictionary = 0;
  const endEntry = (): void => {
    if (fields.get('Folder') === '+' || /^[A-Z]*D/.test(fields.get('Attributes') ?? ''))
      checkFileCount(folders.push(`${fields.get('Path')}/`));
    else if (fields.has('Path')) {
      const listed = entryOf(fields);
      const entry = { ...listed, path: nameOf?.(listed) ?? listed.path };
      listing.add(entry);
      entries.push(entry);
      dictionary = Math.max(dictionary, dictionaryOf(fields.get('Method') ?? ''));
    }
    fields.clear();
  };
  const print = (line: string): void => {
    const separator = line.indexOf(' = ');
    if (line === '') endEntry();
    else if (separator > 0) fields.set(line.slice(0, separator), line.slice(separator + 3));
  };
  await run(file, kind, ['l', '-slt', '-ba'], { print });
  endEntry();
  if (Math.min(dictionary, listing.expandedBytes) > MAX_DICTIONARY_BYTES) throw dictionaryTooLarge();
  return { entries, folders };
}

function entryOf(fields: ReadonlyMap<string, string>): Entry {
  if (fields.get('Split Before') === '+' || fields.get('Split After') === '+') {
    throw splitArchive();
  }
  const checksum = fields.get('CRC');
  const size = Number(fields.get('Size') ?? 0);
  if (!(size >= 0)) throw damagedArchive('its list of files is unreadable');
  return {
    path: fields.get('Path')!,
    size,
    encrypted: fields.get('Encrypted') === '+',
    link:
      !!(fields.get('Symbolic Link') || fields.get('Hard Link')) || /\bl[rwx-]{9}/.test(fields.get('Attributes') ?? ''),
    checksum: checksum && !fields.get('Copy Link') ? parseInt(checksum, 16) : undefined,
  };
}

/** From `LZMA2:26`, `LZMA:384m`, `PPMD:o6:mem24` or rar's `m3:32M`. A bare number is a power of two. */
function dictionaryOf(method: string): number {
  const sizes = Array.from(method.matchAll(/(?:LZMA2?:|mem|\bm\d:)(\d+)([bkmg])?/gi), ([, amount, unit]) =>
    unit ? Number(amount) * 1024 ** 'bkmg'.indexOf(unit.toLowerCase()) : 2 ** Number(amount),
  );
  return Math.max(0, ...sizes);
}

/** Cuts the stream of all contents back into files. */
class Splitter {
  readonly #entries: readonly Entry[];
  readonly #intake: Intake;
  #position = -1;
  #sink: FileSink | undefined;
  #left = 0;
  #checksum = 0;

  constructor(entries: readonly Entry[], intake: Intake) {
    this.#entries = entries;
    this.#intake = intake;
    this.#advance();
  }

  write(chunk: Uint8Array): void {
    for (let rest = chunk; rest.length > 0; this.#advance()) {
      if (!this.#sink) throw damagedArchive('it holds more than its list of files says');
      const part = rest.subarray(0, this.#left);
      this.#sink.write(part);
      this.#checksum = crc32(part, this.#checksum);
      this.#left -= part.length;
      rest = rest.subarray(part.length);
    }
  }

  end(): void {
    if (this.#sink) throw damagedArchive(`${quote(this.#entries[this.#position]!.path)} is cut short`);
  }

  /** Closes the file if it is complete, and opens the next that has any content. */
  #advance(): void {
    while (this.#left === 0) {
      const done = this.#entries[this.#position];
      if (done?.checksum !== undefined && done.checksum !== this.#checksum) throw wrongChecksum(done.path);
      this.#sink?.end();
      const next = this.#entries[++this.#position];
      this.#sink = next && this.#intake.open(next.path);
      if (!next) return;
      this.#left = next.size;
      this.#checksum = 0;
    }
  }
}

/** An error thrown by `output` stops 7-Zip at once. */
async function run(
  file: string,
  kind: ArchiveKind,
  command: readonly string[],
  output: { print?: (line: string) => void; write?: (chunk: Uint8Array) => void },
): Promise<void> {
  const complaints: string[] = [];
  const sevenZip = await startSevenZip({
    print: output.print ?? (() => {}),
    printErr: (line) => void (complaints.length < 100 && complaints.push(line)),
    stdin: () => null as unknown as number,
  });
  const path = realpathSync(file);
  sevenZip.FS.mkdir('/in');
  sevenZip.FS.mount(sevenZip.NODEFS, { root: dirname(path) }, '/in');
  const { write } = output;
  if (write) {
    const standardOutput = (sevenZip.FS as unknown as OpenStreams).streams[1]!;
    standardOutput.stream_ops = {
      ...standardOutput.stream_ops,
      write(_stream: unknown, heap: Int8Array, offset: number, length: number): number {
        write(new Uint8Array(heap.buffer, heap.byteOffset + offset, length));
        return length;
      },
    };
  }
  // The module sets the exit code of whatever process it runs in.
  const { exitCode } = process;
  let status: unknown;
  try {
    status = sevenZip.callMain([...command, `-t${kind}`, '-bsp0', '-p-', '-spd', '--', `/in/${basename(path)}`]);
  } catch (error) {
    if (error instanceof LoadstoneError) throw error;
  } finally {
    process.exitCode = exitCode;
  }
  if (status !== 0) throw failureOf(complaints.join('\n'));
}

function dictionaryTooLarge(): LoadstoneError {
  const message = `Unpacking needs more than ${sizeInWords(MAX_DICTIONARY_BYTES)} of memory. Pack it with a smaller dictionary.`;
  return new LoadstoneError('limit-exceeded', message);
}

function failureOf(complaints: string): LoadstoneError {
  // It reserves the whole dictionary, however little of it the files would fill.
  if (/Can't allocate/.test(complaints)) return dictionaryTooLarge();
  if (/Wrong password/.test(complaints)) return encryptedArchive();
  if (/Unsupported Method/.test(complaints)) {
    return unreadable('The archive uses a kind of compression that is not supported. Pack it as a plain zip or 7z.');
  }
  if (/Missing volume/.test(complaints)) return splitArchive();
  if (/Unexpected end/.test(complaints)) return cutShortArchive();
  const path = /(?:CRC Failed|Data Error) : (.+)/.exec(complaints)?.[1];
  return damagedArchive(path ? `${quote(path)} cannot be unpacked` : 'its contents cannot be read');
}
