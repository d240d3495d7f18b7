import { statSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { LoadstoneError } from '../core/diagnostics/errors.ts';
import { findIn, reading } from '../core/files/folder.ts';
import { findProfile, isInstance, isPartOfInstance } from '../core/files/profiles/instances.ts';
import { GAME_DATA_NAME, type Modlist, type Profile } from '../core/files/profiles/mod-organizer.ts';
import { mainMasterIn, readPluginList } from '../core/files/profiles/plugin-list.ts';
import type { ListName, ListPlace } from './protocol.ts';

/** Each game's program, and the folder of %LOCALAPPDATA% in which it reads plugins.txt. The first that is there counts. */
const GAMES = [
  { file: 'SkyrimVR.exe', folder: 'Skyrim VR' },
  { file: 'Fallout4VR.exe', folder: 'Fallout4VR' },
  { file: 'Fallout4.exe', folder: 'Fallout4' },
  { file: 'SkyrimSE.exe', folder: 'Skyrim Special Edition' },
  { file: 'TESV.exe', folder: 'Skyrim', listsOnlyActive: true },
];

/** A list as it is on disk now. None of its mods has been read. */
export interface LocatedList extends Modlist {
  readonly name: ListName;
  readonly warnings: readonly string[];
  /** Undefined for a Data folder. */
  readonly profile: Profile | undefined;
}

export function locate({ path, ...asked }: ListPlace): LocatedList {
  const data = dataFolderAt(path);
  if (data) return locateData(data, asked.codePage);
  const profile = findProfile(path, asked);
  const { name, instance, gameName = null, mods, plugins, warnings } = profile;
  return { name: { name, path: instance, profile: name, game: gameName }, mods, plugins, warnings, profile };
}

/** A game's Data folder, given that or the game's own. */
export function dataFolderAt(path: string): string | undefined {
  if (isInstance(path) || isPartOfInstance(path)) return undefined;
  const isData = (folder: string | undefined): boolean =>
    folder !== undefined && !!(findIn(folder, 'vortex.deployment.json') ?? mainMasterIn(folder));
  const found = [path, findIn(path, 'Data')].find(isData);
  return found && resolve(found);
}

/** Explorer's "Copy as path" adds quotes. */
export function typedPath(typed: string): string {
  const path = typed.trim().replace(/^"(.*)"$/, '$1');
  if (path === '') throw new LoadstoneError('invalid-request', 'Give the path of a folder.');
  reading(path, () => statSync(path));
  return resolve(path);
}

function locateData(folder: string, codePage: number | undefined): LocatedList {
  const home = dirname(folder);
  const game = GAMES.find(({ file }) => findIn(home, file));
  // GOG's build, which has this library, keeps its lists apart from Steam's.
  const lists = game && `${game.folder}${findIn(home, 'Galaxy64.dll') ? ' GOG' : ''}`;
  const file = lists && findIn(findIn(process.env.LOCALAPPDATA, lists), 'plugins.txt');
  const warnings = file ? [] : ["The game's plugins.txt was not found, so every plugin is taken to load."];
  const options = { codePage, marksActive: !game?.listsOnlyActive };
  return {
    name: { name: basename(home) || folder, path: folder, profile: null, game: game?.folder ?? null },
    mods: [{ name: GAME_DATA_NAME, folder, kind: 'game', merged: true }],
    plugins: file ? readPluginList(file, options, (warning) => warnings.push(warning)) : undefined,
    warnings,
    profile: undefined,
  };
}
