import { LoadstoneError } from '../diagnostics/errors.ts';
import { quote } from '../diagnostics/wording.ts';
import type { ModFile } from './mod-file.ts';
import type { VersionFile } from './schemas.ts';

export function describeFile({ path, sha256, size, bytes, index }: ModFile): VersionFile {
  return { path, sha256, size, kind: bytes ? 'stored' : index ? 'indexed' : 'asset' };
}

export function notStored({ path, sha256, size, kind }: VersionFile): LoadstoneError {
  const kept = kind === 'indexed' ? 'an index of it' : 'its path, size and hash';
  const message = `The registry does not store ${quote(path)}: it keeps only ${kept}.`;
  return new LoadstoneError('file-not-stored', message, { sha256, size });
}
