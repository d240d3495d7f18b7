import { LoadstoneError } from '../diagnostics/errors.ts';

const FILE_FOR_FOLDER = 'there is a file where its path needs a folder';
const DENIED = 'permission was denied. It may be read-only, or open in another program';

const REASONS = new Map([
  ['ENOENT', 'its folder or drive does not exist'],
  ['ENOTDIR', FILE_FOR_FOLDER],
  ['EEXIST', FILE_FOR_FOLDER],
  ['EISDIR', 'a folder has that name'],
  ['EACCES', DENIED],
  ['EPERM', DENIED],
  ['EBUSY', 'another program has it locked'],
  ['EROFS', 'the disk is read-only'],
  ['ENOSPC', 'the disk is full'],
  ['EDQUOT', 'your share of the disk is full'],
  ['EFBIG', 'it is larger than this disk allows'],
  ['ENAMETOOLONG', 'its name is too long'],
  ['ELOOP', 'it is a link that leads to itself'],
]);

/** Puts a failure of the file system into words. Any other error stays as it is. */
export function writeFailure(place: string, error: unknown): Error {
  const failure = error as NodeJS.ErrnoException;
  if (failure.syscall === undefined) return failure;
  const reason = REASONS.get(failure.code!) ?? failure.message;
  return new LoadstoneError('output-unwritable', `Cannot write ${place}: ${reason}.`);
}
