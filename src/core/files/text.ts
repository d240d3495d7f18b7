import { isAscii, isUtf8 } from 'node:buffer';

export type TextEncoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252';

export interface DecodedText {
  /** What an editor shows, so without the byte-order mark. */
  readonly text: string;
  readonly encoding: TextEncoding;
  readonly byteOrderMark: boolean;
}

/** Decodes a file as Windows tools save it. Whether the game accepts that encoding is each format's own rule. */
export function decodeText(bytes: Uint8Array): DecodedText {
  const buffer = asBuffer(bytes);
  const utf16 = sniffUtf16(bytes);
  if (utf16) {
    const byteOrderMark = bytes[0]! >= 0xfe && bytes[1]! >= 0xfe;
    const units = Buffer.from(buffer.subarray(byteOrderMark ? 2 : 0, bytes.length & ~1));
    return {
      text: (utf16 === 'utf-16be' ? units.swap16() : units).toString('utf16le'),
      encoding: utf16,
      byteOrderMark,
    };
  }
  const byteOrderMark = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  const body = byteOrderMark ? buffer.subarray(3) : buffer;
  // Copying is several times quicker than decoding.
  if (isAscii(body)) return { text: body.toString('latin1'), encoding: 'utf-8', byteOrderMark };
  return isUtf8(body)
    ? { text: body.toString('utf8'), encoding: 'utf-8', byteOrderMark }
    : { text: decodeWindows1252(body), encoding: 'windows-1252', byteOrderMark };
}

/** By its byte-order mark, or else by two ASCII characters at the start. */
export function sniffUtf16(bytes: Uint8Array): 'utf-16le' | 'utf-16be' | undefined {
  const [a, b, c, d] = bytes;
  if ((a === 0xff && b === 0xfe) || (a && b === 0 && c && d === 0)) return 'utf-16le';
  if ((a === 0xfe && b === 0xff) || (a === 0 && b && c === 0 && d)) return 'utf-16be';
  return undefined;
}

const WINDOWS_1252_FROM_0X80 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

/** Some releases of Node's own decoder read this encoding as Latin-1. */
export function decodeWindows1252(bytes: Uint8Array): string {
  return asBuffer(bytes)
    .toString('latin1')
    .replace(/[\x80-\x9f]/g, (character) => WINDOWS_1252_FROM_0X80[character.charCodeAt(0) - 0x80]!);
}

/** A view of the same memory. */
export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}
