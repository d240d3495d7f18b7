import { readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { LoadstoneError } from '../../diagnostics/errors.ts';
import { didYouMean } from '../../diagnostics/suggest.ts';
import { listOf, quote } from '../../diagnostics/wording.ts';
import { findIn, findPath, isFolder, isSameName, reading, readTextFile } from '../folder.ts';
import { foldPath } from '../mod-file.ts';
import { enabledMods } from './lists.ts';
import { readPluginList } from './plugin-list.ts';
import { parseQtIni, qtListOf } from './qt-ini.ts';

export interface ProfileMod {
  readonly name: string;
  /** Laid out as Data. */
  readonly folder: string;
  readonly kind: 'game' | 'mod' | 'overwrite';
  /** It may hold the files of many mods, which Vortex has deployed there. */
  readonly merged?: true;
  /** Whether the instance's skip lists hide one of its files, or a folder, whose path then ends with a slash. */
  readonly hides?: (path: string) => boolean;
}

/** What a mod manager gives the game. */
export interface Modlist {
  /** Lowest priority first: the game's own Data folder, the enabled mods, then overwrite. */
  readonly mods: readonly ProfileMod[];
  /** The ticked ones. Undefined if there is no plugins.txt, or a broken one. */
  readonly plugins: readonly string[] | undefined;
}

export interface ProfileRequest {
  readonly profile?: string;
  readonly game?: string;
  readonly codePage?: number;
}

export interface Profile extends Modlist {
  readonly name: string;
  /** The instance's folder. */
  readonly instance: string;
  /** As Mod Organizer names it, such as "Skyrim Special Edition". */
  readonly gameName: string | undefined;
  readonly modsFolder: string;
  readonly modlistFile: string;
  /** What could not be found, and so is missing from the answer. */
  readonly warnings: readonly string[];
}

export const GAME_DATA_NAME = 'Game Data';

interface Settings {
  readonly home: string;
  readonly iniText: string;
  readonly ini: ReadonlyMap<string, string>;
  /** A path as the settings write it. */
  readonly locate: (written: string) => string;
  /** One of the instance's folders, by its setting and its usual name. */
  readonly folderOf: (key: string, name: string) => string;
}

function readSettings(instance: string): Settings {
  const home = /^ModOrganizer\.(ini|exe)$/i.test(basename(instance)) ? dirname(instance) : instance;
  reading(home, () => readdirSync(home));
  const iniFile = findIn(home, 'ModOrganizer.ini');
  const iniText = iniFile ? readTextFile(iniFile) : '';
  const ini = parseQtIni(iniText);

  const locate = (written: string): string => {
    const path = resolve(home, localPathOf(written));
    return findPath(path) ?? path;
  };
  // An instance that was moved or copied still has its folders beside it.
  const base = [locate(ini.get('settings/base_directory') || '.'), home].find(isFolder)!;
  const folderOf = (key: string, name: string): string => {
    const written = ini.get(`settings/${key}`);
    const set = written ? locate(written.replace(/%BASE_DIR%/i, () => resolve(base))) : undefined;
    return set !== undefined && isFolder(set) ? set : (findIn(base, name) ?? set ?? join(base, name));
  };
  return { home, iniText, ini, locate, folderOf };
}

/** What an instance offers, without a look at any mod. */
export function readInstance(instance: string): { profiles: string[]; selected?: string; gameName?: string } {
  const { ini, folderOf } = readSettings(instance);
  const profiles = profileNamesIn(folderOf('profiles_directory', 'profiles'));
  return { profiles, selected: ini.get('general/selected_profile'), gameName: ini.get('general/gamename') };
}

/** @param instance The folder that has ModOrganizer.ini, or `mods` and `profiles`. */
export function readProfile(instance: string, asked: ProfileRequest = {}): Profile {
  const { home, iniText, ini, locate, folderOf } = readSettings(instance);
  const hides = skipTestOf(iniText);
  const warnings: string[] = [];
  const modsFolder = folderOf('mod_directory', 'mods');
  const folder = chooseProfile(folderOf('profiles_directory', 'profiles'), asked.profile, ini);
  const modlistFile = findIn(folder, 'modlist.txt') ?? join(folder, 'modlist.txt');
  const textOf = (name: string): string | undefined => {
    const file = findIn(folder, name);
    return file && readTextFile(file);
  };

  const mods: ProfileMod[] = [];
  const gamePath = ini.get('general/gamepath');
  const gameData = dataFolderOf(asked.game ?? (gamePath && locate(gamePath)));
  if (gameData) mods.push({ name: GAME_DATA_NAME, folder: gameData, kind: 'game' });
  else if (asked.game !== undefined) throw new LoadstoneError('input-unreadable', `${asked.game} has no Data folder.`);
  else {
    const where = gamePath ? ` at ${gamePath}` : '';
    warnings.push(`The game was not found${where}, so its own Data folder is left out. Name it with --game-folder.`);
  }

  const modlist = readTextFile(modlistFile);
  if (statSync(modlistFile).size === 0) {
    warnings.push(`${modlistFile} has zero bytes, so it is broken, and no mod is read. Restore it in Mod Organizer.`);
  }
  const missing: string[] = [];
  for (const name of enabledMods(modlist)) {
    const found = /[\\/]|^\.\.?$/.test(name) ? undefined : findIn(modsFolder, name);
    if (found && isFolder(found)) mods.push({ name, folder: found, kind: 'mod', hides });
    else missing.push(name);
  }
  if (missing.length > 0) {
    warnings.push(`Enabled, but not in ${modsFolder}, and so left out: ${listOf(missing.map(quote))}.`);
  }
  const overwrite = folderOf('overwrite_directory', 'overwrite');
  if (isFolder(overwrite)) mods.push({ name: 'overwrite', folder: overwrite, kind: 'overwrite', hides });

  const gameName = ini.get('general/gamename');
  const pluginsFile = findIn(folder, 'plugins.txt');
  const marksActive = /Special Edition|VR|Fallout 4/i.test(gameName ?? '');
  const options = { codePage: asked.codePage, loadOrderText: textOf('loadorder.txt'), marksActive };
  const plugins = pluginsFile ? readPluginList(pluginsFile, options, (warning) => warnings.push(warning)) : undefined;
  if (!pluginsFile) warnings.push('The profile has no plugins.txt, so every plugin is taken to load.');
  return {
    name: basename(folder),
    instance: resolve(home),
    gameName,
    mods,
    plugins,
    modsFolder,
    modlistFile,
    warnings,
  };
}

/** Whether the game sees a file or folder of a mod. Mod Organizer hides one by renaming it, and keeps notes in meta.ini. */
export function isDeployed(path: string): boolean {
  return !/\.mohidden(\/|$)|^meta\.ini$|^fomod\/|^vortex\.deployment\./i.test(path);
}

/** Their defaults, `.git` and `.mohidden`, are never read whatever the lists say. */
function skipTestOf(iniText: string): (path: string) => boolean {
  const listed = (key: string): string[] => (qtListOf(iniText, `settings/${key}`) ?? []).map(foldPath);
  const folders = listed('skip_directories').map((name) => `/${name}/`);
  const suffixes = listed('skip_file_suffixes');
  return (path) => (path.endsWith('/') ? folders : suffixes).some((end) => foldPath(`/${path}`).endsWith(end));
}

export function profileNamesIn(profiles: string): string[] {
  if (!isFolder(profiles)) {
    const message = `There is no folder ${profiles}. Name the folder that has ModOrganizer.ini, or mods and profiles.`;
    throw new LoadstoneError('input-unreadable', message);
  }
  return reading(profiles, () => readdirSync(profiles)).filter((name) => isFolder(join(profiles, name)));
}

function chooseProfile(profiles: string, asked: string | undefined, ini: ReadonlyMap<string, string>): string {
  const names = profileNamesIn(profiles);
  const wanted = asked ?? ini.get('general/selected_profile') ?? (names.length === 1 ? names[0]! : 'Default');
  const found = names.find((name) => name === wanted) ?? names.find((name) => isSameName(name, wanted));
  if (found) return join(profiles, found);
  const advice =
    didYouMean(wanted, names) ?? `It has ${listOf(names.map(quote)) || 'none'}. Choose one with --profile.`;
  throw new LoadstoneError('input-unreadable', `The instance has no profile ${quote(wanted)}. ${advice}`);
}

/** From the game's folder, or its Data folder itself. */
function dataFolderOf(folder: string | undefined): string | undefined {
  if (!folder) return undefined;
  return /^data$/i.test(basename(folder)) && isFolder(folder) && !findIn(folder, 'Data')
    ? folder
    : findIn(folder, 'Data');
}

/** Under Wine and Proton, drive Z: is the whole file system. */
function localPathOf(written: string): string {
  return process.platform === 'win32' ? written : written.replaceAll('\\', '/').replace(/^z:\//i, '/');
}
