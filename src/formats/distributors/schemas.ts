import { z } from 'zod';
import { diagnosticSchema } from '../../core/diagnostics/schemas.ts';

const verdictSchema = z
  .enum(['yes', 'no', 'undecided'])
  .meta({ id: 'DistributionVerdict', description: 'undecided: it is left to chance, or the source cannot tell.' });

export const distributorLineSchema = z
  .object({
    mod: z.string().nullable().describe('Null for unsaved files.'),
    path: z.string(),
    line: z.int(),
    text: z.string().describe('The whole line, as it is written.'),
  })
  .meta({ id: 'DistributorLine', description: 'A line of a KID or SPID file.' });

const receiverSchema = z
  .object({
    id: z.string().describe('Such as 0x12EB7~Skyrim.esm.'),
    editorId: z.string().nullable(),
    name: z.string().nullable().describe('Null if it has none, or if the plugin is localized.'),
    type: z.string().describe('Its signature, such as WEAP.'),
    plugin: z.string().describe('The plugin whose version wins.'),
  })
  .meta({ id: 'DistributionRecord', description: 'A record that a line is tried on.' });

export const lineMatchSchema = z
  .object({
    ...receiverSchema.shape,
    certain: z.boolean(),
    reason: z.string().nullable().describe('Why it is not certain.'),
  })
  .meta({ id: 'LineMatch', description: 'A record that a line matches, or may.' });

const lineTestSchema = z
  .object({
    field: z.string().describe('Such as type, filters, traits, chance or exclusive group.'),
    verdict: verdictSchema,
    reason: z.string(),
  })
  .meta({ id: 'LineTest', description: 'One of the things that must all hold for a line to match.' });

const lineExplanationSchema = z
  .object({
    ...distributorLineSchema.shape,
    verdict: verdictSchema,
    reason: z.string().describe('That of the test that settles it.'),
    tests: z.array(lineTestSchema),
  })
  .meta({ id: 'LineExplanation', description: 'Why a line does or does not match one record.' });

const formField = z.string().min(1).max(500);

export const lineRequestShape = {
  path: z.string().min(1).max(500).describe('A KID or SPID file. With `text`, it need not exist.'),
  line: z.int().min(1).optional().describe('From 1. Without it, `text` is added above the first line.'),
  text: z
    .string()
    .max(100_000)
    .regex(/^[^\r\n]*$/, 'Give one line.')
    .optional()
    .describe('To try in place of that line. Nothing is stored.'),
  form: formField.optional().describe('A FormID or an EditorID: the record to explain.'),
};

export const lineMatchesShape = {
  line: distributorLineSchema,
  message: z.string().describe('The answer in one sentence.'),
  dropped: z.boolean().describe('The game gives nothing by this line, whatever its filters match.'),
  diagnostics: z.array(diagnosticSchema).describe("The line's own."),
  tried: z.int().describe("How many records of the line's type are at hand."),
  certain: z.int().describe('How many of the matches are certain. They come first.'),
  record: receiverSchema.nullable().describe('The `form` that was asked about. For a reference, its base.'),
  explanation: lineExplanationSchema.nullable().describe('Of that record.'),
};

export const keywordRequestShape = {
  form: formField.describe('A FormID or an EditorID of an item, an NPC or a reference.'),
  keyword: formField.describe('Its EditorID or FormID.'),
};

export const keywordOriginShape = {
  record: receiverSchema.describe('For a reference, its base.'),
  keyword: z.string(),
  verdict: verdictSchema.describe('Whether the record has the keyword once the game has started.'),
  own: z.boolean().describe('Its plugin gives it the keyword.'),
  message: z.string().describe('The answer in one sentence.'),
  lines: z.array(lineExplanationSchema).describe('The lines that hand out the keyword to its type, the best first.'),
  omitted: z.int().describe('How many more such lines there are.'),
};

export type VerdictWord = z.infer<typeof verdictSchema>;
export type LineInfo = z.infer<typeof distributorLineSchema>;
export type Receiver = z.infer<typeof receiverSchema>;
export type LineMatch = z.infer<typeof lineMatchSchema>;
export type LineTest = z.infer<typeof lineTestSchema>;
export type LineExplanation = z.infer<typeof lineExplanationSchema>;
export type LineRequest = z.infer<z.ZodObject<typeof lineRequestShape>>;
export type LineMatches = z.infer<z.ZodObject<typeof lineMatchesShape>>;
export type KeywordRequest = z.infer<z.ZodObject<typeof keywordRequestShape>>;
export type KeywordOrigin = z.infer<z.ZodObject<typeof keywordOriginShape>>;
