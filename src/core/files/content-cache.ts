import { getHeapStatistics } from 'node:v8';
import { LRUCache } from 'lru-cache';
import type { ModFile } from './mod-file.ts';

const MAX_CACHED_BYTES = Math.floor(Math.min(128 * 1024 * 1024, getHeapStatistics().heap_size_limit / 8));
const ENTRY_OVERHEAD = 1024;

const cache = new LRUCache<string, object>({ maxSize: MAX_CACHED_BYTES });
let readers = 0;

/**
 * Makes `read` run once for each content, whatever path or mod it comes under. All readers share one budget.
 * @param growth How many bytes the result holds for each byte of the file, roughly.
 * @param overhead How many it holds even for an empty file.
 */
export function perContent<Result extends object>(
  read: (bytes: Uint8Array) => Result,
  growth: number,
  overhead = ENTRY_OVERHEAD,
): (file: Pick<ModFile, 'sha256'> & { readonly bytes: Uint8Array }) => Result {
  const reader = readers++;
  // A result too large for the shared budget still lasts as long as someone holds its file.
  const held = new WeakMap<Uint8Array, Result>();
  return ({ sha256, bytes }) => {
    let result = held.get(bytes);
    if (result) return result;
    const key = `${reader}:${sha256}`;
    result = cache.get(key) as Result | undefined;
    if (!result) cache.set(key, (result = read(bytes)), { size: Math.ceil(bytes.length * growth) + overhead });
    held.set(bytes, result);
    return result;
  };
}
