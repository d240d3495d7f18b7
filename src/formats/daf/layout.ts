import { foldPath } from '../../core/files/mod-file.ts';
import type { FileTree, StoredFile, TreeFile } from '../../core/files/tree.ts';

export const DAF_ROOT = 'SKSE/Plugins/DAF';

/** DAF skips a mod's folder if its name holds one of these. */
export const FORBIDDEN_IN_FOLDER = /[!@#$%^&*()[\]{};:'"\\|,.<>/?]/;

export type DafFileKind = 'preset' | 'variables' | 'group';

export const AREAS = {
  preset: { folder: 'animData', extension: '.json' },
  variables: { folder: 'varData', extension: '.json' },
  group: { folder: 'formGroups', extension: '.txt' },
} as const satisfies Record<DafFileKind, { folder: string; extension: string }>;

/** Why DAF never reads a file that lies in one of its folders. */
export type Misplacement = 'no-folder' | 'too-deep' | 'folder-name' | 'extension-case' | 'extension';

export interface DafPath {
  readonly kind: DafFileKind;
  /** The mod's folder under animData or varData. Empty for a form group. */
  readonly folder: string;
  /** The file's name, without its extension. */
  readonly name: string;
  readonly misplaced: Misplacement | undefined;
}

/** A file in one of DAF's folders, with its content. */
export interface DafFile {
  readonly file: StoredFile;
  readonly place: DafPath;
}

const KINDS = new Map(Object.entries(AREAS).map(([kind, { folder }]) => [foldPath(folder), kind as DafFileKind]));
const PREFIX = `${foldPath(DAF_ROOT)}/`;

/** What a path is to DAF. Undefined outside animData, varData and formGroups. */
export function classifyPath(path: string): DafPath | undefined {
  if (foldPath(path.slice(0, PREFIX.length)) !== PREFIX) return undefined;
  const [area, ...folders] = path.slice(PREFIX.length).split('/');
  const kind = KINDS.get(foldPath(area!));
  const fileName = folders.pop();
  if (!kind || fileName === undefined) return undefined;
  const dot = fileName.lastIndexOf('.');
  const [name, extension] = dot > 0 ? [fileName.slice(0, dot), fileName.slice(dot)] : [fileName, ''];
  return { kind, folder: folders[0] ?? '', name, misplaced: misplacementOf(kind, folders, extension) };
}

function misplacementOf(kind: DafFileKind, folders: readonly string[], extension: string): Misplacement | undefined {
  const wanted = AREAS[kind].extension;
  if (foldPath(extension) !== wanted) return 'extension';
  if (folders.length > (kind === 'group' ? 0 : 1)) return 'too-deep';
  if (kind !== 'group' && folders.length === 0) return 'no-folder';
  if (FORBIDDEN_IN_FOLDER.test(folders[0] ?? '')) return 'folder-name';
  return extension === wanted ? undefined : 'extension-case';
}

export function variableFilePath(folder: string, name: string): string {
  return `${DAF_ROOT}/${AREAS.variables.folder}/${folder}/${name}.json`;
}

/** The variable file that a request calls `MyMod/take`. Any letter case, either slash, `.json` and a whole path do too. */
export function findVariableFile(tree: FileTree, name: string): TreeFile | undefined {
  const below = `${DAF_ROOT}/${AREAS.variables.folder}/${name}`;
  return [`${below}.json`, below, name].map((path) => tree.get(path)).find((file) => file && variableFileName(file));
}

/** `MyMod/take`, if the file is where a preset can name it. */
export function variableFileName(file: Pick<TreeFile, 'path'>): string | undefined {
  const place = classifyPath(file.path);
  return place?.kind === 'variables' && !place.misplaced ? `${place.folder}/${place.name}` : undefined;
}

/** The names of all variable files, for lists and for "did you mean". */
export function variableFileNames(tree: FileTree): string[] {
  return Array.from(tree.nonAssets(), variableFileName).filter((name) => name !== undefined);
}

/** Sorts as NTFS lists presets: by upper-cased folder name, then file name. */
export function loadOrderKey({ folder, name }: DafPath): string {
  return `${upperCased(folder)}\0${upperCased(name)}.JSON`;
}

/** NTFS maps one unit to one unit, so `ß` does not become `SS`. */
function upperCased(name: string): string {
  return name.replace(/[a-z]+|[^\0-\x7f]/g, (text) => {
    const upper = text.toUpperCase();
    return upper.length === text.length ? upper : text;
  });
}
