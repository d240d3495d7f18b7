import { isDeepStrictEqual } from 'node:util';
import { ConfigSet, haveSameItems } from '../../config-set.ts';
import type { Claim } from '../../format.ts';
import { isLoadablePlugin, type PluginList } from '../../forms/load-order.ts';
import { withCodePage } from '../code-pages.ts';
import { hashFile, listFolder, readFiles, UNREAD } from '../folder.ts';
import { Intake } from '../intake.ts';
import { foldPath, type ModFile } from '../mod-file.ts';
import { needForConflicts } from '../needs.ts';
import type { Layer } from '../tree.ts';
import { isFixName, readFixRecord } from './fix-record.ts';
import { GAME_DATA_NAME, isDeployed, type Modlist, type ProfileMod } from './mod-organizer.ts';
import { whatLoads } from './plugin-list.ts';
import type { ReadCache } from './read-cache.ts';
import { readDeployment } from './vortex.ts';

/** What a format claims of a file, or else only its hash and size. */
export type Need = Claim | 'hash';

export interface ModlistReading {
  readonly codePage?: number | undefined;
  readonly warn: (warning: string) => void;
  /** Called for each folder and file. `index` is the position of `mod` in the list. */
  readonly progress?: (mod: ProfileMod, index: number, path: string) => void;
  /** What earlier calls read, by the mod's folder. It is filled in, and what it holds is not read again. */
  readonly kept?: Map<string, readonly Layer[]>;
  /** What earlier runs read. It is saved once all is read for the first time. */
  readonly cache?: ReadCache | undefined;
  /** What an earlier call gave. It is given again if files were only touched. */
  readonly earlier?: ConfigSet | undefined;
}

/** What the game would see of a list of installed mods, with the plugins that load. */
export function readModlist(
  modlist: Modlist,
  { codePage, warn, progress, kept, cache, earlier }: ModlistReading,
): ConfigSet {
  const layers = modlist.mods.flatMap((mod, index) => {
    const read = kept?.get(mod.folder) ?? layersOf(mod, codePage, (path) => progress?.(mod, index, path), cache);
    kept?.set(mod.folder, read);
    return read;
  });
  if (!earlier) cache?.save();
  const installation = { ticked: modlist.plugins, present: pluginsIn(layers), gameData: gameDataOf(modlist), codePage };
  const loadOrder = whatLoads(installation, warn);
  return earlier ? changedFrom(earlier, layers, loadOrder) : new ConfigSet(layers, loadOrder);
}

/** Made of the earlier set's layers wherever they are equal, and so of all that is derived from them. */
function changedFrom(earlier: ConfigSet, read: readonly Layer[], loadOrder: PluginList | undefined): ConfigSet {
  const known = new Map(earlier.tree.layers.map((layer) => [layer.mod, layer]));
  const layers = read.map((layer) => (isDeepStrictEqual(known.get(layer.mod), layer) ? known.get(layer.mod)! : layer));
  const isSame = haveSameItems(layers, earlier.tree.layers) && isDeepStrictEqual(earlier.loadOrder, loadOrder);
  return isSame ? earlier : earlier.changedTo(layers, loadOrder);
}

function layersOf(
  mod: ProfileMod,
  codePage: number | undefined,
  progress: (path: string) => void,
  cache?: ReadCache,
): Layer[] {
  const files = withCodePage(readInstalled(mod, needForConflicts, progress, cache), codePage);
  if (isFixName(mod.name)) return [{ mod: mod.name, files, adjusts: readFixRecord(mod.folder)?.adjusts }];
  if (!mod.merged) return [{ mod: mod.name, files }];
  return Array.from(byOwner(mod.folder, mod.name, files), ([owner, owned]) => ({ mod: owner, files: owned }));
}

/** The files of an installed mod of which something is needed. Each folder that is looked into goes to `onFolder`. */
export function listInstalled(
  { folder, hides }: Pick<ProfileMod, 'folder' | 'hides'>,
  need: (path: string) => Need | undefined,
  onFolder: (path: string) => void,
): string[] {
  return listFolder(folder, (path) => {
    if (!isDeployed(path) || hides?.(path)) return false;
    if (!path.endsWith('/')) return need(path) !== undefined;
    onFolder(path);
    return true;
  });
}

/** What is needed of the files of a folder that a mod manager has installed. No other file is opened. */
export function readInstalled(
  mod: Pick<ProfileMod, 'folder' | 'hides'>,
  need: (path: string) => Need | undefined,
  progress: (path: string) => void,
  cache?: ReadCache,
): ModFile[] {
  const claims = new Map<string, Need>();
  const noted = (path: string): Need | undefined => {
    const claim = need(path);
    if (claim) claims.set(path, claim);
    return claim;
  };
  return listInstalled(mod, noted, progress).flatMap((path) => {
    const claim = claims.get(path);
    if (claim === 'path') return { path, sha256: UNREAD, size: 0 };
    progress(path);
    if (claim === 'hash') return hashFile(mod.folder, path);
    const read = (): ModFile[] => {
      // One at a time, since a merged Data folder is not held to the limits of one upload.
      const intake = new Intake();
      readFiles(mod.folder, [path], intake, undefined, claim !== 'index');
      return intake.files;
    };
    return cache ? cache.filesOf(mod.folder, path, read) : read();
  });
}

/** The plugins directly in Data. */
export function pluginsIn(layers: readonly Layer[]): string[] {
  return layers.flatMap(({ files }) => files.map(({ path }) => path).filter(isLoadablePlugin));
}

export function gameDataOf({ mods }: Modlist): string | undefined {
  return mods.find(({ kind }) => kind === 'game')?.folder;
}

/** A folder's files by the mod that Vortex deployed them from. If it deployed none, they are all `name`'s. */
export function byOwner(folder: string, name: string, files: readonly ModFile[]): Map<string, ModFile[]> {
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
