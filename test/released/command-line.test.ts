import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { resolve } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { readSettings } from '../../src/server/settings.ts';
import { flagsOf, runCli, VERSION } from './support/command-line.ts';
import { readRecord } from './support/record.ts';

it.each(Object.entries<string[]>(readRecord('flags.json')))('keeps "%s" and its flags', async (command, released) => {
  const today = await flagsOf(command);
  expect(released.filter((flag) => !today.includes(flag))).toEqual([]);
});

it.each(['--version', '-v'])('prints the version for %s', async (flag) => {
  expect(await runCli(flag)).toEqual({ status: 0, output: `${VERSION}\n` });
});

it.each(['check -h', 'check /?', 'help check'])('prints the help for "%s"', async (line) => {
  expect(await runCli(...line.split(' '))).toEqual({ status: 0, output: expect.stringContaining('--watch') });
});

it.each([
  ['HOST', 'localhost', 'localhost'],
  ['PORT', '4321', 4321],
  ['DATABASE_URL', 'postgres://localhost/mods', 'postgres://localhost/mods'],
  ['LOADSTONE_DATA_DIR', 'data', resolve('data')],
  ['LOADSTONE_ADMIN_TOKEN', 'secret', 'secret'],
  ['LOADSTONE_RATE_LIMIT', '17', 17],
  ['LOADSTONE_OPEN_SIGN_UP', 'true', true],
  ['LOADSTONE_CORS_ORIGINS', 'https://a.test, https://b.test', ['https://a.test', 'https://b.test']],
  ['LOADSTONE_TRUSTED_PROXIES', 'loopback,10.0.0.0/8', ['loopback', '10.0.0.0/8']],
  ['LOADSTONE_CACHE_MB', '3', 3 * 1024 * 1024],
  ['LOADSTONE_LOG_LEVEL', 'debug', 'debug'],
  ['LOADSTONE_LOG_REQUESTS', 'true', true],
  ['LOADSTONE_STALL_SECONDS', '7', 7000],
])('reads the setting %s', (name, text, value) => {
  const defaults = readSettings({});
  const changed = Object.entries(readSettings({ [name]: text })).filter(
    ([key, setting]) => JSON.stringify(setting) !== JSON.stringify(defaults[key]),
  );
  expect(changed.map(([, setting]) => setting)).toEqual([value]);
});

it('sends LOADSTONE_TOKEN to LOADSTONE_URL', async () => {
  const seen: unknown[] = [];
  const registry = createServer((request, response) => {
    seen.push(request.headers.authorization);
    response.writeHead(401, { connection: 'close' }).end();
  }).listen(0, '127.0.0.1');
  onTestFinished(() => {
    registry.close();
    vi.unstubAllEnvs();
  });
  await once(registry, 'listening');
  vi.stubEnv('LOADSTONE_URL', `http://127.0.0.1:${(registry.address() as AddressInfo).port}`);
  vi.stubEnv('LOADSTONE_TOKEN', 'secret');
  await runCli('token');
  expect(seen).toContain('Bearer secret');
});
