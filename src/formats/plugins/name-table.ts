import { decodeWindows1252 } from '../../core/files/text.ts';
import { Column, countBelow, sortedPositions } from './columns.ts';
import type { IndexFile, Sections } from './index-file.ts';

/** For each byte, its character in lower case. */
const FOLDED = Uint16Array.from({ length: 256 }, (_, byte) =>
  decodeWindows1252(Uint8Array.of(byte)).toLowerCase().charCodeAt(0),
);

// FNV-1a over lower-case UTF-16 units. It is part of the stored format.
const HASH_START = 0x811c9dc5;
const mix = (hash: number, unit: number): number => Math.imul(hash ^ unit, 0x01000193);

/** Of a name in lower case. */
export function hashOfName(name: string): number {
  let hash = HASH_START;
  for (let at = 0; at < name.length; at++) hash = mix(hash, name.charCodeAt(at));
  return hash >>> 0;
}

/** Gathers Windows-1252 names into one block, with hashes that find them without case. */
export class NameTableBuilder {
  readonly #text = new Column(Uint8Array);
  readonly #starts = new Column(Uint32Array);
  readonly #hashes = new Column(Uint32Array);

  get byteLength(): number {
    return this.#text.length + this.#starts.length * 12;
  }

  add(bytes: Uint8Array, start: number, end: number): void {
    let hash = HASH_START;
    for (let at = start; at < end; at++) hash = mix(hash, FOLDED[bytes[at]!]!);
    this.#hashes.push(hash);
    this.#starts.push(this.#text.length);
    this.#text.append(bytes, start, end);
    this.#text.push(0);
  }

  sections(): Sections {
    const nameHashes = this.#hashes.values;
    return {
      names: this.#text.values,
      nameStarts: this.#starts.values,
      nameHashes,
      byNameHash: sortedPositions(nameHashes),
    };
  }
}

/** Names by position. Queries are given in lower case. */
export class NameTable {
  readonly hashes: Uint32Array;
  readonly #text: Buffer;
  readonly #starts: Uint32Array;
  readonly #byHash: Uint32Array;
  #folded: string | undefined;

  constructor(file: IndexFile<unknown>) {
    this.#text = file.u8('names');
    this.#starts = file.u32('nameStarts');
    this.hashes = file.u32('nameHashes');
    this.#byHash = file.u32('byNameHash');
  }

  at(position: number): string {
    return decodeWindows1252(this.#text.subarray(this.#starts[position], this.#end(position)));
  }

  /** The positions of this name, ascending. */
  find(name: string, hash = hashOfName(name)): number[] {
    const positions: number[] = [];
    const order = this.#byHash;
    for (let at = countBelow(this.hashes, hash, order); at < order.length && this.hashes[order[at]!] === hash; at++) {
      if (this.at(order[at]!).toLowerCase() === name) positions.push(order[at]!);
    }
    return positions;
  }

  /** The positions, from one on, of the names that start with `part`. */
  startingWith(part: string, from = 0): Iterable<number> {
    return part.includes('\0') ? [] : this.#search(`\0${part}`, from);
  }

  /** The positions, from one on, of the names that hold `part` anywhere. */
  containing(part: string, from = 0): Iterable<number> {
    return part.includes('\0') ? [] : this.#search(part, from);
  }

  /** Names of about this length whose two ends agree with it for a third of it: a cheap sieve for misspellings. */
  *resembling(name: string): Iterable<number> {
    const text = this.#text;
    for (let position = 0; position < this.#starts.length; position++) {
      const start = this.#starts[position]!;
      const end = this.#end(position);
      if (Math.abs(end - start - name.length) > 3) continue;
      const shorter = Math.min(end - start, name.length);
      let head = 0;
      while (head < shorter && FOLDED[text[start + head]!] === name.charCodeAt(head)) head++;
      let tail = 0;
      while (tail < shorter && FOLDED[text[end - 1 - tail]!] === name.charCodeAt(name.length - 1 - tail)) tail++;
      if ((head + tail + 1) * 3 > name.length) yield position;
    }
  }

  *#search(needle: string, from: number): Iterable<number> {
    // Lower-casing keeps the length of Windows-1252 text, so each name's offset is now that of the NUL before it.
    const text = (this.#folded ??= `\0${decodeWindows1252(this.#text).toLowerCase().slice(0, -1)}`);
    for (let position = from; position < this.#starts.length; position++) {
      const found = text.indexOf(needle, this.#starts[position]);
      if (found < 0) return;
      position = countBelow(this.#starts, found + 1) - 1;
      yield position;
    }
  }

  #end(position: number): number {
    return (position + 1 < this.#starts.length ? this.#starts[position + 1]! : this.#text.length) - 1;
  }
}
