import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, it, onTestFinished } from 'vitest';
import { dropSilentConnections } from '../../src/server/silent-clients.ts';

it('ends a connection on which nothing moves, also after an answer', async () => {
  const server = createServer(({ url }, response) => void (url === '/quick' && response.end('done')));
  dropSilentConnections(server, 50, 500);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  expect(await (await fetch(`${url}/quick`)).text()).toBe('done');
  await expect(fetch(`${url}/silent`)).rejects.toMatchObject({ cause: { code: 'UND_ERR_SOCKET' } });
});
