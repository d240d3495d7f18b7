import { executionAsyncResource } from 'node:async_hooks';

const kept = new Set<object>();

/**
 * If a full collection finds none of `process.nextTick`'s records alive, V8 forgets their class and builds every later
 * one the slow way. A request takes several ticks, so one record is kept for the life of the process.
 */
export function keepTicksQuick(): void {
  if (kept.size === 0) process.nextTick(() => kept.add(executionAsyncResource()));
}
