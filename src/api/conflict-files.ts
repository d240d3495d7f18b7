// Most of a pack's files are textures, meshes and sounds, on which few conflicts rest. The worker is spared them.
import { ConfigSet } from '../core/config-set.ts';
import type { ModFile } from '../core/files/mod-file.ts';
import { needForConflicts } from '../core/files/needs.ts';
import { FILES_PER_STEP, finishInTurns, type Steps } from '../core/files/steps.ts';
import type { Layer } from '../core/files/tree.ts';

const lists = new WeakMap<Layer['files'], Layer['files']>();
const sets = new WeakMap<ConfigSet, ConfigSet>();

/** The set that gives the same conflicts from fewer files. */
export async function withoutAssets(set: ConfigSet): Promise<ConfigSet> {
  if (!sets.has(set)) {
    const layers = await layersWithoutAssets(set.tree.layers);
    const isSame = layers.every(({ files }, at) => files === set.tree.layers[at]!.files);
    sets.set(set, isSame ? set : await ConfigSet.build(layers, set.loadOrder));
  }
  return sets.get(set)!;
}

/** One list of files always gives the same shorter one. */
export function layersWithoutAssets(layers: readonly Layer[]): Promise<Layer[]> {
  return finishInTurns(sift(layers));
}

function* sift(layers: readonly Layer[]): Steps<Layer[]> {
  let count = 0;
  for (const { files } of layers) {
    if (lists.has(files)) continue;
    const needed: ModFile[] = [];
    for (const file of files) {
      if (file.bytes ?? file.index ?? needForConflicts(file.path)) needed.push(file);
      if (++count % FILES_PER_STEP === 0) yield;
    }
    if (!lists.has(files)) lists.set(files, needed.length === files.length ? files : needed);
  }
  // Between a patch and what it requires, assets count, and a review rests on the digest of each whole mod.
  const required = new Set(layers.flatMap(({ requires = [] }) => requires.map((requirement) => requirement?.mod)));
  const staysWhole = ({ mod, requires, adjusts }: Layer): boolean =>
    !!(requires?.length || adjusts) || required.has(mod!);
  return layers.map((layer) => (staysWhole(layer) ? layer : { ...layer, files: lists.get(layer.files)! }));
}
