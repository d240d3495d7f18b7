import fc from 'fast-check';
import { it } from 'vitest';
import { seedsOf } from './seeds.ts';
import { TARGETS } from './targets.ts';

const PIECES = [
  '\0',
  '\\ud800',
  '"',
  '\\',
  ',',
  '[',
  ']',
  '{}',
  '.',
  '/',
  '\r',
  '-',
  '1e999',
  'null',
  '0',
  '__proto__',
];

const edit = fc.record({
  at: fc.noBias(fc.nat()),
  removed: fc.constantFrom(0, 1, 1, 4),
  inserted: fc.oneof(
    fc.uint8Array({ maxLength: 4 }),
    fc.constantFrom(...PIECES).map((piece) => Buffer.from(piece)),
  ),
});

it.each(Object.keys(TARGETS))('%s keeps its promises on its seeds, and on edits of them', async (name) => {
  const seeds = seedsOf(name);
  const edited = fc.tuple(fc.constantFrom(...seeds), fc.array(edit, { maxLength: 3 })).map(([seed, edits]) =>
    edits.reduce((bytes, { at, removed, inserted }) => {
      const place = at % (bytes.length + 1);
      return Buffer.concat([bytes.subarray(0, place), inserted, bytes.subarray(place + removed)]);
    }, seed),
  );
  const holds = fc.asyncProperty(edited, async (bytes) => await TARGETS[name]!(bytes));
  await fc.assert(holds, { numRuns: 300, examples: seeds.map((seed) => [seed]) });
});
