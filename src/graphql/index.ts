import type { FastifyInstance, FastifyRequest } from 'fastify';
import { getOperationAST, parse } from 'graphql';
import mercurius from 'mercurius';
import type { Services } from '../api/operation.ts';
import { contextOf } from '../api/request.ts';
import { LoadstoneError } from '../diagnostics/errors.ts';
import { limitCost } from './cost.ts';
import { formatExecution, sendRequestError } from './errors.ts';
import { buildSchema } from './schema.ts';

export const MAX_QUERY_LENGTH = 256 * 1024;
export const MAX_QUERY_TOKENS = 4_000;
const CACHED_QUERIES = 128;

export async function registerGraphql(app: FastifyInstance, services: Services): Promise<void> {
  await app.register(async (scope) => {
    scope.setErrorHandler(sendRequestError);
    scope.addHook('preHandler', (request, _reply, done) => done(prepareQuery(request)));
    await scope.register(mercurius, {
      schema: buildSchema(),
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

function prepareQuery(request: FastifyRequest): LoadstoneError | undefined {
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
  if (request.method !== 'POST' && lacksOperation(query, operationName)) {
    return new LoadstoneError('invalid-query', 'Name one of the document\'s operations as "operationName".');
  }
  // Mercurius caches a compiled query by its text alone, so another operation of the document would run in its place.
  // The comment also keeps it from taking JSON for a document that is already parsed, past the token limit.
  sent.query = `${query}\n#${typeof operationName === 'string' ? operationName.replace(/\W/g, '?') : ''}`;
  return undefined;
}

/** On GET, Mercurius takes for granted that the operation is there. It reports a syntax error itself. */
function lacksOperation(query: string, name: unknown): boolean {
  try {
    return !getOperationAST(parse(query, { maxTokens: MAX_QUERY_TOKENS }), typeof name === 'string' ? name : undefined);
  } catch {
    return false;
  }
}
