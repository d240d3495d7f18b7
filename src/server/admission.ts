import cors from '@fastify/cors';
import rateLimit from '@fastify/rate-limit';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { LoadstoneError } from '../core/diagnostics/errors.ts';
import type { Caller } from '../registry/caller.ts';
import type { Registry } from '../registry/registry.ts';
import type { Settings } from './settings.ts';

const PROBES = new Set<string | undefined>(['/health', '/ready', '/metrics']);

/** What every request passes before its route: CORS, its token, and the rate limit. */
export async function registerAdmission(app: FastifyInstance, settings: Settings, registry: Registry): Promise<void> {
  await app.register(cors, {
    origin: settings.corsOrigins === '*' ? '*' : [...settings.corsOrigins],
    methods: ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE'],
    exposedHeaders: 'etag, retry-after, content-disposition',
    maxAge: 86_400,
  });

  let countRequest: ((request: FastifyRequest) => Promise<{ retryAfter?: number }>) | undefined;
  if (settings.rateLimit > 0) {
    await app.register(rateLimit, { global: false });
    const limiter = app.createRateLimit({ max: settings.rateLimit, timeWindow: 60_000 });
    countRequest = async (request) => {
      const verdict = await limiter(request);
      return !verdict.isAllowed && verdict.isExceeded ? { retryAfter: Math.max(1, verdict.ttlInSeconds) } : {};
    };
  }

  app.decorateRequest('caller', null);
  app.addHook('onRequest', (request, reply, done) => {
    const { authorization } = request.headers;
    if ((authorization === undefined && !countRequest) || PROBES.has(request.routeOptions.url)) return done();
    const admit = async (): Promise<void> => {
      if (authorization !== undefined) request.caller = await callerOf(authorization, registry);
      // Counted before a bad token is refused, so that guessing is limited too.
      const { retryAfter } = countRequest && !request.caller?.admin ? await countRequest(request) : {};
      if (retryAfter) {
        void reply.header('retry-after', retryAfter);
        throw new LoadstoneError(
          'rate-limited',
          `The limit is ${settings.rateLimit} requests a minute. Try again in ${retryAfter} s.`,
        );
      }
      if (authorization !== undefined && !request.caller) {
        throw new LoadstoneError(
          'token-invalid',
          'The token is unknown or revoked. Send "Authorization: Bearer <token>".',
        );
      }
    };
    admit().then(() => done(), done);
  });
}

async function callerOf(authorization: string, registry: Registry): Promise<Caller | null> {
  const token = /^Bearer +(\S+)$/i.exec(authorization)?.[1];
  return token === undefined ? null : registry.accounts.authenticate(token);
}
