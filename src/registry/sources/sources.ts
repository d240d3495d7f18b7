import { ConfigSet, RULES_VERSION } from '../../core/config-set.ts';
import { claimOn } from '../../core/files/claims.ts';
import { uploadFromInputs } from '../../core/files/inputs.ts';
import type { FileInput, UploadOptions } from '../../core/files/schemas.ts';
import type { Upload } from '../../core/files/upload.ts';
import { unsavedSource, type ResolvedSource } from '../../core/resolved.ts';
import type { Resolved } from '../../core/schemas.ts';
import type { JobRunner } from '../../jobs/workers.ts';
import type { Caller } from '../caller.ts';
import { checkEachModOnce, checkSourceSize, findReleases } from '../mods/releases.ts';
import type { RevisionRef } from '../packs/revisions.ts';
import type { Pin } from '../schemas.ts';
import type { Store } from '../store.ts';
import { readInputsJob } from '../upload-jobs.ts';
import { knownContent, knownHashes } from './known-content.ts';
import type { Layers } from './layers.ts';
import { Outlines, resolvedOfOutline } from './outlines.ts';
import { asPackLayers, packRecipeOf, Plans, type Plan, type Recipe, type StoredSource } from './plans.ts';
import { SetCache } from './set-cache.ts';

export interface Source extends UploadOptions {
  readonly mod?: string;
  readonly version?: string;
  readonly pack?: string;
  readonly revision?: number;
  readonly files?: readonly FileInput[];
}

export interface UnsavedPack {
  readonly mods: readonly Pin[];
  readonly plugins?: readonly string[];
}

const MAX_LIGHT_FILES = 200;
const MAX_LIGHT_CHARACTERS = 256 * 1024;

/** Turns whatever names files into a config set. */
export class Sources {
  readonly #store: Store;
  readonly #layers: Layers;
  readonly #plans: Plans;
  readonly #sets: SetCache;
  readonly #outlines: Outlines;

  constructor(store: Store, layers: Layers, cacheBytes: { plans: number; sets: number; outlines: number }) {
    this.#store = store;
    this.#layers = layers;
    this.#plans = new Plans(store, cacheBytes.plans);
    this.#sets = new SetCache(cacheBytes.sets);
    this.#outlines = new Outlines(store.prisma, layers, cacheBytes.outlines);
  }

  /** Unsaved files are the set's last layer, and `upload` says how they were laid out. */
  async resolve(
    source: Source,
    caller: Caller | null,
    workers?: JobRunner,
  ): Promise<ResolvedSource & { readonly upload?: Upload }> {
    const stored = storedPartOf(source);
    if (!stored) {
      const upload = await this.upload(source.files ?? [], source, caller, workers);
      return { ...unsavedSource(await ConfigSet.build([{ mod: null, files: upload.files }])), upload };
    }
    const { recipe, names } = this.#plans.peek(stored, caller) ?? (await this.#plans.load(stored, caller));
    const base = this.#sets.peek(recipe.key) ?? (await this.#sets.load(recipe.key, () => this.#build(recipe)));
    const upload = source.files?.length ? await this.upload(source.files, source, caller, workers) : undefined;
    const set = upload
      ? await ConfigSet.build([...base.tree.layers, { mod: null, files: upload.files }], base.loadOrder)
      : base;
    return { set, resolved: resolvedOf(names, set), upload };
  }

  /** What `resolve` gives, if that is at hand without waiting. */
  peek(source: Source, caller: Caller | null): ResolvedSource | undefined {
    const stored = source.files === undefined ? storedPartOf(source) : undefined;
    const plan = stored && this.#plans.peek(stored, caller);
    const set = plan && this.#sets.peek(plan.recipe.key);
    return set && { set, resolved: resolvedOf(plan.names, set) };
  }

  /** With the version that it pins of each mod. */
  async resolvePack(
    ref: RevisionRef,
    caller: Caller | null,
  ): Promise<ResolvedSource & { versions: Map<string, string> }> {
    const { recipe, names } = this.#plans.peek(ref, caller) ?? (await this.#plans.load(ref, caller));
    const versions = new Map(recipe.releases.map(({ slug, version }) => [slug, version]));
    return { ...(await this.resolve(names, caller)), versions };
  }

  /** A revision for its conflicts alone: the set lacks most assets. */
  async outlineOf(ref: RevisionRef, caller: Caller | null): Promise<ResolvedSource> {
    const { recipe, names } = this.#plans.peek(ref, caller) ?? (await this.#plans.load(ref, caller));
    const set = await this.#outlines.cached(recipe);
    return { set, resolved: { ...names, ...(await resolvedOfOutline(set)) } };
  }

  /** The same of a pack that is not saved. It is not cached, since it would push the saved pack's out. */
  async outlineOfMods({ mods, plugins }: UnsavedPack, caller: Caller | null): Promise<ConfigSet> {
    checkEachModOnce(mods, 'the list');
    const releases = await findReleases(this.#store.prisma, mods, caller);
    checkSourceSize(releases);
    return this.#outlines.build(await packRecipeOf(this.#store.prisma, releases, plugins));
  }

  /** A request's `files` as they would be installed, with the content of those that it gives by hash. */
  async upload(
    inputs: readonly FileInput[],
    { root, select, deselect, codePage }: UploadOptions,
    caller: Caller | null,
    workers: JobRunner = this.#store.workers,
  ): Promise<Upload> {
    const known = await knownContent(this.#store.prisma, inputs, caller);
    const options = { root, select, deselect, codePage };
    return isLight(inputs)
      ? uploadFromInputs(inputs, options, known)
      : workers.run(readInputsJob, { inputs, options, known });
  }

  knownHashes(hashes: readonly string[], caller: Caller | null): Promise<string[]> {
    return knownHashes(this.#store.prisma, hashes, caller);
  }

  async #build(recipe: Recipe): Promise<ConfigSet> {
    const layers = await this.#layers.load(recipe.releases, recipe.required);
    return ConfigSet.build(asPackLayers(layers, recipe), recipe.loadOrder);
  }
}

/** Field by field, since Node 20 is slow to add to a spread, and every evaluation comes through here. */
function resolvedOf({ mod, version, yanked, pack, revision }: Plan['names'], set: ConfigSet): Resolved {
  const { digest } = set.tree;
  if (pack !== undefined) return { pack, revision, digest, rulesVersion: RULES_VERSION };
  return yanked
    ? { mod, version, yanked, digest, rulesVersion: RULES_VERSION }
    : { mod, version, digest, rulesVersion: RULES_VERSION };
}

function storedPartOf({ mod, version, pack, revision }: Source): StoredSource | undefined {
  if (mod !== undefined) return { mod, version };
  return pack === undefined ? undefined : { pack, revision };
}

/** An editor's few files are read sooner than they could be sent to a worker. A plugin or installer is never light. */
function isLight(inputs: readonly FileInput[]): boolean {
  return (
    inputs.length <= MAX_LIGHT_FILES &&
    inputs.reduce((sum, { content, base64 }) => sum + (content ?? base64 ?? '').length, 0) <= MAX_LIGHT_CHARACTERS &&
    inputs.every(({ path, sha256 }) => !/fomod/i.test(path) && (sha256 !== undefined || claimOn(path) !== 'index'))
  );
}
