import { utf16be, utf16le, utf8, windows1252 } from 'iconv-lite/codecs';

/** What Windows tools save text in. */
export const CODECS = { 'utf-8': utf8, 'utf-16le': utf16le, 'utf-16be': utf16be, 'windows-1252': windows1252 };

export type TextEncoding = keyof typeof CODECS;

/** How a file was saved. */
export interface Encoding {
  readonly encoding: TextEncoding;
  readonly byteOrderMark: boolean;
}

/** The bytes that `decodeText` read this text from. */
export function encodeText(text: string, { encoding, byteOrderMark }: Encoding): Uint8Array {
  // A Windows-1252 file can have UTF-8's mark in front, and these three letters have its bytes.
  const mark = encoding === 'windows-1252' ? 'ï»¿' : '\ufeff';
  return CODECS[encoding].encode(byteOrderMark ? mark + text : text);
}

/** False if the text has a character that the encoding lacks. */
export function fits(text: string, encoding: TextEncoding): boolean {
  return encoding !== 'windows-1252' || windows1252.decode(windows1252.encode(text)) === text;
}
