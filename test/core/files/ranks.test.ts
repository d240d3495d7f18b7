import { expect, it } from 'vitest';
import { ranksKeeping } from '../../../src/core/files/ranks.ts';

it.each([
  ['a removal', [0, 2, 3], [0, 2, 3]],
  ['additions', [undefined, 0, undefined, 1, undefined], [-1, 0, 0.5, 1, 2]],
  ['a block moved up', [0, 5, 6, 7, 1, 2, 3, 4], [0, 0.25, 0.5, 0.75, 1, 2, 3, 4]],
  ['a move to the end', [1, 2, 0], [1, 2, 3]],
  ['nothing known', [undefined, undefined], [0, 1]],
  ['no room between two', [1, undefined, 1 + Number.EPSILON], [0, 1, 2]],
])('keeps what it can after %s', (_, before, ranks) => {
  expect(ranksKeeping(before)).toEqual(ranks);
});
