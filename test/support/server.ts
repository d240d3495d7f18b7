import supertest from 'supertest';
import { afterAll, beforeAll } from 'vitest';
import { buildApp, buildAppOn } from '../../src/server/app.ts';
import { readSettings } from '../../src/server/settings.ts';
import { borrowBacking } from './backing.ts';

export const ADMIN_TOKEN = 'test-admin-0123456789abcdef0123456789abcdef';

const TEST_ENV = {
  PORT: '0',
  LOADSTONE_ADMIN_TOKEN: ADMIN_TOKEN,
  LOADSTONE_RATE_LIMIT: '0',
  LOADSTONE_LOG_LEVEL: 'error',
};

/** Supertest and GraphQL clients for a server at this address. */
export function clientsOf(url: string) {
  const as = (token: string) => supertest.agent(url).set('authorization', `Bearer ${token}`);
  const anonymous = supertest.agent(url);
  const graphql = async (query: string, variables?: object, token?: string) =>
    (await (token ? as(token) : anonymous).post('/graphql').send({ query, variables })).body;
  return { url, anonymous, admin: as(ADMIN_TOKEN), as, graphql };
}

/** The real app, listening. It gets an empty database unless `env` names one. */
export async function startServer(env: Record<string, string> = {}) {
  const settings = readSettings({ ...TEST_ENV, ...env });
  const namesOne = env.DATABASE_URL || env.LOADSTONE_DATA_DIR;
  const loadstone = namesOne ? await buildApp(settings) : await buildAppOn(await borrowBacking(), settings);
  const url = await loadstone.app.listen({ host: settings.host, port: settings.port });
  const stop = async () => void (await loadstone.app.close());
  return { ...loadstone, ...clientsOf(url), stop };
}

export type TestServer = Awaited<ReturnType<typeof startServer>>;

/** One server for the tests of a file. Its fields are set once they start. */
export function useServer(env: Record<string, string> = {}) {
  const server = {} as TestServer;
  beforeAll(async () => void Object.assign(server, await startServer(env)));
  afterAll(() => server.stop?.());
  return server;
}
