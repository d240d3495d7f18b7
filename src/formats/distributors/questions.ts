import { z } from 'zod';
import { pageInput, pageShape } from '../../core/page-schemas.ts';
import { defineQuestion } from '../../core/question.ts';
import { explainKeyword } from './answers/keyword-origin.ts';
import { listLines } from './answers/line-list.ts';
import { matchLine } from './answers/line-matches.ts';
import {
  distributorLineSchema,
  keywordOriginShape,
  keywordRequestShape,
  lineMatchesShape,
  lineMatchSchema,
  lineRequestShape,
} from './schemas.ts';

const heading = 'Keyword distributors';

export const distributorLines = defineQuestion({
  route: 'POST /distributors/lines',
  heading,
  summary: "The lines of a source's KID and SPID files",
  cost: 1000,
  input: z.strictObject({
    query: z.string().max(300).default('').describe("Part of the line or of its file's name, in any letter case."),
    ...pageInput,
  }),
  output: { id: 'DistributorLinePage', description: 'By file, then by line.', shape: pageShape(distributorLineSchema) },
  answer: listLines,
});

export const lineMatches = defineQuestion({
  route: 'POST /distributors/matches',
  heading,
  summary: 'The records that a KID or SPID line matches and, for any record, why it does or does not',
  cost: 5000,
  input: z.strictObject({ ...lineRequestShape, ...pageInput }),
  output: {
    id: 'LineMatches',
    description: 'What one line matches among the records at hand.',
    shape: { ...lineMatchesShape, ...pageShape(lineMatchSchema) },
  },
  // It tries every record of a type.
  isQuick: () => false,
  answer: matchLine,
});

export const keywordOrigin = defineQuestion({
  route: 'POST /distributors/why',
  heading,
  summary: 'Why an item or NPC has a keyword, or lacks it',
  cost: 2000,
  input: z.strictObject({ ...keywordRequestShape }),
  output: {
    id: 'KeywordOrigin',
    description: 'Where one keyword of one record comes from.',
    shape: keywordOriginShape,
  },
  answer: explainKeyword,
});
