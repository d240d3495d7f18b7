/** Finds which of many parts a text holds, in a time that does not grow with their number. */
export class PartFinder {
  /** A trie. The key is a state times 0x100 plus a character, and state 0 is the start. */
  readonly #next = new Map<number, number>();
  readonly #ends = new Map<number, string>();

  /** Parts and texts are folded, so their characters are below 0x100. */
  constructor(parts: Iterable<string>) {
    for (const part of parts) {
      let state = 0;
      for (let at = 0; at < part.length; at++) {
        const key = state * 0x100 + part.charCodeAt(at);
        if (!this.#next.has(key)) this.#next.set(key, this.#next.size + 1);
        state = this.#next.get(key)!;
      }
      this.#ends.set(state, part);
    }
  }

  partsOf(text: string): Set<string> {
    const found = new Set<string>();
    if (this.#ends.has(0)) found.add('');
    for (let start = 0; start < text.length && this.#next.size > 0; start++) {
      let state: number | undefined = 0;
      for (let at = start; at < text.length; at++) {
        state = this.#next.get(state * 0x100 + text.charCodeAt(at));
        if (state === undefined) break;
        const part = this.#ends.get(state);
        if (part !== undefined) found.add(part);
      }
    }
    return found;
  }
}
