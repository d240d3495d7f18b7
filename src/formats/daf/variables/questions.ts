import { z } from 'zod';
import { behaviorNamesOf } from '../../../core/behavior/source.ts';
import type { ConfigSet } from '../../../core/config-set.ts';
import { pageInput, pageShape } from '../../../core/page-schemas.ts';
import { pageFrom } from '../../../core/paging.ts';
import { defineQuestion } from '../../../core/question.ts';
import { snapshotSchema } from '../../../core/snapshot/schemas.ts';
import { isHeavy } from '../../../core/weight.ts';
import * as answers from '../answers/evaluate.ts';
import { definitionOutlineSchema, evaluationSchema, neededFactSchema, variableFileEntrySchema } from './schemas.ts';

/** Reading a larger file would hold up other requests, so a worker does it. */
const LARGEST_INLINE_FILE = 32 * 1024;

const name = z.string().max(1000);
const duration = name.describe('The definition that gives the duration in milliseconds.');
const fileInput = {
  variables: name.describe('The variable file, as its folder and name: MyMod/take.'),
  duration: duration.optional(),
};

const evaluateInput = z.strictObject({
  ...fileInput,
  snapshot: snapshotSchema.optional(),
  trace: z.boolean().optional().describe('Show each step, with its place in the file.'),
});

const evaluation = {
  id: 'Evaluation',
  description: 'What a variable file does in one world.',
  shape: evaluationSchema.shape,
};

function isQuick(set: ConfigSet, { variables }: answers.VariablesRequest): boolean {
  const file = answers.namedVariableFile(set, variables);
  if (file.size > LARGEST_INLINE_FILE || !behaviorNamesOf(set).isLight) return false;
  return !(answers.mayDistribute(set, file) && isHeavy(set));
}

const heading = 'Evaluating';

export const evaluateVariables = defineQuestion({
  route: 'POST /evaluate',
  heading,
  summary: 'Evaluate a variable file in a described world',
  cost: 500,
  input: evaluateInput,
  output: evaluation,
  isQuick,
  answer: answers.evaluateVariables,
});

export const evaluateDuration = defineQuestion({
  route: 'POST /evaluate/duration',
  heading,
  summary: "Calculate a named duration, which is only ok if the file's typed definitions succeed too",
  cost: 500,
  input: evaluateInput.extend({ duration }),
  output: evaluation,
  isQuick,
  answer: answers.evaluateVariables,
});

export const evaluateBatch = defineQuestion({
  route: 'POST /evaluate/batch',
  heading,
  summary: 'Evaluate one variable file in many worlds',
  cost: 5000,
  input: z.strictObject({ ...fileInput, snapshots: z.array(snapshotSchema).max(answers.MAX_BATCH_SNAPSHOTS) }),
  output: {
    id: 'BatchEvaluation',
    description: 'What a variable file does in each of many worlds.',
    shape: { results: z.array(evaluationSchema).describe('One for each snapshot, in order.') },
  },
  isQuick,
  answer: (set, request) => ({ results: answers.evaluateBatch(set, request) }),
});

export const variableFacts = defineQuestion({
  route: 'POST /evaluate/facts',
  heading,
  summary: 'List the facts that a variable file can need, as a snapshot to fill in',
  cost: 1000,
  input: z.strictObject(fileInput),
  output: {
    id: 'VariableFacts',
    description: 'What a variable file can ask of the world, on any branch.',
    shape: {
      path: z.string().describe('Of the variable file.'),
      snapshot: z.unknown().describe('A snapshot with every fact, each with an example value to replace.'),
      facts: z.array(neededFactSchema),
      definitions: z.array(definitionOutlineSchema).describe('In file order.'),
    },
  },
  isQuick,
  answer: answers.variableFacts,
});

export const variableFiles = defineQuestion({
  route: 'POST /evaluate/files',
  heading,
  summary: "List a source's variable files",
  input: z.strictObject({ ...pageInput }),
  output: {
    id: 'VariableFilePage',
    description: "One page of a source's variable files, in order of name.",
    shape: pageShape(variableFileEntrySchema),
  },
  isQuick: () => true,
  answer: (set, page) => pageFrom(answers.variableFilesOf(set), page),
});
