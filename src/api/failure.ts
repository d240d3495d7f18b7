import type { FastifyBaseLogger } from 'fastify';
import { LoadstoneError, type ErrorCode } from '../core/diagnostics/errors.ts';
import { meansDatabaseAway, meansDiskFull } from './storage-faults.ts';

/** Sent with every 503. */
export const RETRY_AFTER_SECONDS = 2;

const CODE_BY_STATUS = new Map<unknown, ErrorCode>([
  [404, 'route-not-found'],
  [408, 'request-timeout'],
  [413, 'body-too-large'],
]);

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
  if (meansDiskFull(thrown)) {
    log.error({ reason: message }, 'the disk is full');
    return new LoadstoneError(
      'disk-full',
      "The server's disk is full. Try again once its administrator has made room.",
    );
  }
  if (meansDatabaseAway(thrown)) {
    log.warn({ reason: message }, 'the database cannot be reached');
    return new LoadstoneError('database-unavailable', 'The database cannot be reached. Try again in a few seconds.');
  }
  log.error({ err: thrown }, 'a request failed unexpectedly');
  return new LoadstoneError('internal', 'Something went wrong on the server. Its log has the cause.');
}
