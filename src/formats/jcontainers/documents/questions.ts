import { z } from 'zod';
import type { ConfigSet } from '../../../core/config-set.ts';
import { hasBytes, readInTurns } from '../source.ts';
import { resolvedSchema } from '../../../core/schemas.ts';
import * as answers from '../answers/solve.ts';
import type { TreeFile } from '../../../core/files/tree.ts';
import {
  childrenRequestSchema,
  childrenSchema,
  documentListSchema,
  editedSchema,
  setRequestSchema,
  solvedManySchema,
  solvedSchema,
  solveManyRequestSchema,
  solveRequestSchema,
} from '../schemas.ts';
import type * as jobs from '../../../jobs/solve.ts';
import type { Job, Workers } from '../../../jobs/workers.ts';
import { inlineOrInWorker, isHeavy } from '../../../api/inline-or-worker.ts';
import { defineOperation } from '../../../api/operation.ts';
import { pageInput } from '../../../core/page-schemas.ts';
import { sourceSchema } from '../../../api/source.ts';

const SOLVE_DEADLINE_MS = 30_000;
/** Parsing a larger one would hold up other requests. */
const LARGEST_INLINE_DOCUMENT = 160 * 1024;
/** A larger one is left to the workers, whose memory is capped. */
const LARGEST_KEPT_DOCUMENT = 16 * 1024 * 1024;

const source = { source: sourceSchema };
const resolved = { resolved: resolvedSchema };

/** Whether a large stored document is ready here, where a solve is far cheaper than a trip to a worker. */
async function isAtHand(set: ConfigSet, file: TreeFile | undefined): Promise<boolean> {
  return hasBytes(file) && file.mod !== null && file.size <= LARGEST_KEPT_DOCUMENT && (await readInTurns(set, file));
}

async function answerWith<Request extends object, Answer>(
  name: keyof typeof jobs,
  answer: (set: ConfigSet, request: Request, work?: number) => Answer,
  set: ConfigSet,
  request: Request,
  workers: Workers,
): Promise<Answer> {
  const job: Job<typeof answer> = { module: 'solve', name, lane: 'evaluations', deadlineMs: SOLVE_DEADLINE_MS };
  const inWorker = (): Promise<Answer> => workers.runOn<Request, Answer>(job, set, request);
  // With no such file, any may be read or compared.
  const file = 'document' in request ? answers.fileNamed(set, request.document as string) : undefined;
  const isLarge = file ? file.size > LARGEST_INLINE_DOCUMENT : isHeavy(set);
  const solves = name === 'solve' || name === 'solveMany';
  if (isLarge && !(solves && (await isAtHand(set, file)))) return inWorker();
  return inlineOrInWorker<Answer>((work) => answer(set, request, work), inWorker);
}

export const solve = defineOperation({
  name: 'solve',
  kind: 'query',
  access: 'public',
  summary: 'What JContainers’ solveInt and its kin give for a path in a document, and why',
  input: z.strictObject({ ...source, ...solveRequestSchema.shape }),
  output: solvedSchema.extend(resolved).meta({ id: 'JcSolution', description: 'The answer for one path.' }),
  async run({ source, ...request }, { registry, caller, workers }) {
    const { set, resolved } = await registry.sources.resolve(source, caller);
    return { ...(await answerWith('solve', answers.solve, set, request, workers)), resolved };
  },
});

export const solveMany = defineOperation({
  name: 'solveMany',
  kind: 'query',
  access: 'public',
  summary: 'Solve many paths in one document',
  cost: 1000,
  input: z.strictObject({ ...source, ...solveManyRequestSchema.shape }),
  output: solvedManySchema.extend(resolved).meta({ id: 'JcSolutions', description: 'One answer for each path.' }),
  async run({ source, ...request }, { registry, caller, workers }) {
    const { set, resolved } = await registry.sources.resolve(source, caller);
    return { ...(await answerWith('solveMany', answers.solveMany, set, request, workers)), resolved };
  },
});

export const solveSetters = defineOperation({
  name: 'solveSetters',
  kind: 'query',
  access: 'public',
  summary: 'Run solveIntSetter and its kin on a document, and get the changed text. Nothing is stored',
  cost: 1000,
  input: z.strictObject({ ...source, ...setRequestSchema.shape }),
  output: editedSchema.extend(resolved).meta({ id: 'JcEdited', description: 'A document after its edits.' }),
  async run({ source, ...request }, { registry, caller, workers }) {
    const { set, resolved } = await registry.sources.resolve(source, caller);
    return { ...(await answerWith('solveSetters', answers.solveSetters, set, request, workers)), resolved };
  },
});

export const documentChildren = defineOperation({
  name: 'documentChildren',
  kind: 'query',
  access: 'public',
  summary: 'The values in a container of a document, each with its path and the Papyrus that reads it',
  input: z.strictObject({ ...source, ...childrenRequestSchema.shape, ...pageInput }),
  output: childrenSchema.extend(resolved).meta({ id: 'JcChildren', description: 'One page of a container’s values.' }),
  async run({ source, ...request }, { registry, caller, workers }) {
    const { set, resolved } = await registry.sources.resolve(source, caller);
    return { ...(await answerWith('documentChildren', answers.documentChildren, set, request, workers)), resolved };
  },
});

export const documents = defineOperation({
  name: 'documents',
  kind: 'query',
  access: 'public',
  summary: 'The JContainers documents of a source',
  input: z.strictObject({ ...source, ...pageInput }),
  output: documentListSchema.extend(resolved).meta({ id: 'JcDocumentPage', description: 'One page of a list.' }),
  async run({ source, ...page }, { registry, caller, workers }) {
    const { set, resolved } = await registry.sources.resolve(source, caller);
    return { ...(await answerWith('listDocuments', answers.listDocuments, set, page, workers)), resolved };
  },
});
