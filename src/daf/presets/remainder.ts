import type { FilterEntry, FilterValue } from '../config.ts';

type Values = FilterEntry['values'];

/** Values that are tried one by one, before a remainder is worked out and kept. */
const QUICK_TRIES = 32;

/** By some values, then by the names of the groups that are taken from them. */
const remainders = new WeakMap<Values, Map<string, readonly FilterValue[]>>();

/**
 * Makes a test for whether a filter's exclusions leave any of some values. Large groups are taken from each other only
 * once, however many presets name them.
 */
export function survivesTest(exclude: readonly FilterEntry[]): (values: Values) => boolean {
  const singles = new Set(exclude.flatMap(({ group, values }) => (group ? [] : [...values.keys()])));
  const groups = new Map(exclude.flatMap(({ group }) => (group ? [[group.name, group.values] as const] : [])));
  const groupNames = [...groups.keys()].join('/');
  const taken = [...groups.values()];
  const outsideGroups = ({ key }: FilterValue): boolean => !taken.some((group) => group.has(key));

  const remainderOf = (values: Values): readonly FilterValue[] => {
    let known = remainders.get(values);
    if (!known) remainders.set(values, (known = new Map<string, readonly FilterValue[]>()));
    let remainder = known.get(groupNames);
    if (!remainder) known.set(groupNames, (remainder = [...values.values()].filter(outsideGroups)));
    return remainder;
  };

  return (values) => {
    let tries = 0;
    for (const value of values.values()) {
      if (++tries > QUICK_TRIES) return remainderOf(values).some(({ key }) => !singles.has(key));
      if (!singles.has(value.key) && outsideGroups(value)) return true;
    }
    return false;
  };
}
