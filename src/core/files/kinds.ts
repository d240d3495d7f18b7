import { claimOn, isConfigPath } from './claims.ts';
import { MAX_CONFIG_BYTES, MAX_OTHER_TEXT_BYTES } from './limits.ts';
import { extensionOf, hasAssetExtension } from './paths.ts';
import { asBuffer, decodeText, sniffUtf16 } from './text.ts';

/** Kept although no format may claim them. */
const TEXT_EXTENSIONS = new Set('jsonc txt ini toml yaml yml xml psc md csv cfg'.split(' '));

const PACKAGING =
  /^(?:meta\.ini$|loadstone\.json$|fomod\/)|(?:^|\/)(?:desktop\.ini|(?:read ?me|licen[cs]e|change ?log|credits)[^/]*\.txt)$/i;

/** What mod managers and authors put in every mod, and the game never reads. */
export function isPackaging(path: string): boolean {
  return PACKAGING.test(path);
}

export function isPluginPath(path: string): boolean {
  return /\.es[pml]$/i.test(path);
}

/** By its name alone, it is never stored. */
export function isAssetPath(path: string): boolean {
  const claim = claimOn(path);
  return claim === 'index' || (claim !== 'bytes' && hasAssetExtension(path));
}

/** By its name alone, it is stored whatever its bytes are, so that the rules can say what is wrong with them. */
export function isTextPath(path: string): boolean {
  return TEXT_EXTENSIONS.has(extensionOf(path)) || isConfigPath(path);
}

/** The size up to which a file of this name may be stored; negative if it never is. */
export function storedLimitOf(path: string): number {
  return isTextPath(path) ? MAX_CONFIG_BYTES : isAssetPath(path) ? -1 : MAX_OTHER_TEXT_BYTES;
}

export function isStored(path: string, bytes: Uint8Array): boolean {
  return bytes.length <= storedLimitOf(path) && (isTextPath(path) || isText(bytes));
}

// eslint-disable-next-line no-control-regex
const BINARY_CHARACTER = /[\x00-\x06\x0e-\x19\x1c-\x1f]/;
const SNIFFED_BYTES = 8192;

export function isText(bytes: Uint8Array): boolean {
  const start = bytes.subarray(0, SNIFFED_BYTES);
  if (sniffUtf16(bytes)) return !BINARY_CHARACTER.test(decodeText(start).text);
  return !asBuffer(bytes).includes(0) && !BINARY_CHARACTER.test(asBuffer(start).toString('latin1'));
}
