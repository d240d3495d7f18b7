import { z } from 'zod';

export const severitySchema = z.enum(['error', 'warning', 'info']).meta({
  id: 'Severity',
  description:
    'error: the game refuses the file, or ignores or misreads something it was meant to use. ' +
    'warning: probably a mistake. info: worth knowing.',
});

const effectSchema = z
  .enum(['refused', 'ignored', 'misread'])
  .meta({ id: 'Effect', description: 'What the game does about it.' });

export const placeSchema = z
  .object({
    path: z.string().describe('The file, relative to Data.'),
    line: z.int().describe('From 1.'),
    column: z.int().describe('From 1, in UTF-16 units.'),
    endLine: z.int(),
    endColumn: z.int().describe('Just past the last character.'),
  })
  .meta({ id: 'Place', description: 'A stretch of text in a file.' });

const relatedPlaceSchema = z
  .object({
    ...placeSchema.shape,
    mod: z.string().optional(),
    origin: z.string().optional().describe('Where the file is packed, if an installer moved it.'),
    message: z.string(),
  })
  .meta({ id: 'RelatedPlace', description: 'Another place that explains a finding.' });

export const diagnosticSchema = z
  .object({
    severity: severitySchema,
    code: z.string().describe('The rule. Codes never change their meaning.'),
    message: z.string(),
    ...placeSchema.shape,
    effect: effectSchema.optional(),
    hint: z.string().optional().describe('How to fix it.'),
    moveTo: z
      .string()
      .optional()
      .describe('A free path at which the file would work. With an origin, it stands for that.'),
    mod: z.string().optional().describe('The mod that supplies the file, where it has a name.'),
    related: z.array(relatedPlaceSchema).optional().describe('Such as the line that defines a name.'),
  })
  .meta({ id: 'Diagnostic', description: 'One finding in one file.' });

export type Severity = z.infer<typeof severitySchema>;
export type Effect = z.infer<typeof effectSchema>;
export type Place = z.infer<typeof placeSchema>;
export type RelatedPlace = z.infer<typeof relatedPlaceSchema>;
export type Diagnostic = z.infer<typeof diagnosticSchema>;
