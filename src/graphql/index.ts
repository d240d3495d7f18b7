import type { FastifyInstance, FastifyRequest } from 'fastify';
import { getOperationAST, parse, type GraphQLSchema, type OperationDefinitionNode } from 'graphql';
import mercurius from 'mercurius';
import type { Services } from '../api/operation.ts';
import { contextOf } from '../api/request.ts';
import { LoadstoneError } from '../core/diagnostics/errors.ts';
import { limitCost } from './cost.ts';
import { formatExecution, sendRequestError } from './errors.ts';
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
    scope.addHook('preHandler', (request, _reply, done) => done(prepareQuery(schema, request)));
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

function prepareQuery(schema: GraphQLSchema, request: FastifyRequest): LoadstoneError | undefined {
  const sent = Object(request.method === 'POST' ? request.body : request.query) as Record<string, unknown>;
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
  if (request.method !== 'POST' && operationIn(query, operationName) === null) {
    return new LoadstoneError('invalid-query', 'Name one of the document\'s operations as "operationName".');
  }
  if (request.method !== 'POST' || !(Number(request.headers['content-length']) <= SMALL_BODY_BYTES)) {
    const operation = operationIn(query, operationName);
    if (operation) checkVariables(schema, operation, variablesOf(request));
  }
  // Mercurius caches a compiled query by its text alone, so another operation of the document would run in its place.
  // The comment also keeps it from taking JSON for a document that is already parsed, past the token limit.
  sent.query = `${query}\n#${typeof operationName === 'string' ? operationName.replace(/\W/g, '?') : ''}`;
  return undefined;
}

/** Null if it is not there, which on GET Mercurius takes for granted. Undefined for a syntax error, which it reports. */
function operationIn(query: string, name: unknown): OperationDefinitionNode | null | undefined {
  try {
    const document = parse(query, { maxTokens: MAX_QUERY_TOKENS });
    return getOperationAST(document, typeof name === 'string' && name !== '' ? name : undefined) ?? null;
  } catch {
    return undefined;
  }
}

/** On GET they are text. Mercurius refuses text that is not JSON. */
function variablesOf({ method, body, query }: FastifyRequest): object {
  const { variables } = (method === 'POST' ? body : query) as Record<string, unknown>;
  try {
    return Object(method === 'POST' ? variables : JSON.parse(variables as string)) as object;
  } catch {
    return {};
  }
}
