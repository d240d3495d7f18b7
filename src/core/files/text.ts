import { isUtf8 } from 'node:buffer';
import { CODECS, type Encoding } from './encodings.ts';

export interface DecodedText extends Encoding {
  /** What an editor shows, so without the byte-order mark. */
  readonly text: string;
}

/** The one place that says how a file was saved. Whether the game accepts that is each format's own rule. */
export function decodeText(bytes: Uint8Array): DecodedText {
  const utf16 = sniffUtf16(bytes);
  const byteOrderMark = utf16
    ? bytes[0]! >= 0xfe && bytes[1]! >= 0xfe
    : bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  const body = byteOrderMark ? bytes.subarray(utf16 ? 2 : 3) : bytes;
  const encoding = utf16 ?? (isUtf8(body) ? 'utf-8' : 'windows-1252');
  // Of a long UTF-8 text, the codec would make a string with two bytes for each letter, and so of all that is cut from it.
  const text = encoding === 'utf-8' ? asBuffer(body).toString() : CODECS[encoding].decode(body, { stripBOM: false });
  return { text, encoding, byteOrderMark };
}

/** By its byte-order mark, or else by two ASCII characters at the start. */
export function sniffUtf16(bytes: Uint8Array): 'utf-16le' | 'utf-16be' | undefined {
  const [a, b, c, d] = bytes;
  if ((a === 0xff && b === 0xfe) || (a && b === 0 && c && d === 0)) return 'utf-16le';
  if ((a === 0xfe && b === 0xff) || (a === 0 && b && c === 0 && d)) return 'utf-16be';
  return undefined;
}

export function decodeWindows1252(bytes: Uint8Array): string {
  return CODECS['windows-1252'].decode(bytes);
}

/** A view of the same memory. */
export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}
