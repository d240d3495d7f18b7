import { Transform } from 'node:stream';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { LoadstoneError } from '../core/diagnostics/errors.ts';

/** The memory that large bodies may take together, from their first byte until their answers. */
export const MAX_HELD_BODY_BYTES = 256 * 1024 * 1024;
/** A body up to this size is not counted, so that a crowd of large ones cannot shut an editor out. */
export const SMALL_BODY_BYTES = 64 * 1024;
/** A parsed value takes far more room than its text. */
const BYTES_PER_VALUE = 100;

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
      transform: (chunk: Buffer, _encoding, next) => next(refusalToHold(request, chunk.length), chunk),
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

/** Counts bytes of a body that stay in memory, or values about to be parsed from them, unless there is no room. */
export function refusalToHold(request: FastifyRequest, bytes: number, values = 0): LoadstoneError | undefined {
  const before = shares.get(request) ?? { bytes: 0, values: 0 };
  if (before === ANSWERED) return undefined;
  const after = { bytes: before.bytes + bytes, values: before.values + values };
  const more = weightOf(after) - weightOf(before);
  if (heldBytes + more > MAX_HELD_BODY_BYTES) {
    return new LoadstoneError('busy', 'The server holds too many large requests. Try again in a few seconds.');
  }
  heldBytes += more;
  shares.set(request, after);
  return undefined;
}

function weightOf({ bytes, values }: Share): number {
  return bytes <= SMALL_BODY_BYTES ? 0 : bytes + BYTES_PER_VALUE * values;
}
