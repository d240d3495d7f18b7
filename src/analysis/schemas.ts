import { z } from 'zod';
import { CERTAINTIES } from '../core/conflicts/finding.ts';
import { placeSchema, severitySchema } from '../core/diagnostics/schemas.ts';
import { kindNames } from './kinds.ts';

export const conflictKindSchema = z.enum(kindNames()).meta({ id: 'ConflictKind', description: 'A kind of finding.' });

export const certaintySchema = z.enum(CERTAINTIES).meta({
  id: 'Certainty',
  description:
    'certain: it needs no assumption. possible: it needs the listed assumptions. ' +
    'undecided: the solver reached its budget before it could prove or rule it out.',
});

export const partySchema = z
  .object({
    mod: z.string().nullable().describe('Null for unsaved files.'),
    path: z.string().describe('Empty where the finding is about a whole mod.'),
  })
  .meta({ id: 'ConflictParty', description: 'A file that takes part in a conflict.' });

export const conflictPlaceSchema = z
  .object({
    mod: z.string().nullable(),
    ...placeSchema.shape,
    label: z.string().describe('What stands there, in a few words.'),
  })
  .meta({ id: 'ConflictPlace', description: 'A stretch of text that brings a conflict about.' });

export const reviewSchema = z
  .object({
    note: z.string(),
    by: z.string().nullable().describe('The account that accepted the finding.'),
    at: z.string().describe('When, in ISO 8601.'),
  })
  .meta({ id: 'ConflictReview', description: "A curator's acceptance of a finding." });

const fixAdviceSchema = z
  .object({
    advice: z.string(),
    winners: z.array(partySchema).describe('The presets or submods for which an override mod can be asked.'),
  })
  .meta({ id: 'FixAdvice', description: 'What a curator can do about a finding.' });

const groupMembersSchema = z
  .object({
    size: z.int().describe('How many findings this one stands for, itself included.'),
    exact: z.boolean().describe('False if there were too many to count: the numbers are then lower bounds.'),
    mixed: z.boolean().optional().describe('Some are of another kind or certainty than the first.'),
    partyCount: z.int(),
    parties: z.array(partySchema).describe('The first of the parties to them all.'),
  })
  .meta({ id: 'ConflictGroupMembers', description: 'The findings of a group.' });

const groupSchema = z
  .object({
    key: z.string().describe('Give it as the group filter to list its findings.'),
    title: z.string(),
    members: groupMembersSchema.optional().describe('In a grouped list, where it has more than one.'),
  })
  .meta({ id: 'ConflictGroup', description: 'Findings that are one matter, such as five submods that all tie.' });

export const conflictSchema = z
  .object({
    id: z.string().describe('The same in every revision that has this finding.'),
    kind: conflictKindSchema,
    label: z.string().describe('Its kind, in words.'),
    severity: severitySchema,
    certainty: certaintySchema,
    message: z.string(),
    parties: z.array(partySchema).describe('The one that prevails comes first.'),
    group: groupSchema.optional(),
    witness: z
      .record(z.string(), z.unknown())
      .optional()
      .describe('A body without its source that shows it: for /simulate, /oar/resolve or /subgraphs/resolve.'),
    example: z.string().optional().describe('The witness, in words.'),
    assumptions: z.array(z.string()),
    shadowedBy: z.array(partySchema).optional().describe('The stronger presets or submods that cover a dead one.'),
    animations: z.array(z.string()).optional().describe('For submods: the original paths on which it holds.'),
    changedPaths: z
      .array(z.string())
      .optional()
      .describe('Where an overwrite changes a JSON value, as /solve takes paths. The shallowest come first.'),
    changedPathsTruncated: z.boolean().optional().describe('There may be more changed paths than are listed.'),
    fix: fixAdviceSchema.optional(),
    fingerprint: z.string().describe('Of the files involved. A review holds for as long as it stays the same.'),
    review: reviewSchema.optional().describe('Set while a review holds.'),
    outdatedReview: reviewSchema.optional().describe('A review from before a file involved changed.'),
  })
  .meta({ id: 'Conflict', description: 'One finding in a pack.' });

export const conflictDetailSchema = z.object({ ...conflictSchema.shape, places: z.array(conflictPlaceSchema) });

export const conflictFilterSchema = z.strictObject({
  kind: conflictKindSchema.optional().describe('With none, deliberate overrides such as preset-override are left out.'),
  severity: severitySchema.optional(),
  certainty: certaintySchema.optional(),
  mod: z.string().max(200).optional().describe('A mod that takes part, or is the cause.'),
  otherMod: z.string().max(200).optional().describe('With mod: a pair. The same mod twice: findings within it.'),
  reviewed: z.boolean().optional().describe('Only findings with, or without, a review that holds.'),
  group: z.string().max(1000).optional().describe("Only findings with this group's key."),
});

const unlinkedEditorIdsSchema = z
  .int()
  .describe('How many EditorIDs in filters no plugin links to a FormID. Conflicts may hide behind them.');

export const conflictPageSchema = z.object({
  items: z.array(conflictSchema),
  total: z.int().nullable().describe('Null where counting would cost more than the page.'),
  nextCursor: z.string().nullable(),
  unlinkedEditorIds: unlinkedEditorIdsSchema,
});

const counts = {
  total: z.int(),
  certain: z.int(),
  possible: z.int(),
  undecided: z.int(),
  reviewed: z.int().describe('How many of them have a review that holds.'),
  exact: z.boolean().describe('False if there were too many to count: the numbers are then lower bounds.'),
};

const kindCountSchema = z
  .object({
    kind: conflictKindSchema,
    severity: severitySchema,
    title: z.string().describe('In the plural.'),
    meaning: z.string(),
    ...counts,
  })
  .meta({ id: 'ConflictKindCount', description: 'The findings of one kind.' });

const pairCountSchema = z
  .object({
    mod: z.string().nullable(),
    otherMod: z.string().nullable().describe('The same as mod for findings within one mod.'),
    total: z.int(),
    errors: z.int(),
    warnings: z.int(),
    infos: z.int(),
    exact: counts.exact,
  })
  .meta({ id: 'ConflictPairCount', description: 'The findings between two mods, without deliberate overrides.' });

export const conflictSummarySchema = z.object({
  mods: z.int(),
  presets: z.int().describe('How many load.'),
  submods: z.int().describe("How many of OAR's and DAR's load."),
  byKind: z.array(kindCountSchema).describe('Every kind, in the order of the list.'),
  byPair: z.array(pairCountSchema).describe("The worst pairs first. With the mod filter, all of that mod's."),
  pairs: z.int().describe('How many pairs were seen. byPair may hold fewer.'),
  unlinkedEditorIds: unlinkedEditorIdsSchema,
  unlinkedExamples: z.array(z.string()).describe('The first of them.'),
});

export const conflictChangesSchema = z
  .object({
    appeared: z.array(conflictSchema),
    vanished: z.array(conflictSchema).describe('As they were before.'),
    changed: z.array(conflictSchema).describe('Still there, with another certainty or with a changed file.'),
    appearedCount: z.int(),
    vanishedCount: z.int(),
    changedCount: z.int(),
    exact: z.boolean().describe('False if there were too many to compare: the counts are then lower bounds.'),
  })
  .meta({ id: 'ConflictChanges', description: 'How the findings of two states of a pack differ.' });

export const conflictFixSchema = z.object({
  finding: z.string().describe('Its id.'),
  winner: partySchema,
  name: z.string().describe('A name for the override mod.'),
  message: z.string().describe('What the mod does.'),
  edits: z.array(
    z
      .object({ mod: partySchema.shape.mod, path: z.string(), from: z.int(), to: z.int() })
      .meta({ id: 'PriorityEdit', description: 'A preset or submod whose priority the fix changes.' }),
  ),
  files: z.array(
    z
      .object({ path: z.string(), base64: z.string() })
      .meta({ id: 'FixFile', description: 'A file of an override mod, as publishing takes it.' }),
  ),
  witness: conflictSchema.shape.witness.describe('A witness in which the winner now plays.'),
  effects: conflictChangesSchema.describe('What else changes with the mod installed last, overrides included.'),
});

export type Party = z.infer<typeof partySchema>;
export type Review = z.infer<typeof reviewSchema>;
export type Conflict = z.infer<typeof conflictSchema>;
export type ConflictDetail = z.infer<typeof conflictDetailSchema>;
export type ConflictFilter = z.infer<typeof conflictFilterSchema>;
export type ConflictPage = z.infer<typeof conflictPageSchema>;
export type ConflictSummary = z.infer<typeof conflictSummarySchema>;
export type ConflictChanges = z.infer<typeof conflictChangesSchema>;
export type ConflictFix = z.infer<typeof conflictFixSchema>;
