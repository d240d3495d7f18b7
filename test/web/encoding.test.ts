import { expect, test } from 'vitest';
import { decodeText } from '../../src/core/files/text.ts';
import { encode, encodingOf, fits } from '../../web/src/files/encoding.ts';

const TEXT = '{"name": "Café"}\r\n';

test.each([
  ['UTF-8', Buffer.from(TEXT)],
  ['UTF-8 with a mark', Buffer.from(`\uFEFF${TEXT}`)],
  ['UTF-16LE', Buffer.from(`\uFEFF${TEXT}`, 'utf16le')],
  ['UTF-16LE without a mark', Buffer.from(TEXT, 'utf16le')],
  ['UTF-16BE', Buffer.from(`\uFEFF${TEXT}`, 'utf16le').swap16()],
  ['Windows-1252', Buffer.from(TEXT, 'latin1')],
])('text in %s is written back as the bytes that it was read from', (_name, bytes) => {
  const { text } = decodeText(bytes);
  expect(Buffer.from(encode(text, encodingOf(bytes, text)))).toEqual(bytes);
});

test('Windows-1252 does not take a character that it lacks', () => {
  const encoding = encodingOf(Buffer.from(TEXT, 'latin1'), TEXT);
  expect([fits('Ça', encoding), fits('Да', encoding)]).toEqual([true, false]);
});
