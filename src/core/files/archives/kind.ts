import { closeSync, openSync, readSync } from 'node:fs';
import { reading } from '../folder.ts';

export type ArchiveKind = 'zip' | '7z' | 'rar' | 'rar5';

/** The first part of a split zip starts with it. */
export const SPLIT_ZIP_MARK = 'PK\x07\x08';

const SIGNATURES: readonly (readonly [ArchiveKind, string])[] = [
  ['zip', 'PK\x03\x04'],
  ['zip', 'PK\x05\x06'],
  ['zip', SPLIT_ZIP_MARK],
  ['7z', '7z\xbc\xaf\x27\x1c'],
  ['rar', 'Rar!\x1a\x07\x00'],
  ['rar5', 'Rar!\x1a\x07\x01\x00'],
];

/** By its first bytes: a download's name and content type are often wrong. */
export function archiveKindOf(file: string): ArchiveKind | undefined {
  const start = Buffer.alloc(8);
  const descriptor = reading(file, () => openSync(file, 'r'));
  try {
    const text = start.toString('latin1', 0, readSync(descriptor, start));
    return SIGNATURES.find(([, signature]) => text.startsWith(signature))?.[0];
  } finally {
    closeSync(descriptor);
  }
}

export function isArchiveName(name: string): boolean {
  return /\.(zip|7z|rar|tar|t?gz)$/i.test(name) || isSplitName(name);
}

/** As 7-Zip, WinZip and WinRAR name the parts of a split archive. */
export function isSplitName(name: string): boolean {
  return /\.(?:(?:zip|7z|rar)\.\d{3}|part\d+\.rar|[rz]\d\d)$/i.test(name);
}
