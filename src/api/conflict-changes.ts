import { z } from 'zod';
import { conflictChangesSchema, conflictFilterSchema } from '../analysis/schemas.ts';
import type { ConfigSet } from '../core/config-set.ts';
import { LoadstoneError } from '../core/diagnostics/errors.ts';
import { quote } from '../core/diagnostics/wording.ts';
import { holdingsOfTree, whileHolding } from '../core/files/held-content.ts';
import type { Layer } from '../core/files/tree.ts';
import { pageInput } from '../core/page-schemas.ts';
import type { ResolvedSource } from '../core/resolved.ts';
import { resolvedSchema } from '../core/schemas.ts';
import { MAX_PACK_MODS } from '../registry/limits.ts';
import type { Revision } from '../registry/packs/schemas.ts';
import { loadOrderSchema, lookupSchema, pinsSchema, type Pin } from '../registry/schemas.ts';
import { resolvedOfOutline } from '../registry/sources/outlines.ts';
import type { UnsavedPack } from '../registry/sources/sources.ts';
import { analyse, ANALYSIS_COST, openPack, reviewsOf, revisionInput } from './conflict-analysis.ts';
import type { OtherState } from './conflict-jobs.ts';
import { defineOperation, type Context } from './operation.ts';

const comparisonInput = {
  kind: conflictFilterSchema.shape.kind,
  limit: pageInput.limit.describe('The most findings to give in each list.'),
};

const comparisonSchema = conflictChangesSchema
  .extend({
    from: resolvedSchema,
    to: resolvedSchema,
    unavailableMods: z
      .int()
      .describe('How many mods of `from` are taken down, or private to others. The comparison is made without them.'),
  })
  .meta({ id: 'ConflictComparison', description: 'How the findings differ between two states of a pack.' });

const editSchema = z
  .strictObject({
    mod: lookupSchema,
    version: lookupSchema.optional().describe("If left out, the pack's own or, for a mod that it lacks, the latest."),
    position: z.int().min(0).optional().describe('Its new place, from 0. If left out it stays, or is added last.'),
    remove: z.boolean().optional(),
  })
  .meta({ id: 'PackEdit', description: 'Adds, updates, moves or removes one mod.' });

export const conflictChanges = defineOperation({
  name: 'conflictChanges',
  kind: 'query',
  access: 'public',
  summary: 'The findings that appear and vanish between two revisions',
  cost: 4 * ANALYSIS_COST,
  input: z.strictObject({
    pack: lookupSchema,
    from: z.int().min(1).optional().describe('If left out, the one before `to`.'),
    to: revisionInput.revision,
    ...comparisonInput,
  }),
  output: comparisonSchema,
  async run({ pack, from, to, ...query }, context) {
    const { set, resolved, reviews } = await openPack(context, { pack, revision: to });
    const revision = from ?? resolved.revision! - 1;
    // Before its first revision, a pack is empty.
    const before =
      revision === 0
        ? { ...(await unsavedOutline(context, { mods: [] })), unavailableMods: 0 }
        : await availablePartOf(context, pack, revision);
    const other = otherState(before.set, 'before', set);
    const changes = await analyse(context, 'compareConflicts', set, { ...query, reviews, other });
    return { ...changes, from: before.resolved, to: resolved, unavailableMods: before.unavailableMods };
  },
});

export const conflictDryRun = defineOperation({
  name: 'conflictDryRun',
  kind: 'query',
  access: 'public',
  summary: 'What adding, updating, moving or removing mods would change. Nothing is saved',
  cost: 4 * ANALYSIS_COST,
  input: z.strictObject({
    ...revisionInput,
    mods: pinsSchema.optional().describe("A whole new list. If left out, the pack's own."),
    edits: z.array(editSchema).max(MAX_PACK_MODS).optional().describe('Made to that list, in order.'),
    plugins: loadOrderSchema.nullable().optional().describe("If left out, the pack's own. Null: no load order."),
    ...comparisonInput,
  }),
  output: comparisonSchema,
  async run({ pack, revision, mods, edits = [], plugins, ...query }, context) {
    const { registry, caller } = context;
    const { set, resolved, saved, unavailableMods } = await availablePartOf(context, pack, revision);
    const reviews = await reviewsOf(context, pack);
    const list = mods ?? saved.mods;
    const gone = new Map(saved.mods.filter(({ takenDown }) => takenDown).map(({ mod, version }) => [mod, version]));
    const tried = {
      mods: edits
        .reduce((pins: readonly Pin[], edit) => edited(pins, edit, saved.hiddenMods > 0), list)
        .filter(({ mod, version }) => version === undefined || gone.get(mod) !== version),
      plugins: (plugins === undefined ? saved.plugins : plugins) ?? undefined,
    };
    const after = await registry.sources.outlineOfMods(tried, caller);
    const [changes, to] = await Promise.all([
      analyse(context, 'compareConflicts', set, { ...query, reviews, other: otherState(after, 'after', set) }),
      whileHolding(holdingsOfTree(after.tree.layers), () => resolvedOfOutline(after)),
    ]);
    return { ...changes, from: resolved, to, unavailableMods };
  },
});

/** A revision without the mods that have become unavailable, so that their removal can be tried and looked back on. */
async function availablePartOf(
  context: Context,
  pack: string,
  revision: number | undefined,
): Promise<ResolvedSource & { readonly saved: Revision; readonly unavailableMods: number }> {
  const { registry, caller } = context;
  const saved = (await registry.packs.getMany([{ pack, revision }], caller))[0]!;
  const ref = { pack, revision: saved.revision };
  const mods = saved.mods.filter(({ takenDown }) => !takenDown);
  const unavailableMods = saved.modCount - mods.length;
  const { set, resolved } = await (unavailableMods === 0
    ? registry.sources.outlineOf(ref, caller)
    : unsavedOutline(context, { mods, plugins: saved.plugins ?? undefined }));
  return { set, resolved: { ...ref, ...resolved }, saved, unavailableMods };
}

/** @param hasHidden Any name may then be that of a hidden mod, and the answer must not tell which is. */
function edited(
  mods: readonly Pin[],
  { mod, version, position, remove }: z.infer<typeof editSchema>,
  hasHidden: boolean,
): Pin[] {
  const at = mods.findIndex((pin) => pin.mod === mod);
  const others = mods.filter((pin) => pin.mod !== mod);
  if (!remove) {
    const pin = { mod, version: version ?? mods[at]?.version };
    return others.toSpliced(position ?? (at < 0 ? others.length : at), 0, pin);
  }
  if (at < 0 && !hasHidden) throw new LoadstoneError('invalid-request', `The pack has no mod ${quote(mod)} to remove.`);
  return others;
}

function otherState({ tree, loadOrder }: ConfigSet, comes: OtherState['comes'], set: ConfigSet): OtherState {
  const known = set.tree.layers;
  const positions = new Map(known.map(({ files }, position) => [files, position]));
  const layers = tree.layers.map((layer) => {
    const position = positions.get(layer.files);
    return position !== undefined && labelOf(known[position]!) === labelOf(layer) ? position : layer;
  });
  return { layers, loadOrder, comes };
}

async function unsavedOutline({ registry, caller }: Context, pack: UnsavedPack): Promise<ResolvedSource> {
  const set = await registry.sources.outlineOfMods(pack, caller);
  return { set, resolved: await resolvedOfOutline(set) };
}

function labelOf({ mod, version, requires }: Layer): string {
  return JSON.stringify([mod, version, requires]);
}
