import { mkdtemp, open, rm, type FileHandle } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import multipart from '@fastify/multipart';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { refusalToHold } from '../api/body-budget.ts';
import { checkShape } from '../api/body-shape.ts';
import { LoadstoneError } from '../core/diagnostics/errors.ts';
import { quote } from '../core/diagnostics/wording.ts';
import { splitArchive } from '../core/files/archives/entries.ts';
import { archiveKindOf, isArchiveName, isSplitName } from '../core/files/archives/kind.ts';
import { checkFileCount, MAX_ARCHIVE_BYTES, MAX_FILES, sizeInWords } from '../core/files/limits.ts';
import { fileInputsSchema, uploadOptionsSchema, type UploadOptions } from '../core/files/schemas.ts';
import type { Spool } from '../core/files/spool.ts';
import { decodeText } from '../core/files/text.ts';
import type { Upload } from '../core/files/upload.ts';
import { parseInput } from '../core/input.ts';
import type { JobRunner } from '../jobs/workers.ts';
import { readSpoolJob } from '../registry/upload-jobs.ts';
import { BYTES, type Content, type Rest } from './rest.ts';
import { SPOOL_PREFIX } from './spool-folders.ts';

/** The temporary files of all uploads that one process is handling. */
export const MAX_SPOOLED_BYTES = 4 * MAX_ARCHIVE_BYTES;
/** All the fields of a multipart body that are not files. */
export const MAX_FIELD_BYTES = 8 * 1024 * 1024;

/** Enough for the longest list of assets. */
const MAX_FIELD_VALUES = 4 * MAX_FILES;
/** Any other field is text, even a description such as "[2024]". */
const STRUCTURED_FIELDS = new Set(['assets', 'behavior', 'requires', 'select', 'deselect']);
const ARCHIVE_TYPE = /zip|7z|rar|octet-stream/i;
const RAW_BODY = Symbol('raw body');
let spooledBytes = 0;

const assetsSchema = z.object({
  assets: fileInputsSchema.optional().describe('Beside loose files, as JSON: assets by their hash.'),
});

/** Spread it into the `body` of each route that calls `receiveUpload`. */
export const UPLOAD_BODIES: Content = {
  'application/zip': BYTES,
  'application/x-7z-compressed': BYTES,
  'application/vnd.rar': BYTES,
  'multipart/form-data': z.object({
    file: z.array(BYTES).describe('One archive, or loose files that have their paths as file names.'),
    ...assetsSchema.shape,
  }),
};

/** Lets the routes of this scope that list `UPLOAD_BODIES` take archives and multipart bodies. */
export async function acceptUploads({ app }: Rest): Promise<void> {
  await app.register(multipart, {
    preservePath: true,
    // Fields too come as streams, or they would be gathered and parsed before any limit was looked at.
    isPartAFile: () => true,
    limits: { fileSize: Infinity, parts: 2 * MAX_FILES },
  });
  // Any other type: an archive is known by its bytes, and curl calls it a form unless it is told otherwise.
  app.addContentTypeParser('*', (request, _payload, done) => {
    const body = request.routeOptions.config.documented?.schema.body as { content?: object } | undefined;
    if (body?.content && 'application/zip' in body.content) done(null, RAW_BODY);
    else done(new LoadstoneError('unsupported-media-type', 'Send the body as application/json.'));
  });
}

/** Whether the body is for `receiveUpload`, rather than JSON. */
export function hasUploadBody(request: FastifyRequest): boolean {
  return request.body === RAW_BODY || request.isMultipart();
}

export interface ReceivedUpload {
  readonly upload: Upload;
  /** A multipart body's other fields, for the route to check. A list or an object is read as JSON. */
  readonly fields: Record<string, unknown>;
}

/** Spools the body to a temporary file, reads it in a worker, and removes the file. */
export async function receiveUpload(
  request: FastifyRequest,
  { root, select, deselect, codePage }: UploadOptions,
  workers: JobRunner,
  keepPlugins = false,
): Promise<ReceivedUpload> {
  if (Number(request.headers['content-length']) > MAX_ARCHIVE_BYTES) throw bodyTooLarge();
  const folder = await mkdtemp(join(tmpdir(), SPOOL_PREFIX));
  const writer = new SpoolWriter(join(folder, 'body'));
  try {
    const { spool, fields } = await (request.isMultipart() ? spoolParts : spoolRaw)(request, writer);
    await writer.close();
    const { root: rootField, select: selectField, deselect: deselectField, codePage: codePageField, ...rest } = fields;
    const options = parseInput(uploadOptionsSchema, {
      root: rootField ?? root,
      codePage: codePageField === undefined ? codePage : Number(codePageField),
      select: selectField === undefined ? select : [selectField].flat(2),
      deselect: deselectField === undefined ? deselect : [deselectField].flat(2),
    });
    return { upload: await workers.run(readSpoolJob, { spool, options, keepPlugins }), fields: rest };
  } finally {
    spooledBytes -= writer.size;
    await writer.close();
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

interface SpooledBody {
  readonly spool: Spool;
  readonly fields: Record<string, unknown>;
}

async function spoolRaw(request: FastifyRequest, writer: SpoolWriter): Promise<SpooledBody> {
  await writer.append(request.raw);
  if (!ARCHIVE_TYPE.test(request.headers['content-type'] ?? '') && !archiveKindOf(writer.file)) {
    const message = 'The body is not a zip, 7z or rar archive. If it is JSON, send it as application/json.';
    throw new LoadstoneError('unsupported-media-type', message);
  }
  return { spool: { file: writer.file }, fields: {} };
}

async function spoolParts(request: FastifyRequest, writer: SpoolWriter): Promise<SpooledBody> {
  const parts: { path: string; size: number }[] = [];
  const values = new Map<string, unknown[]>();
  let [fieldBytes, fieldValues] = [0, 0];
  try {
    for await (const { fieldname, filename, mimetype, file } of request.files()) {
      if (filename !== undefined || mimetype === 'application/octet-stream') {
        checkFileCount(parts.push({ path: filename ?? '', size: await writer.append(file) }));
        continue;
      }
      const bytes = await readField(request, file, MAX_FIELD_BYTES - fieldBytes);
      fieldBytes += fieldname.length + bytes.length;
      if (!values.has(fieldname)) values.set(fieldname, []);
      const [{ text }, isJson] = [decodeText(bytes), mimetype.startsWith('application/json')];
      const mayBeJson = isJson || (STRUCTURED_FIELDS.has(fieldname) && /^[[{]/.test(text));
      if (mayBeJson) {
        const earlier = fieldValues;
        fieldValues = checkShape(text, MAX_FIELD_VALUES, earlier);
        const refusal = refusalToHold(request, 0, fieldValues - earlier);
        if (refusal) throw refusal;
      }
      values.get(fieldname)!.push(mayBeJson ? valueOf(text, isJson) : text);
    }
  } catch (error) {
    if (error instanceof LoadstoneError || /^(open|write)$/.test((error as NodeJS.ErrnoException).syscall ?? ''))
      throw error;
    throw new LoadstoneError('invalid-request', `The multipart body is malformed: ${(error as Error).message}.`);
  }
  if (parts.length === 0) throw new LoadstoneError('no-files', 'The multipart body has no file in it.');

  const { assets, ...fields } = Object.fromEntries(
    [...values].map(([name, list]) => [name, list.length > 1 ? list : list[0]]),
  );
  if (Array.isArray(assets)) checkFileCount(assets.length);
  const { file } = writer;
  if (!assets && parts.length === 1 && (archiveKindOf(file) || isArchiveName(parts[0]!.path)))
    return { spool: { file, name: parts[0]!.path }, fields };
  if (!assets && parts.every(({ path }) => isArchiveName(path))) {
    if (parts.some(({ path }) => isSplitName(path))) throw splitArchive();
    throw new LoadstoneError('invalid-request', `Send one archive at a time: ${quote(parts[1]!.path)} is a second.`);
  }
  return { spool: { file, parts, ...parseInput(assetsSchema, { assets }) }, fields };
}

async function readField(request: FastifyRequest, stream: Readable, room: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    if ((size += chunk.length) > room) break;
    const refusal = refusalToHold(request, chunk.length);
    if (refusal) throw refusal;
    chunks.push(chunk);
  }
  if (size <= room) return Buffer.concat(chunks);
  throw new LoadstoneError('limit-exceeded', `The form's fields are larger than ${sizeInWords(MAX_FIELD_BYTES)}.`);
}

function valueOf(text: string, isJson: boolean): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    if (isJson) throw error;
    // An option may be named "[Patch] Lights".
    return text;
  }
}

class SpoolWriter {
  readonly file: string;
  size = 0;
  #handle: FileHandle | undefined;

  constructor(file: string) {
    this.file = file;
  }

  /** Returns how many bytes the stream had. A refusal leaves the stream open, so that the answer can still be sent. */
  async append(stream: Readable): Promise<number> {
    const start = this.size;
    this.#handle ??= await open(this.file, 'ax', 0o600);
    for await (const chunk of stream.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
      this.size += chunk.length;
      spooledBytes += chunk.length;
      if (this.size > MAX_ARCHIVE_BYTES) throw bodyTooLarge();
      if (spooledBytes > MAX_SPOOLED_BYTES) throw noRoom();
      await this.#handle.appendFile(chunk).catch((error: NodeJS.ErrnoException) => {
        throw error.code === 'ENOSPC' ? noRoom() : error;
      });
    }
    return this.size - start;
  }

  async close(): Promise<void> {
    await this.#handle?.close();
    this.#handle = undefined;
  }
}

function bodyTooLarge(): LoadstoneError {
  return new LoadstoneError('body-too-large', `An upload may have at most ${sizeInWords(MAX_ARCHIVE_BYTES)}.`);
}

function noRoom(): LoadstoneError {
  return new LoadstoneError('busy', "The server's disk has no room for this upload just now. Try again later.");
}
