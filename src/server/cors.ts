import cors from '@fastify/cors';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { Settings } from './settings.ts';

const EXPOSED_HEADERS = 'etag, retry-after, content-disposition';

/** The plugin answers preflights alone: on every request, its hook would cost more than an evaluation. */
export async function answerPreflights(app: FastifyInstance, origins: Settings['corsOrigins']): Promise<void> {
  await app.register(async (preflights) => {
    await preflights.register(cors, {
      origin: origins === '*' ? '*' : [...origins],
      methods: ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE'],
      exposedHeaders: EXPOSED_HEADERS,
      maxAge: 86_400,
    });
  });
}

export function allowOrigin(origins: Settings['corsOrigins'], request: FastifyRequest, reply: FastifyReply): void {
  const { origin } = request.headers;
  // A browser's POST always names its origin, and no cache passes on the answer to another.
  if (origin === undefined && request.method === 'POST') return;
  const allowed = origins === '*' ? '*' : origins.find((listed) => listed === origin);
  if (origins !== '*') void reply.header('vary', 'Origin');
  if (allowed) void reply.header('access-control-allow-origin', allowed);
  void reply.header('access-control-expose-headers', EXPOSED_HEADERS);
}
