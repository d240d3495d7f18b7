/** Can be gone through any number of times, and takes each item from `source` once, when it is first reached. */
export function remembered<Item>(source: Iterable<Item>): Iterable<Item> {
  const items: Item[] = [];
  const rest = source[Symbol.iterator]();
  const fetch = (): boolean => {
    const next = rest.next();
    return !next.done && items.push(next.value) > 0;
  };
  return {
    *[Symbol.iterator]() {
      for (let at = 0; at < items.length || fetch(); at++) yield items[at]!;
    },
  };
}
