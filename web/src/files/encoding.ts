export interface Encoding {
  readonly name: 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252';
  /** The byte-order mark, if the file has one. */
  readonly mark: readonly number[];
}

export const PLAIN_UTF8: Encoding = { name: 'utf-8', mark: [] };

const MARKS = [
  [0xef, 0xbb, 0xbf],
  [0xff, 0xfe],
  [0xfe, 0xff],
];
const NAMES = { 'utf-8': 'UTF-8', 'utf-16le': 'UTF-16', 'utf-16be': 'UTF-16', 'windows-1252': 'Windows-1252' };
const WINDOWS_1252 = new TextDecoder('windows-1252').decode(Uint8Array.from({ length: 256 }, (_, byte) => byte));

/** How the text that the server read from these bytes was encoded. */
export function encodingOf(bytes: Uint8Array, text: string): Encoding {
  const mark = MARKS.find((candidate) => candidate.every((byte, at) => bytes[at] === byte)) ?? [];
  const body = bytes.subarray(mark.length);
  const name = (['utf-8', 'utf-16le', 'utf-16be'] as const).find(
    (candidate) => new TextDecoder(candidate, { ignoreBOM: true }).decode(body) === text,
  );
  return { name: name ?? 'windows-1252', mark };
}

export function describeEncoding({ name, mark }: Encoding): string {
  return name === 'utf-8' && mark.length > 0 ? 'UTF-8 with a byte-order mark' : NAMES[name];
}

/** False if the text has a character that the encoding lacks. */
export function fits(text: string, { name }: Encoding): boolean {
  return name !== 'windows-1252' || [...text].every((character) => WINDOWS_1252.includes(character));
}

export function encode(text: string, { name, mark }: Encoding): Uint8Array {
  const body = encodeBody(text, name);
  const bytes = new Uint8Array(mark.length + body.length);
  bytes.set(mark);
  bytes.set(body, mark.length);
  return bytes;
}

function encodeBody(text: string, name: Encoding['name']): Uint8Array {
  if (name === 'utf-8') return new TextEncoder().encode(text);
  if (name === 'windows-1252') return Uint8Array.from(text, (character) => WINDOWS_1252.indexOf(character));
  const view = new DataView(new ArrayBuffer(text.length * 2));
  for (let at = 0; at < text.length; at++) view.setUint16(at * 2, text.charCodeAt(at), name === 'utf-16le');
  return new Uint8Array(view.buffer);
}

export function fromBase64(base64: string): Uint8Array {
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}

export function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}
