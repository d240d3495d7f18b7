import { afterEach, describe, expect, it, vi } from 'vitest';
import { Changes } from '../../src/registry/changes.ts';
import { LookupCache } from '../../src/registry/lookup-cache.ts';

const lookup = (value: string, outlastsOutage = true) => ({
  value,
  topics: ['mod:a' as const],
  size: 100,
  outlastsOutage,
});
const down = () => Promise.reject(new Error('down'));

function setUp() {
  const changes = new Changes();
  return { changes, cache: new LookupCache<string>(changes, 1000) };
}

afterEach(() => void vi.useRealTimers());

describe('a cached look-up', () => {
  it('lasts until one of its own topics changes', async () => {
    const { changes, cache } = setUp();
    await cache.load('a', async () => lookup('one'));
    changes.received('mod:b');
    expect(cache.peek('a')).toBe('one');
    changes.received('mod:a');
    expect(cache.peek('a')).toBeUndefined();
  });

  it('is not trusted, nor its load joined, if a change came while it loaded', async () => {
    const { changes, cache } = setUp();
    let finish!: () => void;
    const slow = cache.load('a', () => new Promise((resolve) => (finish = () => resolve(lookup('old')))));
    const joined = cache.load('a', down);
    changes.received('mod:a');
    expect(await cache.load('a', async () => lookup('new'))).toBe('new');
    finish();
    expect([await slow, await joined, cache.peek('a')]).toEqual(['old', 'old', 'new']);
  });

  it('is asked for again while changes cannot be heard, and once after', async () => {
    const { changes, cache } = setUp();
    changes.lost();
    await cache.load('a', async () => lookup('one'));
    expect(cache.peek('a')).toBeUndefined();
    changes.resumed();
    expect(cache.peek('a')).toBeUndefined();
    await cache.load('a', async () => lookup('two'));
    expect(cache.peek('a')).toBe('two');
  });

  it('outlasts an outage only if it may, and no change was heard', async () => {
    const { changes, cache } = setUp();
    await cache.load('pinned', async () => lookup('pinned'));
    await cache.load('latest', async () => lookup('latest', false));
    changes.lost();
    expect(await cache.load('pinned', down)).toBe('pinned');
    await expect(cache.load('latest', down)).rejects.toThrow('down');

    vi.useFakeTimers();
    const unanswered = cache.load('pinned', () => new Promise(() => {}));
    await vi.runAllTimersAsync();
    expect(await unanswered).toBe('pinned');
    changes.received('mod:a');
    await expect(cache.load('pinned', down)).rejects.toThrow('down');
  });

  it('ends when its change has been forgotten among many others', async () => {
    const { changes, cache } = setUp();
    await cache.load('a', async () => lookup('one'));
    changes.received('mod:a');
    for (let n = 0; n < 60_000; n++) changes.received(`mod:${n}`);
    expect(cache.peek('a')).toBeUndefined();
  });

  it('makes room for newer ones', async () => {
    const { cache } = setUp();
    const keys = Array.from({ length: 20 }, (_, n) => `${n}`);
    for (const key of keys) await cache.load(key, async () => lookup(key));
    expect(keys.filter((key) => cache.peek(key))).toEqual(keys.slice(11));
  });
});
