import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, it, onTestFinished, vi } from 'vitest';
import { BIN } from '../../bench/process.ts';
import { createDatabase } from '../../src/server/database/empty-database.ts';
import { FIRST_REQUEST, offerExamples } from '../../src/server/examples.ts';
import { packagePath } from '../../src/server/package-root.ts';
import { scratchDatabase, scratchFolder } from '../support/database.ts';
import { clientsOf, startServer } from '../support/server.ts';

const PATIENTLY = { timeout: 100_000, interval: 20 };

/** The built command, as a user runs it. */
function serve(env: Record<string, string>, ...flags: string[]) {
  const settings = { PORT: '0', DATABASE_URL: '', LOADSTONE_ADMIN_TOKEN: '', ...env };
  const child = spawn(process.execPath, [BIN, 'serve', ...flags], { env: { ...process.env, ...settings } });
  const exited = once(child, 'close').then(([status]) => status);
  const run = {
    output: '',
    exited,
    stop: (signal: NodeJS.Signals) => child.kill(signal) && exited,
    printed: (pattern: RegExp) => vi.waitUntil(() => pattern.exec(run.output)?.[1], PATIENTLY),
    clients: async () => clientsOf(await run.printed(/serving at (\S+)/)),
  };
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (run.output += chunk));
  onTestFinished(async () => void (await run.stop('SIGKILL')));
  return run;
}

it('survives a kill during its first start, shows the token once, and keeps its folder to itself', async () => {
  const folder = scratchFolder();
  onTestFinished(folder.remove);
  const env = { LOADSTONE_DATA_DIR: folder.path };
  const killed = serve(env, '--examples');
  await vi.waitUntil(() => existsSync(join(folder.path, 'postgres.new', 'base')), { ...PATIENTLY, interval: 1 });
  await killed.stop('SIGKILL');

  const first = serve(env, '--examples');
  const token = await first.printed(/token.*\n\n +(\S+)\n/);
  const { anonymous } = await first.clients();
  expect(await first.printed(/Try:\n\n(.*)\n/)).toContain(JSON.stringify(FIRST_REQUEST));
  expect((await anonymous.post('/evaluate').send(FIRST_REQUEST)).body).toMatchObject({
    status: 'ok',
    durationMs: expect.any(Number),
  });

  const second = serve(env);
  expect(await second.exited).toBe(2);
  expect(second.output).toContain(`Another Loadstone process is using the data folder ${folder.path}.`);

  await first.stop('SIGKILL');
  const next = serve(env);
  await (await next.clients()).as(token).get('/mods/quick-hands').expect(200);
  expect(next.output).not.toMatch(/token/i);
});

it('starts empty, logs no token, and finishes a running request when told to stop', async () => {
  const database = await scratchDatabase();
  onTestFinished(database.remove);
  const token = 'a-token-that-must-stay-out-of-the-log';
  const run = serve({ ...database.env, LOADSTONE_ADMIN_TOKEN: token, LOADSTONE_LOG_REQUESTS: 'true' });
  const { url, as } = await run.clients();
  expect((await as(token).get('/mods')).body.items).toEqual([]);

  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  const publishing = request(`${url}/mods/late/versions/1`, { method: 'PUT', headers });
  publishing.write('{"files": ');
  await run.printed(/("url":"\/mods\/late)/);
  const exited = run.stop('SIGTERM');
  await run.printed(/(stopping)/);
  const [response] = await once(publishing.end('[{"path": "a.txt", "content": "a"}]}'), 'response');
  expect(JSON.parse(await text(response))).toMatchObject({ mod: 'late', created: true });
  expect(await exited).toBe(0);
  expect(run.output).not.toContain(token);
});

it('says why it cannot start, without a stack', async () => {
  const run = serve({ PORT: 'four thousand' });
  expect(await run.exited).toBe(2);
  expect(run.output).toContain('PORT: must be a whole number up to 65535');
  expect(run.output).not.toContain('    at ');
});

it.each([
  ['its control file is cut short', 'global/pg_control', '', 'could not read file "global/pg_control"'],
  ['another Postgres made it', 'PG_VERSION', '9\n', 'database files are incompatible'],
  ['its version file is gone', 'PG_VERSION', undefined, 'PG_VERSION is missing'],
])('names the cause, and changes nothing, when a database cannot be opened: %s', async (_, name, content, cause) => {
  const { env, remove } = await scratchDatabase('embedded');
  onTestFinished(remove);
  const folder = join(env.LOADSTONE_DATA_DIR!, 'postgres');
  if (!existsSync(folder)) await createDatabase(folder);
  const file = join(folder, name);
  if (content === undefined) rmSync(file);
  else writeFileSync(file, content);
  const run = serve(env);
  expect(await run.exited).toBe(2);
  expect(run.output).toMatch(/^error: The database in .* cannot be opened: .*\n$/);
  expect(run.output).toContain(cause);
  expect(existsSync(file) ? readFileSync(file, 'utf8') : undefined).toBe(content);
});

it('finishes examples that a kill cut short, and adds none to a registry in use', async () => {
  const server = await startServer();
  onTestFinished(server.stop);
  const count = async (kind: string) => (await server.admin.get(`/${kind}`)).body.items.length;
  const listed = (kind: string) =>
    readdirSync(packagePath(`examples/${kind}`)).filter((name) => name.endsWith('.json')).length;
  const save = vi.spyOn(server.registry.packs, 'save').mockRejectedValueOnce(new Error('killed'));
  await expect(offerExamples(server.registry)).rejects.toThrow('killed');
  save.mockRestore();
  await offerExamples(server.registry);
  expect([await count('mods'), await count('packs')]).toEqual([listed('mods'), listed('packs')]);

  const used = await startServer();
  onTestFinished(used.stop);
  await used.admin
    .put('/mods/mine/versions/1')
    .send({ files: [{ path: 'a.txt', content: '' }] })
    .expect(201);
  await offerExamples(used.registry);
  expect((await used.admin.get('/mods')).body.items).toHaveLength(1);
});
