import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { Readable } from 'node:stream';
import yauzl from 'yauzl';

const CHUNK_BYTES = 256 * 1024;

/** A zip on disk or in memory. It reads at once: yauzl's own reader waits on the thread pool three times for each file. */
export class ZipSource extends yauzl.RandomAccessReader {
  readonly size: number;
  readonly #content: number | Buffer;

  constructor(file: string | Buffer) {
    super();
    this.#content = typeof file === 'string' ? openSync(file, 'r') : file;
    this.size = typeof this.#content === 'number' ? fstatSync(this.#content).size : this.#content.length;
  }

  bytesAt(position: number, length: number): Buffer {
    if (position + length > this.size) throw new RangeError('The zip ends too soon.');
    if (typeof this.#content !== 'number') return this.#content.subarray(position, position + length);
    const bytes = Buffer.allocUnsafe(length);
    return bytes.subarray(0, readSync(this.#content, bytes, 0, length, position));
  }

  override read(
    buffer: Buffer,
    offset: number,
    length: number,
    position: number,
    done: (error: Error | null) => void,
  ): void {
    try {
      process.nextTick(done, null, this.bytesAt(position, length).copy(buffer, offset));
    } catch (error) {
      process.nextTick(done, error);
    }
  }

  override _readStreamForRange(start: number, end: number): Readable {
    return Readable.from(this.#chunks(start, end), { objectMode: false });
  }

  release(): void {
    if (typeof this.#content === 'number') closeSync(this.#content);
  }

  *#chunks(start: number, end: number): Iterable<Buffer> {
    for (let at = start; at < end; at += CHUNK_BYTES) yield this.bytesAt(at, Math.min(CHUNK_BYTES, end - at));
  }
}
