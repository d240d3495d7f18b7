import { posix } from 'node:path';
import { z } from 'zod';
import { conflictFixSchema } from '../analysis/schemas.ts';
import { storedFile } from '../core/files/mod-file.ts';
import { checkBase } from '../registry/packs/base-revision.ts';
import { addedFixSchema } from '../registry/packs/schemas.ts';
import { noteSchema } from '../registry/schemas.ts';
import { analyse, ANALYSIS_COST, findingInput, resolvedOutput } from './conflict-analysis.ts';
import { defineOperation } from './operation.ts';

const fixInput = {
  ...findingInput,
  winner: z.string().max(1000).optional().describe('The path or the mod of the preset that should win a tie.'),
};

export const conflictFix = defineOperation({
  name: 'conflictFix',
  kind: 'query',
  access: 'public',
  summary: 'An override mod that settles a tie or a dead preset, and what else it changes',
  cost: 4 * ANALYSIS_COST,
  input: z.strictObject(fixInput),
  output: conflictFixSchema.extend(resolvedOutput).meta({ id: 'ConflictFix', description: 'A checked override mod.' }),
  async run({ id, winner, ...source }, context) {
    const { set, resolved } = await context.registry.sources.outlineOf(source, context.caller);
    return { ...(await analyse(context, 'fixConflict', set, { id, winner })), resolved };
  },
});

export const addConflictFix = defineOperation({
  name: 'addConflictFix',
  kind: 'mutation',
  access: 'account',
  summary: 'Store that override mod as a fix of this pack, and save a revision that has it last',
  cost: 5 * ANALYSIS_COST,
  input: z.strictObject({
    ...fixInput,
    revision: findingInput.revision.describe('Refuse the change unless this is the newest revision.'),
    note: noteSchema.optional().describe("For the pack's history. If left out, it names the winner."),
  }),
  output: addedFixSchema,
  async run({ pack, revision: seen, id, winner, note }, context) {
    const { registry, caller } = context;
    await registry.packs.requireMaintainer(pack, caller);
    const { set, resolved } = await registry.sources.outlineOf({ pack }, caller);
    const revision = resolved.revision!;
    checkBase(pack, seen ?? revision, revision);
    const fix = await analyse(context, 'fixConflict', set, { id, winner });
    const request = {
      pack,
      revision,
      tree: set.tree,
      files: fix.files.map(({ path, base64 }) => storedFile(path, Buffer.from(base64, 'base64'))),
      edited: fix.edits.map(({ path }) => path),
      description: fix.message,
      // The history is read by those who may not see the winner's mod, so this names no mod and no folder.
      note: note ?? `Add a fix for ${posix.basename(fix.winner.path)}`,
    };
    return registry.fixes.add(request, caller, context.workers);
  },
});
