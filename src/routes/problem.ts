import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { RETRY_AFTER_SECONDS } from '../api/failure.ts';
import { ERRORS, problemOf, type ErrorCode, type LoadstoneError } from '../core/diagnostics/errors.ts';
import { diagnosticSchema } from '../core/diagnostics/schemas.ts';

export const PROBLEM_TYPE = 'application/problem+json';

export const problemSchema = z
  .looseObject({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    code: z.enum(Object.keys(ERRORS) as [ErrorCode]).describe('Stable: branch on this.'),
    detail: z.string().describe('The cause and the place.'),
    issues: z.array(z.object({ pointer: z.string(), message: z.string() })).optional(),
    diagnostics: z.array(diagnosticSchema).optional(),
  })
  .meta({ id: 'Problem', description: 'An error, as RFC 9457 has it.' });

export function sendProblem(reply: FastifyReply, error: LoadstoneError): void {
  const problem = problemOf(error);
  if (problem.status === 401) void reply.header('www-authenticate', 'Bearer');
  if (problem.status === 503) void reply.header('retry-after', RETRY_AFTER_SECONDS);
  void reply.code(problem.status).type(PROBLEM_TYPE).send(JSON.stringify(problem));
}
