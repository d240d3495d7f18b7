import { expect, it } from 'vitest';
import { perContent } from '../../src/files/content-cache.ts';
import { digestOf, sha256Of, storedFile } from '../../src/files/mod-file.ts';
import { decodeText } from '../../src/files/text.ts';
import { FileTree } from '../../src/files/tree.ts';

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
