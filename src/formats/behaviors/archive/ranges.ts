import type { ByteSource, Indexer } from '../../../core/files/mod-file.ts';

export interface ByteRange {
  readonly offset: number;
  readonly length: number;
}

/**
 * Asks for parts of a file, and is given each, or as much of it as the file has. No part starts before the last did,
 * so that one reader serves both a stream and a file that can be skipped through.
 */
export type RangeReader<Result> = Generator<ByteRange, Result, Buffer>;

/** Holds no more of a stream than the part that was asked for. */
export class RangeIndexer implements Indexer {
  readonly #reader: RangeReader<Uint8Array>;
  #step: IteratorResult<ByteRange, Uint8Array>;
  /** What has come so far, from the start of that part on. */
  #held: Buffer[] = [];
  #position = 0;

  constructor(reader: RangeReader<Uint8Array>) {
    this.#reader = reader;
    this.#step = reader.next();
  }

  write(chunk: Uint8Array): void {
    const start = this.#position;
    const end = start + chunk.length;
    while (!this.#step.done) {
      const { offset, length } = this.#step.value;
      const until = Math.min(Math.max(offset + length, this.#position), end);
      const from = Math.max(offset, this.#position);
      if (from < until) this.#held.push(Buffer.from(chunk.subarray(from - start, until - start)));
      this.#position = until;
      if (offset + length > end) return;
      this.#answer(this.#step.value);
    }
  }

  end(): Uint8Array {
    while (!this.#step.done) this.#answer(this.#step.value);
    return this.#step.value;
  }

  sample(source: ByteSource): Uint8Array {
    while (!this.#step.done)
      this.#step = this.#reader.next(source.read(this.#step.value.offset, this.#step.value.length));
    return this.#step.value;
  }

  #answer({ offset, length }: ByteRange): void {
    const held = this.#held.length === 1 ? this.#held[0]! : Buffer.concat(this.#held);
    this.#step = this.#reader.next(held.subarray(0, length));
    const next = this.#step.done ? Infinity : this.#step.value.offset;
    this.#held = next - offset < held.length ? [held.subarray(next - offset)] : [];
  }
}
