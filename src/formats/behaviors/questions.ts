import { z } from 'zod';
import { pageInput, pageShape } from '../../core/page-schemas.ts';
import { defineQuestion } from '../../core/question.ts';
import { behaviorSchema } from '../../core/schemas.ts';
import { listNames, searchNames } from './answers.ts';
import { behaviorNamesShape, complete, nameEntrySchema, nameQueryShape } from './schemas.ts';

const heading = 'Behaviours';

export const behaviorNames = defineQuestion({
  route: 'POST /behaviors/names',
  heading,
  summary: "The character's animation events and graph variables, and the files that define each",
  cost: 5000,
  input: z.strictObject({ behavior: behaviorSchema.optional() }),
  output: { id: 'BehaviorNames', description: 'The names of the third-person character.', shape: behaviorNamesShape },
  answer: listNames,
});

export const searchBehaviorNames = defineQuestion({
  route: 'POST /behaviors/search',
  heading,
  summary: 'Search animation events and graph variables, and see who defines and who uses each',
  cost: 2000,
  input: z.strictObject({ ...nameQueryShape, ...pageInput }),
  output: {
    id: 'BehaviorNameEntryPage',
    description: 'Names that equal the query, start with it, then hold it.',
    shape: { ...pageShape(nameEntrySchema), complete },
  },
  // A source's first question reads every config for its uses.
  isQuick: () => false,
  answer: searchNames,
});
