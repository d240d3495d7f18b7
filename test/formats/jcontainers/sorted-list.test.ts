import fc from 'fast-check';
import { expect, it } from 'vitest';
import { SortedList } from '../../../src/formats/jcontainers/model/sorted-list.ts';

it('agrees with a sorted array while its blocks split and empty', () => {
  const numbers = fc.uniqueArray(fc.integer(), { minLength: 1500, maxLength: 1500 });
  fc.assert(
    fc.property(numbers, fc.nat(700), (numbers, given) => {
      const list = new SortedList(numbers.slice(0, given), (a, b) => a - b);
      for (const number of numbers.slice(given)) list.add(number);
      const sorted = numbers.toSorted((a, b) => a - b);
      const removed = sorted.splice(given * 2, 600);
      for (const number of removed) list.delete(number);
      list.add(removed[0]!);
      sorted.splice(given * 2, 0, removed[0]!);
      expect([list.slice(), list.slice(250, 800), list.at(-1)]).toEqual([sorted, sorted.slice(250, 800), undefined]);
      expect(sorted.map((number) => list.after(number))).toEqual([...sorted.slice(1), undefined]);
      expect(sorted.map((number) => list.at(list.rankOf(number)))).toEqual(sorted);
    }),
    { numRuns: 10 },
  );
});
