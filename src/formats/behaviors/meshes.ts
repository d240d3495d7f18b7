import { perSet, type ConfigSet } from '../../core/config-set.ts';
import { foldPath } from '../../core/files/mod-file.ts';
import type { TreeFile } from '../../core/files/tree.ts';
import { isImpliedPlugin, isPluginLoaded } from '../../core/forms/load-order.ts';
import { pluginCatalogOf } from '../plugins/provides.ts';
import type { HavokFile } from './havok/file.ts';
import { archiveIn, havokFileIn } from './indexes.ts';
import { isAnimationPath } from './layout.ts';
import { behaviorFilesOf } from './source.ts';

/** An `.hkx` that the game would load. */
export interface Mesh {
  /** Relative to Data. */
  readonly path: string;
  /** Itself, or the archive that holds it. */
  readonly file: TreeFile;
  /** Undefined if it was not read. */
  readonly content: HavokFile | undefined;
}

/** The archives that load, the winner last. */
export const loadedArchivesOf = perSet((set): TreeFile[] =>
  behaviorFilesOf(set)
    .archives.flatMap((file) => {
      const position = positionOf(set, file.path);
      return position === undefined ? [] : { file, position };
    })
    .sort((a, b) => a.position - b.position || a.file.layer - b.file.layer)
    .map(({ file }) => file),
);

const archivedOf = perSet((set) => {
  const meshes = new Map<string, Mesh>();
  for (const file of loadedArchivesOf(set)) {
    for (const [path, content] of archiveIn(file)?.entries ?? []) meshes.set(foldPath(path), { path, file, content });
  }
  return meshes;
});

/** A loose file beats every archive. */
export function meshAt(set: ConfigSet, path: string): Mesh | undefined {
  const file = set.tree.get(path);
  return file ? { path: file.path, file, content: havokFileIn(file) } : archivedOf(set).get(foldPath(path));
}

/** Those that are no animations by their folder, in order of path. */
export const possibleGraphsOf = perSet((set): Mesh[] => {
  const paths = [...behaviorFilesOf(set).havokFiles, ...archivedOf(set).values()].flatMap(({ path }) =>
    isAnimationPath(path) ? [] : foldPath(path),
  );
  return [...new Set(paths)].sort().map((path) => meshAt(set, path)!);
});

/** The game's settings list its own archives. Any other loads with the plugin of its name. */
function positionOf(set: ConfigSet, archive: string): number | undefined {
  if (/^Skyrim - /i.test(archive)) return -2;
  const stem = archive.slice(0, -'.bsa'.length);
  const plugins = [stem, stem.replace(/ - Textures$/i, '')].flatMap((name) =>
    ['esp', 'esm', 'esl'].map((type) => `${name}.${type}`),
  );
  const { loadOrder, tree } = set;
  const catalog = pluginCatalogOf(set);
  for (const plugin of plugins.filter((name) => isPluginLoaded(name, loadOrder))) {
    const position = catalog.plugin(plugin)?.position;
    if (position !== undefined) return position;
    if (isImpliedPlugin(plugin)) return -1;
    const listed = loadOrder?.findIndex((name) => foldPath(name) === foldPath(plugin));
    if (listed !== undefined) return listed;
    if (tree.get(plugin)) return catalog.plugins.length;
  }
  return undefined;
}
