import { quote } from '../diagnostics/wording.ts';
import { knownFormats } from '../format.ts';
import type { InvolvedFile } from './finding.ts';

/** For a message: `"Swords/take.json" (my-mod)`. The parties have the whole path. */
export function nameOfFile({ mod, path }: Pick<InvolvedFile, 'mod' | 'path'>): string {
  const shortNames = knownFormats().map((format) => format.shortName?.(path));
  const name = quote(shortNames.find((short) => short !== undefined) ?? path);
  return mod === null ? name : `${name} (${mod})`;
}
