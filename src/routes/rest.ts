import type { FastifyInstance, FastifyReply, FastifyRequest, FastifySchema, RouteOptions } from 'fastify';
import { z } from 'zod';
import { refusalOf } from '../api/access.ts';
import type { Access, Context, ContextFor, Operation, Services } from '../api/operation.ts';
import { contextOf } from '../api/request.ts';
import { LoadstoneError } from '../core/diagnostics/errors.ts';
import { sha256Of } from '../core/files/mod-file.ts';
import { parseInput } from '../core/input.ts';
import type { Route } from '../core/question.ts';
import { isUnchanged } from './etag.ts';
import { PROBLEM_TYPE, problemSchema } from './problem.ts';
import { parametersOf, urlInputReader } from './url-input.ts';

const JSON_TYPE = 'application/json; charset=utf-8';

/** One area's routes. Each has a Fastify scope of its own, so its body parsers and hooks stay there. */
export type Routes = (rest: Rest) => void | Promise<void>;

/** Schemas by media type, for the docs. */
export type Content = Readonly<Record<string, z.ZodType>>;

/** For `Content` that is not JSON. */
export const BYTES = z.string().meta({ format: 'binary' });

export interface OperationOptions<Input, Output> {
  /** Fields that come from the query although the route has a body. GET and DELETE take all of them there. */
  readonly query?: readonly (keyof Input & string)[];
  /** Whether to answer 201. */
  readonly created?: (output: Output) => boolean;
}

/** A route that moves bytes, or otherwise needs the request and reply. */
export interface RawRoute<Input extends z.ZodObject, Needs extends Access> {
  readonly name: string;
  readonly summary: string;
  readonly access: Needs;
  /** The URL's parameters and query. The body is the handler's to check, with `parseInput`. */
  readonly input: Input;
  readonly body?: Content;
  readonly responses: Readonly<Record<number, Content>>;
  readonly bodyLimit?: number;
  handle(input: z.output<Input>, context: ContextFor<Needs>, request: FastifyRequest, reply: FastifyReply): unknown;
}

/** Gives operations their routes, and describes both kinds of route to OpenAPI. */
export class Rest {
  readonly app: FastifyInstance;
  readonly #services: Services;
  readonly #tag: string;

  constructor(app: FastifyInstance, services: Services, tag: string) {
    this.app = app;
    this.#services = services;
    this.#tag = tag;
  }

  operation<Input extends z.ZodObject, Output extends z.ZodType, Needs extends Access>(
    route: Route,
    operation: Operation<Input, Output, Needs>,
    { query = [], created }: OperationOptions<z.output<Input>, z.output<Output>> = {},
  ): void {
    const { input, output } = operation;
    const hasBody = !/^(GET|DELETE)/.test(route);
    const urlKeys = hasBody ? [...parametersOf(route), ...query] : Object.keys(input.shape);
    const bodyKeys = Object.keys(input.shape).filter((key) => !urlKeys.includes(key));
    const answer = { 'application/json': output };
    const description: RouteDescription = {
      ...operation,
      input: pick(input, urlKeys),
      body: bodyKeys.length > 0 ? { 'application/json': pick(input, bodyKeys) } : undefined,
      responses: created ? { 200: answer, 201: answer } : { 200: answer },
    };
    const isTagged = operation.kind === 'query' && !hasBody;
    const bodyOf = (result: z.output<Output>, reply: FastifyReply): unknown => {
      if (created?.(result)) void reply.code(201);
      if (!isTagged) return result;
      const json = JSON.stringify(result);
      if (isUnchanged(reply, sha256Of(json).slice(0, 32))) return '';
      void reply.type(JSON_TYPE);
      return json;
    };
    this.#add(route, description, (fromUrl, context, request, reply) => {
      const given = urlKeys.length > 0 ? withBody(fromUrl, request.body, urlKeys) : (request.body ?? {});
      // A request that was slow to arrive is in V8's old space, and would keep its body alive until a full collection.
      request.body = undefined;
      const result = operation.run(parseInput(input, given), context as ContextFor<Needs>);
      return isPending(result) ? result.then((answer) => bodyOf(answer, reply)) : bodyOf(result, reply);
    });
  }

  raw<Input extends z.ZodObject, Needs extends Access>(route: Route, raw: RawRoute<Input, Needs>): void {
    this.#add(route, raw, async (fromUrl, context, request, reply) => {
      return await raw.handle(parseInput(raw.input, fromUrl), context as ContextFor<Needs>, request, reply);
    });
  }

  #add(
    route: Route,
    description: RouteDescription,
    handle: (fromUrl: object, context: Context, request: FastifyRequest, reply: FastifyReply) => unknown,
  ): void {
    const [method, url] = route.split(' ') as [string, string];
    const { access, input, bodyLimit } = description;
    const parameters = parametersOf(url);
    const queryKeys = Object.keys(input.shape).filter((key) => !parameters.includes(key));
    const readUrl = urlInputReader(url, input.shape, queryKeys);
    const options: RouteOptions = {
      method,
      url: url.replace(/\*\w+$/, '*'),
      bodyLimit,
      config: {
        documented: { url: url.replace('*', ':'), schema: schemaOf(description, this.#tag, parameters, queryKeys) },
      },
      handler: (request, reply) =>
        handle(readUrl(request.params, request.query), contextOf(this.#services, request), request, reply),
    };
    // Refused before the body is read.
    if (access !== 'public') options.onRequest = (request, _reply, done) => done(refusalOf(access, request.caller));
    this.app.route(options);
  }
}

type RouteDescription = Omit<RawRoute<z.ZodObject, Access>, 'handle'>;

/** Not `instanceof`, since Prisma's promises are of another class. */
function isPending<Value>(result: Value | Promise<Value>): result is Promise<Value> {
  return typeof (result as Partial<Promise<Value>>).then === 'function';
}

function pick({ shape }: z.ZodObject, keys: readonly string[]): z.ZodObject {
  return z.strictObject(Object.fromEntries(keys.map((key) => [key, (shape as z.ZodRawShape)[key]!])));
}

function withBody(fromUrl: object, body: unknown = {}, urlKeys: readonly string[]): unknown {
  if (typeof body !== 'object' || body === null || Array.isArray(body)) return body;
  const misplaced = urlKeys.find((key) => Object.hasOwn(body, key));
  if (misplaced) throw new LoadstoneError('invalid-request', `Give "${misplaced}" in the URL, not in the body.`);
  return { ...body, ...fromUrl };
}

function schemaOf(route: RouteDescription, tag: string, parameters: string[], queryKeys: string[]): FastifySchema {
  const documented = (content: Content, description: string): object => ({
    description,
    content: Object.fromEntries(Object.entries(content).map(([type, schema]) => [type, { schema }])),
  });
  const responses = Object.entries(route.responses).map(([status, content]): [string, object] => [
    status,
    documented(content, status === '201' ? 'Created' : 'The answer'),
  ]);
  return {
    operationId: route.name,
    summary: route.summary,
    tags: [tag],
    security: route.access === 'public' ? [{}, { bearer: [] }] : [{ bearer: [] }],
    ...(parameters.length > 0 && { params: pick(route.input, parameters) }),
    ...(queryKeys.length > 0 && { querystring: pick(route.input, queryKeys) }),
    ...(route.body && { body: documented(route.body, 'The request') }),
    response: { ...Object.fromEntries(responses), default: documented({ [PROBLEM_TYPE]: problemSchema }, 'An error') },
  };
}
