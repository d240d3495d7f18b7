/** A list of numbers that grows in one typed array. */
export class Column<Values extends Uint8Array | Uint16Array | Uint32Array> {
  length = 0;
  #values: Values;
  readonly #kind: new (length: number) => Values;

  constructor(kind: new (length: number) => Values) {
    this.#kind = kind;
    this.#values = new kind(16);
  }

  get values(): Values {
    return this.#values.subarray(0, this.length) as Values;
  }

  push(value: number): void {
    if (this.length === this.#values.length) this.#reserve(1);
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
    if (this.length + more <= this.#values.length) return;
    const grown = new this.#kind(Math.max(this.length + more, this.#values.length * 2));
    grown.set(this.#values);
    this.#values = grown;
  }
}

/** The positions of `keys` in ascending order of key, equal keys in their own order. A radix sort, so linear. */
export function sortedPositions(keys: Uint32Array): Uint32Array {
  let order = new Uint32Array(keys.length).map((_, position) => position);
  let spare = new Uint32Array(keys.length);
  for (let shift = 0; shift < 32; shift += 11) {
    const starts = new Uint32Array(2049);
    for (let at = 0; at < keys.length; at++) starts[((keys[at]! >>> shift) & 2047) + 1]!++;
    for (let digit = 1; digit < starts.length; digit++) starts[digit]! += starts[digit - 1]!;
    for (let at = 0; at < keys.length; at++) spare[starts[(keys[order[at]!]! >>> shift) & 2047]!++] = order[at]!;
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

/** The positions that hold `key`, given the `sortedPositions` of `keys`. */
export function positionsOf(keys: Uint32Array, order: Uint32Array, key: number): Uint32Array {
  return order.subarray(countBelow(keys, key, order), countBelow(keys, key + 1, order));
}
