// Most of a pack's files are textures, meshes and sounds, on which few conflicts rest. An outline leaves them out.
import { ConfigSet, perSet, RULES_VERSION } from '../../core/config-set.ts';
import { digestOfListings, listingOf } from '../../core/files/digest.ts';
import type { ModFile } from '../../core/files/mod-file.ts';
import { needForConflicts } from '../../core/files/needs.ts';
import { FILES_PER_STEP, finishInTurns, type Steps } from '../../core/files/steps.ts';
import type { Layer } from '../../core/files/tree.ts';
import type { Resolved } from '../../core/schemas.ts';
import { weightOf } from '../../core/weight.ts';
import type { Db } from '../store.ts';
import { Layers } from './layers.ts';
import { asPackLayers, type Recipe } from './plans.ts';
import { SetCache } from './set-cache.ts';

/** Of the budget. The rest is for the versions that no cached pack has. */
const SHARE_OF_SETS = 0.75;

/** Of the whole version that each list of files is from. */
const listings = new WeakMap<Layer['files'], string>();

/** The sets that give a pack's conflicts from fewer files. */
export class Outlines {
  readonly #whole: Layers;
  readonly #outlined: Layers;
  readonly #sets: SetCache;

  constructor(db: Db, whole: Layers, maxBytes: number) {
    this.#whole = whole;
    this.#outlined = new Layers(db, maxBytes * (1 - SHARE_OF_SETS), (files) => finishInTurns(outline(files)));
    this.#sets = new SetCache(maxBytes * SHARE_OF_SETS, weightOfOutline);
  }

  cached(recipe: Recipe): Promise<ConfigSet> {
    return this.#sets.load(recipe.key, () => this.build(recipe));
  }

  async build(recipe: Recipe): Promise<ConfigSet> {
    const { key, releases, requires = [], loadOrder } = recipe;
    // Between a patch and what it requires, assets count, and a review rests on the digest of each whole mod.
    const required = new Set(requires.flat().map((requirement) => requirement?.mod));
    const whole = new Set(
      releases.filter(({ slug, adjusts }, at) => requires[at]?.length || adjusts !== null || required.has(slug)),
    );
    const loaded = [
      ...(await this.#whole.load([...whole])),
      ...(await this.#outlined.load(releases.filter((release) => !whole.has(release)))),
    ];
    const bySlug = new Map(loaded.map((layer) => [layer.mod, layer]));
    const layers = releases.map(({ slug }) => bySlug.get(slug)!);
    return ConfigSet.keyed(`outline ${key}`, asPackLayers(layers, recipe), loadOrder);
  }
}

/** With the digest of the pack that an outline stands for, assets and all. */
export const resolvedOfOutline = perSet(async ({ tree }): Promise<Resolved> => ({
  digest: await finishInTurns(digestOfOutline(tree.layers)),
  rulesVersion: RULES_VERSION,
}));

/** It keeps its versions' listings alive. */
function weightOfOutline(set: ConfigSet): number {
  return set.tree.layers.reduce((sum, { files }) => sum + (listings.get(files)?.length ?? 0), weightOf(set));
}

function* digestOfOutline(layers: readonly Layer[]): Steps<string> {
  for (const { files } of layers) if (!listings.has(files)) listings.set(files, yield* listingOf(files));
  return yield* digestOfListings(layers.map(({ files }) => listings.get(files)!));
}

function* outline(files: readonly ModFile[]): Steps<ModFile[]> {
  const needed: ModFile[] = [];
  for (const [at, file] of files.entries()) {
    if (file.bytes ?? file.index ?? needForConflicts(file.path)) needed.push(file);
    if ((at + 1) % FILES_PER_STEP === 0) yield;
  }
  listings.set(needed, yield* listingOf(files));
  return needed;
}
