import { meansDatabaseAway, meansDiskFull } from '../api/storage-faults.ts';

/** Why the server cannot start, in words for whoever runs it. Shown without a stack. */
export class StartupError extends Error {
  override readonly name = 'StartupError';
}

/** The end of a sentence about what Postgres or the file system said. */
export function explainFault(message: string): string {
  const said = message.trim().split('\n').at(-1)!.replace(/\.$/, '');
  return meansDiskFull({ message }) ? `its disk is full (${said}). Make room, and try again.` : `${said}.`;
}

/** A full disk or a lost database is no fault of Loadstone's. Any other error stays as it is. */
export function storageFailure(error: unknown): unknown {
  const isExplained = error instanceof StartupError || (error as Error).name === 'LoadstoneError';
  if (isExplained || !(meansDiskFull(error) || meansDatabaseAway(error))) return error;
  return new StartupError(`The database cannot be used: ${explainFault((error as Error).message)}`);
}
