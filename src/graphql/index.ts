import type { FastifyInstance, FastifyRequest } from 'fastify';
import { getOperationAST, parse, type DocumentNode, type GraphQLSchema } from 'graphql';
import mercurius from 'mercurius';
import type { Services } from '../api/operation.ts';
import { contextOf } from '../api/request.ts';
import { LoadstoneError } from '../core/diagnostics/errors.ts';
import { checkCost, limitCost } from './cost.ts';
import { formatExecution, sendRequestError } from './errors.ts';
import { rerun, wasOvertaken } from './overtaken.ts';
import { buildSchema } from './schema.ts';
import { checkVariables } from './variables.ts';

export const MAX_QUERY_LENGTH = 256 * 1024;
export const MAX_QUERY_TOKENS = 4_000;
/** A body this small cannot hold enough faults to be slow to refuse. */
const SMALL_BODY_BYTES = 4096;
const CACHED_QUERIES = 128;

export async function registerGraphql(app: FastifyInstance, services: Services): Promise<void> {
  await app.register(async (scope) => {
    const schema = buildSchema();
    scope.setErrorHandler(sendRequestError);
    scope.addHook('preValidation', (request, _reply, done) => done(void dropEmptyFields(request)));
    scope.addHook('preHandler', (request, _reply, done) => done(prepareQuery(schema, request)));
    scope.addHook('preSerialization', (request, reply, answer, done) => {
      if (!wasOvertaken(request)) return done(null, answer);
      const { query, operationName } = sentIn(request) as { query: string; operationName?: string };
      const run = (): Promise<unknown> =>
        reply.graphql(query, { ...contextOf(services, request) }, variablesOf(request), operationName);
      rerun(request, run).then((fresh) => done(null, fresh), done);
    });
    await scope.register(mercurius, {
      schema,
      jit: 1,
      cache: CACHED_QUERIES,
      graphql: { parseOptions: { maxTokens: MAX_QUERY_TOKENS } },
      validationRules: [limitCost],
      context: (request) => contextOf(services, request),
      errorHandler: false,
      errorFormatter: (execution, context) => formatExecution(execution, context.reply.log),
    });
  });

  let page: Buffer | undefined;
  app.get('/graphiql', async (_request, reply) => {
    // Nine megabytes, with everything inlined so that it works offline.
    const { renderGraphiQL } = await import('@graphql-yoga/render-graphiql');
    page ??= Buffer.from(renderGraphiQL({ title: 'Loadstone GraphQL', endpoint: '/graphql' }));
    return reply.type('text/html; charset=utf-8').send(page);
  });
}

function sentIn({ method, body, query }: FastifyRequest): Record<string, unknown> {
  return Object(method === 'POST' ? body : query) as Record<string, unknown>;
}

/** Clients send null or nothing for what they leave out, and Mercurius refuses some of that. */
function dropEmptyFields(request: FastifyRequest): void {
  const sent = sentIn(request);
  for (const name of ['variables', 'extensions', 'operationName']) {
    if (sent[name] === null || sent[name] === '') delete sent[name];
  }
  if (sent.extensions === 'null') delete sent.extensions;
}

function prepareQuery(schema: GraphQLSchema, request: FastifyRequest): LoadstoneError | undefined {
  const sent = sentIn(request);
  const { query, operationName } = sent;
  if (typeof query !== 'string' || query.trim() === '') {
    return new LoadstoneError('invalid-query', 'Send a GraphQL document as "query".');
  }
  if (query.length + (typeof operationName === 'string' ? operationName.length : 0) > MAX_QUERY_LENGTH) {
    return new LoadstoneError(
      'query-too-costly',
      `A query may have ${MAX_QUERY_LENGTH} characters. Send files as variables.`,
    );
  }
  const isSmallPost = request.method === 'POST' && Number(request.headers['content-length']) <= SMALL_BODY_BYTES;
  const mayVaryInCost = query.includes('limit') && query.includes('$');
  const document = isSmallPost && !mayVaryInCost ? undefined : documentOf(query);
  const operation = document && getOperationAST(document, operationName as string | undefined);
  // On GET Mercurius takes it for granted.
  if (request.method !== 'POST' && document && !operation) {
    return new LoadstoneError('invalid-query', 'Name one of the document\'s operations as "operationName".');
  }
  if (operation) {
    const variables = variablesOf(request);
    if (!isSmallPost) checkVariables(schema, operation, variables);
    if (mayVaryInCost) checkCost(schema, document, operation, variables);
  }
  // Mercurius caches a compiled query by its text alone, so another operation of the document would run in its place.
  // The comment also keeps it from taking JSON for a document that is already parsed, past the token limit.
  sent.query = `${query}\n#${typeof operationName === 'string' ? operationName.replace(/\W/g, '?') : ''}`;
  return undefined;
}

/** Undefined for a syntax error, which Mercurius reports. */
function documentOf(query: string): DocumentNode | undefined {
  try {
    return parse(query, { maxTokens: MAX_QUERY_TOKENS });
  } catch {
    return undefined;
  }
}

/** On GET they are text. Mercurius refuses text that is not JSON. */
function variablesOf(request: FastifyRequest): Record<string, unknown> {
  const { variables } = sentIn(request);
  try {
    return Object(request.method === 'POST' ? variables : JSON.parse(variables as string)) as Record<string, unknown>;
  } catch {
    return {};
  }
}
