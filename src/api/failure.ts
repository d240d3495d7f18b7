import type { FastifyBaseLogger } from 'fastify';
import { LoadstoneError, type ErrorCode } from '../core/diagnostics/errors.ts';

/** Sent with every 503. */
export const RETRY_AFTER_SECONDS = 2;

const CODE_BY_STATUS = new Map<unknown, ErrorCode>([
  [404, 'route-not-found'],
  [408, 'request-timeout'],
  [413, 'body-too-large'],
]);

// Prisma, its driver adapter, Postgres and the socket each have their own way to say that the database is away.
const DATABASE_AWAY_CODE =
  /^(P100[128]|P1017|P202[48]|P2037|08\w{3}|53300|57P0[123]|E(CONNREFUSED|CONNRESET|PIPE|TIMEDOUT|HOSTUNREACH|NETUNREACH|NOTFOUND|AI_AGAIN))$/;
const DATABASE_AWAY_MESSAGE =
  /Connection terminated|is not queryable|timeout exceeded when trying to connect|Query read timeout|DatabaseNotReachable|ConnectionClosed|reach database server|Server has closed the connection|terminating connection|the database system is/;

/** Turns whatever was thrown into an error of the catalogue. Only the log learns the cause of an unexpected one. */
export function toFailure(thrown: unknown, log: FastifyBaseLogger): LoadstoneError {
  if (thrown instanceof LoadstoneError) return thrown;
  const { statusCode, message } = Object(thrown) as { statusCode?: unknown; message?: string };
  if (statusCode === 415) {
    const advice =
      'Send JSON with "Content-Type: application/json", and an archive with its own type, such as application/zip.';
    return new LoadstoneError('unsupported-media-type', advice);
  }
  if (typeof statusCode === 'number' && statusCode >= 400 && statusCode < 500) {
    return new LoadstoneError(
      CODE_BY_STATUS.get(statusCode) ?? 'invalid-request',
      message ?? 'The request is malformed.',
    );
  }
  if (message === 'aborted' || message === 'Premature close') {
    return new LoadstoneError('invalid-request', 'The connection ended before the whole body had arrived.');
  }
  if (meansDatabaseAway(thrown)) {
    log.warn({ reason: message }, 'the database cannot be reached');
    return new LoadstoneError('database-unavailable', 'The database cannot be reached. Try again in a few seconds.');
  }
  log.error({ err: thrown }, 'a request failed unexpectedly');
  return new LoadstoneError('internal', 'Something went wrong on the server. Its log has the cause.');
}

function meansDatabaseAway(error: unknown): boolean {
  if (typeof error !== 'object' || error === null) return false;
  const { code, message, cause } = error as { code?: unknown; message?: unknown; cause?: unknown };
  return (
    DATABASE_AWAY_CODE.test(String(code)) || DATABASE_AWAY_MESSAGE.test(String(message)) || meansDatabaseAway(cause)
  );
}
