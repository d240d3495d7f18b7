// The API's two descriptions, built from the code.
import '../src/formats/index.ts';
import Fastify from 'fastify';
import type { Services } from '../src/api/operation.ts';
import { registerRest } from '../src/routes/index.ts';
import { VERSION } from '../src/server/package-root.ts';
import type { OpenApi } from './reference-pages.ts';

export { buildSchema as buildGraphqlSchema } from '../src/graphql/schema.ts';

export async function buildOpenApi(): Promise<OpenApi> {
  // No request is served, so the routes need no services.
  const app = Fastify();
  await registerRest(app, {} as Services, VERSION);
  await app.ready();
  const openApi = app.swagger();
  await app.close();
  return openApi as OpenApi;
}
