import { z } from 'zod';
import { checkReportSchema, uploadDiagnosticSchema } from '../../core/check/schemas.ts';
import { installerSchema, versionFileSchema } from '../../core/files/schemas.ts';
import { timeSchema } from '../schemas.ts';

export const pinnedVersionSchema = z
  .object({
    mod: z.string(),
    version: z.string(),
    yanked: z.boolean(),
    takenDown: z.boolean().describe('Its files are gone, so whatever pins it can no longer be evaluated.'),
  })
  .meta({ id: 'PinnedVersion', description: 'A version that a pack pins or a patch requires, as it stands today.' });

export const versionSchema = z
  .object({
    mod: z.string(),
    version: z.string(),
    digest: z.string(),
    fileCount: z.int(),
    size: z.number().describe('Of all its files, in bytes.'),
    errors: z.int().nullable().describe("Null until the server's current rules have checked it."),
    warnings: z.int().nullable(),
    requires: z.array(pinnedVersionSchema),
    hiddenRequires: z.int().describe('How many more it requires that are private to others.'),
    root: z.string().describe('The folder of the upload that was taken as Data. "." is the top.'),
    selected: z.array(z.string()).nullable().describe('The FOMOD options that were installed, if it had an installer.'),
    yanked: z.boolean().describe('Withdrawn: it is never the latest, but stays readable.'),
    yankReason: z.string().nullable(),
    publishedBy: z.string(),
    publishedAt: timeSchema,
  })
  .meta({ id: 'Version', description: 'One upload of a mod.' });

export const publicationSchema = z
  .object({
    mod: z.string(),
    version: z.string(),
    digest: z.string(),
    created: z.boolean().describe('False if this content was already there.'),
    files: z.array(versionFileSchema),
    diagnostics: z.array(uploadDiagnosticSchema),
    ...checkReportSchema.pick({ omitted: true, coverage: true, ignored: true }).shape,
    rulesVersion: z.int(),
    root: z.string().describe('The folder of the upload that was taken as Data. "." is the top.'),
    installer: installerSchema.optional(),
    droppedRequires: z
      .array(
        z
          .object({ mod: z.string(), version: z.string() })
          .meta({ id: 'DroppedRequirement', description: 'A version that is no longer required.' }),
      )
      .optional()
      .describe(
        'If the request left `requires` out: what the version before this one required, and this one does not.',
      ),
  })
  .meta({ id: 'Publication', description: 'What a publish stored.' });

export const fileMatchSchema = z
  .object({ mod: z.string(), version: z.string(), yanked: z.boolean(), ...versionFileSchema.shape })
  .meta({ id: 'FileMatch', description: 'A version that has a file with the hash that was asked for.' });

export type PinnedVersion = z.infer<typeof pinnedVersionSchema>;
export type Version = z.infer<typeof versionSchema>;
export type Publication = z.infer<typeof publicationSchema>;
export type FileMatch = z.infer<typeof fileMatchSchema>;
