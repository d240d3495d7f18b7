import { z } from 'zod';
import { placeSchema } from '../core/diagnostics/schemas.ts';
import { lookupSchema } from './schemas.ts';

const useKindSchema = z
  .enum(['form', 'plugin', 'graph-variable', 'custom-event', 'animation-event'])
  .meta({ id: 'UseKind', description: 'What several mods can name.' });

/** Spread its `shape` into a request. */
export const useQuerySchema = z.strictObject({
  kind: useKindSchema,
  name: lookupSchema.min(1).describe('In any letter case. A form is a FormID such as 0x800~MyMod.esp, or an EditorID.'),
  pack: lookupSchema.optional().describe('If left out, the whole registry is searched.'),
  revision: z.int().min(1).optional().describe('Of the pack. If left out, the newest.'),
  allVersions: z.boolean().optional().describe("Without a pack: also search versions that are not their mod's latest."),
});

export const foundUseSchema = z
  .object({
    mod: z.string(),
    version: z.string(),
    ...placeSchema.shape,
    kind: useKindSchema.describe('What is written there. A plugin is also named by each of its FormIDs.'),
    text: z.string().describe('As it is written.'),
    role: z.string().describe('What the file does with it.'),
  })
  .meta({ id: 'Use', description: 'A place where a file names something.' });

export const unreadFileSchema = z
  .object({ mod: z.string(), version: z.string(), path: z.string() })
  .meta({ id: 'UnreadFile', description: 'A file in which no format looks for names.' });

export type UnreadFile = z.infer<typeof unreadFileSchema>;
export type UseQuery = z.infer<typeof useQuerySchema>;
export type FoundUse = z.infer<typeof foundUseSchema>;
