import { readInt32 } from '../model/c-integer.ts';
import type { Key } from '../model/containers.ts';
import { FORM_PREFIX, NO_FORM, parseForm } from '../model/form.ts';

/** JContainers reads no further into a path. */
export const MAX_PATH_BYTES = 1024;

/** One step of a path, and where it stands in it. A malformed step has no key. */
export interface Step {
  readonly key: Key | undefined;
  readonly start: number;
  readonly end: number;
}

export function isTooLong(path: string): boolean {
  return path.length > MAX_PATH_BYTES / 3 && Buffer.byteLength(path) > MAX_PATH_BYTES;
}

export function cutPath(path: string): string {
  return isTooLong(path) ? Buffer.from(path.slice(0, MAX_PATH_BYTES)).toString('utf8', 0, MAX_PATH_BYTES) : path;
}

export function stepAt(path: string, start: number): Step {
  if (path[start] === '[') {
    const close = path.indexOf(']', start);
    if (close < 0) return { key: undefined, start, end: path.length };
    const inside = path.slice(start + 1, close);
    const key = inside.startsWith(FORM_PREFIX) ? parseForm(inside) : readInt32(inside);
    return { key: key === NO_FORM ? undefined : key, start, end: close + 1 };
  }
  let end = start + 1;
  while (end < path.length && path[end] !== '.' && path[end] !== '[') end++;
  return { key: path[start] === '.' && end > start + 1 ? path.slice(start + 1, end) : undefined, start, end };
}

export function spellStep(key: Key): string {
  return typeof key === 'string' ? `.${key}` : `[${typeof key === 'number' ? key : key.text}]`;
}

const ENDS_A_KEY = /[.[]/;

/** Whether the key's step reads back as that key. Paths have no quoting. */
export function isReachable(key: Key): boolean {
  if (typeof key === 'string') return key !== '' && !ENDS_A_KEY.test(key);
  return typeof key === 'number' || !key.plugin.includes(']');
}
