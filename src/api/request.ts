import type { FastifyRequest } from 'fastify';
import type { Caller } from '../registry/caller.ts';
import type { Context, Services } from './operation.ts';

declare module 'fastify' {
  interface FastifyRequest {
    /** Set by the server before any route runs. */
    caller: Caller | null;
  }
}

export function contextOf({ registry, workers }: Services, request: FastifyRequest): Context {
  return { registry, workers, caller: request.caller };
}
