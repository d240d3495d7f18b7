// What an installed fix says of itself, in the meta.ini that Mod Organizer keeps for each mod and hides from the game.
import { findIn, readTextFile } from '../folder.ts';
import type { Original } from '../tree.ts';
import { parseQtIni } from './qt-ini.ts';

export interface FixRecord {
  /** What the fix does. */
  readonly message: string;
  readonly adjusts: readonly Original[];
}

export function isFixName(name: string): boolean {
  return /^loadstone-fix-[0-9a-f]{8}$/.test(name);
}

/** Mod Organizer shows `comments` in its Notes column. It rewrites the file, which hexadecimal digits survive. */
export function metaIniOf({ message, adjusts }: FixRecord): Uint8Array {
  const comments = message.replace(/["\\]/g, '\\$&').replace(/\s+/g, ' ');
  const record = Buffer.from(JSON.stringify({ message, adjusts })).toString('hex');
  return Buffer.from(['[General]', `comments="${comments}"`, '', '[Loadstone]', `fix=${record}`, ''].join('\r\n'));
}

/** Undefined for a fix that was installed from its zip, or whose record is damaged. */
export function readFixRecord(folder: string): FixRecord | undefined {
  const file = findIn(folder, 'meta.ini');
  const written = file && parseQtIni(readTextFile(file)).get('loadstone/fix');
  if (!written) return undefined;
  try {
    const { message, adjusts } = JSON.parse(Buffer.from(written, 'hex').toString()) as FixRecord;
    return { message: String(message), adjusts: adjusts.map(([path, sha256]) => [String(path), sha256]) };
  } catch {
    return undefined;
  }
}
