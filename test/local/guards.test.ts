import request from 'supertest';
import { expect, it } from 'vitest';
import { openLocally } from '../support/local.ts';
import { useServer } from '../support/server.ts';

const ROUTES = [
  ['get', '/local/status'],
  ['get', '/local/health'],
  ['get', '/local/choices'],
  ['delete', '/local/choices'],
  ['get', '/local/folders'],
  ['post', '/local/list'],
  ['get', '/local/mods'],
  ['post', '/local/fixes'],
  ['delete', '/local/fixes/loadstone-fix-00000000'],
] as const;

const registry = useServer();

it('listens on the loopback address, with another port and secret for each start', async () => {
  const [first, second] = [await openLocally(), await openLocally()];
  expect(first.app.addresses()).toMatchObject([{ address: '127.0.0.1' }]);
  expect(first.origin).not.toBe(second.origin);
  expect(first.address).toBe(`${first.origin}/#secret=${first.secret}`);
  await first.client.get('/local/status').expect(200);
  await request(first.origin).get('/local/status').auth(second.secret, { type: 'bearer' }).expect(401);
});

it('answers nothing about the disk without the secret', async () => {
  const { origin, secret } = await openLocally();
  for (const [method, url] of [...ROUTES, ['get', '/packs/profile/conflicts'], ['post', '/source/file']] as const) {
    expect((await request(origin)[method](url).expect(401)).body.code).toBe('token-required');
    await request(origin)[method](url).auth(secret.slice(1), { type: 'bearer' }).expect(401);
  }
  expect((await request(origin).get('/')).text).not.toContain(secret);
});

it('refuses another Host or Origin, even with the secret', async () => {
  const { client, origin } = await openLocally();
  const { port } = new URL(origin);
  for (const url of ['/', '/local/status', '/packs/profile/conflicts']) {
    for (const host of [`mods.example:${port}`, `127.0.0.1.example:${port}`, '127.0.0.1']) {
      await client.get(url).set('host', host).expect(403);
    }
    for (const other of ['https://mods.example', 'null', 'http://127.0.0.1:1', `${origin}.example`]) {
      await client.get(url).set('origin', other).expect(403);
    }
  }
  const preflight = await client.options('/local/list').set('origin', 'https://mods.example').expect(403);
  expect(preflight.headers['access-control-allow-origin']).toBeUndefined();
  await client.get('/local/status').set('origin', origin).expect(200);
  await client.get('/local/status').set('host', `localhost:${port}`).expect(200);
});

it('is not offered by the registry, even to its administrator', async () => {
  for (const [method, url] of ROUTES) {
    expect((await registry.admin[method](url).expect(404)).body.code).toBe('route-not-found');
  }
});
