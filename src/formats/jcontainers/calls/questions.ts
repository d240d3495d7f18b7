import { z } from 'zod';
import { ConfigSet } from '../../../core/config-set.ts';
import { pageShape } from '../../../core/page-schemas.ts';
import { defineQuestion } from '../../../core/question.ts';
import { isHeavy } from '../../../core/weight.ts';
import { runCalls } from '../answers/run.ts';
import { QUICK_WORK } from '../model/budget.ts';
import { functionNamed } from './functions/table.ts';
import { RUN_DEADLINE_MS } from './limits.ts';
import { describeFunctions } from './reference.ts';
import { functionSchema, ranSchema, runRequestSchema, type RunRequest } from './schemas.ts';

const MAX_INLINE_CALLS = 1000;

/** Lua can run for ever, a short save can unpack into a large one, and a file is parsed before its size counts as work. */
function needsWorker(set: ConfigSet, { calls, save }: RunRequest): boolean {
  const isLua = ({ call = '' }): boolean => functionNamed(call)?.needsLua === true;
  return save !== undefined || calls.length > MAX_INLINE_CALLS || calls.some(isLua) || isHeavy(set);
}

const heading = 'JContainers calls';

export const jcRun = defineQuestion({
  route: 'POST /jc/run',
  heading,
  summary: 'Run JContainers calls in order, on a virtual clock. Nothing is stored',
  cost: 5000,
  source: 'optional',
  input: runRequestSchema,
  output: { id: 'JcRun', description: 'What a run of JContainers calls gave.', shape: ranSchema.shape },
  isQuick: (set, request) => !needsWorker(set, request),
  quickWork: QUICK_WORK,
  script: { deadlineMs: RUN_DEADLINE_MS, limitCode: 'script-limit' },
  answer: runCalls,
});

export const jcFunctions = defineQuestion({
  route: 'GET /jc/functions',
  heading,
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
