import { Transform } from 'node:stream';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { LoadstoneError } from '../diagnostics/errors.ts';

/** The memory that large bodies may take together, from their first byte until their answers. */
export const MAX_HELD_BODY_BYTES = 256 * 1024 * 1024;
/** A body up to this size is not counted, so that a crowd of large ones cannot shut an editor out. */
const SMALL_BODY_BYTES = 64 * 1024;
/** A parsed value takes far more room than its text. */
const BYTES_PER_VALUE = 100;
/** More are refused before they are parsed, unless they only seem to be values and are inside a string. */
const MAX_COUNTED_VALUES = 500_000;
const [COMMA, BRACKET, BRACE] = Buffer.from(',[{');

interface Share {
  readonly bytes: number;
  readonly values: number;
}

const ANSWERED: Share = { bytes: 0, values: 0 };
const shares = new WeakMap<FastifyRequest, Share>();
let heldBytes = 0;

/** Counts JSON bodies as they arrive. Counting a declared length would let a few idle connections hold everything. */
export function registerBodyBudget(app: FastifyInstance): void {
  app.addHook('preParsing', (request, _reply, payload, done) => {
    const { 'content-length': length, 'content-type': type = '' } = request.headers;
    if (Number(length) <= SMALL_BODY_BYTES || !/^application\/(json|graphql)/i.test(type)) return done(null, payload);
    shares.set(request, { bytes: 0, values: 0 });
    const counted = new Transform({
      transform: (chunk: Buffer, _encoding, next) => next(refusalToHold(request, chunk), chunk),
    });
    payload.on('error', (error) => counted.destroy(error));
    // Once the parser has given up, nobody else listens.
    done(null, payload.pipe(counted.on('error', () => {})));
  });
  // Not when the connection closes: a request stays in its worker's queue after its client has left.
  app.addHook('onSend', (request, _reply, payload, done) => {
    const share = shares.get(request);
    if (share) {
      heldBytes -= weightOf(share);
      shares.set(request, ANSWERED);
    }
    done(null, payload);
  });
}

/** Counts a part of a body that stays in memory, unless there is no room for it. */
export function refusalToHold(request: FastifyRequest, chunk: Buffer): LoadstoneError | undefined {
  const before = shares.get(request) ?? { bytes: 0, values: 0 };
  if (before === ANSWERED) return undefined;
  const after = { bytes: before.bytes + chunk.length, values: before.values + valuesIn(chunk) };
  const more = weightOf(after) - weightOf(before);
  if (heldBytes + more > MAX_HELD_BODY_BYTES) {
    return new LoadstoneError('busy', 'The server holds too many large requests. Try again in a few seconds.');
  }
  heldBytes += more;
  shares.set(request, after);
  return undefined;
}

function weightOf({ bytes, values }: Share): number {
  return bytes <= SMALL_BODY_BYTES ? 0 : bytes + BYTES_PER_VALUE * Math.min(values, MAX_COUNTED_VALUES);
}

function valuesIn(chunk: Buffer): number {
  let values = 0;
  for (let at = 0; at < chunk.length; at++) {
    const byte = chunk[at];
    if (byte === COMMA || byte === BRACKET || byte === BRACE) values++;
  }
  return values;
}
