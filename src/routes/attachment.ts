import { Readable } from 'node:stream';
import contentDisposition from 'content-disposition';
import type { FastifyReply } from 'fastify';
import { ZipFile } from 'yazl';
import type { ModFile } from '../core/files/mod-file.ts';
import { asBuffer } from '../core/files/text.ts';

/** Zip stores local time, so this gives the same bytes in every time zone. */
const ZIP_TIME = new Date(2000, 0, 1);

/** Makes a browser save an answer and never show or run it, whatever its bytes and its name are. */
export function asAttachment(reply: FastifyReply, name: string, type: string): void {
  const safe = name.toWellFormed().replace(/[\p{C}"*/:<>?\\|]/gu, '_');
  void reply.type(type).headers({
    'content-disposition': contentDisposition(safe, { fallback: safe.replace(/[^ -~]|[%;]/g, '_') }),
    'content-security-policy': "default-src 'none'; sandbox",
    'x-content-type-options': 'nosniff',
  });
}

/** Files that have their bytes, laid out as Data. One file is compressed at a time, as fast as the client reads. */
export function zipOf(files: readonly Pick<ModFile, 'path' | 'bytes'>[]): NodeJS.ReadableStream {
  const zip = new ZipFile();
  for (const { path, bytes } of files) {
    zip.addReadStreamLazy(path, { mtime: ZIP_TIME, forceDosTimestamp: true, size: bytes!.length }, (provide) =>
      provide(null, Readable.from([asBuffer(bytes!)], { objectMode: false })),
    );
  }
  zip.on('error', (error: Error) => (zip.outputStream as Readable).destroy(error));
  zip.end();
  return zip.outputStream;
}
