import { z } from 'zod';
import { knownFormats } from '../format.ts';

const versionOfEntrySchema = z
  .object({ text: z.string().describe('As it is written. A long one is cut, and ends in an ellipsis.'), line: z.int() })
  .meta({ id: 'EntryVersion', description: "An entry's value in one of the two versions." });

const entryChangeSchema = z
  .object({
    name: z.string(),
    change: z
      .enum(['added', 'removed', 'changed', 'moved'])
      .meta({ id: 'EntryChangeKind', description: 'moved: the same definition, at another place in the order.' }),
    moved: z.boolean().describe('Its place among the definitions changed, whether or not its value did.'),
    before: versionOfEntrySchema.nullable(),
    after: versionOfEntrySchema.nullable(),
  })
  .meta({ id: 'EntryChange', description: "A preset's key, a variable file's definition or a form group's line." });

const versionOfFileSchema = z
  .object({ path: z.string(), sha256: z.string(), size: z.number() })
  .meta({ id: 'DiffedFile', description: 'A file in one of the two versions.' });

const fileChangeSchema = z
  .object({
    path: z.string(),
    change: z
      .enum(['added', 'removed', 'changed'])
      .meta({ id: 'FileChangeKind', description: 'What became of a file.' }),
    kind: z.enum([...knownFormats().flatMap(({ differ }) => differ?.kinds ?? []), 'other']).meta({
      id: 'DiffedFileKind',
      description: 'What a file is to its format.',
    }),
    before: versionOfFileSchema.nullable(),
    after: versionOfFileSchema.nullable(),
    entries: z
      .array(entryChangeSchema)
      .nullable()
      .describe('Empty if only layout or spelling changed. Null for other files, and for JSON too broken to compare.'),
    entriesLeftOut: z.int().describe('How many more changed, past the limit of one answer.'),
  })
  .meta({ id: 'FileChange', description: 'A file that differs between two versions.' });

export const diffSchema = z
  .object({
    added: z.int(),
    removed: z.int(),
    changed: z.int(),
    unchanged: z.int(),
    files: z.array(fileChangeSchema).describe('In order of path.'),
  })
  .meta({ description: 'What differs between two versions.' });

export type EntryChange = z.infer<typeof entryChangeSchema>;
export type FileChange = z.infer<typeof fileChangeSchema>;
export type Diff = z.infer<typeof diffSchema>;
