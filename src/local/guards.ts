import { timingSafeEqual } from 'node:crypto';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { LoadstoneError } from '../core/diagnostics/errors.ts';
import { sha256Of } from '../core/files/mod-file.ts';

export const LOOPBACK = '127.0.0.1';

/** Refuses another site's page, also one whose name has been pointed at this computer. */
export function requireOwnOrigin(app: FastifyInstance): void {
  app.addHook('onRequest', (request, _reply, done) => done(refusalOfOrigin(request)));
}

/** Refuses this computer's other users and programs. It is no cookie, which a browser would also send to other ports. */
export function requireSecret(app: FastifyInstance, secret: string): void {
  const expected = Buffer.from(sha256Of(`Bearer ${secret}`));
  const advice = 'Use the whole address that "loadstone open" printed. It is another at each start.';
  app.addHook('onRequest', ({ headers: { authorization } }, reply, done) => {
    void reply.headers({ 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' });
    if (authorization === undefined) return done(new LoadstoneError('token-required', advice));
    const fits = timingSafeEqual(Buffer.from(sha256Of(authorization)), expected);
    done(fits ? undefined : new LoadstoneError('token-invalid', advice));
  });
}

function refusalOfOrigin({ headers: { host = '', origin }, socket }: FastifyRequest): LoadstoneError | undefined {
  const hosts = [LOOPBACK, 'localhost'].map((name) => `${name}:${socket.localPort}`);
  if (!hosts.includes(host.toLowerCase())) return new LoadstoneError('forbidden', `This answers only as ${hosts[0]}.`);
  if (origin === undefined || origin === `http://${host.toLowerCase()}`) return undefined;
  return new LoadstoneError('forbidden', 'This answers only its own page.');
}
