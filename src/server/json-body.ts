import type { FastifyInstance, FastifyRequest } from 'fastify';
import { refusalToHold, registerBodyBudget, SMALL_BODY_BYTES } from '../api/body-budget.ts';
import { checkShape, MAX_BODY_DEPTH } from '../api/body-shape.ts';
import { LoadstoneError } from '../core/diagnostics/errors.ts';
import { LineIndex } from '../core/diagnostics/positions.ts';
import { decodeText } from '../core/files/text.ts';
import { parseJson } from '../core/json/parse.ts';

export { MAX_BODY_DEPTH, MAX_BODY_VALUES } from '../api/body-shape.ts';

export const MAX_JSON_BODY_BYTES = 64 * 1024 * 1024;
const MAX_EXPLAINED_LENGTH = 1024 * 1024;

export function registerJsonBodies(app: FastifyInstance): void {
  registerBodyBudget(app);
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('application/json', { parseAs: 'buffer' }, (request, body, done) => {
    let value: unknown;
    try {
      value = parseBody(body as Buffer, request);
    } catch (error) {
      return done(error as Error);
    }
    done(null, value);
  });
}

function parseBody(body: Buffer, request: FastifyRequest): unknown {
  if (body.length === 0) return undefined;
  // PowerShell sends a byte-order mark, UTF-16 or Windows-1252 as readily as UTF-8.
  const { text } = decodeText(body);
  const values = text.length > 2 * MAX_BODY_DEPTH ? checkShape(text) : 0;
  const refusal = body.length > SMALL_BODY_BYTES && refusalToHold(request, 0, values);
  if (refusal) throw refusal;
  try {
    return JSON.parse(text);
  } catch (error) {
    const [problem] = text.length <= MAX_EXPLAINED_LENGTH ? parseJson(text).problems : [];
    const place = problem && new LineIndex(text).rangeOf(problem);
    const cause = place ? `Line ${place.line}, column ${place.column}: ${problem.message}` : (error as Error).message;
    throw new LoadstoneError('invalid-request', `The body is not JSON. ${cause}`);
  }
}
