import type { FilterEntry } from '../config.ts';

type Values = FilterEntry['values'];

/** Values that are tried one by one, before a remainder is worked out and kept. */
const QUICK_TRIES = 32;

/** A group is worth taking away whole if it is at least this share of what is left. */
const LARGE_SHARE = 1 / 4;

/** By some values, then by the group that is taken from them. */
const remainders = new WeakMap<Values, WeakMap<Values, Values>>();

/**
 * Makes a test for whether a filter's exclusions leave any of some values. One large group is taken from another only
 * once, however many presets name the two.
 */
export function survivesTest(exclude: readonly FilterEntry[]): (values: Values) => boolean {
  const singles = new Set(exclude.flatMap(({ group, values }) => (group ? [] : [...values.keys()])));
  const groups = [...new Set(exclude.flatMap(({ group }) => (group ? [group.values] : [])))];
  groups.sort((a, b) => b.size - a.size);

  const hasSurvivor = (values: Values, tries: number): boolean => {
    for (const key of values.keys()) {
      if (tries-- === 0) break;
      if (!singles.has(key) && !groups.some((group) => group.has(key))) return true;
    }
    return false;
  };

  return (values) => {
    if (hasSurvivor(values, QUICK_TRIES)) return true;
    if (values.size <= QUICK_TRIES) return false;
    let left = values;
    for (const group of groups) {
      if (left.size === 0 || group.size < left.size * LARGE_SHARE) break;
      left = without(left, group);
    }
    return hasSurvivor(left, Infinity);
  };
}

function without(values: Values, group: Values): Values {
  let known = remainders.get(values);
  if (!known) remainders.set(values, (known = new WeakMap()));
  let remainder = known.get(group);
  if (!remainder) known.set(group, (remainder = new Map([...values].filter(([key]) => !group.has(key)))));
  return remainder;
}
