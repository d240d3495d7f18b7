/// <reference lib="es2024.arraybuffer" />
import { MAX_INDEX_BYTES } from './limits.ts';

/** Past this a column grows in place, so that it leaves no copies behind. */
const LARGE_BYTES = 1024 * 1024;
/** Only address space. It allows for doubling, and for the record that passes the limit. */
const MAX_COLUMN_BYTES = MAX_INDEX_BYTES * 3;

type ArrayKind<Values> = new (buffer: ArrayBuffer, byteOffset: number, length: number) => Values;

/** A list of numbers that grows in one typed array. */
export class Column<Values extends Uint8Array | Uint16Array | Uint32Array> {
  length = 0;
  /** Kept apart, since asking a resizable array for its length is slow. */
  #capacity = 16;
  #values: Values;
  readonly #kind: ArrayKind<Values>;

  constructor(kind: ArrayKind<Values>) {
    this.#kind = kind;
    this.#values = new kind(new ArrayBuffer(64), 0, this.#capacity);
  }

  get values(): Values {
    return this.#values.subarray(0, this.length) as Values;
  }

  push(value: number): void {
    if (this.length === this.#capacity) this.#reserve(1);
    this.#values[this.length++] = value;
  }

  append(source: Uint8Array, start = 0, end = source.length): void {
    this.#reserve(end - start);
    // Most are a few bytes, for which a loop beats making a view to copy from.
    if (end - start > 64) this.#values.set(source.subarray(start, end), this.length);
    else for (let from = start, to = this.length; from < end;) this.#values[to++] = source[from++]!;
    this.length += end - start;
  }

  set(at: number, value: number): void {
    this.#values[at] = value;
  }

  #reserve(more: number): void {
    if (this.length + more <= this.#capacity) return;
    const { buffer, BYTES_PER_ELEMENT } = this.#values;
    const wanted = (this.#capacity = Math.max(this.length + more, this.#capacity * 2));
    const bytes = wanted * BYTES_PER_ELEMENT;
    if (buffer instanceof ArrayBuffer && buffer.resizable) {
      buffer.resize(bytes);
      this.#values = new this.#kind(buffer, 0, wanted);
      return;
    }
    const options = bytes > LARGE_BYTES ? { maxByteLength: MAX_COLUMN_BYTES } : undefined;
    const grown = new this.#kind(new ArrayBuffer(bytes, options), 0, wanted);
    grown.set(this.#values);
    this.#values = grown;
  }
}

/** Gives a large column's memory back now, not at the next collection. Its values are then gone. */
export function release({ buffer }: ArrayBufferView): void {
  if (buffer instanceof ArrayBuffer && buffer.resizable) buffer.resize(0);
}

/** The positions of `keys` in ascending order of key, equal keys in their own order. A radix sort, so linear. */
export function sortedPositions(keys: Uint32Array): Uint32Array {
  const { length } = keys;
  let order = new Uint32Array(length).map((_, position) => position);
  let spare = new Uint32Array(length);
  for (let shift = 0; shift < 32; shift += 11) {
    const starts = new Uint32Array(2049);
    for (let at = 0; at < length; at++) starts[((keys[at]! >>> shift) & 2047) + 1]!++;
    for (let digit = 1; digit < starts.length; digit++) starts[digit]! += starts[digit - 1]!;
    for (let at = 0; at < length; at++) spare[starts[(keys[order[at]!]! >>> shift) & 2047]!++] = order[at]!;
    [order, spare] = [spare, order];
  }
  return order;
}

/** How many of `keys` are below `key`. They ascend, either as they are or when taken in `order`. */
export function countBelow(keys: Uint32Array, key: number, order?: Uint32Array): number {
  let low = 0;
  let high = keys.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (keys[order ? order[middle]! : middle]! < key) low = middle + 1;
    else high = middle;
  }
  return low;
}
