import { knownFormats, type Claim } from '../format.ts';
import type { Indexer } from './mod-file.ts';

const STRENGTH = { bytes: 3, index: 2, path: 1 } as const;

/** The most that any format needs of a file. */
export function claimOn(path: string): Claim | undefined {
  let strongest: Claim | undefined;
  for (const format of knownFormats()) {
    const claim = format.claims(path);
    if (claim && (!strongest || STRENGTH[claim] > STRENGTH[strongest])) strongest = claim;
  }
  return strongest;
}

/** Whether some format reads its text. */
export function isConfigPath(path: string): boolean {
  return claimOn(path) === 'bytes';
}

export function indexerFor(path: string): Indexer | undefined {
  return knownFormats()
    .find((format) => format.claims(path) === 'index')
    ?.indexer?.(path);
}
