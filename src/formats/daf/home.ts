import { foldPath } from '../../core/files/mod-file.ts';
import { releaseNamedBy } from '../../core/files/release-name.ts';
import { hasBytes, type FileTree, type TreeFile } from '../../core/files/tree.ts';
import { isLoadablePlugin } from '../../core/forms/load-order.ts';
import { AREAS, classifyPath, DAF_ROOT, FORBIDDEN_IN_FOLDER, type DafPath } from './layout.ts';
import { presetDocumentOf } from './presets/document.ts';

/** What one mod's other files show of its folder in animData and varData. */
interface Clues {
  folder?: string;
  plugin?: string;
  /** The folder that has a variable file of this name, or a preset that names one. */
  readonly byVariables: Map<string, string>;
}

const MAX_NAME_LENGTH = 100;

const cluesByTree = new WeakMap<FileTree, Map<number, Clues>>();

/** A free path at which DAF would read the file. Undefined if its name is taken, and others find it by that name. */
export function homeOf(
  file: TreeFile,
  place: DafPath,
  tree: FileTree,
  modName: string | undefined,
): string | undefined {
  const { folder: area, extension } = AREAS[place.kind];
  const name = place.name.replace(/\.(?:json|txt)$/i, '');
  const folder = place.kind === 'group' ? '' : `${allowed(place.folder) || folderFor(file, name, tree, modName)}/`;
  const endings = place.kind === 'preset' ? ['', ' 2', ' 3', ' 4', ' 5', ' 6', ' 7', ' 8', ' 9'] : [''];
  return endings
    .map((ending) => `${DAF_ROOT}/${area}/${folder}${name}${ending}${extension}`)
    .find((path) => (tree.get(path) ?? file) === file);
}

function folderFor(file: TreeFile, name: string, tree: FileTree, modName: string | undefined): string {
  const clues = cluesOf(tree).get(file.layer);
  const partner = [...variablesNamedBy(file), name].map((each) => clues?.byVariables.get(foldPath(each))).find(Boolean);
  const names = [modName, clues?.plugin, file.mod].map((each) =>
    allowed(releaseNamedBy((each ?? '').slice(0, MAX_NAME_LENGTH)).name),
  );
  return partner ?? clues?.folder ?? names.find((each) => !/^(data)?$/i.test(each)) ?? 'MyMod';
}

function allowed(folder: string): string {
  return folder.split(FORBIDDEN_IN_FOLDER).join('').replace(/ {2,}/g, ' ').trim();
}

function variablesNamedBy(file: TreeFile): string[] {
  return hasBytes(file) ? presetDocumentOf(file).variables.map(({ value }) => value) : [];
}

function cluesOf(tree: FileTree): Map<number, Clues> {
  let byLayer = cluesByTree.get(tree);
  if (byLayer) return byLayer;
  cluesByTree.set(tree, (byLayer = new Map<number, Clues>()));
  for (const file of tree.nonAssets()) {
    const clues: Clues = byLayer.get(file.layer) ?? { byVariables: new Map() };
    byLayer.set(file.layer, clues);
    if (isLoadablePlugin(file.path)) clues.plugin ??= file.path.slice(0, -'.esp'.length);
    const place = classifyPath(file.path);
    const folder = place && place.kind !== 'group' && allowed(place.folder);
    if (!folder || place.misplaced === 'extension') continue;
    clues.folder ??= folder;
    const names = place.kind === 'preset' ? variablesNamedBy(file) : [place.name];
    for (const name of names) clues.byVariables.set(foldPath(name), folder);
  }
  return byLayer;
}
