import { LRUCache } from 'lru-cache';
import type { Changes, Topic } from './changes.ts';

/** How long a load may take before the last known answer is given instead, where there is one. */
const OUTAGE_PATIENCE_MS = 2000;

/** What the database said, and for how long it holds. */
export interface Lookup<Value> {
  readonly value: Value;
  /** The changes that end it. */
  readonly topics: readonly Topic[];
  /** Roughly, in bytes. */
  readonly size: number;
  /** Whether it may still be given when the database cannot be asked. */
  readonly outlastsOutage: boolean;
}

interface Entry<Value> extends Lookup<Value> {
  currentAt: number;
}

/** Keeps what the database said until a change is announced. That something does not exist is never kept. */
export class LookupCache<Value> {
  readonly #changes: Changes;
  readonly #entries: LRUCache<string, Entry<Value>>;
  readonly #loading = new Map<string, { readonly startedAt: number; readonly value: Promise<Value | undefined> }>();

  constructor(changes: Changes, maxBytes: number) {
    this.#changes = changes;
    this.#entries = new LRUCache({ maxSize: Math.max(1, Math.floor(maxBytes)) });
  }

  /** The value, if it is known to be current. */
  peek(key: string): Value | undefined {
    const entry = this.#entries.get(key);
    if (!entry || this.#changes.standingOf(entry.topics, entry.currentAt) !== 'current') return undefined;
    entry.currentAt = this.#changes.now;
    return entry.value;
  }

  /** Asks the database, joining a load of the same key unless something has changed since that one began. */
  async load(key: string, ask: (startedAt: number) => Promise<Lookup<Value> | undefined>): Promise<Value | undefined> {
    const loading = this.#share(key, ask);
    if (this.#lastKnown(key) === undefined) return loading;

    let timer: NodeJS.Timeout | undefined;
    const silence = new Promise<false>((resolve) => (timer = setTimeout(resolve, OUTAGE_PATIENCE_MS, false)));
    const answered = await Promise.race([loading.then(() => true).catch(() => false), silence]);
    clearTimeout(timer);
    return answered ? loading : (this.#lastKnown(key) ?? loading);
  }

  keep(key: string, lookup: Lookup<Value>, startedAt: number): void {
    if ((this.#entries.peek(key)?.currentAt ?? 0) > startedAt) return;
    this.#entries.set(key, { ...lookup, currentAt: startedAt }, { size: lookup.size + key.length * 2 });
  }

  #share(key: string, ask: (startedAt: number) => Promise<Lookup<Value> | undefined>): Promise<Value | undefined> {
    const startedAt = this.#changes.now;
    const running = this.#loading.get(key);
    if (running?.startedAt === startedAt && this.#changes.listening) return running.value;

    const value: Promise<Value | undefined> = ask(startedAt)
      .then((lookup) => {
        if (lookup) this.keep(key, lookup, startedAt);
        else this.#entries.delete(key);
        return lookup?.value;
      })
      .finally(() => {
        if (this.#loading.get(key)?.value === value) this.#loading.delete(key);
      });
    this.#loading.set(key, { startedAt, value });
    return value;
  }

  #lastKnown(key: string): Value | undefined {
    const entry = this.#entries.peek(key);
    const usable = entry?.outlastsOutage && this.#changes.standingOf(entry.topics, entry.currentAt) !== 'changed';
    return usable ? entry.value : undefined;
  }
}
