import { resolveIn } from '../behaviors/provides.ts';
import type { AnimationPlace, AnimationSearch } from './schemas.ts';

type FoundFile = NonNullable<AnimationPlace['found']>;

/** The files that the game would find. Paths are relative to Data, with forward slashes, in any letter case. */
export interface GameFiles {
  /** A loose file before one in an archive. */
  find(path: string): FoundFile | undefined;
  /** Archives that may load but whose names are not known. */
  readonly unseenArchives: readonly string[];
}

/** Tries an entry's paths in order, up to the first that has the file. */
export function searchAnimation(paths: readonly string[], animation: string, files: GameFiles): AnimationSearch {
  const tried: AnimationPlace[] = [];
  for (const folder of paths) {
    const path = resolveIn('Meshes', `${folder}/${animation}`);
    const found = files.find(path) ?? null;
    tried.push({ path, found });
    if (found) break;
  }
  const found = tried.at(-1)?.found;
  // Nothing in an archive can come before a loose file in the first path.
  const settled = tried.length === 0 || (tried.length === 1 && found?.archive === null);
  const unseenArchives = settled ? [] : [...files.unseenArchives];
  const result = found
    ? `Found in path ${tried.length} of ${paths.length}, ${found.archive === null ? 'as a loose file' : `inside ${found.archive}`}.`
    : paths.length === 0
      ? 'The entry has no animation paths.'
      : `No file at hand is in any of the paths.${animation.includes('.') ? '' : ' The name lacks its .hkx.'}`;
  const doubt = found ? 'might hold one that comes first' : 'might hold it';
  const message = unseenArchives.length > 0 ? `${result} An archive that Loadstone cannot see ${doubt}.` : result;
  return { tried, unseenArchives, message };
}
