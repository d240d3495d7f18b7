import { z } from 'zod';
import type { ConfigSet } from '../../../core/config-set.ts';
import { hasBytes } from '../../../core/files/tree.ts';
import { pageInput } from '../../../core/page-schemas.ts';
import { defineQuestion } from '../../../core/question.ts';
import { isHeavy } from '../../../core/weight.ts';
import * as answers from '../answers/solve.ts';
import { QUICK_WORK } from '../model/budget.ts';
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
import { readInTurns } from '../source.ts';

/** Parsing a larger one would hold up other requests. */
const LARGEST_INLINE_DOCUMENT = 160 * 1024;
/** A larger one is left to the workers, whose memory is capped. */
const LARGEST_KEPT_DOCUMENT = 16 * 1024 * 1024;

function isSmall(set: ConfigSet, { document }: { document: string }): boolean {
  const file = answers.fileNamed(set, document);
  // With no such file, any may be compared with its name.
  return file ? file.size <= LARGEST_INLINE_DOCUMENT : !isHeavy(set);
}

/** A large stored document is also read here, in turns, since a solve is far cheaper than a trip to a worker. */
async function isAtHand(set: ConfigSet, request: { document: string }): Promise<boolean> {
  if (isSmall(set, request)) return true;
  const file = answers.fileNamed(set, request.document);
  return hasBytes(file) && file.mod !== null && file.size <= LARGEST_KEPT_DOCUMENT && (await readInTurns(set, file));
}

const heading = 'JContainers documents';

export const solve = defineQuestion({
  route: 'POST /solve',
  heading,
  summary: 'What JContainers’ solveInt and its kin give for a path in a document, and why',
  input: z.strictObject({ ...solveRequestSchema.shape }),
  output: { id: 'JcSolution', description: 'The answer for one path.', shape: solvedSchema.shape },
  isQuick: isAtHand,
  quickWork: QUICK_WORK,
  answer: answers.solve,
});

export const solveMany = defineQuestion({
  route: 'POST /solve/many',
  heading,
  summary: 'Solve many paths in one document',
  cost: 1000,
  input: z.strictObject({ ...solveManyRequestSchema.shape }),
  output: { id: 'JcSolutions', description: 'One answer for each path.', shape: solvedManySchema.shape },
  isQuick: isAtHand,
  quickWork: QUICK_WORK,
  answer: answers.solveMany,
});

export const solveSetters = defineQuestion({
  route: 'POST /solve/setters',
  heading,
  summary: 'Run solveIntSetter and its kin on a document, and get the changed text. Nothing is stored',
  cost: 1000,
  input: z.strictObject({ ...setRequestSchema.shape }),
  output: { id: 'JcEdited', description: 'A document after its edits.', shape: editedSchema.shape },
  isQuick: isSmall,
  quickWork: QUICK_WORK,
  answer: answers.solveSetters,
});

export const documentChildren = defineQuestion({
  route: 'POST /solve/children',
  heading,
  summary: 'The values in a container of a document, each with its path and the Papyrus that reads it',
  input: z.strictObject({ ...childrenRequestSchema.shape, ...pageInput }),
  output: { id: 'JcChildren', description: 'One page of a container’s values.', shape: childrenSchema.shape },
  isQuick: isSmall,
  answer: answers.documentChildren,
});

export const documents = defineQuestion({
  route: 'POST /solve/documents',
  heading,
  summary: 'The JContainers documents of a source',
  input: z.strictObject({ ...pageInput }),
  output: { id: 'JcDocumentPage', description: 'One page of a list.', shape: documentListSchema.shape },
  answer: answers.listDocuments,
});
