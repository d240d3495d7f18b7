import { z } from 'zod';
import { pinnedVersionSchema } from '../mods/schemas.ts';
import { timeSchema } from '../schemas.ts';

const revisionShape = {
  pack: z.string(),
  revision: z.int(),
  modCount: z.int(),
  note: z.string(),
  createdBy: z.string(),
  createdAt: timeSchema,
};

export const revisionSummarySchema = z
  .object(revisionShape)
  .meta({ id: 'RevisionSummary', description: "An entry of a pack's history." });

export const revisionSchema = z
  .object({
    ...revisionShape,
    mods: z.array(pinnedVersionSchema).describe("In order: a later mod's file replaces an earlier one's."),
    hiddenMods: z.int().describe('How many more it pins that are private to others.'),
    plugins: z.array(z.string()).nullable().describe('The load order, if one was given.'),
  })
  .meta({ id: 'Revision', description: 'A pack as it was at one time.' });

export const savedPackSchema = z
  .object({ pack: z.string(), revision: z.int(), created: z.boolean().describe('False if nothing changed.') })
  .meta({ id: 'SavedPack', description: 'The revision that holds the list that was sent.' });

export const addedFixSchema = z
  .object({ pack: z.string(), revision: z.int(), mod: z.string().describe("The fix's slug."), version: z.string() })
  .meta({ id: 'AddedFix', description: 'An override mod, and the new revision that has it last.' });

export type AddedFix = z.infer<typeof addedFixSchema>;
export type RevisionSummary = z.infer<typeof revisionSummarySchema>;
export type Revision = z.infer<typeof revisionSchema>;
export type SavedPack = z.infer<typeof savedPackSchema>;
