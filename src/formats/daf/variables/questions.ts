import { z } from 'zod';
import type { ConfigSet } from '../../../core/config-set.ts';
import {
  MAX_BATCH_SNAPSHOTS,
  namedVariableFile,
  variableFilesOf,
  type VariablesRequest,
} from '../answers/evaluate.ts';
import type { ResolvedSource } from '../../../core/resolved.ts';
import { resolvedSchema } from '../../../core/schemas.ts';
import { snapshotSchema } from '../../../core/snapshot/schemas.ts';
import {
  definitionOutlineSchema,
  neededFactSchema,
  outcomeSchema,
  variableFileEntrySchema,
  type Outcome,
} from './schemas.ts';
import { LoadstoneError } from '../../../core/diagnostics/errors.ts';
import * as jobs from '../../../jobs/evaluate.ts';
import { defineOperation, type Context } from '../../../api/operation.ts';
import { pageInput, pageShape } from '../../../core/page-schemas.ts';
import { sourceSchema } from '../../../api/source.ts';

/** Reading a larger file would hold up other requests, so a worker does it. */
const LARGEST_INLINE_FILE = 32 * 1024;
const DEADLINE_MS = 30_000;

const name = z.string().max(1000);
const duration = name.describe('The definition that gives the duration in milliseconds.');
const fileInput = {
  source: sourceSchema,
  variables: name.describe('The variable file, as its folder and name: MyMod/take.'),
  duration: duration.optional(),
};

const evaluateInput = z.strictObject({
  ...fileInput,
  snapshot: snapshotSchema.optional(),
  trace: z.boolean().optional().describe('Show each step, with its place in the file.'),
});

const evaluationSchema = z
  .object({ ...outcomeSchema.shape, resolved: resolvedSchema })
  .meta({ id: 'Evaluation', description: 'What a variable file does in one world.' });

export const evaluateVariables = defineOperation({
  name: 'evaluateVariables',
  kind: 'query',
  access: 'public',
  summary: 'Evaluate a variable file in a described world',
  cost: 500,
  input: evaluateInput,
  output: evaluationSchema,
  run: evaluateOne,
});

export const evaluateDuration = defineOperation({
  name: 'evaluateDuration',
  kind: 'query',
  access: 'public',
  summary: "Calculate a named duration, which is only ok if the file's typed definitions succeed too",
  cost: 500,
  input: evaluateInput.extend({ duration }),
  output: evaluationSchema,
  run: evaluateOne,
});

export const evaluateBatch = defineOperation({
  name: 'evaluateBatch',
  kind: 'query',
  access: 'public',
  summary: 'Evaluate one variable file in many worlds',
  cost: 5000,
  input: z.strictObject({ ...fileInput, snapshots: z.array(snapshotSchema).max(MAX_BATCH_SNAPSHOTS) }),
  output: z
    .object({ results: z.array(outcomeSchema).describe('One for each snapshot, in order.'), resolved: resolvedSchema })
    .meta({ id: 'BatchEvaluation', description: 'What a variable file does in each of many worlds.' }),
  async run(input, context) {
    const { set, resolved } = await context.registry.sources.resolve(input.source, context.caller);
    const { variables, duration, snapshots } = input;
    const request = { variables, duration, snapshots };
    const results = isLarge(set, request)
      ? await inWorker(context, jobs.evaluateBatch, set, request)
      : jobs.evaluateBatch(set, request);
    return { results, resolved };
  },
});

export const variableFacts = defineOperation({
  name: 'variableFacts',
  kind: 'query',
  access: 'public',
  summary: 'List the facts that a variable file can need, as a snapshot to fill in',
  cost: 1000,
  input: z.strictObject(fileInput),
  output: z
    .object({
      path: z.string().describe('Of the variable file.'),
      snapshot: z.unknown().describe('A snapshot with every fact, each with an example value to replace.'),
      facts: z.array(neededFactSchema),
      definitions: z.array(definitionOutlineSchema).describe('In file order.'),
      resolved: resolvedSchema,
    })
    .meta({ id: 'VariableFacts', description: 'What a variable file can ask of the world, on any branch.' }),
  async run({ source, ...request }, context) {
    const { set, resolved } = await context.registry.sources.resolve(source, context.caller);
    const facts = isLarge(set, request)
      ? await inWorker(context, jobs.variableFacts, set, request)
      : jobs.variableFacts(set, request);
    return { ...facts, resolved };
  },
});

export const variableFiles = defineOperation({
  name: 'variableFiles',
  kind: 'query',
  access: 'public',
  summary: "List a source's variable files",
  input: z.strictObject({ source: sourceSchema, ...pageInput }),
  output: z
    .object({ ...pageShape(variableFileEntrySchema), resolved: resolvedSchema })
    .meta({ id: 'VariableFilePage', description: "One page of a source's variable files, in order of name." }),
  async run({ source, limit, cursor }, context) {
    const { set, resolved } = await context.registry.sources.resolve(source, context.caller);
    const all = variableFilesOf(set);
    const start = cursor === undefined ? 0 : all.findIndex((entry) => entry.name === cursor);
    if (start < 0) throw new LoadstoneError('invalid-cursor', 'The cursor is not one that this list gave.');
    const nextCursor = all[start + limit]?.name ?? null;
    return { items: all.slice(start, start + limit), total: all.length, nextCursor, resolved };
  },
});

type EvaluateInput = z.output<typeof evaluateInput>;
type Evaluation = z.output<typeof evaluationSchema>;

/** A stored source that is cached is answered without a promise, which would cost more than the evaluation. */
function evaluateOne(input: EvaluateInput, context: Context): Evaluation | Promise<Evaluation> {
  const { sources } = context.registry;
  const cached = sources.peek(input.source, context.caller);
  if (cached) return evaluateIn(cached, input, context);
  return sources.resolve(input.source, context.caller).then((source) => evaluateIn(source, input, context));
}

function evaluateIn(
  { set, resolved }: ResolvedSource,
  { variables, duration, snapshot, trace }: EvaluateInput,
  context: Context,
): Evaluation | Promise<Evaluation> {
  const request = { variables, duration, snapshot, trace };
  const withSource = (outcome: Outcome & Partial<Evaluation>): Evaluation => {
    outcome.resolved = resolved;
    return outcome as Evaluation;
  };
  return isLarge(set, request)
    ? inWorker(context, jobs.evaluateVariables, set, request).then(withSource)
    : withSource(jobs.evaluateVariables(set, request));
}

function isLarge(set: ConfigSet, { variables }: VariablesRequest): boolean {
  return namedVariableFile(set, variables).size > LARGEST_INLINE_FILE;
}

function inWorker<Request, Answer>(
  { workers }: Context,
  job: (set: ConfigSet, request: Request) => Answer,
  set: ConfigSet,
  request: Request,
): Promise<Awaited<Answer>> {
  const description = { module: 'evaluate', name: job.name, lane: 'evaluations', deadlineMs: DEADLINE_MS } as const;
  return workers.runOn<Request, Answer>(description, set, request);
}
