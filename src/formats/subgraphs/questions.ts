import { z } from 'zod';
import { resolvedSchema } from '../../core/schemas.ts';
import {
  entryFilterShape,
  raceAnswerShape,
  raceInfoSchema,
  raceRequestShape,
  subgraphDraftSchema,
  subgraphEntrySchema,
  subgraphRequestShape,
  subgraphResolutionShape,
} from './schemas.ts';
import { defineOperation } from '../../api/operation.ts';
import { pageInput, pageShape } from '../../core/page-schemas.ts';
import { askPlugins } from '../../api/plugin-jobs.ts';
import { sourceSchema } from '../../api/source.ts';

export const resolveSubgraph = defineOperation({
  name: 'resolveSubgraph',
  kind: 'query',
  access: 'public',
  summary: 'The subgraph entry that Fallout 4 picks for a race and keywords, and why each other entry lost',
  cost: 1000,
  input: z.strictObject({ source: sourceSchema, ...subgraphRequestShape }),
  output: z
    .object({ ...subgraphResolutionShape, resolved: resolvedSchema })
    .meta({ id: 'SubgraphResolution', description: "The game's choice among a race's entries." }),
  run: ({ source, ...request }, context) => askPlugins('resolveSubgraph', source, request, context),
});

export const races = defineOperation({
  name: 'races',
  kind: 'query',
  access: 'public',
  summary: "The Fallout 4 races that a source's plugins define or point to",
  cost: 1000,
  input: z.strictObject({ source: sourceSchema, ...pageInput }),
  output: z
    .object({ ...pageShape(raceInfoSchema), resolved: resolvedSchema })
    .meta({ id: 'RaceInfoPage', description: 'One page of a list.' }),
  run: ({ source, ...page }, context) => askPlugins('listRaces', source, page, context),
});

export const subgraphEntries = defineOperation({
  name: 'subgraphEntries',
  kind: 'query',
  access: 'public',
  summary: "A race's subgraph entries, with those of its template and of the races that add to it",
  cost: 1000,
  input: z.strictObject({ source: sourceSchema, ...raceRequestShape, ...entryFilterShape, ...pageInput }),
  output: z
    .object({ ...pageShape(subgraphEntrySchema), ...raceAnswerShape, resolved: resolvedSchema })
    .meta({ id: 'SubgraphEntryPage', description: "One page of a race's list, in its order." }),
  run: ({ source, ...request }, context) => askPlugins('listSubgraphEntries', source, request, context),
});

export const exportSubgraphs = defineOperation({
  name: 'exportSubgraphs',
  kind: 'query',
  access: 'public',
  summary: "A race's subgraph data as JSON, to edit and give back as a draft",
  cost: 2000,
  input: z.strictObject({ source: sourceSchema, ...raceRequestShape }),
  output: z
    .object({ draft: subgraphDraftSchema, ...raceAnswerShape, resolved: resolvedSchema })
    .meta({ id: 'SubgraphExport', description: "Every record that shapes a race's list." }),
  run: ({ source, ...request }, context) => askPlugins('exportSubgraphs', source, request, context),
});
