import type { FastifyInstance } from 'fastify';
import { LoadstoneError } from '../diagnostics/errors.ts';
import { LineIndex } from '../diagnostics/positions.ts';
import { decodeText } from '../files/text.ts';
import { parseJson } from '../json/parse.ts';

export const MAX_JSON_BODY_BYTES = 64 * 1024 * 1024;
export const MAX_BODY_DEPTH = 512;
export const MAX_BODY_VALUES = 500_000;
const MAX_EXPLAINED_LENGTH = 1024 * 1024;

export function registerJsonBodies(app: FastifyInstance): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('application/json', { parseAs: 'buffer' }, (_request, body, done) => {
    let value: unknown;
    try {
      value = parseBody(body as Buffer);
    } catch (error) {
      return done(error as Error);
    }
    done(null, value);
  });
}

function parseBody(body: Buffer): unknown {
  if (body.length === 0) return undefined;
  // PowerShell sends a byte-order mark, UTF-16 or Windows-1252 as readily as UTF-8.
  const asUtf8 = body[0] === 0x7b && body[1] !== 0 ? body.toString() : undefined;
  const text = asUtf8 === undefined || asUtf8.includes('\uFFFD') ? decodeText(body).text : asUtf8;
  if (text.length > 2 * MAX_BODY_DEPTH) checkShape(text);
  try {
    return JSON.parse(text);
  } catch (error) {
    const [problem] = text.length <= MAX_EXPLAINED_LENGTH ? parseJson(text).problems : [];
    const place = problem && new LineIndex(text).rangeOf(problem);
    const cause = place ? `Line ${place.line}, column ${place.column}: ${problem.message}` : (error as Error).message;
    throw new LoadstoneError('invalid-request', `The body is not JSON. ${cause}`);
  }
}

/** Before parsing, since millions of tiny values take far more memory than their text. */
function checkShape(text: string): void {
  let [depth, values] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    const next = text[at];
    if (next === '"') at = endOfString(text, at);
    else if (next === ']' || next === '}') depth--;
    else if (next === ',' || next === '[' || next === '{') {
      if (next !== ',' && ++depth > MAX_BODY_DEPTH) {
        throw new LoadstoneError('limit-exceeded', `The body is nested deeper than ${MAX_BODY_DEPTH} levels.`);
      }
      if (++values > MAX_BODY_VALUES) {
        throw new LoadstoneError('limit-exceeded', `The body holds more than ${MAX_BODY_VALUES} values.`);
      }
    }
  }
}

function endOfString(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text[at - 1 - backslashes] === '\\') backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return text.length;
}
