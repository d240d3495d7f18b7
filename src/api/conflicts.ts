import { z } from 'zod';
import {
  conflictDetailSchema,
  conflictFilterSchema,
  conflictPageSchema,
  conflictSummarySchema,
} from '../analysis/schemas.ts';
import { LoadstoneError } from '../core/diagnostics/errors.ts';
import { pageInput } from '../core/page-schemas.ts';
import { analyse, ANALYSIS_COST, findingInput, openPack, resolvedOutput, revisionInput } from './conflict-analysis.ts';
import { defineOperation } from './operation.ts';

export * from './conflict-changes.ts';
export * from './conflict-fixes.ts';
export * from './conflict-reviews.ts';

export const conflicts = defineOperation({
  name: 'conflicts',
  kind: 'query',
  access: 'public',
  summary: "A pack's conflicts, by severity and then certainty",
  cost: ANALYSIS_COST,
  input: z.strictObject({
    ...revisionInput,
    ...conflictFilterSchema.shape,
    grouped: z.boolean().optional().describe('Lists only the first finding of each group, with its members.'),
    ...pageInput,
  }),
  output: conflictPageSchema.extend(resolvedOutput).meta({ id: 'ConflictPage', description: 'One page of findings.' }),
  async run({ pack, revision, cursor, ...query }, context) {
    // A cursor names its revision, so that a list goes on unchanged when the pack is saved meanwhile.
    const [, started, position = cursor] = /^([1-9]\d{0,8})-(.*)$/.exec(cursor ?? '') ?? [];
    if (cursor !== undefined && (started === undefined || Number(started) !== (revision ?? Number(started)))) {
      throw new LoadstoneError('invalid-cursor', 'The cursor is not from this list. Start without one.');
    }
    const { set, resolved, reviews } = await openPack(context, {
      pack,
      revision: started ? Number(started) : revision,
    });
    const page = await analyse(context, 'listConflicts', set, { ...query, cursor: position, reviews });
    return { ...page, nextCursor: page.nextCursor && `${resolved.revision}-${page.nextCursor}`, resolved };
  },
});

export const conflict = defineOperation({
  name: 'conflict',
  kind: 'query',
  access: 'public',
  summary: 'One finding, with its places in each file',
  cost: ANALYSIS_COST,
  input: z.strictObject(findingInput),
  output: conflictDetailSchema.extend(resolvedOutput).meta({ id: 'ConflictDetail', description: 'One finding.' }),
  async run(input, context) {
    const { set, resolved, reviews } = await openPack(context, input);
    return { ...(await analyse(context, 'getConflict', set, { id: input.id, reviews })), resolved };
  },
});

export const conflictSummary = defineOperation({
  name: 'conflictSummary',
  kind: 'query',
  access: 'public',
  summary: "A pack's conflicts, counted by kind and by pair of mods",
  cost: ANALYSIS_COST,
  input: z.strictObject({ ...revisionInput, ...conflictFilterSchema.shape }),
  output: conflictSummarySchema.extend(resolvedOutput).meta({ id: 'ConflictSummary', description: 'The counts.' }),
  async run({ pack, revision, ...filter }, context) {
    const { set, resolved, reviews } = await openPack(context, { pack, revision });
    return { ...(await analyse(context, 'summarizeConflicts', set, { ...filter, reviews })), resolved };
  },
});

export const conflictReport = defineOperation({
  name: 'conflictReport',
  kind: 'query',
  access: 'public',
  summary: "A pack's conflicts as Markdown or CSV",
  cost: 4 * ANALYSIS_COST,
  input: z.strictObject({
    ...revisionInput,
    ...conflictFilterSchema.shape,
    format: z.enum(['markdown', 'csv']).meta({ id: 'ReportFormat', description: 'How a report is written.' }),
  }),
  output: z
    .object({ text: z.string(), ...resolvedOutput })
    .meta({ id: 'ConflictReport', description: 'A report to read or to share.' }),
  async run({ pack, revision, ...query }, context) {
    const { set, resolved, reviews } = await openPack(context, { pack, revision });
    const title = `${resolved.pack}, revision ${resolved.revision}`;
    return { text: await analyse(context, 'conflictReport', set, { ...query, title, reviews }), resolved };
  },
});
