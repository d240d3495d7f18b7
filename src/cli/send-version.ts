import { randomUUID } from 'node:crypto';
import { closeSync, createReadStream, openSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { reading } from '../core/files/folder.ts';
import { sizeInWords } from '../core/files/limits.ts';
import type { ModFile } from '../core/files/mod-file.ts';
import type { FileInput } from '../core/files/schemas.ts';
import { asBuffer } from '../core/files/text.ts';
import type { Publication } from '../registry/mods/schemas.ts';
import { jsonBody, route, type Body, type Client } from './client.ts';
import { progress } from './terminal.ts';

export interface Destination {
  readonly mod: string;
  readonly version: string;
  readonly allowErrors: boolean;
  /** The body's other fields, such as `private` and `root`. */
  readonly fields: Readonly<Record<string, unknown>>;
}

/** Past either, the files go as multipart, which the registry streams: as base64 they would not fit a JSON body. */
const MAX_JSON_CONTENT_BYTES = 24 * 1024 * 1024;
const MAX_JSON_FILES = 50_000;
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
  const byHash = ({ path, sha256, size }: ModFile): FileInput => ({ path, sha256, size });
  const withContent = files.filter(({ bytes, index }) => bytes ?? index);
  const known = await knownHashes(client, withContent);
  const fresh = new Set(withContent.filter(({ sha256 }) => !known.has(sha256)));
  if (files.length <= MAX_JSON_FILES && [...fresh].reduce((sum, { size }) => sum + size, 0) <= MAX_JSON_CONTENT_BYTES) {
    const inputs = files.map((file) => {
      if (!fresh.has(file)) return byHash(file);
      const place = join(folder, file.path);
      const bytes = file.bytes ?? reading(place, () => readFileSync(place));
      return { path: file.path, base64: asBuffer(bytes).toString('base64') };
    });
    return put(client, destination, jsonBody({ ...destination.fields, files: inputs }));
  }
  const assets = files.filter(({ bytes, index }) => !bytes && !index).map(byHash);
  const parts = withContent.map(({ path }) => ({ name: path, file: join(folder, path) }));
  return put(client, destination, multipartBody({ ...destination, fields: { ...destination.fields, assets } }, parts));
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
