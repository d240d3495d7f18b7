import type { FastifyBaseLogger, FastifyReply, FastifyRequest } from 'fastify';
import type { ExecutionResult, GraphQLError, GraphQLFormattedError } from 'graphql';
import { RETRY_AFTER_SECONDS, toFailure } from '../api/failure.ts';
import { problemOf, type ErrorCode, type LoadstoneError } from '../core/diagnostics/errors.ts';

const MAX_LISTED_ERRORS = 20;
const MAX_MESSAGE_LENGTH = 1000;

/** Errors that arose while fields ran. Each carries the code that REST would give. */
export function formatExecution(
  { data, errors = [] }: ExecutionResult,
  log: FastifyBaseLogger,
): { statusCode: number; response: ExecutionResult } {
  const formatted = errors.slice(0, MAX_LISTED_ERRORS).map((error) => {
    if (!error.path) return formatDocumentError(error);
    const { locations, path } = error;
    return { ...formatFailure(toFailure(error.originalError ?? error, log)), locations, path };
  });
  return { statusCode: data ? 200 : 400, response: { data: data ?? null, errors: formatted as GraphQLError[] } };
}

/** Errors that stop a request before any field runs. */
export function sendRequestError(error: unknown, request: FastifyRequest, reply: FastifyReply): void {
  const { errors, statusCode } = error as { errors?: GraphQLError[]; statusCode?: number };
  if (statusCode && Array.isArray(errors)) {
    void reply
      .code(statusCode)
      .send({ data: null, errors: errors.slice(0, MAX_LISTED_ERRORS).map(formatDocumentError) });
    return;
  }
  const failure = toFailure(error, request.log);
  const { status } = problemOf(failure);
  if (status === 503) void reply.header('retry-after', RETRY_AFTER_SECONDS);
  void reply.code(status).send({ data: null, errors: [formatFailure(failure)] });
}

function formatFailure(failure: LoadstoneError): GraphQLFormattedError {
  const { status, code } = problemOf(failure);
  return { message: failure.message, extensions: { code, status, ...failure.details } };
}

/** All that graphql-js says when it gives up comparing fields of one name, or following fragments. */
const GAVE_UP = 'Validation aborted.';
const TOO_REPETITIVE = 'The query repeats fields or fragments too often to be checked. Ask for each field once.';

/** graphql-js tells these apart by their words alone. */
function codeOf(message: string): ErrorCode {
  if (message === TOO_REPETITIVE) return 'query-too-costly';
  if (message.startsWith('Variable "$') && /got invalid value|was not provided|must not be null/.test(message))
    return 'invalid-request';
  return /tokens\. Parsing aborted|call stack size/.test(message) ? 'query-too-costly' : 'invalid-query';
}

function formatDocumentError({ message, locations, extensions }: Partial<GraphQLError>): GraphQLFormattedError {
  // A refused variable is quoted whole, and the cause comes last.
  const half = MAX_MESSAGE_LENGTH / 2;
  const text = message === GAVE_UP ? TOO_REPETITIVE : String(message);
  return {
    message: text.length > MAX_MESSAGE_LENGTH ? `${text.slice(0, half)}…${text.slice(-half)}` : text,
    locations,
    extensions: { code: extensions?.code ?? codeOf(text), status: 400 },
  };
}
