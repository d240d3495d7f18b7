import { z } from 'zod';
import { pageInput, pageShape } from '../core/page-schemas.ts';
import { foundUseSchema, unreadFileSchema, useQuerySchema } from '../registry/use-schemas.ts';
import { defineOperation } from './operation.ts';

export const uses = defineOperation({
  name: 'uses',
  kind: 'query',
  access: 'public',
  summary: 'Every file and line, in a pack or the whole registry, that names a form, plugin, graph variable or event',
  cost: 5000,
  input: z
    .strictObject({ ...useQuerySchema.shape, ...pageInput })
    .refine(({ pack, revision }) => pack !== undefined || revision === undefined, 'A revision needs its pack')
    .refine(
      ({ pack, allVersions }) => pack === undefined || !allVersions,
      'A pack has one version of each mod, so it takes no allVersions',
    ),
  output: z
    .object({
      ...pageShape(foundUseSchema),
      complete: z
        .boolean()
        .describe(
          'False while unread files could name it, or versions are still being indexed after an upgrade or an import.',
        ),
      unread: z.array(unreadFileSchema).describe('The first few of the files that could name it.'),
    })
    .meta({ id: 'UsePage', description: 'One page of places.' }),
  run: (input, { registry, workers, caller }) => registry.uses.find(input, caller, workers),
});
