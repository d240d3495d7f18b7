import { setTimeout as sleep } from 'node:timers/promises';
import { perSet } from '../../src/core/config-set.ts';
import { LoadstoneError } from '../../src/core/diagnostics/errors.ts';

export const double = (value: number) => value * 2;

export function spin() {
  for (;;);
}

export function hoard() {
  for (const held = []; ;) held.push(new Array(1e7).fill(0.5));
}

export function refuse() {
  throw new LoadstoneError('no-files', 'Nothing here.', { count: 0 });
}

const visitsOf = perSet(() => ({ count: 0 }));
export const visit = (set) => ++visitsOf(set).count;
export const visitSlowly = (set, ms: number) => sleep(ms).then(() => visit(set));

export const echo = (value: unknown) => value;

export const digest = (set) => [set.tree.layers.length, set.tree.digest];
