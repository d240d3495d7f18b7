import { knownFormats, type Claim } from '../format.ts';
import type { Indexer } from './mod-file.ts';

const STRENGTH = { bytes: 3, index: 2, path: 1 } as const;

/** Most paths are asked about several times in a row. */
let last: { readonly path: string; readonly formats: number; readonly claim: Claim | undefined } | undefined;

/** The most that any format needs of a file. */
export function claimOn(path: string): Claim | undefined {
  const formats = knownFormats().length;
  if (last?.path !== path || last.formats !== formats) last = { path, formats, claim: strongestClaimOn(path) };
  return last.claim;
}

function strongestClaimOn(path: string): Claim | undefined {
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
