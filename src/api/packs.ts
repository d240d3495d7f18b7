import { z } from 'zod';
import { pageInput, pageOf } from '../core/page-schemas.ts';
import { revisionSchema, revisionSummarySchema, savedPackSchema } from '../registry/packs/schemas.ts';
import { packSchema, projectFilterSchema, tombstoneSchema } from '../registry/projects/schemas.ts';
import {
  detailsSchema,
  loadOrderSchema,
  lookupSchema,
  noteSchema,
  pinsSchema,
  slugSchema,
} from '../registry/schemas.ts';
import { defineOperation } from './operation.ts';

const WHOLE_LIST_COST = 2000;

const maintainerInput = z.strictObject({ pack: lookupSchema, account: lookupSchema });

export const savePack = defineOperation({
  name: 'savePack',
  kind: 'mutation',
  access: 'account',
  summary: 'Save a list of mods as the next revision of a pack. The first save makes the pack, and you its owner',
  cost: WHOLE_LIST_COST,
  input: z.strictObject({
    pack: slugSchema,
    mods: pinsSchema.describe("In order: a later mod's file replaces an earlier one's."),
    plugins: loadOrderSchema.optional(),
    note: noteSchema.optional().describe("What changed, for the pack's history."),
    baseRevision: z
      .int()
      .min(0)
      .optional()
      .describe('Refuse the change unless this is the newest revision. 0: a new pack.'),
    keepHidden: z
      .boolean()
      .optional()
      .describe("Keep the newest revision's mods that are private to others. Otherwise they are removed."),
    ...detailsSchema.shape,
  }),
  output: savedPackSchema,
  run: ({ pack, mods, plugins, note, baseRevision, keepHidden, ...details }, { registry, caller }) =>
    registry.packs.save({ pack, mods, plugins, note, baseRevision, keepHidden, details }, caller),
});

export const packs = defineOperation({
  name: 'packs',
  kind: 'query',
  access: 'public',
  summary: 'List or search the packs that you may see',
  input: z.strictObject({ ...projectFilterSchema.shape, ...pageInput }),
  output: pageOf(packSchema),
  run: (input, { registry, caller }) => registry.packListings.list(input, caller),
});

export const pack = defineOperation({
  name: 'pack',
  kind: 'query',
  access: 'public',
  summary: 'One pack',
  input: z.strictObject({ pack: lookupSchema }),
  output: packSchema,
  run: ({ pack }, { registry, caller }) => registry.packListings.get(pack, caller),
});

export const revisions = defineOperation({
  name: 'revisions',
  kind: 'query',
  access: 'public',
  summary: "List a pack's revisions, newest first",
  input: z.strictObject({ pack: lookupSchema, ...pageInput }),
  output: pageOf(revisionSummarySchema),
  run: async ({ pack, ...page }, { registry, caller }) =>
    (await registry.packs.historyOfMany([pack], page, caller))[0]!,
});

export const revision = defineOperation({
  name: 'revision',
  kind: 'query',
  access: 'public',
  summary: "One revision's mods and load order",
  cost: WHOLE_LIST_COST,
  input: z.strictObject({ pack: lookupSchema, revision: z.int().min(1) }),
  output: revisionSchema,
  run: async (ref, { registry, caller }) => (await registry.packs.getMany([ref], caller))[0]!,
});

export const updatePack = defineOperation({
  name: 'updatePack',
  kind: 'mutation',
  access: 'account',
  summary: "Change a pack's game, description, author or visibility",
  input: z.strictObject({ pack: lookupSchema, ...detailsSchema.shape }),
  output: packSchema,
  run: ({ pack, ...details }, { registry, caller }) => registry.packListings.update(pack, details, caller),
});

export const addPackMaintainer = defineOperation({
  name: 'addPackMaintainer',
  kind: 'mutation',
  access: 'account',
  summary: 'Let another account change and review a pack that you own',
  input: maintainerInput,
  output: packSchema,
  run: ({ pack, account }, { registry, caller }) => registry.packListings.addMaintainer(pack, account, caller),
});

export const removePackMaintainer = defineOperation({
  name: 'removePackMaintainer',
  kind: 'mutation',
  access: 'account',
  summary: 'Remove a maintainer from a pack that you own, or leave one that you maintain',
  input: maintainerInput,
  output: packSchema,
  run: ({ pack, account }, { registry, caller }) => registry.packListings.removeMaintainer(pack, account, caller),
});

export const transferPack = defineOperation({
  name: 'transferPack',
  kind: 'mutation',
  access: 'account',
  summary: 'Hand a pack to another owner',
  input: maintainerInput,
  output: packSchema,
  run: ({ pack, account }, { registry, caller }) => registry.packListings.transfer(pack, account, caller),
});

export const takeDownPack = defineOperation({
  name: 'takeDownPack',
  kind: 'mutation',
  access: 'admin',
  summary: "Delete a pack's revisions and reviews for good, and leave a tombstone",
  input: z.strictObject({ pack: lookupSchema, reason: noteSchema.min(1).describe('Shown to whoever asks for it.') }),
  output: tombstoneSchema,
  run: ({ pack, reason }, { registry, caller }) => registry.packListings.takeDown(pack, reason, caller),
});
