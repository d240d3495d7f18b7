import { z } from 'zod';
import { placeSchema } from '../diagnostics/schemas.ts';

/** Spread this beside a list's `limit` and `cursor`. */
export const formQueryShape = {
  query: z.string().max(300).describe('Part of an EditorID, in any letter case, or a FormID. Empty: every EditorID.'),
  types: z.array(z.string().length(4)).max(200).optional().describe('Record types, such as WEAP.'),
  plugin: z.string().max(300).optional().describe('Only forms that this plugin defines, or whose version wins.'),
};

const formUseSchema = z
  .object({
    mod: z.string().nullable().describe('Null for unsaved files.'),
    ...placeSchema.shape,
    text: z.string().describe('As the file spells the form.'),
    role: z.string().describe('What the file does with it.'),
  })
  .meta({ id: 'FormUse', description: 'A place in the source that names a form.' });

export const formSummarySchema = z
  .object({
    id: z.string().describe('Such as 0x12EB7~Skyrim.esm.'),
    editorId: z.string().nullable(),
    type: z.string().describe('Its signature, such as WEAP.'),
    plugin: z.string().describe('The plugin whose version wins.'),
    mod: z.string().nullable().describe('The mod that supplies that plugin.'),
    useCount: z.int(),
    uses: z.array(formUseSchema).describe('The first of them, by either spelling.'),
  })
  .meta({ id: 'FormSummary', description: 'A form, and who uses it.' });

const namedFormSchema = z
  .object({ id: z.string(), editorId: z.string().nullable() })
  .meta({ id: 'NamedForm', description: 'A form, with its EditorID if a plugin at hand gives one.' });

const recordConditionSchema = z
  .object({
    function: z.int(),
    name: z.string().nullable().describe("Null for Fallout 4's functions, and for those that DAF lacks."),
    args: z.array(z.union([z.number(), z.string(), z.null()])),
    operator: z.string().describe('==, !=, >, >=, < or <=.'),
    value: z.number().nullable().describe('Null if it compares with a Global, or with no finite number.'),
    global: z.string().nullable(),
    or: z.boolean().describe('Joins it to the next condition, more tightly than AND.'),
    swap: z.boolean().describe('Exchanges Subject and Target.'),
    runOn: z.string().describe('Such as subject, target or reference.'),
    reference: z.string().nullable(),
  })
  .meta({ id: 'RecordCondition', description: "One of a perk's own conditions." });

const distributedKeywordSchema = z
  .object({
    keyword: z.string().describe('Its EditorID, or its FormID if its plugin is not at hand.'),
    mod: z.string().nullable().describe('The mod that supplies the file.'),
    path: z.string().describe('A KID or SPID file.'),
    line: z.int().describe('The first line that certainly gives it, or else the first that may.'),
    certain: z.boolean().describe('False where a chance, or a filter that the source cannot decide, is involved.'),
  })
  .meta({ id: 'DistributedKeyword', description: 'A keyword that a form gains when the game starts.' });

export const formDetailSchema = z.object({
  ...formSummarySchema.shape,
  versions: z.array(z.string()).describe('The plugins that hold a version of it, in load order.'),
  keywords: z
    .array(namedFormSchema)
    .nullable()
    .describe("Through a reference's base and an NPC's template. Null if they cannot be known."),
  distributedKeywords: z.array(distributedKeywordSchema).describe("Beyond those, by name. A reference has its base's."),
  base: namedFormSchema.optional().describe('Of a reference.'),
  race: namedFormSchema.optional().describe('Of an NPC.'),
  template: namedFormSchema.optional().describe('Of an NPC.'),
  globalValue: z.number().optional().describe("A Global's starting value."),
  conditions: z.array(recordConditionSchema).optional().describe('Of a perk.'),
});

export type FormQuery = z.infer<z.ZodObject<typeof formQueryShape>>;
export type FormUse = z.infer<typeof formUseSchema>;
export type FormSummary = z.infer<typeof formSummarySchema>;
export type NamedForm = z.infer<typeof namedFormSchema>;
export type RecordCondition = z.infer<typeof recordConditionSchema>;
export type FormDetail = z.infer<typeof formDetailSchema>;
