import cors from '@fastify/cors';
import type { FastifyInstance } from 'fastify';
import type { Settings } from './settings.ts';

const EXPOSED_HEADERS = 'etag, retry-after, content-disposition';

/** The plugin answers preflights alone: on every request, its hook would cost more than an evaluation. */
export async function registerCors(app: FastifyInstance, origins: Settings['corsOrigins']): Promise<void> {
  await app.register(async (preflights) => {
    await preflights.register(cors, {
      origin: origins === '*' ? '*' : [...origins],
      methods: ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE'],
      exposedHeaders: EXPOSED_HEADERS,
      maxAge: 86_400,
    });
  });

  app.addHook('onRequest', ({ method, headers: { origin } }, reply, done) => {
    // A browser's POST always names its origin, and no cache passes on the answer to another.
    if (origin === undefined && method === 'POST') return done();
    const allowed = origins === '*' ? '*' : origins.find((listed) => listed === origin);
    if (origins !== '*') void reply.header('vary', 'Origin');
    if (allowed) void reply.header('access-control-allow-origin', allowed);
    void reply.header('access-control-expose-headers', EXPOSED_HEADERS);
    done();
  });
}
