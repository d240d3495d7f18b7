import { knownFormats, type Claim } from '../format.ts';
import { claimOn } from './claims.ts';

const SETTINGS = /\.(?:jsonc|ini|toml|ya?ml|cfg)$|^(?:SKSE|F4SE|MCM|Interface)\/.*\.(?:txt|xml|csv)$/i;

/** Some mod's settings, whether or not a format knows them. It matters which mod's copy wins. */
export function isSettingsPath(path: string): boolean {
  return SETTINGS.test(path);
}

/** The game's own come to tens of gigabytes. */
export function isGameArchive(path: string): boolean {
  return /\.(?:ba2|bsa)$/i.test(path);
}

/** What the formats need of a file among a whole game's, which has too many animations to open them all. */
export function needOf(path: string): Claim | undefined {
  const claim = claimOn(path);
  return claim === 'index' && knownFormats().some((format) => format.pathSuffices?.(path)) ? 'path' : claim;
}

/** As `needOf`, and settings are read too, so that two mods' copies can be compared. */
export function needForConflicts(path: string): Claim | undefined {
  return isSettingsPath(path) ? 'bytes' : needOf(path);
}
