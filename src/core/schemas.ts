import { z } from 'zod';

export const behaviorSchema = z
  .strictObject({
    animationEvents: z.array(z.string()).max(100_000).optional().describe('All of them, if given.'),
    graphVariables: z
      .array(
        z
          .strictObject({ name: z.string(), type: z.literal([0, 1, 2]).describe('0 Boolean, 1 Integer, 2 Float.') })
          .meta({ id: 'DeclaredGraphVariable', description: 'A graph variable that the behaviour has.' }),
      )
      .max(100_000)
      .optional()
      .describe('All of them, if given.'),
  })
  .meta({ id: 'Behavior', description: 'What the behaviour files offer, to check names and types against.' });

export const resolvedSchema = z
  .object({
    mod: z.string().optional(),
    version: z.string().optional(),
    yanked: z.boolean().optional().describe('Set if the version has been withdrawn.'),
    pack: z.string().optional(),
    revision: z.int().optional(),
    digest: z.string().describe('Of the files that were used.'),
    rulesVersion: z.int(),
  })
  .meta({ id: 'Resolved', description: 'Exactly what an answer was worked out from.' });

export type Behavior = z.infer<typeof behaviorSchema>;
export type Resolved = z.infer<typeof resolvedSchema>;
