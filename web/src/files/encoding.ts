import type { Encoding, TextEncoding } from '../../../src/core/files/encodings.ts';
import type { UploadedFile } from '../../../src/core/files/schemas.ts';

export const PLAIN_UTF8: Encoding = { encoding: 'utf-8', byteOrderMark: false };

const NAMES = { 'utf-8': 'UTF-8', 'utf-16le': 'UTF-16', 'utf-16be': 'UTF-16', 'windows-1252': 'Windows-1252' };

/** As the server found it. */
export function encodingOf({ encoding, byteOrderMark = false }: UploadedFile): Encoding {
  return encoding === undefined ? PLAIN_UTF8 : { encoding: encoding as TextEncoding, byteOrderMark };
}

export function describeEncoding({ encoding, byteOrderMark }: Encoding): string {
  return encoding === 'utf-8' && byteOrderMark ? 'UTF-8 with a byte-order mark' : NAMES[encoding];
}

export function fromBase64(base64: string): Uint8Array {
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}

export function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}
