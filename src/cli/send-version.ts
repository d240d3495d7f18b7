import { randomUUID } from 'node:crypto';
import { closeSync, createReadStream, openSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { listOf } from '../core/diagnostics/wording.ts';
import { reading } from '../core/files/folder.ts';
import { MAX_ARCHIVE_BYTES, sizeInWords } from '../core/files/limits.ts';
import type { ModFile } from '../core/files/mod-file.ts';
import { isGameArchive, needOf } from '../core/files/needs.ts';
import type { FileInput } from '../core/files/schemas.ts';
import { asBuffer } from '../core/files/text.ts';
import { knownFormats } from '../core/format.ts';
import type { Publication } from '../registry/mods/schemas.ts';
import { jsonBody, route, type Body, type Client } from './client.ts';
import { progress, warn } from './terminal.ts';

export interface Destination {
  readonly mod: string;
  readonly version: string;
  readonly allowErrors: boolean;
  /** The body's other fields, such as `private` and `root`. */
  readonly fields: Readonly<Record<string, unknown>>;
}

export interface FolderToSend {
  readonly destination: Destination;
  readonly folder: string;
  readonly files: readonly ModFile[];
}

/** Past either, the files go as multipart, which the registry streams: as base64 they would not fit a JSON body. */
const MAX_JSON_CONTENT_BYTES = 24 * 1024 * 1024;
const MAX_JSON_FILES = 50_000;
/** Room for what multipart puts in front of each file. */
const PART_HEAD_BYTES = 4096;
const HASHES_AT_ONCE = 10_000;

export function sendArchive(client: Client, destination: Destination, file: string): Promise<Publication> {
  return put(client, destination, multipartBody(destination, [{ name: basename(file), file }]));
}

/** Assets go by their hashes, and so does whatever the registry already has. */
export async function sendFolder(
  client: Client,
  destination: Destination,
  folder: string,
  files: readonly ModFile[],
): Promise<Publication> {
  const withContent = worthSending(files);
  const known = await knownHashes(client, withContent);
  const fresh = new Set(withContent.filter(({ sha256 }) => !known.has(sha256)));
  if (files.length <= MAX_JSON_FILES && [...fresh].reduce((sum, { size }) => sum + size, 0) <= MAX_JSON_CONTENT_BYTES) {
    const inputs = inputsOf(folder, files, fresh);
    return put(client, destination, jsonBody({ ...destination.fields, files: inputs }));
  }
  const sent = new Set(withContent);
  const assets = files.filter((file) => !sent.has(file)).map(byHash);
  const parts = withContent.map(({ path }) => ({ name: path, file: join(folder, path) }));
  return put(client, destination, multipartBody({ ...destination, fields: { ...destination.fields, assets } }, parts));
}

/** The first versions of new mods, in one request. Together they must be small enough for a JSON body. */
export async function sendNewMods(client: Client, mods: readonly FolderToSend[]): Promise<void> {
  const withContent = mods.flatMap(({ files }) => worthSending(files));
  const known = await knownHashes(client, withContent);
  const fresh = new Set(withContent.filter(({ sha256 }) => !known.has(sha256)));
  const bodies = mods.map(({ destination: { mod, version, fields }, folder, files }) => {
    return { ...fields, mod, version, files: inputsOf(folder, files, fresh) };
  });
  const allowErrors = mods.every(({ destination }) => destination.allowErrors);
  await client.json('POST /mods', jsonBody({ mods: bodies, allowErrors }));
}

function inputsOf(folder: string, files: readonly ModFile[], fresh: ReadonlySet<ModFile>): FileInput[] {
  return files.map((file) => {
    if (!fresh.has(file)) return byHash(file);
    const place = join(folder, file.path);
    const bytes = file.bytes ?? reading(place, () => readFileSync(place));
    return { path: file.path, base64: asBuffer(bytes).toString('base64') };
  });
}

function byHash({ path, sha256, size }: ModFile): FileInput {
  return { path, sha256, size };
}

/** Where all would not fit one upload, the largest game archives and animations go by their hashes. */
function worthSending(files: readonly ModFile[]): ModFile[] {
  const isBlank = (file: ModFile): boolean => knownFormats().some((format) => format.isBlank?.(file));
  const wanted = files.filter((file) => file.bytes ?? (file.index && !isBlank(file)));
  let excess = wanted.reduce((sum, { size }) => sum + size + PART_HEAD_BYTES, -MAX_ARCHIVE_BYTES);
  if (excess <= 0) return wanted;
  const left = new Set<ModFile>();
  for (const file of wanted
    .filter(({ path }) => isGameArchive(path) || needOf(path) === 'path')
    .sort((a, b) => b.size - a.size)) {
    if (excess <= 0) break;
    left.add(file);
    excess -= file.size;
  }
  const names = listOf(
    [...left].map(({ path }) => path),
    'and',
    3,
  );
  if (names)
    warn(`One upload may have ${sizeInWords(MAX_ARCHIVE_BYTES)}, so the registry gets only the hash of ${names}.`);
  return wanted.filter((file) => !left.has(file));
}

function put(client: Client, { mod, version, allowErrors }: Destination, body: Body): Promise<Publication> {
  return client.json(route`PUT /mods/${mod}/versions/${version}?allowErrors=${String(allowErrors)}`, body);
}

async function knownHashes(client: Client, files: readonly ModFile[]): Promise<Set<string>> {
  const known = new Set<string>();
  for (let start = 0; start < files.length; start += HASHES_AT_ONCE) {
    const hashes = files.slice(start, start + HASHES_AT_ONCE).map(({ sha256 }) => sha256);
    const answer = await client.json<{ known: string[] }>('POST /files/known', jsonBody({ hashes }));
    for (const hash of answer.known) known.add(hash);
  }
  return known;
}

/** Opened before the request begins, so that a locked file is not taken for a fault of the network. */
function sizeOfReadable(file: string): number {
  return reading(file, () => {
    closeSync(openSync(file, 'r'));
    return statSync(file).size;
  });
}

/** Written here because Node's own FormData holds a file in memory, and reports no progress. */
function multipartBody({ mod, fields }: Destination, parts: readonly { name: string; file: string }[]): Body {
  const boundary = randomUUID();
  const head = (disposition: string, type: string): string =>
    `--${boundary}\r\nContent-Disposition: form-data; ${disposition}\r\nContent-Type: ${type}\r\n\r\n`;
  const pieces: (Buffer | { file: string; size: number })[] = [];
  for (const [name, value] of Object.entries(fields)) {
    if (value !== undefined)
      pieces.push(Buffer.from(`${head(`name="${name}"`, 'application/json')}${JSON.stringify(value)}\r\n`));
  }
  for (const { name, file } of parts) {
    const escaped = encodeURIComponent(name).replace(
      /['()*]/g,
      (character) => `%${character.charCodeAt(0).toString(16)}`,
    );
    const disposition = `name="file"; filename*=UTF-8''${escaped}`;
    pieces.push(
      Buffer.from(head(disposition, 'application/octet-stream')),
      { file, size: sizeOfReadable(file) },
      Buffer.from('\r\n'),
    );
  }
  pieces.push(Buffer.from(`--${boundary}--\r\n`));
  const size = pieces.reduce((sum, piece) => sum + ('file' in piece ? piece.size : piece.length), 0);
  return {
    type: `multipart/form-data; boundary=${boundary}`,
    size,
    async *chunks() {
      let sent = 0;
      for (const piece of pieces) {
        for await (const chunk of 'file' in piece ? (createReadStream(piece.file) as AsyncIterable<Buffer>) : [piece]) {
          progress(`Uploading ${mod}: ${sizeInWords((sent += chunk.length))} of ${sizeInWords(size)}`);
          yield chunk;
        }
      }
    },
  };
}
