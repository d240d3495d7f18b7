import { readdirSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { LoadstoneError } from '../core/diagnostics/errors.ts';
import { findIn, listFolder, readFiles, reading, UNREAD } from '../core/files/folder.ts';
import { Intake } from '../core/files/intake.ts';
import { isTextPath } from '../core/files/kinds.ts';
import { layOut } from '../core/files/lay-out.ts';
import { foldPath, type ModFile } from '../core/files/mod-file.ts';
import { needForConflicts, needOf } from '../core/files/needs.ts';
import { GAME_DATA_NAME, isDeployed, readProfile, type Profile } from '../core/files/profiles/mod-organizer.ts';
import { readDeployment } from '../core/files/profiles/vortex.ts';
import { findRoots } from '../core/files/roots.ts';
import type { Layer } from '../core/files/tree.ts';
import type { Claim } from '../core/format.ts';
import { isGameMaster } from '../core/forms/load-order.ts';
import { wrongCall, type Arguments } from './arguments.ts';
import { hasInstaller, placeOf, readMod } from './local-mod.ts';
import { progress, warn } from './terminal.ts';

export function profileOf(instance: string, args: Arguments): Profile {
  // People also name the profile's own folder, or that of the mods.
  const named = findIn(instance, 'modlist.txt') && !isInstance(instance) ? basename(resolve(instance)) : undefined;
  const home = isPartOfInstance(instance) ? dirname(resolve(instance)) : named ? resolve(instance, '../..') : instance;
  const profile = readProfile(home, { profile: args.text('profile') ?? named, game: args.path('game-folder') });
  for (const warning of profile.warnings) warn(warning);
  return profile;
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
export function readInstalled(folder: string, need: (path: string) => Claim | undefined, label: string): ModFile[] {
  const paths = listFolder(folder, (path) => {
    if (path.endsWith('/')) progress(`${label}: ${path}`);
    return isDeployed(path) && (path.endsWith('/') || need(path) !== undefined);
  });
  return paths.flatMap((path) => {
    if (need(path) === 'path') return { path, sha256: UNREAD, size: 0 };
    progress(`${label}: ${path}`);
    // One at a time, since a merged Data folder is not held to the limits of one upload.
    const intake = new Intake();
    readFiles(folder, [path], intake);
    return intake.files;
  });
}

export function layersOfProfile({ mods }: Profile): Layer[] {
  return mods.map(({ name, folder }, index) => ({
    mod: name,
    files: readInstalled(folder, needForConflicts, `Reading ${index + 1} of ${mods.length}, ${name}`),
  }));
}

/** Each folder or archive is one mod, but a Data folder that Vortex deployed is split into the mods that it came from. */
export async function layersOfPaths(paths: readonly string[]): Promise<Layer[]> {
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
      if (place.kind === 'archive') add(name, (await readMod(place, {}, false)).upload.files);
      else if (!isInstalled(path)) add(name, await readUnpacked(path, label));
      else
        for (const [mod, files] of byOwner(path, name, readInstalled(path, needForConflicts, label))) add(mod, files);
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
    return readInstalled(folder, needForConflicts, label);
  const intake = new Intake();
  readFiles(folder, paths, intake, (path) => {
    progress(`${label}: ${path}`);
    return isTextPath(path) || needOf(path) === 'index';
  });
  return (await layOut(intake.files, {})).files.filter(({ path }) => needForConflicts(path));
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
