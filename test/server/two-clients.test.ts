import { expect, it } from 'vitest';
import { MAX_QUEUED_JOBS } from '../../src/jobs/workers.ts';
import { useServer } from '../support/server.ts';

const server = useServer({ LOADSTONE_TRUSTED_PROXIES: 'loopback' });
const PATIENTLY = { timeout: 60_000, interval: 20 };

const lua = (code: string) => ({ calls: [{ call: 'JValue.evalLuaInt', args: [0, code] }] });
const ENDLESS = lua('while true do end');
const pending = () => server.workers.pending.scripts!;

/** Sends many requests at once from one address, and notes each answer's status. */
function flood(path: string, body: object, count: number) {
  const connection = new AbortController();
  const statuses: number[] = [];
  const headers = { 'content-type': 'application/json', 'x-forwarded-for': '192.0.2.1' };
  for (let sent = 0; sent < count; sent++) {
    fetch(server.url + path, { method: 'POST', headers, body: JSON.stringify(body), signal: connection.signal }).then(
      ({ status }) => statuses.push(status),
      () => {},
    );
  }
  return { statuses, hangUp: () => connection.abort() };
}

it.each([
  ['REST', '/jc/run', ENDLESS],
  [
    'GraphQL',
    '/graphql',
    {
      query: `{ jcRun(calls: [{call: "JValue.evalLuaInt", args: ${JSON.stringify(ENDLESS.calls[0]!.args)}}]) { results } }`,
    },
  ],
])('drops the jobs of a client that hangs up, in %s', async (_, path, body) => {
  const { hangUp } = flood(path, body, 40);
  await expect.poll(pending, PATIENTLY).toBeGreaterThan(30);
  hangUp();
  // Run to their deadlines, they would take a minute.
  await expect.poll(pending, { ...PATIENTLY, timeout: 20_000 }).toBe(0);
});

it('serves other clients next, though one has filled the queue', async () => {
  const { statuses, hangUp } = flood('/jc/run', ENDLESS, MAX_QUEUED_JOBS + 10);
  await expect.poll(() => statuses, PATIENTLY).toContain(503);
  const answers = await Promise.all([
    server.anonymous.post('/jc/run').set('x-forwarded-for', '192.0.2.2').send(lua('return 6 * 7')),
    server.admin.post('/jc/run').set('x-forwarded-for', '192.0.2.1').send(lua('return 6 * 7')),
  ]);
  expect(answers.map(({ body }) => body.results)).toEqual([[42], [42]]);
  expect(pending()).toBeGreaterThan(MAX_QUEUED_JOBS / 2);
  hangUp();
  await expect.poll(pending, PATIENTLY).toBe(0);
});
