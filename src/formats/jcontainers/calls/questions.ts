import { z } from 'zod';
import { ConfigSet } from '../../../core/config-set.ts';
import { describeFunctions, runCalls } from '../answers/run.ts';
import { resolvedSchema } from '../../../core/schemas.ts';
import { functionNamed } from './functions/table.ts';
import { RUN_DEADLINE_MS } from './limits.ts';
import {
  functionSchema,
  ranSchema,
  runRequestSchema,
  type Ran,
  type RunRequest,
} from './schemas.ts';
import type * as jobs from '../../../jobs/jc-run.ts';
import type { Job } from '../../../jobs/workers.ts';
import { inlineOrInWorker, isHeavy } from '../../../api/inline-or-worker.ts';
import { defineOperation } from '../../../api/operation.ts';
import { pageOf } from '../../../core/page-schemas.ts';
import { sourceSchema } from '../../../api/source.ts';

const MAX_INLINE_CALLS = 1000;
const NO_FILES = new ConfigSet([]);

const RUN: Job<typeof jobs.runCalls> = {
  module: 'jc-run',
  name: 'runCalls',
  lane: 'scripts',
  deadlineMs: RUN_DEADLINE_MS,
  limitCode: 'script-limit',
};

/** Lua can run for ever, a short save can unpack into a large one, and a file is parsed before its size counts as work. */
function needsWorker(set: ConfigSet, { calls, save }: RunRequest): boolean {
  const isLua = ({ call = '' }): boolean => functionNamed(call)?.needsLua === true;
  return save !== undefined || calls.length > MAX_INLINE_CALLS || calls.some(isLua) || isHeavy(set);
}

export const jcRun = defineOperation({
  name: 'jcRun',
  kind: 'query',
  access: 'public',
  summary: 'Run JContainers calls in order, on a virtual clock. Nothing is stored',
  cost: 5000,
  input: z.strictObject({
    source: sourceSchema.optional().describe('What readFromFile and Lua’s require see.'),
    ...runRequestSchema.shape,
  }),
  output: ranSchema
    .extend({ resolved: resolvedSchema.optional() })
    .meta({ id: 'JcRun', description: 'What a run of JContainers calls gave.' }),
  async run({ source, ...request }, { registry, caller, workers }) {
    const { set = NO_FILES, resolved } = source ? await registry.sources.resolve(source, caller) : {};
    const inWorker = (): Promise<Ran> => workers.runOn(RUN, set, request);
    const ran = needsWorker(set, request)
      ? inWorker()
      : inlineOrInWorker((work) => runCalls(set, request, work), inWorker);
    return { ...(await ran), resolved };
  },
});

export const jcFunctions = defineOperation({
  name: 'jcFunctions',
  kind: 'query',
  access: 'public',
  summary: 'Every JContainers function that a run can call, in one page',
  input: z.strictObject({}),
  output: pageOf(functionSchema),
  run() {
    const items = describeFunctions();
    return { items, total: items.length, nextCursor: null };
  },
});
