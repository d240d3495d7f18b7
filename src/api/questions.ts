// The one adapter: each format's questions as operations, which the REST and GraphQL doors then serve.
import { z } from 'zod';
import { ConfigSet } from '../core/config-set.ts';
import { LoadstoneError } from '../core/diagnostics/errors.ts';
import type { AnswerType, Question } from '../core/question.ts';
import { resolvedSchema } from '../core/schemas.ts';
import { isHeavy } from '../core/weight.ts';
import type { Questions } from '../formats/questions.ts';
import type { Context, Operation } from './operation.ts';
import { answerJob, QUESTIONS } from './question-job.ts';
import { sourceSchema } from './source.ts';

export type QuestionOperation = Operation & Pick<Question, 'route' | 'heading'>;

type Added<Asked, Name extends string, Schema extends z.ZodType> = Asked extends { source?: undefined }
  ? Record<Name, Schema>
  : Record<Name, z.ZodOptional<Schema>>;

/** The schemas of a question's operation, for typed clients. */
export interface Asked<Name extends keyof Questions> {
  readonly input: z.ZodObject<
    Questions[Name]['input']['shape'] & Added<Questions[Name], 'source', typeof sourceSchema>
  >;
  readonly output: z.ZodObject<
    Questions[Name]['output']['shape'] & Added<Questions[Name], 'resolved', typeof resolvedSchema>
  >;
}

const NO_FILES = new ConfigSet([]);
const answerSchemas = new Map<AnswerType, z.ZodObject>();

export const QUESTION_OPERATIONS = Array.from(QUESTIONS, ([name, question]): QuestionOperation => {
  const { route, heading, summary, cost, input } = question;
  return {
    name,
    kind: 'query',
    access: 'public',
    route,
    heading,
    summary,
    cost,
    input: z.strictObject({ ...added(question, 'source', sourceSchema), ...input.shape }),
    output: answerSchemaOf(question),
    async run({ source, ...request }, context) {
      const { registry, workers, caller } = context;
      const found = source ? await registry.sources.resolve(source, caller, workers) : undefined;
      const answer = (await answerOf(name, question, found?.set ?? NO_FILES, request, context)) as object;
      return found ? { ...answer, resolved: found.resolved } : answer;
    },
  };
});

/** Nearly every request is far cheaper than a trip to a worker. One that turns out not to be starts again there. */
async function answerOf(
  name: string,
  question: Question,
  set: ConfigSet,
  input: Record<string, unknown>,
  { workers }: Context,
): Promise<unknown> {
  const { quickWork, script } = question;
  if (question.isQuick ? await question.isQuick(set, input) : !isHeavy(set)) {
    try {
      return await question.answer(set, input, quickWork);
    } catch (error) {
      if (quickWork === undefined || !(error instanceof LoadstoneError) || error.code !== 'work-limit') throw error;
    }
  }
  return await workers.runOn(script ? { ...answerJob, lane: 'scripts', ...script } : answerJob, set, { name, input });
}

function answerSchemaOf(question: Question): z.ZodObject {
  const { id, description, shape } = question.output;
  let schema = answerSchemas.get(question.output);
  schema ??= z.object({ ...shape, ...added(question, 'resolved', resolvedSchema) }).meta({ id, description });
  answerSchemas.set(question.output, schema);
  return schema;
}

function added({ source }: Question, name: string, schema: z.ZodType): z.ZodRawShape {
  return source === 'none' ? {} : { [name]: source === 'optional' ? schema.optional() : schema };
}
