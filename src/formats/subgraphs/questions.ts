import { z } from 'zod';
import { pageInput, pageShape } from '../../core/page-schemas.ts';
import { defineQuestion } from '../../core/question.ts';
import * as answers from './answers.ts';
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

/** A source's first question decodes all its races. */
const isQuick = (): boolean => false;

const heading = 'Subgraphs';

export const resolveSubgraph = defineQuestion({
  route: 'POST /subgraphs/resolve',
  heading,
  summary: 'The subgraph entry that Fallout 4 picks for a race and keywords, and why each other entry lost',
  cost: 1000,
  input: z.strictObject({ ...subgraphRequestShape }),
  output: {
    id: 'SubgraphResolution',
    description: "The game's choice among a race's entries.",
    shape: subgraphResolutionShape,
  },
  isQuick,
  answer: answers.resolveSubgraph,
});

export const races = defineQuestion({
  route: 'POST /subgraphs/races',
  heading,
  summary: "The Fallout 4 races that a source's plugins define or point to",
  cost: 1000,
  input: z.strictObject({ ...pageInput }),
  output: { id: 'RaceInfoPage', description: 'One page of a list.', shape: pageShape(raceInfoSchema) },
  isQuick,
  answer: answers.listRaces,
});

export const subgraphEntries = defineQuestion({
  route: 'POST /subgraphs/entries',
  heading,
  summary: "A race's subgraph entries, with those of its template and of the races that add to it",
  cost: 1000,
  input: z.strictObject({ ...raceRequestShape, ...entryFilterShape, ...pageInput }),
  output: {
    id: 'SubgraphEntryPage',
    description: "One page of a race's list, in its order.",
    shape: { ...pageShape(subgraphEntrySchema), ...raceAnswerShape },
  },
  isQuick,
  answer: answers.listSubgraphEntries,
});

export const exportSubgraphs = defineQuestion({
  route: 'POST /subgraphs/export',
  heading,
  summary: "A race's subgraph data as JSON, to edit and give back as a draft",
  cost: 2000,
  input: z.strictObject({ ...raceRequestShape }),
  output: {
    id: 'SubgraphExport',
    description: "Every record that shapes a race's list.",
    shape: { draft: subgraphDraftSchema, ...raceAnswerShape },
  },
  isQuick,
  answer: answers.exportSubgraphs,
});
