import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { ADMIN_TOKEN, startProcess } from '../../bench/process.ts';
import { queryServer } from '../support/database.ts';
import { DAF, uploadOf } from '../support/files.ts';
import { startPostgres } from '../support/postgres.ts';
import { startRelay } from '../support/relay.ts';
import { clientsOf } from '../support/server.ts';

// What the docs promise.
const SOON = { timeout: 1000, interval: 10 };

let postgres, processes, a, b;
beforeAll(async () => {
  postgres = await startPostgres();
  processes = await Promise.all([0, 1].map(() => startProcess({ DATABASE_URL: postgres.url })));
  [a, b] = processes.map(({ url }) => clientsOf(url));
});
afterAll(async () => {
  await Promise.all(processes.map((server) => server.stop()));
  postgres.remove();
});

const publish = (server, mod, version, ms) =>
  server
    .as(ADMIN_TOKEN)
    .put(`/mods/${mod}/versions/${version}`)
    .send({ files: uploadOf({ [`${DAF}/varData/M/f.json`]: { ms } }) });
const evaluate = (server, source) =>
  server.anonymous.post('/evaluate').send({ source, variables: 'M/f', duration: 'ms', snapshot: {} });
const durationOf = async (server, source) => (await evaluate(server, source)).body.durationMs;
const cutListeners = () =>
  queryServer(
    postgres.url,
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'loadstone-listener'",
  );

it('two servers start and migrate together', async () => {
  const rows = await queryServer(
    postgres.url,
    'SELECT count(*) - count(DISTINCT migration_name) AS repeats FROM _prisma_migrations',
  );
  expect(rows).toEqual([{ repeats: '0' }]);
  for (const server of [a, b]) await server.anonymous.get('/ready').expect(200);
});

it('one of many racing publishes wins', async () => {
  for (let round = 0; round < 5; round++) {
    const answers = await Promise.all(
      Array.from({ length: 12 }, (_, n) => publish(n % 2 ? a : b, `raced-${round}`, 1, n % 3)),
    );
    const winner = answers.findIndex(({ status }) => status === 201) % 3;
    expect(answers.map(({ status }, n) => [status, n % 3 === winner]).sort()).toEqual([
      ...Array(3).fill([200, true]),
      [201, true],
      ...Array(8).fill([409, false]),
    ]);
    for (const server of [a, b]) expect(await durationOf(server, { mod: `raced-${round}` })).toBe(winner);
  }
});

describe.each([
  ['listening', async () => {}],
  ['cut off', cutListeners],
])('a server that is %s learns within a second of', (state, disturb) => {
  const mod = state.replace(' ', '-');

  it('a new latest version, and a yank', async () => {
    await publish(a, mod, 1, 100).expect(201);
    expect(await durationOf(b, { mod })).toBe(100);
    await disturb();
    await publish(a, mod, 2, 200).expect(201);
    await expect.poll(() => durationOf(b, { mod }), SOON).toBe(200);
    await disturb();
    await a.as(ADMIN_TOKEN).put(`/mods/${mod}/versions/2/yank`).send({}).expect(200);
    await expect.poll(() => durationOf(b, { mod }), SOON).toBe(100);
  });

  it('a mod that turns private', async () => {
    expect(await durationOf(b, { mod, version: '1' })).toBe(100);
    await disturb();
    await a.as(ADMIN_TOKEN).patch(`/mods/${mod}`).send({ private: true }).expect(200);
    await expect.poll(async () => (await evaluate(b, { mod, version: '1' })).status, SOON).toBe(404);
  });

  it('a revoked token', async () => {
    const admin = a.as(ADMIN_TOKEN);
    const { token, id } = (await admin.post('/accounts/admin/tokens').send({}).expect(201)).body;
    await b.as(token).get('/me').expect(200);
    await disturb();
    await admin.delete(`/accounts/admin/tokens/${id}`).expect(200);
    await expect.poll(async () => (await b.as(token).get('/me')).status, SOON).toBe(401);
  });
});

it('rides out a Postgres that stops and returns', async () => {
  await publish(a, 'pinned', 1, 7).expect(201);
  const pinned = { mod: 'pinned', version: '1' };
  expect(await durationOf(b, pinned)).toBe(7);

  postgres.stop();
  for (let round = 0; round < 3; round++) {
    for (const refused of [
      b.anonymous.get('/mods'),
      b.anonymous.get('/ready'),
      publish(b, 'pinned', 2, 8),
      evaluate(b, { mod: 'unseen' }),
    ]) {
      expect((await refused.expect(503).expect('retry-after', /^\d+$/)).body.code).toBe('database-unavailable');
    }
    expect((await b.graphql('{ mods { total } }')).errors[0].extensions.code).toBe('database-unavailable');
    expect(await durationOf(b, pinned)).toBe(7);
    await b.anonymous.get('/health').expect(200);
  }

  postgres.start();
  await expect.poll(async () => (await publish(a, 'pinned', 2, 8)).status, { timeout: 30_000 }).toBe(201);
  await expect.poll(() => durationOf(b, { mod: 'pinned' }), { timeout: 30_000 }).toBe(8);
});

it('answers 503 while Postgres is silent, also on connections that were open', async () => {
  await expect.poll(async () => (await b.anonymous.get('/ready')).status, { timeout: 30_000 }).toBe(200);
  await Promise.all(Array.from({ length: 8 }, () => b.anonymous.get('/mods').expect(200)));
  const thaw = postgres.freeze();
  try {
    const answers = await Promise.all(
      [b.anonymous.get('/ready'), b.anonymous.get('/mods'), publish(b, 'silent', 1, 9)].map((request) =>
        request.timeout(60_000),
      ),
    );
    expect(answers.map(({ body }) => body.code)).toEqual(Array(3).fill('database-unavailable'));
  } finally {
    thaw();
  }
  await expect.poll(async () => (await publish(b, 'silent', 1, 9)).status, { timeout: 30_000 }).toBe(201);
});

it('replaces the connections that a failover leaves open and unanswered', async () => {
  const relay = await startRelay(postgres.url);
  const running = await startProcess({ DATABASE_URL: relay.url });
  onTestFinished(() => running.stop('SIGKILL').finally(relay.close));
  const { anonymous } = clientsOf(running.url);
  const crowd = async () => {
    const answers = await Promise.all(Array.from({ length: 20 }, () => anonymous.get('/mods').timeout(30_000)));
    return [...new Set(answers.map(({ status }) => status))].sort();
  };
  expect(await crowd()).toEqual([200]);
  relay.forget();
  expect(await crowd()).toContain(503);
  await expect.poll(crowd, { timeout: 30_000 }).toEqual([200]);
});

it('lets a query wait for as long as Postgres works on it', async () => {
  const locked = queryServer(postgres.url, 'DO $$ BEGIN LOCK "Project"; PERFORM pg_sleep(6); END $$');
  const isLocked = async () =>
    (await queryServer(postgres.url, "SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep'")).length;
  await expect.poll(isLocked, { timeout: 30_000 }).toBe(1);
  await b.anonymous.get('/mods').expect(200);
  await locked;
});
