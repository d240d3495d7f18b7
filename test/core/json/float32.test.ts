import fc from 'fast-check';
import { expect, it } from 'vitest';
import { shortestFloat32 } from '../../../src/core/json/float32.ts';

it.each([
  [0.1, 0.1],
  [-1 / 3, -0.33333334],
  [16777217, 16777216],
  [1e-45, 1e-45],
  [3.4028235e38, 3.4028235e38],
  [1e39, Infinity],
  [-0, -0],
  [NaN, NaN],
])('shows %d as %d', (value, shown) => {
  expect(shortestFloat32(value)).toBe(shown);
});

it('gives the decimal with the fewest digits that reads back', () => {
  const floats = fc.oneof(
    fc.float({ noNaN: true }),
    fc.double({ min: -2e7, max: 2e7, noNaN: true }),
    fc.integer().map((n) => n / 1000),
  );
  const slowly = (float: number) =>
    [1, 2, 3, 4, 5, 6, 7, 8, 9]
      .map((digits) => Number(float.toPrecision(digits)))
      .find((n) => Math.fround(n) === float);
  fc.assert(
    fc.property(floats.map(Math.fround), (float) => shortestFloat32(float) === slowly(float)),
    { numRuns: 20_000 },
  );
});
