const BLOCK_SIZE = 64;

/** Distinct items in order. They are kept in blocks, so that adding or removing one does not move all that follow. */
export class SortedList<Item> {
  readonly #compare: (a: Item, b: Item) => number;
  /** None of them is empty. */
  readonly #blocks: Item[][] = [];
  /** For each block but the last, what divides it from the next: its last item, or one that it once had. */
  readonly #bounds: Item[];
  /** How many items come before each block. Counted again after a change, if it is asked for. */
  #starts: number[] | undefined;

  constructor(items: readonly Item[], compare: (a: Item, b: Item) => number) {
    this.#compare = compare;
    const sorted = items.toSorted(compare);
    for (let from = 0; from < sorted.length; from += BLOCK_SIZE)
      this.#blocks.push(sorted.slice(from, from + BLOCK_SIZE));
    this.#bounds = this.#blocks.slice(0, -1).map((block) => block.at(-1)!);
  }

  add(item: Item): void {
    this.#starts = undefined;
    if (this.#blocks.length === 0) return void this.#blocks.push([item]);
    const [index, position] = this.#locate(item);
    const block = this.#blocks[index]!;
    block.splice(position, 0, item);
    if (block.length < 2 * BLOCK_SIZE) return;
    this.#blocks.splice(index + 1, 0, block.splice(BLOCK_SIZE));
    this.#bounds.splice(index, 0, block.at(-1)!);
  }

  /** The item must be there. */
  delete(item: Item): void {
    this.#starts = undefined;
    const [index, position] = this.#locate(item);
    const block = this.#blocks[index]!;
    block.splice(position, 1);
    if (block.length > 0) return;
    this.#blocks.splice(index, 1);
    this.#bounds.splice(Math.min(index, this.#bounds.length - 1), 1);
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
    return this.#blockStarts()[index]! + position;
  }

  at(rank: number): Item | undefined {
    return this.slice(rank, rank + 1)[0];
  }

  slice(from = 0, to = Infinity): Item[] {
    const items: Item[] = [];
    const starts = this.#blockStarts();
    const first = Math.max(0, search(starts, from, subtract) - 1);
    for (let index = first; index < starts.length && starts[index]! < to; index++) {
      const start = starts[index]!;
      items.push(...this.#blocks[index]!.slice(Math.max(0, from - start), to - start));
    }
    return items;
  }

  #blockStarts(): readonly number[] {
    let count = 0;
    return (this.#starts ??= this.#blocks.map(({ length }) => (count += length) - length));
  }

  /** The block, and the position in it, where the item is or would go. */
  #locate(item: Item): [block: number, position: number] {
    const index = search(this.#bounds, item, this.#compare);
    return [index, search(this.#blocks[index]!, item, this.#compare)];
  }
}

const subtract = (a: number, b: number): number => a - b;

/** The position of the first of `items` that does not sort before `item`. */
function search<Item>(items: readonly Item[], item: Item, compare: (a: Item, b: Item) => number): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (compare(items[middle]!, item) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}
