import { perSet, type ConfigSet } from '../../core/config-set.ts';
import { foldPath, type ModFile } from '../../core/files/mod-file.ts';
import type { TreeFile } from '../../core/files/tree.ts';
import { isImpliedPlugin, isPluginLoaded } from '../../core/forms/load-order.ts';
import {
  isArchivePath,
  openArchiveIndex,
  pluginCatalogOf,
  pluginFilesOf,
  type NameTable,
} from '../plugins/provides.ts';
import type { GameFiles } from './animation-search.ts';

const ANIMATION_DATA = 'meshes/animtextdata/';
const GAME_ANIMATIONS = 'Fallout4 - Animations.ba2';

/** Loose files, and the names in `.ba2` archives. */
export const gameFilesOf = perSet((set): GameFiles => {
  const archives = loadedArchivesOf(set).map((file) => ({ file, names: namesIn(file) }));
  const unreadable = archives.filter(({ file, names }) => !names && !/ - Textures\d*\.ba2$/i.test(file.path));
  const absent = expectedArchivesOf(set).filter((name) => !set.tree.get(name));
  return {
    unseenArchives: [...absent, ...unreadable.map(({ file }) => file.path)],
    find(path) {
      const loose = set.tree.get(path);
      if (loose) return { path: loose.path, mod: loose.mod, archive: null };
      for (const { file, names } of archives) {
        const [position] = names?.find(foldPath(path)) ?? [];
        if (position !== undefined) return { path: names!.at(position), mod: file.mod, archive: file.path };
      }
      return undefined;
    },
  };
});

/** Whether a plugin's mod, or one whose copy of it was replaced, has or may have generated animation data. */
export function hasAnimationData(set: ConfigSet, plugin: string): boolean {
  for (let file = set.tree.get(plugin); file; file = file.overwrote) {
    if (set.tree.layerOf(file).files.some(mayHoldAnimationData)) return true;
  }
  return false;
}

function mayHoldAnimationData(file: ModFile): boolean {
  if (!isArchivePath(file.path)) return foldPath(file.path).startsWith(ANIMATION_DATA);
  const names = namesIn(file);
  const [first] = names?.startingWith(ANIMATION_DATA) ?? [];
  return !names || first !== undefined;
}

function namesIn({ index }: ModFile): NameTable | undefined {
  const archive = index && openArchiveIndex(index);
  return archive && !archive.unreadable && !archive.nameless ? archive.names : undefined;
}

const stemOf = (plugin: string): string => plugin.slice(0, -'.esp'.length);

/**
 * The one that wins first. `X - Main.ba2` loads with the plugin X, and so not at all if the load order leaves X out.
 * Any other archive is taken to be listed in the game's settings, which load before plugins.
 */
function loadedArchivesOf(set: ConfigSet): TreeFile[] {
  const positions = new Map<string, number | undefined>();
  for (const { file } of pluginFilesOf(set)) {
    if (!isPluginLoaded(file.path, set.loadOrder)) positions.set(foldPath(stemOf(file.path)), undefined);
  }
  for (const { name, position } of pluginCatalogOf(set).plugins) positions.set(foldPath(stemOf(name)), position);
  return set.tree
    .nonAssets()
    .filter(({ path }) => isArchivePath(path))
    .flatMap((file) => {
      const stem = foldPath(file.path.slice(0, file.path.lastIndexOf(' - ')));
      const position = positions.has(stem) ? positions.get(stem) : -1;
      return position === undefined ? [] : { file, position };
    })
    .sort((a, b) => b.position - a.position || b.file.layer - a.file.layer)
    .map(({ file }) => file);
}

/** The game's own animations, and the archives of its other files and of plugins that load but are not at hand. */
function expectedArchivesOf(set: ConfigSet): string[] {
  const catalog = pluginCatalogOf(set);
  const named = [...catalog.plugins.flatMap(({ name, header }) => [...header.masters, name]), ...(set.loadOrder ?? [])];
  const archives = named
    .filter((name) => isImpliedPlugin(name) || (!set.tree.get(name) && isPluginLoaded(name, set.loadOrder)))
    .filter((name) => foldPath(name) !== 'fallout4.esm')
    .map((name) => `${stemOf(name)} - Main.ba2`);
  return [GAME_ANIMATIONS, ...new Map(archives.map((name) => [foldPath(name), name])).values()];
}
