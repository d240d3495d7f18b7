import type { FastifyInstance } from 'fastify';
import type { Services } from '../api/operation.ts';
import { ROUTE_GROUPS } from './groups.ts';
import { registerOpenApi } from './openapi.ts';
import { Rest } from './rest.ts';

export async function registerRest(app: FastifyInstance, services: Services, version: string): Promise<void> {
  await registerOpenApi(app, version);
  for (const [tag, routes] of Object.entries(ROUTE_GROUPS)) {
    await app.register(async (scope) => {
      await routes(new Rest(scope, services, tag));
    });
  }
}
