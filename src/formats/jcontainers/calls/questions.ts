import { z } from 'zod';
import { pageShape } from '../../../core/page-schemas.ts';
import { defineQuestion } from '../../../core/question.ts';
import { describeFunctions } from './reference.ts';
import { functionSchema } from './schemas.ts';

export const jcFunctions = defineQuestion({
  route: 'GET /jc/functions',
  heading: 'JContainers calls',
  summary: 'Every JContainers function that a run can call, in one page',
  input: z.strictObject({}),
  output: {
    id: `${functionSchema.meta()?.id}Page`,
    description: 'One page of a list.',
    shape: pageShape(functionSchema),
  },
  source: 'none',
  answer() {
    const items = describeFunctions();
    return { items, total: items.length, nextCursor: null };
  },
});
