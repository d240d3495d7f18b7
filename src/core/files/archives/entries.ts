import { LoadstoneError } from '../../diagnostics/errors.ts';
import { quote } from '../../diagnostics/wording.ts';
import { checkFileCount, MAX_EXPANDED_BYTES, MAX_EXPANSION_RATIO, RATIO_FREE_BYTES, sizeInWords } from '../limits.ts';
import { cleanPath } from '../paths.ts';

export interface ListedEntry {
  readonly path: string;
  readonly size: number;
  readonly encrypted: boolean;
  readonly link: boolean;
}

/** Judges an archive by its table of contents, before anything is unpacked. Readers hold each file to its listed size. */
export class Listing {
  readonly #archiveBytes: number;
  #count = 0;
  #expandedBytes = 0;

  constructor(archiveBytes: number) {
    this.#archiveBytes = archiveBytes;
  }

  get expandedBytes(): number {
    return this.#expandedBytes;
  }

  add({ path, size, encrypted, link }: ListedEntry): void {
    checkFileCount(++this.#count);
    cleanPath(path);
    if (encrypted) throw encryptedArchive();
    if (link) throw unreadable(`${quote(path)} is a link, not a file. Pack the file itself.`);
    this.#expandedBytes += size;
    if (this.#expandedBytes > MAX_EXPANDED_BYTES) {
      const message = `The archive unpacks to more than ${sizeInWords(MAX_EXPANDED_BYTES)}, the most that one mod may have.`;
      throw new LoadstoneError('limit-exceeded', message);
    }
    if (this.#expandedBytes > Math.max(RATIO_FREE_BYTES, this.#archiveBytes * MAX_EXPANSION_RATIO)) {
      throw new LoadstoneError(
        'limit-exceeded',
        `The archive unpacks to more than ${sizeInWords(RATIO_FREE_BYTES)} and more than ${MAX_EXPANSION_RATIO} times its own size.`,
      );
    }
  }
}

export function unreadable(message: string): LoadstoneError {
  return new LoadstoneError('archive-unreadable', message);
}

export function encryptedArchive(): LoadstoneError {
  return unreadable('The archive is encrypted. Pack it again without a password.');
}

export function damagedArchive(cause: string): LoadstoneError {
  return unreadable(`The archive is damaged: ${cause}. Download or pack it again.`);
}

/** The first part of a split 7z looks exactly like the start of a whole one. */
export function cutShortArchive(): LoadstoneError {
  return unreadable(
    'The archive is cut short: it is damaged, or is one part of a split archive. Download it again, or pack the mod as a single archive.',
  );
}

export function splitArchive(): LoadstoneError {
  return unreadable(
    'This is one part of a split archive. Unpack all its parts together and use that folder, or pack the mod as a single archive.',
  );
}

export function wrongChecksum(path: string): LoadstoneError {
  return damagedArchive(`${quote(path)} does not match its checksum`);
}
