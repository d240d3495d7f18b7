import { z } from 'zod';
import { gameSchema, lookupSchema, timeSchema } from '../schemas.ts';

const projectShape = {
  slug: z.string(),
  game: gameSchema.nullable(),
  description: z.string(),
  author: z.string().describe('Who made it, which need not be who uploaded it.'),
  private: z.boolean().describe('Only its maintainers see it.'),
  owner: z.string(),
  maintainers: z.array(z.string()).describe('The accounts that may change it, the owner among them.'),
  editable: z.boolean().describe('Whether you may change it.'),
  createdAt: timeSchema,
  updatedAt: timeSchema.describe('When it last got a version or revision.'),
};

export const modSchema = z
  .object({
    ...projectShape,
    latestVersion: z.string().nullable().describe('The one published last that is not yanked, if there is one.'),
    pack: z.string().nullable().describe('Only of a fix: the pack that it belongs to.'),
  })
  .meta({ id: 'Mod', description: 'A mod, whose versions never change.' });

export const packSchema = z
  .object({ ...projectShape, latestRevision: z.int() })
  .meta({ id: 'Pack', description: 'An ordered list of mod versions, whose revisions never change.' });

export const tombstoneSchema = z
  .object({ slug: z.string(), reason: z.string(), takenDownAt: timeSchema })
  .meta({ id: 'Tombstone', description: 'What is left of a mod or pack that was taken down.' });

/** Spread its `shape` into a request. */
export const projectFilterSchema = z.strictObject({
  q: z
    .string()
    .max(200)
    .optional()
    .describe('Words, or their beginnings, that the slug, owner, author or description must all have.'),
  game: gameSchema.optional(),
  maintainer: lookupSchema.optional().describe('Only what this account maintains.'),
  sort: z
    .enum(['slug', 'updated', 'match'])
    .meta({
      id: 'ListOrder',
      description: 'By slug; with the latest update first; or, for match, likewise but after slugs that are exactly q.',
    })
    .optional()
    .describe('By slug, unless given.'),
});

export type Mod = z.infer<typeof modSchema>;
export type Pack = z.infer<typeof packSchema>;
export type Tombstone = z.infer<typeof tombstoneSchema>;
export type ProjectFilter = z.infer<typeof projectFilterSchema>;
