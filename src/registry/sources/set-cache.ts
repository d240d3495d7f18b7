import { LRUCache } from 'lru-cache';
import type { ConfigSet } from '../../core/config-set.ts';
import { weightOf } from '../../core/weight.ts';

/** A set heavier than this share of the cache is counted as if it were not, or it would be built for every request. */
const LARGEST_SHARE = 0.75;

/** Sets by their recipes' keys, within a budget. Those who ask for one while it is being built share the work. */
export class SetCache {
  readonly #sets: LRUCache<string, ConfigSet>;
  readonly #building = new Map<string, Promise<ConfigSet>>();

  constructor(maxBytes: number, weigh: (set: ConfigSet) => number = weightOf) {
    const maxSize = Math.max(1, Math.floor(maxBytes));
    this.#sets = new LRUCache({
      maxSize,
      sizeCalculation: (set) => Math.min(weigh(set), Math.ceil(maxSize * LARGEST_SHARE)),
    });
  }

  peek(key: string): ConfigSet | undefined {
    return this.#sets.get(key);
  }

  async load(key: string, build: () => Promise<ConfigSet>): Promise<ConfigSet> {
    let set = this.#sets.get(key) ?? this.#building.get(key);
    if (!set) {
      const keep = (built: ConfigSet): ConfigSet => (this.#sets.set(key, built), built);
      this.#building.set(
        key,
        (set = build()
          .then(keep)
          .finally(() => this.#building.delete(key))),
      );
    }
    return set;
  }
}
