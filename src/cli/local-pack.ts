import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { ConfigSet } from '../core/config-set.ts';
import { LoadstoneError } from '../core/diagnostics/errors.ts';
import { withCodePage } from '../core/files/code-pages.ts';
import { findIn, isFolder, listFolder, readFiles, reading, UNREAD } from '../core/files/folder.ts';
import { Intake } from '../core/files/intake.ts';
import { isTextPath } from '../core/files/kinds.ts';
import { layOut } from '../core/files/lay-out.ts';
import { foldPath, type ModFile } from '../core/files/mod-file.ts';
import { needForConflicts, needOf } from '../core/files/needs.ts';
import {
  GAME_DATA_NAME,
  isDeployed,
  readProfile,
  type Profile,
  type ProfileMod,
} from '../core/files/profiles/mod-organizer.ts';
import { mainMasterIn, readPluginList, whatLoads } from '../core/files/profiles/plugin-list.ts';
import { readDeployment } from '../core/files/profiles/vortex.ts';
import { findRoots } from '../core/files/roots.ts';
import type { UploadOptions } from '../core/files/schemas.ts';
import type { Layer } from '../core/files/tree.ts';
import type { Upload } from '../core/files/upload.ts';
import type { Claim } from '../core/format.ts';
import { isGameMaster, isLoadablePlugin } from '../core/forms/load-order.ts';
import { wrongCall, type Arguments } from './arguments.ts';
import { codePageOf, hasInstaller, placeOf, readMod } from './local-mod.ts';
import { progress, warn } from './terminal.ts';

/** The profile that --mo2 names, or else the mods at these paths, with the plugins that load. */
export async function readPack(
  args: Arguments,
  paths: readonly string[],
): Promise<{ set: ConfigSet; profile: Profile | undefined }> {
  const instance = args.path('mo2');
  const profile = instance ? profileOf(instance, args) : undefined;
  const codePage = codePageOf(args);
  const read = profile ? layersOfProfile(profile) : await layersOfPaths(paths, { codePage });
  const layers = read.map((layer) => ({ ...layer, files: withCodePage(layer.files, codePage) }));
  const pluginsFile = args.path('plugins');
  const ticked = pluginsFile === undefined ? profile?.plugins : readPluginList(pluginsFile, { codePage }, warn);
  const gameData = profile ? gameDataOf(profile) : gameDataAmong(paths);
  const set = new ConfigSet(layers, whatLoads({ ticked, present: pluginsIn(layers), gameData, codePage }, warn));
  return { set, profile };
}

export function profileOf(given: string, args: Arguments): Profile {
  const instance = findInstance(given);
  // People also name the profile's own folder, or that of the mods.
  const named = findIn(instance, 'modlist.txt') && !isInstance(instance) ? basename(resolve(instance)) : undefined;
  const home = isPartOfInstance(instance) ? dirname(resolve(instance)) : named ? resolve(instance, '../..') : instance;
  const profile = readProfile(home, {
    profile: args.text('profile') ?? named,
    game: args.path('game-folder'),
    codePage: codePageOf(args),
  });
  for (const warning of profile.warnings) warn(warning);
  return profile;
}

/** An instance that is not portable lies in %LOCALAPPDATA%\ModOrganizer, and not in the program's folder. */
function findInstance(given: string): string {
  const shared = findIn(process.env.LOCALAPPDATA, 'ModOrganizer');
  if (!existsSync(given)) return (basename(given) === given && findIn(shared, given)) || given;
  const program = /^ModOrganizer\.exe$/i.test(basename(given)) ? dirname(given) : given;
  if (isInstance(program) || isPartOfInstance(program)) return given;
  const parent = findIn(program, 'ModOrganizer.exe') ? shared : given;
  if (parent === undefined || !isFolder(parent)) return given;
  const instances = reading(parent, () => readdirSync(parent))
    .map((name) => join(parent, name))
    .filter((folder) => findIn(folder, 'ModOrganizer.ini'));
  if (instances.length <= 1) return instances[0] ?? given;
  throw wrongCall(`${given} is not an instance. Give --mo2 one of these: ${instances.join(', ')}`);
}

function isInstance(folder: string): boolean {
  return !!(findIn(folder, 'ModOrganizer.ini') ?? (findIn(folder, 'mods') && findIn(folder, 'profiles')));
}

function isPartOfInstance(folder: string): boolean {
  return (
    /^(mods|profiles)$/i.test(basename(resolve(folder))) && !isInstance(folder) && isInstance(resolve(folder, '..'))
  );
}

/** What is needed of the files of a folder that a mod manager has installed. No other file is opened. */
export function readInstalled(
  { folder, hides }: Pick<ProfileMod, 'folder' | 'hides'>,
  need: (path: string) => Claim | undefined,
  label: string,
): ModFile[] {
  const paths = listFolder(folder, (path) => {
    if (path.endsWith('/')) progress(`${label}: ${path}`);
    return isDeployed(path) && !hides?.(path) && (path.endsWith('/') || need(path) !== undefined);
  });
  return paths.flatMap((path) => {
    if (need(path) === 'path') return { path, sha256: UNREAD, size: 0 };
    progress(`${label}: ${path}`);
    // One at a time, since a merged Data folder is not held to the limits of one upload.
    const intake = new Intake();
    readFiles(folder, [path], intake, undefined, need(path) !== 'index');
    return intake.files;
  });
}

export function layersOfProfile({ mods }: Profile): Layer[] {
  return mods.map((mod, index) => ({
    mod: mod.name,
    files: readInstalled(mod, needForConflicts, `Reading ${index + 1} of ${mods.length}, ${mod.name}`),
  }));
}

/** The plugins directly in Data. */
export function pluginsIn(layers: readonly Layer[]): string[] {
  return layers.flatMap(({ files }) => files.map(({ path }) => path).filter(isLoadablePlugin));
}

export function gameDataOf({ mods }: Profile): string | undefined {
  return mods.find(({ kind }) => kind === 'game')?.folder;
}

/** The game's own Data folder, if it is among the paths. A mod can hold a cleaned copy of a master, but not under that name. */
export function gameDataAmong(paths: readonly string[]): string | undefined {
  return paths.find((path) => /^data$/i.test(basename(resolve(path))) && mainMasterIn(path));
}

/** Each folder or archive is one mod, but a Data folder that Vortex deployed is split into the mods that it came from. */
export async function layersOfPaths(paths: readonly string[], options: UploadOptions = {}): Promise<Layer[]> {
  const layers: Layer[] = [];
  const names = new Set<string>();
  const add = (name: string, files: readonly ModFile[]): void => {
    let mod = name;
    for (let repeat = 2; names.has(mod); repeat++) mod = `${name} (${repeat})`;
    names.add(mod);
    layers.push({ mod, files });
  };
  for (const [index, path] of paths.entries()) {
    const place = placeOf(path);
    if (isInstance(path) || isPartOfInstance(path)) {
      throw wrongCall(`${path} is Mod Organizer's folder, not a mod. Put --mo2 in front of it.`);
    }
    const name = nameOf(resolve(path), place.kind === 'archive', paths.length > 1);
    const label = `Reading ${index + 1} of ${paths.length}, ${name}`;
    try {
      if (place.kind === 'file') throw new LoadstoneError('input-unreadable', 'It is neither a folder nor an archive.');
      if (place.kind === 'archive') add(name, installedBy((await readMod(place, options, false)).upload, path));
      else if (!isInstalled(path)) add(name, await readUnpacked(path, label));
      else
        for (const [mod, files] of byOwner(path, name, readInstalled({ folder: path }, needForConflicts, label)))
          add(mod, files);
    } catch (error) {
      if (!(error instanceof LoadstoneError)) throw error;
      const advice = error.code === 'ambiguous-root' ? ' Unpack it if need be, and give that folder as the path.' : '';
      throw new LoadstoneError(error.code, `${path}: ${error.message}${advice}`);
    }
  }
  return layers;
}

function nameOf(path: string, archive: boolean, amongOthers: boolean): string {
  if (archive) return basename(path).replace(/\.(zip|7z|rar)$/i, '');
  return basename(amongOthers && /^data$/i.test(basename(path)) ? dirname(path) : path);
}

function isInstalled(folder: string): boolean {
  const names = reading(folder, () => readdirSync(folder));
  return names.some((name) => /^(meta\.ini|vortex\.deployment\.json)$/i.test(name) || isGameMaster(name));
}

/** A folder as its author packed it: it may have wrappers or an installer, which show in the names of all its files. */
async function readUnpacked(folder: string, label: string): Promise<readonly ModFile[]> {
  const paths = listFolder(folder, (path) => !/\.mohidden(\/|$)/i.test(path));
  const roots = findRoots(paths);
  if (!hasInstaller(folder) && (roots.length === 0 || roots.includes('')))
    return readInstalled({ folder }, needForConflicts, label);
  const intake = new Intake();
  readFiles(
    folder,
    paths,
    intake,
    (path) => {
      progress(`${label}: ${path}`);
      return isTextPath(path) || needOf(path) === 'index';
    },
    false,
  );
  return installedBy(await layOut(intake.files, {}), folder).filter(({ path }) => needForConflicts(path));
}

function installedBy({ files, installer }: Upload, name: string): readonly ModFile[] {
  if (installer && files.length === 0) {
    warn(
      `${name} has only optional parts, so nothing of it is analysed. Install it with your mod manager, and give that folder.`,
    );
  }
  return files;
}

function byOwner(folder: string, name: string, files: readonly ModFile[]): Map<string, ModFile[]> {
  const owners = readDeployment(folder);
  const unmanaged = owners ? GAME_DATA_NAME : name;
  const mods = new Map<string, ModFile[]>([[unmanaged, []]]);
  for (const file of files) {
    const owner = owners?.get(foldPath(file.path)) ?? unmanaged;
    if (!mods.has(owner)) mods.set(owner, []);
    mods.get(owner)!.push(file);
  }
  return mods;
}
