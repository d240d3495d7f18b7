// Where a path lies within the folders that OAR reads.
import { haveSameItems, perSetInSteps } from '../../core/config-set.ts';
import { foldPath } from '../../core/files/mod-file.ts';
import { FILES_PER_STEP } from '../../core/files/steps.ts';
import type { TreeFile } from '../../core/files/tree.ts';
import type { Claim } from '../../core/format.ts';
import type { SubmodPlace } from './model.ts';

/** OAR compares a folder's name without its last extension. */
const REPLACER_FOLDER = /(?:^|\/)(open|dynamic)animationreplacer(?:\.[^/.]*)?\//i;
const CUSTOM_CONDITIONS = /^_customconditions(?:\.[^.]*)?$/i;
const CONFIG_NAME = /\/(?:config\.json|user\.json|_conditions\.txt)$/i;

export const isAnimation = (path: string): boolean => /[^/]\.hkx$/i.test(path);
export const isHidden = (path: string): boolean => /\.mohidden/i.test(path);
export const isConfig = (path: string): boolean => CONFIG_NAME.test(path);

export function claimOf(path: string): Claim | undefined {
  if (!REPLACER_FOLDER.test(path)) return undefined;
  return isConfig(path) ? 'bytes' : 'path';
}

export interface Location {
  readonly kind: SubmodPlace['kind'];
  /** The folders before the replacer's, with a final slash. */
  readonly prefix: string;
  /** The replacer folder's own path. */
  readonly root: string;
  /** The folders within it, and the file's name. */
  readonly parts: readonly string[];
}

export function locate(path: string): Location | undefined {
  const found = REPLACER_FOLDER.exec(path);
  if (!found) return undefined;
  const end = found.index + found[0].length;
  const parts = path.slice(end).split('/');
  const kind = found[1]!.length === 4 ? 'oar' : CUSTOM_CONDITIONS.test(parts[0]!) ? 'dar' : 'dar-actor';
  return {
    kind,
    prefix: path.slice(0, found.index + (found[0].startsWith('/') ? 1 : 0)),
    root: path.slice(0, end - 1),
    parts,
  };
}

/** What a config is to OAR. Undefined for one that it does not read. */
export function roleOf(path: string): 'mod' | 'submod' | 'conditions' | undefined {
  const location = isConfig(path) && !isHidden(path) ? locate(path) : undefined;
  if (!location || !/^meshes\//i.test(path)) return undefined;
  const { kind, parts } = location;
  const name = parts.at(-1)!.toLowerCase();
  if (name === '_conditions.txt') return kind === 'dar' && parts.length === 3 ? 'conditions' : undefined;
  if (kind === 'oar') return parts.length === 2 ? 'mod' : parts.length === 3 ? 'submod' : undefined;
  return name === 'user.json' && parts.length === 3 ? 'submod' : undefined;
}

/** A folder two levels within a replacer folder, which may be a submod. */
export interface SubmodFolder extends Pick<Location, 'kind' | 'prefix' | 'root'> {
  readonly path: string;
  /** OAR's mod folder, `_CustomConditions` or a plugin's folder. */
  readonly parent: string;
  /** At any depth. */
  readonly files: TreeFile[];
}

export interface Layout {
  /** By path in lower case. */
  readonly folders: ReadonlyMap<string, SubmodFolder>;
  /** Files in a replacer folder that lie above any submod, a mod's configs among them. */
  readonly shallow: readonly TreeFile[];
  /** Files in a replacer folder that is not under `meshes`. */
  readonly misplaced: readonly TreeFile[];
}

/** A folder whose files are as in the earlier set is the same object. */
export const layoutOf = perSetInSteps<Layout>(function* ({ tree }, earlier) {
  const folders = new Map<string, SubmodFolder>();
  const shallow: TreeFile[] = [];
  const misplaced: TreeFile[] = [];
  let count = 0;
  let last: { readonly start: string; readonly files: TreeFile[] } | undefined;
  for (const file of tree.files()) {
    if (++count % FILES_PER_STEP === 0) yield;
    // Most files lie beside the one before.
    if (last && file.path.slice(0, last.start.length) === last.start) {
      if (!isHidden(file.path.slice(last.start.length))) last.files.push(file);
      continue;
    }
    const location = locate(file.path);
    if (!location || isHidden(file.path)) continue;
    const { kind, prefix, root, parts } = location;
    if (!/^meshes\//i.test(prefix)) misplaced.push(file);
    else if (parts.length < 3) shallow.push(file);
    else {
      const parent = `${root}/${parts[0]}`;
      const path = `${parent}/${parts[1]}`;
      const key = foldPath(path);
      if (!folders.get(key)?.files.push(file)) folders.set(key, { kind, prefix, root, path, parent, files: [file] });
      last = { start: file.path.slice(0, path.length + 1), files: folders.get(key)!.files };
    }
  }
  for (const [key, known] of earlier?.folders ?? []) {
    if (haveSameItems(known.files, folders.get(key)?.files ?? [])) folders.set(key, known);
  }
  return { folders, shallow, misplaced };
});

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/'));
}
