import { z } from 'zod';
import { pageInput, pageOf } from '../core/page-schemas.ts';
import { modSchema, projectFilterSchema, tombstoneSchema } from '../registry/projects/schemas.ts';
import { detailsSchema, lookupSchema, noteSchema } from '../registry/schemas.ts';
import { defineOperation } from './operation.ts';

export * from './relations.ts';
export * from './versions.ts';

const maintainerInput = z.strictObject({ mod: lookupSchema, account: lookupSchema });

export const mods = defineOperation({
  name: 'mods',
  kind: 'query',
  access: 'public',
  summary: 'List or search the mods that you may see',
  input: z.strictObject({ ...projectFilterSchema.shape, ...pageInput }),
  output: pageOf(modSchema),
  run: (input, { registry, caller }) => registry.modListings.list(input, caller),
});

export const mod = defineOperation({
  name: 'mod',
  kind: 'query',
  access: 'public',
  summary: 'One mod',
  input: z.strictObject({ mod: lookupSchema }),
  output: modSchema,
  run: ({ mod }, { registry, caller }) => registry.modListings.get(mod, caller),
});

export const updateMod = defineOperation({
  name: 'updateMod',
  kind: 'mutation',
  access: 'account',
  summary: "Change a mod's game, description, author or visibility",
  input: z.strictObject({ mod: lookupSchema, ...detailsSchema.shape }),
  output: modSchema,
  run: ({ mod, ...details }, { registry, caller }) => registry.modListings.update(mod, details, caller),
});

export const addModMaintainer = defineOperation({
  name: 'addModMaintainer',
  kind: 'mutation',
  access: 'account',
  summary: 'Let another account publish and change a mod that you own',
  input: maintainerInput,
  output: modSchema,
  run: ({ mod, account }, { registry, caller }) => registry.modListings.addMaintainer(mod, account, caller),
});

export const removeModMaintainer = defineOperation({
  name: 'removeModMaintainer',
  kind: 'mutation',
  access: 'account',
  summary: 'Remove a maintainer from a mod that you own, or leave one that you maintain',
  input: maintainerInput,
  output: modSchema,
  run: ({ mod, account }, { registry, caller }) => registry.modListings.removeMaintainer(mod, account, caller),
});

export const transferMod = defineOperation({
  name: 'transferMod',
  kind: 'mutation',
  access: 'account',
  summary: 'Hand a mod to another owner',
  input: maintainerInput,
  output: modSchema,
  run: ({ mod, account }, { registry, caller }) => registry.modListings.transfer(mod, account, caller),
});

export const takeDownMod = defineOperation({
  name: 'takeDownMod',
  kind: 'mutation',
  access: 'admin',
  summary: "Delete all of a mod's content for good, and leave a tombstone",
  input: z.strictObject({ mod: lookupSchema, reason: noteSchema.min(1).describe('Shown to whoever asks for it.') }),
  output: tombstoneSchema,
  run: ({ mod, reason }, { registry, caller }) => registry.modListings.takeDown(mod, reason, caller),
});
