import { LoadstoneError } from '../diagnostics/errors.ts';

const MIB = 1024 * 1024;
const GIB = 1024 * MIB;

/** In UTF-8 bytes. Windows itself stops at 260 characters. */
export const MAX_PATH_BYTES = 1000;
export const MAX_PATH_DEPTH = 64;
/** Files in one upload; in a zip, folders count too. The largest voice and animation packs have tens of thousands. */
export const MAX_FILES = 200_000;
/** A file whose extension says that it is text. */
export const MAX_CONFIG_BYTES = 32 * MIB;
/** A file of an unknown kind that turns out to be text. */
export const MAX_OTHER_TEXT_BYTES = 2 * MIB;
/** All the text and indexes of one upload, which are held in memory. */
export const MAX_STORED_BYTES = 256 * MIB;
/** An archive or multipart body, as sent. */
export const MAX_ARCHIVE_BYTES = 4 * GIB;
export const MAX_EXPANDED_BYTES = 16 * GIB;
/** How many times its own size an archive may expand to, once it is past `RATIO_FREE_BYTES`. */
export const MAX_EXPANSION_RATIO = 200;
export const RATIO_FREE_BYTES = 512 * MIB;
/** The memory that unpacking a 7z or rar archive may need. */
export const MAX_DICTIONARY_BYTES = GIB;
/** The contents that an answer of /validate carries when it is asked to. */
export const MAX_RETURNED_BYTES = 32 * MIB;
/** Options in one FOMOD installer. */
export const MAX_INSTALLER_OPTIONS = 5000;
export const MAX_INSTALLER_BYTES = 8 * MIB;
/** Files placed and conditions tested, over the choice and every option that is tried. */
export const MAX_INSTALLER_WORK = 20_000_000;

export function sizeInWords(bytes: number): string {
  const [unit, name] = bytes >= GIB ? [GIB, 'GiB'] : bytes >= MIB ? [MIB, 'MiB'] : [1024, 'KiB'];
  return bytes < 1024 ? `${bytes} bytes` : `${Math.ceil((bytes / unit) * 10) / 10} ${name}`;
}

export function checkFileCount(count: number): void {
  if (count <= MAX_FILES) return;
  throw new LoadstoneError('limit-exceeded', `There are more than ${MAX_FILES} files, the most that one mod may have.`);
}

export function checkStoredBytes(bytes: number): void {
  if (bytes <= MAX_STORED_BYTES) return;
  const message = `The text files come to more than ${sizeInWords(MAX_STORED_BYTES)}, the most that one mod may have.`;
  throw new LoadstoneError('limit-exceeded', message);
}
