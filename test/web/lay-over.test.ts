import { expect, it } from 'vitest';
import { layOver, undoneBy } from '../../web/src/packs/lay-over.ts';

/** `a b2` is version 1 of a, and version 2 of b. */
const listOf = (text: string, plugins = '') => ({
  mods: text.split(' ').map(([mod, version = '1']) => ({ mod, version })),
  plugins,
});
const BASE = listOf('a b c d');

it.each([
  ['a b c d x', 'a b c d f', 'a b c d x f', ['f is removed']],
  ['b c d a', 'a b2 c', 'b2 c a', ['b goes from 2 to 1', 'd comes back']],
  ['a c d', 'a b2 d c', 'a d c', ['b is removed', 'The change to the order of mods is lost']],
  ['a b3 c d', 'a b2 c d', 'a b3 c d', ['b goes from 2 to 3']],
  ['x a b3 c d', 'a c d', 'x a b3 c d', ['b comes back']],
  ['a b x c d', 'a c d', 'a x c d', ['b comes back']],
  ['a b2 c d x', 'a b2 c d x', 'a b2 c d x', []],
])('lays "%s" over "%s"', (mine, theirs, merged, undone) => {
  expect(layOver(BASE, listOf(mine), listOf(theirs))).toEqual(listOf(merged));
  expect(undoneBy(BASE, listOf(mine), listOf(theirs))).toEqual(undone);
});

it('merges the plugins too', () => {
  const sides = [listOf('a', 'A\nB'), listOf('a', '*M\n*A\n*B\nOff'), listOf('a', 'A\nB\nT')] as const;
  expect(layOver(...sides).plugins).toBe('M\nA\nB\nT');
  expect(undoneBy(...sides)).toEqual(['The change to the plugins is lost']);
});
