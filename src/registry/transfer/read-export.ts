import { createHash } from 'node:crypto';
import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { z } from 'zod';
import { LoadstoneError } from '../../core/diagnostics/errors.ts';
import { MAX_STORED_BYTES } from '../../core/files/limits.ts';
import { EXPORT_FORMAT, EXPORT_VERSION } from './format.ts';

/** The largest blob, in base64, with room to spare. */
const MAX_LINE_BYTES = MAX_STORED_BYTES * 1.5;
const NEWLINE = 0x0a;

const headerSchema = z.object({ format: z.literal(EXPORT_FORMAT), version: z.int().min(1) });
const batchSchema = z.strictObject({ table: z.string(), rows: z.array(z.record(z.string(), z.unknown())) });
const trailerSchema = z.strictObject({ sha256: z.string() });

export type Batch = z.infer<typeof batchSchema>;

/** An export's batches. It ends without an error only if the file is whole, so commit nothing before that. */
export async function* readExport(input: Readable): AsyncGenerator<Batch> {
  const hash = createHash('sha256');
  let number = 0;
  let ended = false;
  for await (const line of linesOf(input)) {
    if (ended) throw damaged('it goes on after its checksum');
    const entry = parsed(line);
    if (++number === 1) {
      checkHeader(entry);
    } else if (trailerSchema.safeParse(entry).success) {
      if (trailerSchema.parse(entry).sha256 !== hash.digest('hex')) throw damaged('its checksum does not match');
      ended = true;
      continue;
    } else {
      const batch = batchSchema.safeParse(entry);
      if (!batch.success) throw damaged(`line ${number} cannot be read`);
      yield batch.data;
    }
    hash.update(line);
  }
  if (!ended) throw damaged('it is cut short');
}

export function damaged(cause: string): LoadstoneError {
  return new LoadstoneError('invalid-export', `The export is damaged: ${cause}. Nothing was imported.`);
}

function checkHeader(entry: unknown): void {
  const header = headerSchema.safeParse(entry);
  if (!header.success) throw notAnExport();
  if (header.data.version > EXPORT_VERSION) {
    const message = `The export has format ${header.data.version}, from a later release. This one reads up to ${EXPORT_VERSION}.`;
    throw new LoadstoneError('invalid-export', message);
  }
}

function notAnExport(): LoadstoneError {
  return new LoadstoneError('invalid-export', 'This is not a file that "loadstone export" wrote.');
}

function parsed(line: Buffer): unknown {
  try {
    return JSON.parse(line.toString());
  } catch {
    return undefined;
  }
}

/** Each with its newline. */
async function* linesOf(input: Readable): AsyncGenerator<Buffer> {
  // The pipeline passes the input's errors on to the stream that is read here.
  const unpacked = pipeline(input, createGunzip({ chunkSize: 256 * 1024 }), () => {});
  let parts: Buffer[] = [];
  let length = 0;
  try {
    for await (let chunk of unpacked as AsyncIterable<Buffer>) {
      for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE)) {
        yield Buffer.concat([...parts, chunk.subarray(0, end + 1)]);
        [parts, length, chunk] = [[], 0, chunk.subarray(end + 1)];
      }
      parts.push(chunk);
      if ((length += chunk.length) > MAX_LINE_BYTES) throw damaged('a line is longer than any that an export has');
    }
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (!code?.startsWith('Z_')) throw error;
    if (message === 'incorrect header check') throw notAnExport();
    throw damaged(code === 'Z_BUF_ERROR' ? 'it is cut short' : 'it cannot be unpacked');
  }
  if (length > 0) throw damaged('it is cut short');
}
