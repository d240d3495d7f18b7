import type { ByteSource } from '../../../core/files/mod-file.ts';
import { corrupt } from '../damage.ts';

/** An animation's header, objects and annotations usually lie within its first few kilobytes. */
const WINDOW_BYTES = 8192;
/** A reader that jumps about more than this is reading a graph, and gets the whole file. */
const MAX_MOVES = 8;

/** Reads a file through one buffer, which moves to where it is needed. */
export class Window {
  readonly size: number;
  readonly #source: ByteSource;
  #bytes: Buffer = Buffer.alloc(0);
  #start = 0;
  #moves = 0;

  constructor(source: ByteSource) {
    this.#source = source;
    this.size = source.size;
  }

  bytes(offset: number, length: number): Buffer {
    const at = this.#reach(offset, length);
    return this.#bytes.subarray(at, at + length);
  }

  int8(offset: number): number {
    const at = this.#reach(offset, 1);
    return this.#bytes.readInt8(at);
  }

  int32(offset: number): number {
    const at = this.#reach(offset, 4);
    return this.#bytes.readInt32LE(at);
  }

  float(offset: number): number {
    const at = this.#reach(offset, 4);
    return this.#bytes.readFloatLE(at);
  }

  /** The bytes up to a NUL. Undefined if there is none before `end`. */
  terminated(offset: number, end: number): Buffer | undefined {
    for (let length = 128; offset < end; length *= 8) {
      const bytes = this.bytes(offset, Math.min(length, end - offset));
      const nul = bytes.indexOf(0);
      if (nul >= 0) return bytes.subarray(0, nul);
      if (offset + length >= end) break;
    }
    return undefined;
  }

  /** Where `offset` lies in the buffer. */
  #reach(offset: number, length: number): number {
    if (offset >= this.#start && offset + length <= this.#start + this.#bytes.length) return offset - this.#start;
    if (offset + length <= this.size) {
      const whole = ++this.#moves > MAX_MOVES;
      this.#start = whole ? 0 : offset;
      this.#bytes = this.#source.read(this.#start, whole ? this.size : Math.max(length, WINDOW_BYTES));
      if (offset + length <= this.#start + this.#bytes.length) return offset - this.#start;
    }
    throw corrupt('the file ends too early', this.size);
  }
}
