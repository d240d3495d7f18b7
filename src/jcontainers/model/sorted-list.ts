const BLOCK_SIZE = 256;

/** Distinct items in order. They are kept in blocks, so that adding or removing one does not move all that follow. */
export class SortedList<Item> {
  readonly #compare: (a: Item, b: Item) => number;
  /** None of them is empty. */
  readonly #blocks: Item[][] = [];

  constructor(items: readonly Item[], compare: (a: Item, b: Item) => number) {
    this.#compare = compare;
    const sorted = items.toSorted(compare);
    for (let from = 0; from < sorted.length; from += BLOCK_SIZE)
      this.#blocks.push(sorted.slice(from, from + BLOCK_SIZE));
  }

  add(item: Item): void {
    if (this.#blocks.length === 0) return void this.#blocks.push([item]);
    const [index, position] = this.#locate(item);
    const block = this.#blocks[index]!;
    block.splice(position, 0, item);
    if (block.length === 2 * BLOCK_SIZE) this.#blocks.splice(index + 1, 0, block.splice(BLOCK_SIZE));
  }

  /** The item must be there. */
  delete(item: Item): void {
    const [index, position] = this.#locate(item);
    if (this.#blocks[index]!.length === 1) this.#blocks.splice(index, 1);
    else this.#blocks[index]!.splice(position, 1);
  }

  /** The item must be there. */
  after(item: Item): Item | undefined {
    const [index, position] = this.#locate(item);
    return this.#blocks[index]![position + 1] ?? this.#blocks[index + 1]?.[0];
  }

  /** How many items sort before this one. */
  rankOf(item: Item): number {
    if (this.#blocks.length === 0) return 0;
    const [index, position] = this.#locate(item);
    return this.#blocks.slice(0, index).reduce((rank, block) => rank + block.length, position);
  }

  at(rank: number): Item | undefined {
    return this.slice(rank, rank + 1)[0];
  }

  slice(from = 0, to = Infinity): Item[] {
    const items: Item[] = [];
    let start = 0;
    for (const block of this.#blocks) {
      if (start >= to) break;
      if (start + block.length > from) items.push(...block.slice(Math.max(0, from - start), to - start));
      start += block.length;
    }
    return items;
  }

  /** The block, and the position in it, where the item is or would go. */
  #locate(item: Item): [block: number, position: number] {
    const blocks = this.#blocks;
    const index = firstWhere(blocks.length - 1, (at) => this.#compare(blocks[at]!.at(-1)!, item) >= 0);
    const block = blocks[index]!;
    return [index, firstWhere(block.length, (at) => this.#compare(block[at]!, item) >= 0)];
  }
}

/** Binary search. Gives `count` if the test holds nowhere. */
function firstWhere(count: number, holds: (at: number) => boolean): number {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
