import type { z } from 'zod';
import type { ConfigSet } from './config-set.ts';
import type { ErrorCode } from './diagnostics/errors.ts';

/** `GET /mods/:mod`. Each `:name`, and a final `*name`, fills the input's field of that name. */
export type Route = `${'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'} /${string}`;

/** The type of an answer, under its name in OpenAPI and GraphQL. Several questions may share one. */
export interface AnswerType<Shape extends z.ZodRawShape = z.ZodRawShape> {
  readonly id: string;
  readonly description: string;
  readonly shape: Shape;
}

export type AnswerOf<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

/**
 * Something that a format can be asked about a source. It becomes a route, a GraphQL field, a worker job and a library
 * method. The first two add `source` to its input and `resolved` to its answer.
 */
export interface Question<
  Input extends z.ZodObject = z.ZodObject,
  Shape extends z.ZodRawShape = z.ZodRawShape,
  Answer = unknown,
> {
  readonly route: Route;
  /** Of its group of routes in the docs. */
  readonly heading: string;
  readonly summary: string;
  /** Its share of a GraphQL document's cost limit, where 100 is a look-up and 5,000 is work for a worker. */
  readonly cost?: number;
  /** A source is required, unless this says otherwise. Without one, the set is empty. */
  readonly source?: 'optional' | 'none';
  readonly input: Input;
  readonly output: AnswerType<Shape>;
  /** Whether the server can answer without holding up other requests. If left out: when the set is light. */
  isQuick?(set: ConfigSet, input: z.output<Input>): boolean | Promise<boolean>;
  /** The `work` that a quick answer may do. One that ends in `work-limit` starts again in a worker, with no such bound. */
  readonly quickWork?: number;
  /** For an answer that runs users' code: it gets the lane of scripts, this deadline, and this error past it. */
  readonly script?: { readonly deadlineMs: number; readonly limitCode: ErrorCode };
  answer(set: ConfigSet, input: z.output<Input>, work?: number): Answer;
}

export function defineQuestion<
  Input extends z.ZodObject,
  Shape extends z.ZodRawShape,
  Answer extends AnswerOf<Shape> | Promise<AnswerOf<Shape>>,
  const Source extends Question['source'] = undefined,
>(
  question: Question<Input, Shape, Answer> & { readonly source?: Source },
): Question<Input, Shape, Answer> & { readonly source?: NoInfer<Source> } {
  return question;
}
