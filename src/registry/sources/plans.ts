import { sha256Of } from '../../core/files/mod-file.ts';
import type { Layer, Requirement } from '../../core/files/tree.ts';
import type { Resolved } from '../../core/schemas.ts';
import type { Caller } from '../caller.ts';
import type { Topic } from '../changes.ts';
import { LookupCache, type Lookup } from '../lookup-cache.ts';
import { checkParts, findBeneath, readableRelease, sightPins, type Release } from '../mods/releases.ts';
import { findPinned, loadOrderOf, readableRevision, sightRevisions, type RevisionRef } from '../packs/revisions.ts';
import { notFound, readable, type Guard } from '../projects/access.ts';
import type { Pin } from '../schemas.ts';
import type { Db, Store } from '../store.ts';
import { contentKeyOf } from './layers.ts';

const PLAN_BYTES_PER_MOD = 1000;

/** What a config set is built from. */
export interface Recipe {
  /** Equal only for recipes that give the same set. */
  readonly key: string;
  readonly releases: readonly Release[];
  /** How many of the first releases lie beneath a patch. */
  readonly required: number;
  readonly loadOrder: readonly string[] | undefined;
  /** Only of a pack: what each release lists. */
  readonly requires?: readonly (readonly Requirement[])[];
  /** The mods that those name, hidden ones too: whether each may be named can change. */
  readonly requiredMods?: readonly string[];
}

/** What a stored source stands for at this moment, and who may read it. It is the same for every caller. */
export interface Plan {
  readonly guard: Guard;
  /** The mods in it that are private or taken down: nearly always none. */
  readonly restricted: readonly Guard[];
  readonly recipe: Recipe;
  readonly names: Omit<Resolved, 'digest' | 'rulesVersion'>;
}

export type StoredSource = Pin | RevisionRef;

function recipeOf(
  releases: readonly Release[],
  required: number,
  loadOrder?: readonly string[],
  requires?: Recipe['requires'],
): Recipe {
  const parts = releases.map((release) => [release.slug, contentKeyOf(release)]);
  const key = sha256Of(JSON.stringify([parts, required, loadOrder, requires]));
  return { key, releases, required, loadOrder, requires };
}

/** Checks no access. It is the same for every caller, so it names a private mod only if the pack has it. */
export async function packRecipeOf(
  db: Db,
  releases: readonly Release[],
  loadOrder?: readonly string[],
): Promise<Recipe> {
  const members = new Set(releases.map(({ slug }) => slug));
  const beneath = await findBeneath(
    db,
    releases.map(({ versionId }) => versionId),
  );
  const listed = beneath.map((parts) => parts.filter(({ listedAt }) => listedAt !== null));
  const requires = listed.map((parts) =>
    parts.map(({ slug, version, private: hidden, takenDownAt }): Requirement =>
      hidden && !members.has(slug) ? null : { mod: slug, version, ...(takenDownAt && { takenDown: true }) },
    ),
  );
  return { ...recipeOf(releases, 0, loadOrder, requires), requiredMods: listed.flat().map(({ slug }) => slug) };
}

/** With what only a pack's layers say. */
export function asPackLayers(layers: Layer[], { releases, requires }: Recipe): Layer[] {
  if (!requires) return layers;
  return layers.map((layer, at) => ({ ...layer, version: releases[at]!.version, requires: requires[at]! }));
}

/** Caches the one thing about a source that can change: what its name stands for, and for whom. */
export class Plans {
  readonly #store: Store;
  readonly #plans: LookupCache<Plan>;

  constructor(store: Store, maxBytes: number) {
    this.#store = store;
    this.#plans = new LookupCache(store.changes, maxBytes);
  }

  /** Without the database, if that is safe. */
  peek(source: StoredSource, caller: Caller | null): Plan | undefined {
    const plan = this.#plans.peek(keyOf(source));
    return plan && allowed(plan, caller);
  }

  async load(source: StoredSource, caller: Caller | null): Promise<Plan> {
    const plan = await this.#plans.load(keyOf(source), async (startedAt) => {
      const found = await ('mod' in source ? this.#planMod(source) : this.#planPack(source));
      if (!found) return undefined;
      const pinned = lookupOf(found);
      const pinnedKey = keyOf(found.names as StoredSource);
      if (pinnedKey === keyOf(source)) return pinned;
      // Whoever pins what an answer named is served too, should the database go down.
      this.#plans.keep(pinnedKey, pinned, startedAt);
      const latest: Topic = `latest:${found.guard.kind}:${found.guard.slug}`;
      return { ...pinned, topics: [...pinned.topics, latest], outlastsOutage: false };
    });
    return plan ? allowed(plan, caller) : this.#explainAbsence(source, caller);
  }

  async #planMod(pin: Pin): Promise<Plan | undefined> {
    const { prisma } = this.#store;
    const [release] = await sightPins(prisma, [pin]);
    if (!release?.versionId) return undefined;
    const [beneath = []] = await findBeneath(prisma, [release.versionId]);
    return {
      guard: release,
      restricted: beneath.filter(isRestricted),
      recipe: recipeOf([...beneath, release], beneath.length),
      names: { mod: release.slug, version: release.version, ...(release.yanked && { yanked: true }) },
    };
  }

  async #planPack(ref: RevisionRef): Promise<Plan | undefined> {
    const { prisma } = this.#store;
    const [revision] = await sightRevisions(prisma, [ref]);
    if (!revision?.revisionId) return undefined;
    const [pinned = []] = await findPinned(prisma, [revision.revisionId]);
    return {
      guard: revision,
      restricted: pinned.filter(isRestricted),
      recipe: await packRecipeOf(prisma, pinned, loadOrderOf(revision)),
      names: { pack: revision.slug, revision: revision.revision },
    };
  }

  /** Which error is right depends on the caller, so it is no part of the shared load. */
  async #explainAbsence(source: StoredSource, caller: Caller | null): Promise<never> {
    const { prisma } = this.#store;
    if ('mod' in source) {
      readableRelease(source, (await sightPins(prisma, [source]))[0], caller);
      throw notFound('mod', source.mod);
    }
    readableRevision(source, (await sightRevisions(prisma, [source]))[0], caller);
    throw notFound('pack', source.pack);
  }
}

function keyOf(source: StoredSource): string {
  if (!('mod' in source)) return `pack ${source.revision ?? ''} ${source.pack}`;
  return source.version === undefined
    ? `mod  ${source.mod}`
    : `mod ${source.mod.length} ${source.mod}${source.version}`;
}

function isRestricted(guard: Guard): boolean {
  return guard.private || guard.takenDownAt !== null;
}

function allowed(plan: Plan, caller: Caller | null): Plan {
  readable(plan.guard.kind, plan.guard.slug, plan.guard, caller);
  checkParts(plan.guard, plan.restricted, caller);
  return plan;
}

function lookupOf(plan: Plan): Lookup<Plan> {
  const { releases, loadOrder = [], requiredMods = [] } = plan.recipe;
  const required = requiredMods.map((slug): Topic => `mod:${slug}`);
  return {
    value: plan,
    topics: [...[plan.guard, ...releases].map(({ kind, slug }): Topic => `${kind}:${slug}`), ...required],
    size:
      (releases.length + required.length + 1) * PLAN_BYTES_PER_MOD +
      loadOrder.reduce((sum, name) => sum + 40 + name.length * 4, 0),
    outlastsOutage: true,
  };
}
