// Which original animations a folder's files stand for.
import { posix } from 'node:path';
import { haveSameItems, perSet, type ConfigSet } from '../../core/config-set.ts';
import { foldPath } from '../../core/files/mod-file.ts';
import type { TreeFile } from '../../core/files/tree.ts';
import { isAnimation, isHidden, layoutOf, type SubmodFolder } from './layout.ts';
import type { Replacement } from './model.ts';

const VARIANTS = '_variants_';

export interface Animations {
  /** By original path, in lower case. */
  readonly replacements: ReadonlyMap<string, Replacement>;
  /** Those that replace nothing, each with the reason as a clause. */
  readonly unused: readonly (readonly [file: TreeFile, why: string])[];
}

/** @param prefix What stands before the rest of a file's path in its original path. */
function animationsIn(files: readonly TreeFile[], folder: string, prefix: string, allowsVariants: boolean): Animations {
  const start = folder.length + 1;
  const plain = new Map<string, Replacement>();
  const variants = new Map<string, Replacement & { files: TreeFile[] }>();
  const unused: [TreeFile, string][] = [];
  for (const file of files) {
    const original = prefix + file.path.slice(start);
    const mark = original.indexOf(VARIANTS);
    const end = mark < 0 ? -1 : original.indexOf('/', mark);
    if (allowsVariants && mark >= prefix.length && original[mark - 1] === '/' && end > 0) {
      const key = foldPath(`${original.slice(0, mark)}${original.slice(mark + VARIANTS.length, end)}.hkx`);
      const path = file.path.slice(0, start + end - prefix.length);
      if (!variants.has(key)) variants.set(key, { path, files: [], isVariants: true });
      if (!isAnimation(file.path)) continue;
      if (original.includes('/', end + 1)) unused.push([file, 'only the files directly in a variants folder count']);
      else variants.get(key)!.files.push(file);
    } else if (!isAnimation(file.path)) continue;
    else if (mark < 0) plain.set(foldPath(original), { path: file.path, files: [file], isVariants: false });
    else
      unused.push([
        file,
        allowsVariants ? `${VARIANTS} in its path spoils the match` : 'a DAR folder cannot have variants',
      ]);
  }
  for (const [key, replacement] of variants) {
    const hidden = plain.get(key);
    if (hidden) unused.push([hidden.files[0]!, 'the variants folder beside it takes its place']);
    if (replacement.files.length > 0) plain.set(key, replacement);
    else plain.delete(key);
  }
  return { replacements: plain, unused };
}

export function ownAnimations({ path, files, prefix, kind }: SubmodFolder): Animations {
  return animationsIn(files, path, prefix, kind === 'oar');
}

/** The folder that `overrideAnimationsFolder` names. */
export function overriddenFolder(parent: string, written: string): string {
  return posix.join(parent, written.replaceAll('\\', '/')).replace(/\/$/, '');
}

/** Submods that name one folder share its animations, and so do the sets in which it has the same files. */
const overriddenOf = perSet(() => new Map<string, { files: readonly TreeFile[]; animations?: Animations }>());

/** Undefined if there is no such folder. */
export function overriddenAnimations(set: ConfigSet, submod: SubmodFolder, written: string): Animations | undefined {
  const cache = overriddenOf(set);
  const key = foldPath(`${submod.parent}|${written}`);
  if (!cache.has(key)) {
    const folder = overriddenFolder(submod.parent, written);
    const files = /^[\\/]|:/.test(written) ? [] : filesUnder(set, folder);
    // OAR cuts the path at backslashes alone, so what follows the first stays in the original path.
    const kept = written
      .split('\\')
      .slice(1)
      .filter((part) => part !== '');
    const visible = written.startsWith('..\\') ? [] : files.filter(({ path }) => !isHidden(path));
    const prefix = [submod.prefix, ...kept.map((part) => `${part}/`)].join('');
    const known = set.earlier && overriddenOf(set.earlier).get(key);
    if (known && haveSameItems(known.files, files)) cache.set(key, known);
    else if (files.length === 0) cache.set(key, { files });
    else cache.set(key, { files, animations: animationsIn(visible, folder, prefix, submod.kind === 'oar') });
  }
  return cache.get(key)!.animations;
}

const sortedMeshesOf = perSet(({ tree }) =>
  tree
    .under('meshes')
    .map((file) => ({ key: foldPath(file.path), file }))
    .sort((a, b) => (a.key < b.key ? -1 : 1)),
);

function filesUnder(set: ConfigSet, folder: string): readonly TreeFile[] {
  const known = layoutOf(set).folders.get(foldPath(folder));
  if (known) return known.files;
  const sorted = sortedMeshesOf(set);
  const firstFrom = (key: string): number => {
    let [low, high] = [0, sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (sorted[middle]!.key < key) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  // 0 is the character after the slash.
  return sorted.slice(firstFrom(`${foldPath(folder)}/`), firstFrom(`${foldPath(folder)}0`)).map(({ file }) => file);
}
