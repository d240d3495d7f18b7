import { z } from 'zod';
import { checkReportSchema, type CheckReport } from '../core/check/schemas.ts';
import { ConfigSet } from '../core/config-set.ts';
import { LoadstoneError } from '../core/diagnostics/errors.ts';
import { describeFiles } from '../core/files/describe.ts';
import type { Layer } from '../core/files/tree.ts';
import type { Upload } from '../core/files/upload.ts';
import { parseInput } from '../core/input.ts';
import { unsavedSource } from '../core/resolved.ts';
import { behaviorSchema, type Resolved } from '../core/schemas.ts';
import type { JobRunner } from '../jobs/workers.ts';
import { MAX_REQUIRES } from '../registry/limits.ts';
import { pinSchema } from '../registry/schemas.ts';
import { checkFilesJob, checkSetJob } from '../registry/upload-jobs.ts';
import { defineOperation } from './operation.ts';
import { sourceSchema, sourceShape } from './source.ts';

/** What a check takes beside its files. */
export const checkOptionsSchema = z.strictObject({
  behavior: behaviorSchema.optional(),
  modName: z
    .string()
    .max(1000)
    .optional()
    .describe("The mod's own name, or its archive's, for a hint that names a folder."),
  includeFiles: z.boolean().optional().describe('Also list the uploaded files, with the contents of the text files.'),
});

export const validate = defineOperation({
  name: 'validate',
  kind: 'query',
  access: 'public',
  summary: 'Find what the game would refuse, ignore or misread. Nothing is stored',
  cost: 5000,
  input: z.strictObject({
    source: sourceSchema.optional().describe("Or give a source's fields directly."),
    ...sourceShape,
    requires: z
      .array(pinSchema)
      .max(MAX_REQUIRES)
      .optional()
      .describe('With files alone: checks them as publishing would, over these versions.'),
    ...checkOptionsSchema.shape,
  }),
  output: checkReportSchema,
  async run(
    { source: wrapped, requires = [], behavior, modName, includeFiles, ...bare },
    { registry, workers, caller },
  ) {
    const twice = wrapped && (['mod', 'version', 'pack', 'revision', 'files'] as const).find((key) => key in bare);
    if (twice) throw new LoadstoneError('invalid-request', `Give "${twice}" inside "source", or leave "source" out.`);
    const { files, ...source } = parseInput(sourceSchema, { ...bare, ...wrapped });
    const namesStored = (source.mod ?? source.pack) !== undefined;
    if (namesStored && requires.length > 0) {
      throw new LoadstoneError('invalid-request', 'Give "requires" with files alone, and not with a mod or a pack.');
    }
    const stored = namesStored ? await registry.sources.resolve(source, caller, workers) : undefined;
    if (stored && !files?.length) {
      return { ...(await workers.runOn(checkSetJob, stored.set, { behavior })), resolved: stored.resolved };
    }
    const upload = await registry.sources.upload(files ?? [], source, caller, workers);
    const base = stored
      ? { layers: stored.set.tree.layers, loadOrder: stored.set.loadOrder, resolved: stored.resolved }
      : { layers: await registry.publishing.layersBeneath(requires, caller) };
    return reportOn(upload, { behavior, modName, includeFiles }, workers, base);
  },
});

/** What an upload is laid over: a mod, a pack, or the versions that it requires. */
interface Base {
  readonly layers: readonly Layer[];
  readonly loadOrder?: readonly string[] | undefined;
  readonly resolved?: Resolved;
}

export async function reportOn(
  upload: Upload,
  { behavior, modName, includeFiles }: z.infer<typeof checkOptionsSchema>,
  workers: JobRunner,
  base: Base = { layers: [] },
): Promise<CheckReport> {
  const { files, root, installer, installerFiles } = upload;
  const { layers: beneath, loadOrder } = base;
  const validation = await workers.run(checkFilesJob, { upload, behavior, modName, beneath, loadOrder });
  const { resolved } = unsavedSource(await ConfigSet.build([...beneath, { mod: null, files }]));
  return {
    ...validation,
    resolved: { ...base.resolved, ...resolved },
    root,
    installer,
    ...(includeFiles && {
      files: describeFiles(files),
      installerFiles: installerFiles && describeFiles(installerFiles),
    }),
  };
}
