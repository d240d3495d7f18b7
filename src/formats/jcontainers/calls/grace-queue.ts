/** Things that fall due in the order in which they were added. */
export class GraceQueue<Item> {
  #entries: { readonly item: Item; readonly due: number }[] = [];
  #next = 0;

  /** Infinite if the queue is empty. */
  get due(): number {
    return this.#entries[this.#next]?.due ?? Infinity;
  }

  add(item: Item, due: number): void {
    this.#entries.push({ item, due });
  }

  take(): Item {
    const { item } = this.#entries[this.#next++]!;
    if (this.#next * 2 > this.#entries.length) {
      this.#entries = this.#entries.slice(this.#next);
      this.#next = 0;
    }
    return item;
  }
}
