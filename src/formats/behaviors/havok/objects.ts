import { corrupt, tooLarge, tooMany } from '../damage.ts';
import { MAX_BEHAVIOR_INDEX_BYTES, MAX_HAVOK_ITEMS } from '../limits.ts';
import type { ENUMS, ITEM_BYTES, Member } from './members.ts';

/** An object or a struct, read alike from a packfile and from XML. */
export interface HavokObject {
  /** Empty for a struct. */
  readonly className: string;
  /** Where it starts in the file. */
  readonly offset: number;
  /** NaN, like `float`, if XML lacks it or misspells it. */
  integer(member: Member): number;
  float(member: Member): number;
  /** -1 if XML lacks it or misspells it. */
  choice(member: keyof typeof ENUMS): number;
  text(member: Member): string;
  texts(member: Member): string[];
  /** The line of each of `texts`, where the file has lines. */
  lines(member: Member): number[] | undefined;
  object(member: Member): HavokObject | undefined;
  objects(member: Member): HavokObject[];
  structs(member: keyof typeof ITEM_BYTES): HavokObject[];
}

const READS_PER_BYTE = 8;
const FREE_READS = 100_000;

/**
 * Any number of pointers may lead to one long list or text, so reading is bounded by the size of the file.
 * What is read takes many times its bytes in memory, so that has limits of its own.
 */
export class ReadBudget {
  #left: number;
  #items = 0;
  #characters = 0;

  constructor(fileSize: number) {
    this.#left = FREE_READS + fileSize * READS_PER_BYTE;
  }

  spend(bytes: number, offset: number): void {
    if ((this.#left -= bytes) < 0) throw corrupt('its pointers lead to the same data over and over', offset);
  }

  holdItems(count: number): void {
    if ((this.#items += count) > MAX_HAVOK_ITEMS) throw tooMany('objects, pointers and items', MAX_HAVOK_ITEMS);
  }

  holdText(text: string): string {
    if ((this.#characters += text.length) > MAX_BEHAVIOR_INDEX_BYTES)
      throw tooLarge('its names take', MAX_BEHAVIOR_INDEX_BYTES);
    return text;
  }
}
