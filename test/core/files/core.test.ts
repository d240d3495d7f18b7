import { expect, it } from 'vitest';
import { ConfigSet } from '../../../src/core/config-set.ts';
import { perContent } from '../../../src/core/files/content-cache.ts';
import { digestOf } from '../../../src/core/files/digest.ts';
import { sha256Of, storedFile } from '../../../src/core/files/mod-file.ts';
import { FILES_PER_STEP } from '../../../src/core/files/steps.ts';
import { decodeText } from '../../../src/core/files/text.ts';
import { FileTree } from '../../../src/core/files/tree.ts';

const file = (path: string, text: string) => ({ ...storedFile(path, Buffer.from(text)), bytes: Buffer.from(text) });

it.each([
  [Buffer.from('{"é€"}'), 'utf-8', false],
  [Buffer.from('\ufeff{"é€"}'), 'utf-8', true],
  [Buffer.from('\ufeff{"é€"}', 'utf16le'), 'utf-16le', true],
  [Buffer.from('{"é€"}', 'utf16le').swap16(), 'utf-16be', false],
  [Buffer.from('{"\xe9\x80"}', 'latin1'), 'windows-1252', false],
])('decodes text as Windows tools save it, case %#', (bytes, encoding, byteOrderMark) =>
  expect(decodeText(bytes)).toEqual({ text: '{"é€"}', encoding, byteOrderMark }),
);

it('makes a digest of lower-cased paths, sorted as UTF-8 bytes', () => {
  const hash = sha256Of('x');
  expect(digestOf([file('😀', 'x'), file('\uff41', 'x'), file('B', 'x')])).toBe(
    `v1:${sha256Of(`b ${hash}\n\uff41 ${hash}\n😀 ${hash}\n`)}`,
  );
});

it("lets a later mod's file replace an earlier one's, in any letter case", () => {
  const tree = new FileTree([
    { mod: 'first', files: [file('SKSE/a.json', '1'), file('SKSE2/b.json', '1')] },
    { mod: 'second', files: [file('skse/A.json', '2')] },
  ]);
  expect(tree.get('Skse\\a.JSON')).toMatchObject({ mod: 'second', layer: 1, overwrote: { mod: 'first' } });
  expect(tree.under('SKSE').map(({ path }) => path)).toEqual(['skse/A.json']);
});

it('reads each content once, whatever its path', () => {
  const read = perContent((bytes) => ({ length: bytes.length }), 1);
  expect(read(file('a', 'same'))).toBe(read(file('b', 'same')));
  expect(read(file('a', 'other'))).toEqual({ length: 5 });
});

it('builds a large set in turns, and gives the same set', async () => {
  const layers = ['first', 'second'].map((mod, layer) => ({
    mod,
    files: Array.from({ length: 2 * FILES_PER_STEP }, (_, at) => file(`Meshes/É${at + layer}.nif`, mod)),
  }));
  let turns = 0;
  let counter = setImmediate(function count() {
    turns++;
    counter = setImmediate(count);
  });
  const set = await ConfigSet.build(layers);
  clearImmediate(counter);
  expect(turns).toBeGreaterThan(8);

  const lines = [...set.tree.files()].map(({ path, sha256 }) => Buffer.from(`${path.toLowerCase()} ${sha256}\n`));
  expect(lines).toHaveLength(2 * FILES_PER_STEP + 1);
  expect(set.tree.digest).toBe(`v1:${sha256Of(Buffer.concat(lines.sort(Buffer.compare)))}`);
  expect(set.key).toBe(new ConfigSet(layers.map(({ mod, files }) => ({ mod, files: [...files] }))).key);
  expect(set.key).not.toBe(new ConfigSet(layers.toReversed()).key);
});
