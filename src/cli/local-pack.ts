import { readdirSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { ConfigSet } from '../core/config-set.ts';
import { LoadstoneError } from '../core/diagnostics/errors.ts';
import { withCodePage } from '../core/files/code-pages.ts';
import { listFolder, readFiles, reading } from '../core/files/folder.ts';
import { Intake } from '../core/files/intake.ts';
import { isTextPath } from '../core/files/kinds.ts';
import { layOut } from '../core/files/lay-out.ts';
import type { ModFile } from '../core/files/mod-file.ts';
import { needForConflicts, needOf } from '../core/files/needs.ts';
import {
  byOwner,
  pluginsIn,
  readInstalled,
  readModlist,
  type ModlistReading,
} from '../core/files/profiles/installed.ts';
import { findProfile, isInstance, isPartOfInstance } from '../core/files/profiles/instances.ts';
import type { Profile } from '../core/files/profiles/mod-organizer.ts';
import { mainMasterIn, readPluginList, whatLoads } from '../core/files/profiles/plugin-list.ts';
import { ReadCache } from '../core/files/profiles/read-cache.ts';
import { findRoots } from '../core/files/roots.ts';
import type { UploadOptions } from '../core/files/schemas.ts';
import type { Layer } from '../core/files/tree.ts';
import type { Upload } from '../core/files/upload.ts';
import { isGameMaster } from '../core/forms/load-order.ts';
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
  const pluginsFile = args.path('plugins');
  const plugins = pluginsFile === undefined ? profile?.plugins : readPluginList(pluginsFile, { codePage }, warn);
  if (profile) {
    const { mods } = profile;
    const show: ModlistReading['progress'] = ({ name }, index, path) =>
      progress(`Reading ${index + 1} of ${mods.length}, ${name}: ${path}`);
    const cache = new ReadCache(profile.modlistFile);
    return { set: readModlist({ mods, plugins }, { codePage, warn, progress: show, cache }), profile };
  }
  const read = await layersOfPaths(paths, { codePage });
  const layers = read.map((layer) => ({ ...layer, files: withCodePage(layer.files, codePage) }));
  const installation = { ticked: plugins, present: pluginsIn(layers), gameData: gameDataAmong(paths), codePage };
  return { set: new ConfigSet(layers, whatLoads(installation, warn)), profile };
}

export function profileOf(given: string, args: Arguments): Profile {
  const asked = { profile: args.text('profile'), game: args.path('game-folder'), codePage: codePageOf(args) };
  const profile = findProfile(given, asked);
  for (const warning of profile.warnings) warn(warning);
  return profile;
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
      else for (const [mod, files] of byOwner(path, name, readFolder(path, label))) add(mod, files);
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
  if (!hasInstaller(folder) && (roots.length === 0 || roots.includes(''))) return readFolder(folder, label);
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

function readFolder(folder: string, label: string): ModFile[] {
  return readInstalled({ folder }, needForConflicts, (path) => progress(`${label}: ${path}`));
}
