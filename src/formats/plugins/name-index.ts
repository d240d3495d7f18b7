import type { LoadedPlugin } from './origin.ts';

/** Which of many plugins may have an EditorID, so that each need not be asked. */
export class NameIndex {
  readonly #plugins: readonly LoadedPlugin[];
  /** For each bucket its last entry, and for each entry the one before it. Entries count from 1. */
  readonly #last: Uint32Array;
  readonly #previous: Uint32Array;
  readonly #positions: Uint32Array;

  constructor(plugins: readonly LoadedPlugin[]) {
    const count = plugins.reduce((sum, { index }) => sum + index.names.hashes.length, 1);
    const [last, previous, positions] = [new Uint32Array(count), new Uint32Array(count), new Uint32Array(count)];
    let entry = 1;
    for (const { index, position } of plugins) {
      const { hashes } = index.names;
      for (let at = 0; at < hashes.length; at++, entry++) {
        const bucket = hashes[at]! % count;
        previous[entry] = last[bucket]!;
        last[bucket] = entry;
        positions[entry] = position;
      }
    }
    [this.#plugins, this.#last, this.#previous, this.#positions] = [plugins, last, previous, positions];
  }

  /** The last in load order first. */
  holdersOf(hash: number): Set<LoadedPlugin> {
    const holders = new Set<LoadedPlugin>();
    for (let entry = this.#last[hash % this.#last.length]!; entry > 0; entry = this.#previous[entry]!) {
      holders.add(this.#plugins[this.#positions[entry]!]!);
    }
    return holders;
  }
}
