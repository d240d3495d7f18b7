import { z } from 'zod';
import { ConfigSet } from '../config-set/config-set.ts';
import { unsavedSource, type ResolvedSource } from '../config-set/resolved.ts';
import { behaviorSchema } from '../config-set/schemas.ts';
import { checkReportSchema, type CheckReport } from '../config-set/upload-schemas.ts';
import { LoadstoneError } from '../diagnostics/errors.ts';
import { describeFiles } from '../files/describe.ts';
import type { Upload } from '../files/upload.ts';
import { checkFilesJob, checkSetJob } from '../jobs/upload.ts';
import type { Workers } from '../jobs/workers.ts';
import { parseInput } from './input.ts';
import { defineOperation } from './operation.ts';
import { sourceSchema, sourceShape } from './source.ts';

/** What a check takes beside its files. */
export const checkOptionsSchema = z.strictObject({
  behavior: behaviorSchema.optional(),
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
    ...checkOptionsSchema.shape,
  }),
  output: checkReportSchema,
  async run({ source: wrapped, behavior, includeFiles, ...bare }, { registry, workers, caller }) {
    const twice = wrapped && (['mod', 'version', 'pack', 'revision', 'files'] as const).find((key) => key in bare);
    if (twice) throw new LoadstoneError('invalid-request', `Give "${twice}" inside "source", or leave "source" out.`);
    const { files, ...source } = parseInput(sourceSchema, { ...bare, ...wrapped });
    const stored =
      (source.mod ?? source.pack) === undefined ? undefined : await registry.sources.resolve(source, caller);
    if (stored && !files?.length) {
      return { ...(await workers.runOn(checkSetJob, stored.set, { behavior })), resolved: stored.resolved };
    }
    const upload = await registry.sources.upload(files ?? [], source, caller);
    return reportOn(upload, { behavior, includeFiles }, workers, stored);
  },
});

/** @param stored The mod or pack that the upload is laid over. */
export async function reportOn(
  upload: Upload,
  { behavior, includeFiles }: z.infer<typeof checkOptionsSchema>,
  workers: Workers,
  stored?: ResolvedSource,
): Promise<CheckReport> {
  const { files, root, installer, installerFiles } = upload;
  const beneath = stored?.set.tree.layers ?? [];
  const validation = await workers.run(checkFilesJob, { upload, behavior, beneath, loadOrder: stored?.set.loadOrder });
  const { resolved } = unsavedSource(await ConfigSet.build([...beneath, { mod: null, files }]));
  return {
    ...validation,
    resolved: { ...stored?.resolved, ...resolved },
    root,
    installer,
    ...(includeFiles && {
      files: describeFiles(files),
      installerFiles: installerFiles && describeFiles(installerFiles),
    }),
  };
}
