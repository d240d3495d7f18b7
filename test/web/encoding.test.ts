import { expect, test } from 'vitest';
import { describeFiles } from '../../src/core/files/describe.ts';
import { encodeText, fits } from '../../src/core/files/encodings.ts';
import { storedFile } from '../../src/core/files/mod-file.ts';
import { encodingOf } from '../../web/src/files/encoding.ts';

const TEXT = '{"name": "Café"}\r\n';

test.each([
  ['UTF-8', Buffer.from(TEXT)],
  ['UTF-8 with a mark', Buffer.from(`\uFEFF${TEXT}`)],
  ['UTF-16LE', Buffer.from(`\uFEFF${TEXT}`, 'utf16le')],
  ['UTF-16LE without a mark', Buffer.from(TEXT, 'utf16le')],
  ['UTF-16BE', Buffer.from(`\uFEFF${TEXT}`, 'utf16le').swap16()],
  ['Windows-1252', Buffer.from(TEXT, 'latin1')],
  ['Windows-1252 behind a mark', Buffer.from(`\xef\xbb\xbf${TEXT}\x80\x81`, 'latin1')],
])('text in %s is written back as the bytes that it was read from', (_name, bytes) => {
  const [file] = describeFiles([storedFile('a.json', bytes)]);
  expect(Buffer.from(encodeText(file.content, encodingOf(file)))).toEqual(bytes);
});

test('Windows-1252 does not take a character that it lacks', () => {
  expect([fits('Ça', 'windows-1252'), fits('Да', 'windows-1252')]).toEqual([true, false]);
});
