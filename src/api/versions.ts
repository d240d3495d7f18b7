import { z } from 'zod';
import { diagnosticSchema } from '../core/diagnostics/schemas.ts';
import { diffSchema } from '../core/diff/schemas.ts';
import { fileInputsSchema, uploadOptionsSchema, versionFileSchema } from '../core/files/schemas.ts';
import { pageInput, pageOf } from '../core/page-schemas.ts';
import { pageFrom } from '../core/paging.ts';
import { MAX_HASHES, MAX_NEW_MODS, MAX_REQUIRES } from '../registry/limits.ts';
import { fileMatchSchema, publicationSchema, versionSchema } from '../registry/mods/schemas.ts';
import {
  detailsSchema,
  lookupSchema,
  noteSchema,
  pinSchema,
  sha256Schema,
  slugSchema,
  versionNameSchema,
} from '../registry/schemas.ts';
import { defineOperation } from './operation.ts';

const WORKER_COST = 5000;

const versionInput = { mod: lookupSchema, version: lookupSchema };

export const publish = defineOperation({
  name: 'publish',
  kind: 'mutation',
  access: 'account',
  summary: 'Publish a version. The first publish makes the mod, and you its owner',
  cost: WORKER_COST,
  input: z.strictObject({
    mod: slugSchema,
    version: versionNameSchema,
    files: fileInputsSchema,
    requires: z
      .array(pinSchema)
      .max(MAX_REQUIRES)
      .optional()
      .describe("Their files lie beneath this version's own when it is checked or evaluated alone."),
    allowErrors: z.boolean().optional().describe('Store it even if the game would refuse some of its files.'),
    ...detailsSchema.shape,
    ...uploadOptionsSchema.shape,
  }),
  output: publicationSchema,
  run: async (input, { registry, workers, caller }) => {
    await registry.publishing.checkMayPublish(input.mod, caller);
    const { mod, version, requires, allowErrors } = input;
    const upload = await registry.sources.upload(input.files, input, caller, workers);
    return registry.publishing.publish(
      { mod, version, requires, allowErrors, upload, details: input },
      caller,
      workers,
    );
  },
});

const newModSchema = publish.input
  .omit({ requires: true, allowErrors: true })
  .meta({ id: 'NewMod', description: 'A mod that is not there yet, with its first version.' });

const createdModSchema = publicationSchema
  .pick({ mod: true, version: true, digest: true })
  .meta({ id: 'CreatedMod', description: 'A new mod, with its first version.' });

export const createMods = defineOperation({
  name: 'createMods',
  kind: 'mutation',
  access: 'account',
  summary: 'Publish the first versions of many new mods, all or nothing',
  cost: 4 * WORKER_COST,
  input: z.strictObject({
    mods: z.array(newModSchema).min(1).max(MAX_NEW_MODS),
    allowErrors: publish.input.shape.allowErrors,
  }),
  output: z.object({ mods: z.array(createdModSchema) }).meta({ description: 'What was stored.' }),
  run: async ({ mods, allowErrors = false }, { registry, workers, caller }) => ({
    mods: await registry.publishing.createMods(mods, allowErrors, caller, workers),
  }),
});

export const versions = defineOperation({
  name: 'versions',
  kind: 'query',
  access: 'public',
  summary: "List a mod's versions, newest first",
  input: z.strictObject({ mod: lookupSchema, ...pageInput }),
  output: pageOf(versionSchema),
  run: async ({ mod, ...page }, { registry, caller }) => (await registry.versions.listMany([mod], page, caller))[0]!,
});

export const version = defineOperation({
  name: 'version',
  kind: 'query',
  access: 'public',
  summary: 'One version of a mod',
  input: z.strictObject(versionInput),
  output: versionSchema,
  run: async (pin, { registry, caller }) => (await registry.versions.getMany([pin], caller))[0]!,
});

export const versionFiles = defineOperation({
  name: 'versionFiles',
  kind: 'query',
  access: 'public',
  summary: "List a version's files, by path",
  input: z.strictObject({ ...versionInput, ...pageInput }),
  output: pageOf(versionFileSchema),
  run: async (input, { registry, caller }) => (await registry.files.listMany([input], input, caller))[0]!,
});

export const versionDiagnostics = defineOperation({
  name: 'versionDiagnostics',
  kind: 'query',
  access: 'public',
  summary: 'List what the current rules find in a version',
  input: z.strictObject({ ...versionInput, ...pageInput }),
  output: pageOf(diagnosticSchema),
  run: async (input, { registry, caller }) => pageFrom(await registry.versions.diagnosticsOf(input, caller), input),
});

export const diff = defineOperation({
  name: 'diff',
  kind: 'query',
  access: 'public',
  summary: 'What differs between two versions, by file, preset key and definition',
  cost: WORKER_COST,
  input: z.strictObject({ mod: lookupSchema, from: lookupSchema, to: lookupSchema }),
  output: z
    .object({ mod: z.string(), from: z.string(), to: z.string(), ...diffSchema.shape })
    .meta({ id: 'VersionDiff', description: diffSchema.description }),
  run: async ({ mod, from, to }, { registry, workers, caller }) => ({
    mod,
    from,
    to,
    ...(await registry.files.diff(mod, from, to, caller, workers)),
  }),
});

export const yank = defineOperation({
  name: 'yank',
  kind: 'mutation',
  access: 'account',
  summary: 'Withdraw a version. It is no longer the latest, but stays readable for those who pinned it',
  input: z.strictObject({ ...versionInput, reason: noteSchema.optional() }),
  output: versionSchema,
  run: ({ reason, ...pin }, { registry, caller }) => registry.versions.yank(pin, reason, caller),
});

export const restore = defineOperation({
  name: 'restore',
  kind: 'mutation',
  access: 'account',
  summary: 'Undo a yank',
  input: z.strictObject(versionInput),
  output: versionSchema,
  run: (pin, { registry, caller }) => registry.versions.restore(pin, caller),
});

export const filesByHash = defineOperation({
  name: 'filesByHash',
  kind: 'query',
  access: 'public',
  summary: 'List the versions that have a file with this SHA-256, newest first',
  input: z.strictObject({ sha256: sha256Schema, ...pageInput }),
  output: pageOf(fileMatchSchema),
  run: ({ sha256, ...page }, { registry, caller }) => registry.files.findByHash(sha256, page, caller),
});

export const knownHashes = defineOperation({
  name: 'knownHashes',
  kind: 'query',
  access: 'public',
  summary: 'Which of these configs and plugins you may give by hash, and so need not upload',
  cost: WORKER_COST,
  input: z.strictObject({ hashes: z.array(sha256Schema).max(MAX_HASHES) }),
  output: z.object({ known: z.array(z.string()).describe('In lower case.') }).meta({ description: 'What is there.' }),
  run: async ({ hashes }, { registry, caller }) => ({ known: await registry.sources.knownHashes(hashes, caller) }),
});
