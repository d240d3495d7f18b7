import { corrupt } from '../damage.ts';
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

/** Any number of pointers may lead to one long list or text, so reading is bounded by the size of the file. */
export class ReadBudget {
  #left: number;

  constructor(fileSize: number) {
    this.#left = FREE_READS + fileSize * READS_PER_BYTE;
  }

  spend(bytes: number, offset: number): void {
    if ((this.#left -= bytes) < 0) throw corrupt('its pointers lead to the same data over and over', offset);
  }
}
