import { z } from 'zod';
import { diagnosticSchema, placeSchema } from '../diagnostics/schemas.ts';
import { installerSchema, uploadedFileSchema } from '../files/schemas.ts';
import { resolvedSchema } from '../schemas.ts';

export const uploadDiagnosticSchema = diagnosticSchema
  .extend({
    origin: z.string().optional().describe('With a FOMOD installer: where the file lies before it is installed.'),
    installerEdit: placeSchema
      .extend({ text: z.string() })
      .meta({ id: 'InstallerEdit', description: 'A stretch of the installer, and the text that would mend it.' })
      .optional(),
    options: z
      .array(z.string())
      .optional()
      .describe(
        'Set if only another choice in the installer brings it about: the options that do, or none for the core.',
      ),
  })
  .meta({ id: 'UploadDiagnostic', description: 'One finding in one file of a mod that may have an installer.' });

const checkedFormatSchema = z
  .object({ format: z.string(), files: z.int() })
  .meta({ id: 'CheckedFormat', description: 'How many files one format’s rules ran on.' });

const uncheckedFileSchema = uploadDiagnosticSchema.pick({ path: true, mod: true, origin: true }).meta({
  id: 'UncheckedFile',
  description: 'A text config whose meaning no rule knows, even if its syntax was read.',
});

const coverageSchema = z
  .object({ checked: z.array(checkedFormatSchema), unchecked: z.array(uncheckedFileSchema) })
  .meta({
    id: 'Coverage',
    description: 'What was checked, over all of an installer’s options. Assets and read-me files are in neither list.',
  });

export const checkReportSchema = z
  .object({
    valid: z.boolean().describe('No diagnostic is an error.'),
    diagnostics: z.array(uploadDiagnosticSchema),
    coverage: coverageSchema,
    ignored: z.int().describe('How many warnings and notes a loadstone.json silences.'),
    omitted: z.int().optional().describe('How many diagnostics were left out of a very long list.'),
    resolved: resolvedSchema,
    root: z.string().optional().describe('The folder of the upload that was taken as Data. "." is the top.'),
    installer: installerSchema.optional(),
    files: z.array(uploadedFileSchema).optional().describe('With includeFiles: the files as they would be installed.'),
    installerFiles: z
      .array(uploadedFileSchema)
      .optional()
      .describe('With includeFiles and an installer: the files as they were packed, for every option.'),
  })
  .meta({ id: 'CheckReport', description: 'What the rules found, and what they were run on.' });

export type UploadDiagnostic = z.infer<typeof uploadDiagnosticSchema>;
export type CheckReport = z.infer<typeof checkReportSchema>;
export type Coverage = z.infer<typeof coverageSchema>;
export type Validation = Pick<CheckReport, 'valid' | 'diagnostics' | 'coverage' | 'ignored'>;
