import { z } from 'zod';
import { placeSchema } from '../../core/diagnostics/schemas.ts';

const typeSchema = z
  .literal([0, 1, 2])
  .nullable()
  .describe('0 Boolean, 1 Integer, 2 Float. Null for any other, or if the files do not tell.');

export const nameKindSchema = z
  .enum(['event', 'variable'])
  .meta({ id: 'BehaviorNameKind', description: 'An animation event or a graph variable.' });

const definingFileSchema = z
  .object({ mod: z.string().nullable(), path: z.string().describe('Of a graph in an archive, the archive.') })
  .meta({ id: 'DefiningFile', description: 'A file that adds a name.' });

const definedBy = z.array(definingFileSchema).describe('Empty for a name that only the unmodded game has.');

export const complete = z
  .boolean()
  .describe(
    "The source has the root graph and all that it reaches, so no other name exists. Otherwise the unmodded game's are included.",
  );

export const behaviorNamesShape = {
  events: z.array(
    z.object({ name: z.string(), definedBy }).meta({ id: 'BehaviorEvent', description: 'An animation event.' }),
  ),
  variables: z.array(
    z
      .object({ name: z.string(), type: typeSchema, definedBy })
      .meta({ id: 'BehaviorVariable', description: 'A graph variable.' }),
  ),
  complete,
};

const namePlaceSchema = z
  .object({
    ...placeSchema.shape,
    mod: z.string().nullable(),
    role: z.string().describe('What the file is or does, in a word or two.'),
    entry: z.string().optional().describe('The graph, where the file is an archive.'),
  })
  .meta({ id: 'BehaviorNamePlace', description: 'Where a file defines or uses a name.' });

export const nameEntrySchema = z
  .object({
    kind: nameKindSchema,
    name: z.string(),
    exists: z.boolean().describe('False for one that files use or promise, but the known names lack.'),
    builtIn: z.boolean().describe('The unmodded game has it.'),
    type: typeSchema,
    value: z.number().nullable().describe('What a variable starts as, if a file of the source says.'),
    animations: z.array(z.string()).describe('The first few that an event leads straight to.'),
    definedBy: z.array(namePlaceSchema).describe('The first few.'),
    promisedBy: z
      .array(namePlaceSchema)
      .describe('In a complete source: the first few patches and FNIS lists that add it.'),
    usedBy: z.array(namePlaceSchema).describe('The first few.'),
    definitions: z.int(),
    uses: z.int(),
  })
  .meta({ id: 'BehaviorNameEntry', description: 'A name, with who defines it and who uses it.' });

export const nameQueryShape = {
  query: z.string().max(500).default('').describe('A part of a name, in any case.'),
  kind: nameKindSchema.optional(),
  modded: z
    .boolean()
    .optional()
    .describe("Only names that the unmodded game lacks, or that one of the source's files uses."),
};

export type BehaviorNameList = z.infer<z.ZodObject<typeof behaviorNamesShape>>;
export type NameEntry = z.infer<typeof nameEntrySchema>;
export type NamePlace = z.infer<typeof namePlaceSchema>;
export type NameQuery = z.infer<z.ZodObject<typeof nameQueryShape>>;
