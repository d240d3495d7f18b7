import fc from 'fast-check';
import { expect, it } from 'vitest';
import { digestOfListings, listingOf } from '../../../src/core/files/digest.ts';
import { finish } from '../../../src/core/files/steps.ts';
import { FileTree } from '../../../src/core/files/tree.ts';

// Paths that start with each other, and go on with what a hash could start with.
const path = fc.string({ unit: fc.constantFrom('a', 'A', ' ', '7', '/', 'é', '日'), minLength: 1, maxLength: 4 });
const file = fc.record({ path, sha256: fc.constantFrom(...[...'07af'].map((digit) => digit.repeat(64))) });
const layer = fc.uniqueArray(file, { selector: (each) => each.path.toLowerCase(), maxLength: 30 });

it('gives from the listings of layers the digest of their tree', () => {
  fc.assert(
    fc.property(fc.array(layer), (lists) => {
      const tree = new FileTree(lists.map((files) => ({ mod: null, files })));
      expect(finish(digestOfListings(lists.map((files) => finish(listingOf(files)))))).toBe(tree.digest);
    }),
    { numRuns: 300 },
  );
});
