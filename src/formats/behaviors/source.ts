import { perSet } from '../../core/config-set.ts';
import { foldPath } from '../../core/files/mod-file.ts';
import { hasBytes, type StoredFile, type TreeFile } from '../../core/files/tree.ts';
import { fnisPlaceOf, injectorPlaceOf, isHavokInMeshes, patchPlaceOf, type PatchPlace } from './layout.ts';

/** A set's behaviour files, none of them opened. All but the `.hkx` files are in order of path. */
export interface BehaviorFiles {
  /** Under meshes, but for the animations of replacers that are known only by their paths. */
  readonly havokFiles: readonly TreeFile[];
  readonly archives: readonly TreeFile[];
  readonly patchFiles: readonly (readonly [StoredFile, PatchPlace])[];
  readonly injectors: readonly StoredFile[];
  readonly ignoredInjectors: readonly StoredFile[];
  readonly fnisLists: readonly StoredFile[];
}

const REPLACER_FOLDER = /^meshes\/(?:.*?\/)?(?:Open|Dynamic)AnimationReplacer\//i;

export const behaviorFilesOf = perSet(({ tree }): BehaviorFiles => {
  const havokFiles: TreeFile[] = [];
  const others: TreeFile[] = [];
  let replacer: string | undefined;
  for (const file of tree.files()) {
    if (!file.bytes && !file.index) {
      // Nearly all of a large pack's lie in the same replacer's folder as the one before.
      if (replacer && file.path.slice(0, replacer.length) === replacer) continue;
      if ((replacer = REPLACER_FOLDER.exec(file.path)?.[0])) continue;
    }
    if (isHavokInMeshes(file.path)) havokFiles.push(file);
    else if (
      /^(?:[^/]+\.bsa$|(?:Nemesis|Pandora)_Engine\/mod\/|SKSE\/Plugins\/BehaviorDataInjector\/|meshes\/.*_List\.txt$)/i.test(
        file.path,
      )
    )
      others.push(file);
  }
  others.sort((a, b) => (foldPath(a.path) < foldPath(b.path) ? -1 : 1));
  const texts = others.filter((file) => hasBytes(file));
  return {
    havokFiles,
    archives: others.filter(({ path }) => !path.includes('/')),
    patchFiles: texts.flatMap((file) => {
      const place = patchPlaceOf(file.path);
      return place ? [[file, place] as const] : [];
    }),
    injectors: texts.filter(({ path }) => injectorPlaceOf(path) === 'read'),
    ignoredInjectors: texts.filter(({ path }) => injectorPlaceOf(path) === 'ignored'),
    fnisLists: texts.filter(({ path }) => fnisPlaceOf(path)),
  };
});
