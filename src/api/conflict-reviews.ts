import { z } from 'zod';
import { conflictSchema } from '../analysis/schemas.ts';
import { LoadstoneError } from '../core/diagnostics/errors.ts';
import { noteSchema } from '../registry/schemas.ts';
import { analyse, ANALYSIS_COST, findingInput } from './conflict-analysis.ts';
import { defineOperation } from './operation.ts';

export const reviewConflict = defineOperation({
  name: 'reviewConflict',
  kind: 'mutation',
  access: 'account',
  summary: 'Accept a finding with a note, until a file involved changes',
  cost: ANALYSIS_COST,
  input: z.strictObject({
    ...findingInput,
    note: noteSchema,
    fingerprint: z
      .string()
      .max(100)
      .optional()
      .describe('As the finding was shown. Refused if its files have changed.'),
  }),
  output: conflictSchema,
  async run({ pack, revision, id, note, fingerprint: seen }, context) {
    const { registry, caller } = context;
    await registry.packs.requireMaintainer(pack, caller);
    const { set } = await registry.sources.outlineOf({ pack, revision }, caller);
    const { places, ...finding } = await analyse(context, 'getConflict', set, { id });
    if (seen !== undefined && seen !== finding.fingerprint) {
      throw new LoadstoneError('revision-outdated', 'A file involved has changed since you saw this finding.');
    }
    const stored = await registry.reviews.put(pack, { findingId: id, fingerprint: finding.fingerprint, note }, caller);
    return { ...finding, review: { note: stored.note, by: stored.reviewedBy, at: stored.reviewedAt } };
  },
});

export const removeConflictReview = defineOperation({
  name: 'removeConflictReview',
  kind: 'mutation',
  access: 'account',
  summary: "Take back a finding's review, in every revision",
  input: z.strictObject(findingInput),
  output: z
    .object({ removed: z.boolean().describe('False if it had none.') })
    .meta({ id: 'RemovedReview', description: 'The finding has no review now.' }),
  run: async ({ pack, id }, { registry, caller }) => ({ removed: await registry.reviews.remove(pack, id, caller) }),
});
