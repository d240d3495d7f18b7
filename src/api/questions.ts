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

type Fields = Record<string, unknown>;
type Eventual<Value> = Value | Promise<Value>;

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
    run({ source, ...request }, context) {
      const { registry, workers, caller } = context;
      if (!source) return answerOf(name, question, NO_FILES, request, context) as Eventual<Fields>;
      const found = registry.sources.peek(source, caller) ?? registry.sources.resolve(source, caller, workers);
      return after(found, ({ set, resolved }) =>
        after(answerOf(name, question, set, request, context), (answer) => ({ ...(answer as Fields), resolved })),
      );
    },
  };
});

/** Nearly every request is far cheaper than a trip to a worker. One that turns out not to be starts again there. */
function answerOf(name: string, question: Question, set: ConfigSet, input: Fields, { workers }: Context): unknown {
  const { quickWork, script } = question;
  return after(question.isQuick?.(set, input) ?? !isHeavy(set), (isQuick): unknown => {
    if (isQuick && quickWork === undefined) return question.answer(set, input);
    const inWorker = (): Promise<unknown> =>
      workers.runOn(script ? { ...answerJob, lane: 'scripts', ...script } : answerJob, set, { name, input });
    if (!isQuick) return inWorker();
    return new Promise((resolve) => resolve(question.answer(set, input, quickWork))).catch((error: unknown) => {
      if (error instanceof LoadstoneError && error.code === 'work-limit') return inWorker();
      throw error;
    });
  });
}

/** As `then`, but at once for a value that is at hand: promises would cost more than a warm evaluation. */
function after<Value, Result>(value: Eventual<Value>, next: (value: Value) => Eventual<Result>): Eventual<Result> {
  return value instanceof Promise ? value.then(next) : next(value);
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
