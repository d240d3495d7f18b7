import { z } from 'zod';
import { pageInput } from '../../../core/page-schemas.ts';
import { missingFactSchema, pluginFactSchema, snapshotSchema } from '../../../core/snapshot/schemas.ts';

const path = z.string().min(1).max(4096);
const animation = path.describe(
  'The original path, in any letter case and with either slash, such as meshes/actors/character/animations/mt_idle.hkx.',
);

export const resolveRequestSchema = z.strictObject({
  animation,
  snapshot: snapshotSchema.default({}),
  trace: z.boolean().optional().describe("Give each candidate's name, files and conditions."),
  traceOnly: z
    .array(path)
    .max(1000)
    .optional()
    .describe('With trace: only for these submods, by folder or deciding file.'),
});

export const factsRequestSchema = z.strictObject({ animation });

export const animationsRequestSchema = z.strictObject({
  query: z.string().max(300).optional().describe('Words that the path has, in any order and letter case.'),
  mod: z.string().max(300).optional().describe('Only those that a submod of this mod replaces.'),
  ...pageInput,
});

const submodShape = {
  mod: z.string().nullable().describe("The pack's mod that supplies its deciding file. Null for unsaved files."),
  submod: z.string().describe('Its folder.'),
};

const variantSchema = z
  .object({
    file: z.string(),
    disabled: z.boolean(),
    weight: z.number(),
    playOnce: z.boolean(),
    chance: z
      .number()
      .nullable()
      .describe(
        'Of each draw, from 0 to 1. Null where they play in order, and for one that plays once, before the draws.',
      ),
  })
  .meta({ id: 'OarVariant', description: 'One file of a variants folder.' });

const winnerSchema = z
  .object({
    ...submodShape,
    priority: z.int(),
    file: z.string().describe('The file that plays, or its variants folder.'),
    variantMode: z
      .enum(['random', 'ordered'])
      .meta({ id: 'OarVariantMode', description: 'How a variant is picked.' })
      .optional(),
    variants: z.array(variantSchema).optional().describe('In the order of their settings.'),
  })
  .meta({ id: 'OarWinner', description: 'The submod whose file plays.' });

const conditionResultSchema = z
  .object({
    depth: z.int().describe("0 in the submod's own list. It lies within the nearest earlier row of less depth."),
    text: z.string(),
    result: z
      .enum(['passed', 'failed', 'unknown', 'disabled'])
      .meta({ id: 'OarConditionOutcome', description: 'With its negation applied.' }),
    found: z.string().nullable().describe("The world's side of a comparison."),
    path: z.string(),
    line: z.int(),
  })
  .meta({ id: 'OarConditionResult', description: "One row of a submod's tree of conditions." });

const traceSchema = z
  .object({
    name: z.string(),
    path: z.string().describe('Its deciding file, or its folder if it has none.'),
    file: z.string().describe('Its file or variants folder for this animation.'),
    conditions: z.array(conditionResultSchema),
    truncated: z.boolean().describe('The answer had no room for all of them: ask with traceOnly.'),
  })
  .meta({ id: 'OarTrace', description: 'A submod in detail.' });

const candidateSchema = z
  .object({
    ...submodShape,
    priority: z.int(),
    outcome: z
      .enum(['won', 'tied', 'outranked', 'failed', 'unknown'])
      .meta({ id: 'OarOutcome', description: 'outranked: it passes, but so does a higher one.' }),
    reason: z.string(),
    trace: traceSchema.optional(),
  })
  .meta({ id: 'OarCandidate', description: 'A loaded, enabled submod that has a file for the animation.' });

const leftOutSchema = z.object({ ...submodShape, reason: z.string() }).meta({
  id: 'OarLeftOut',
  description: 'A submod that has a file for the animation, but is disabled or does not load.',
});

export const resolutionSchema = z.object({
  status: z.enum(['ok', 'none', 'undetermined', 'incomplete']).meta({
    id: 'OarStatus',
    description: 'none: the original plays. undetermined: a tie. incomplete: a fact is missing.',
  }),
  animation: z.string().describe('The original path, in lower case.'),
  winner: winnerSchema.nullable(),
  candidates: z.array(candidateSchema).describe('Highest priority first, then by folder.'),
  leftOut: z.array(leftOutSchema),
  similar: z.array(z.string()).describe('If no submod has the path: paths that some do, and that may have been meant.'),
  missing: z.array(missingFactSchema),
  assumptions: z.array(z.string()),
  fromPlugins: z.array(pluginFactSchema),
});

const choiceSchema = z
  .object({ value: z.union([z.string(), z.number()]), label: z.string() })
  .meta({ id: 'OarChoice', description: 'A value that some condition asks about, or one of the states.' });

const factSchema = z
  .object({
    key: z.string(),
    owner: z.string().describe("Such as: the actor's combat target."),
    label: z.string(),
    meaning: z.string(),
    kind: z
      .enum(['flag', 'form', 'forms', 'texts', 'number', 'numbers'])
      .meta({ id: 'OarFactKind', description: 'What a fact holds.' }),
    path: z
      .array(z.unknown())
      .describe(
        'From the top of the snapshot: field names, and {list, by, also, unlisted} for the entry of a list that has the keys in by.',
      ),
    min: z.number().optional(),
    max: z.number().optional(),
    whole: z.boolean().optional(),
    choices: z.array(choiceSchema),
    closed: z.boolean().describe('The choices are all its values.'),
  })
  .meta({ id: 'OarFact', description: "Something that an animation's conditions read." });

export const factListSchema = z.object({
  facts: z.array(factSchema),
  snapshot: z.unknown().describe('A snapshot with a plain value for each fact, to fill in.'),
  truncated: z.boolean().describe('There are more facts than one answer holds.'),
});

export const animationSchema = z
  .object({
    animation: z.string().describe('The original path, in lower case.'),
    submods: z.int().describe('How many loaded, enabled submods have a file for it.'),
    mods: z.array(z.string()).describe('The first ten of their mods.'),
  })
  .meta({ id: 'OarAnimation', description: 'An animation that the source replaces.' });

export type ResolveRequest = z.infer<typeof resolveRequestSchema>;
export type AnimationsRequest = z.infer<typeof animationsRequestSchema>;
export type Resolution = z.infer<typeof resolutionSchema>;
export type Candidate = z.infer<typeof candidateSchema>;
export type ConditionResult = z.infer<typeof conditionResultSchema>;
export type FactList = z.infer<typeof factListSchema>;
export type NeededFact = z.infer<typeof factSchema>;
export type ReplacedAnimation = z.infer<typeof animationSchema>;
