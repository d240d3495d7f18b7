import { describe, expect, it } from 'vitest';
import { sha256Of } from '../../src/core/files/mod-file.ts';
import { MAX_TOKENS } from '../../src/registry/limits.ts';
import { createRegistry } from '../../src/registry/registry.ts';
import { useServer } from '../support/server.ts';
import { everyItem, failure, signUp } from './support.ts';

const server = useServer();

const anotherServer = (settings: object = {}) =>
  createRegistry({
    prisma: server.database.prisma,
    workers: server.workers,
    settings: { openSignUp: false, cacheBytes: 1e6, ...settings },
  });

describe('accounts', () => {
  it('are made by the administrator alone, unless sign-up is open', async () => {
    const first = await signUp(server, 'first');
    expect((await first.get('/me')).body).toMatchObject({ name: 'first', admin: false });
    expect(await failure(server.anonymous.post('/accounts').send({ name: 'x' }))).toBe('401 token-required');
    expect(await failure(first.post('/accounts').send({ name: 'x' }))).toBe('403 sign-up-closed');
    expect(await failure(first.get('/accounts'))).toBe('403 forbidden');
    const { token } = await anotherServer({ openSignUp: true }).accounts.create('walk-in', null);
    expect((await server.as(token).get('/me')).body).toMatchObject({ name: 'walk-in', admin: false });
    expect((await everyItem(server.admin, '/accounts', 2)).map(({ name }) => name)).toEqual([
      'admin',
      'first',
      'walk-in',
    ]);
  });

  it('give a name to one of those who race for it', async () => {
    const replies = await Promise.all([1, 2, 3].map(() => server.admin.post('/accounts').send({ name: 'raced' })));
    expect(replies.map(({ status }) => status).sort()).toEqual([201, 409, 409]);
  });

  it.each(['', 'Upper', 'a.b', 'a b', 'nul\0', 'x'.repeat(41)])('cannot be named %j', async (name) => {
    expect(await failure(server.admin.post('/accounts').send({ name }))).toBe('400 invalid-request');
  });

  it('make one first token for the administrator when two servers start together', async () => {
    const registries = [anotherServer(), anotherServer(), anotherServer()];
    const tokens = (await Promise.all(registries.map((registry) => registry.start()))).flatMap(
      (started) => started.newAdminToken ?? [],
    );
    await Promise.all(registries.map((registry) => registry.close()));
    expect(tokens).toHaveLength(1);
    expect((await server.as(tokens[0]!).get('/me')).body).toMatchObject({ name: 'admin', admin: true });
  });
});

describe('a token', () => {
  it('is stored as its hash, and stops working the moment it is revoked', async () => {
    const owner = await signUp(server, 'owner');
    const { body: made } = await owner.post('/accounts/owner/tokens').send({ label: 'CI' }).expect(201);
    await server.as(made.token).get('/me').expect(200);
    const stored = JSON.stringify(await server.database.prisma.token.findMany());
    expect([stored.includes(made.token), stored.includes(sha256Of(made.token))]).toEqual([false, true]);
    const listed = await everyItem(owner, '/accounts/owner/tokens', 1);
    expect(listed.map(({ label, token }) => [label, token])).toEqual([
      ['first token', undefined],
      ['CI', undefined],
    ]);

    await owner.delete(`/accounts/owner/tokens/${made.id}`).expect(200);
    expect(await failure(server.as(made.token).get('/me'))).toBe('401 token-invalid');
    await owner.get('/me').expect(200);
  });

  it("is out of another account's reach", async () => {
    const [victim, other] = [await signUp(server, 'victim'), await signUp(server, 'other')];
    const [{ id }] = (await victim.get('/accounts/victim/tokens')).body.items;
    expect(await failure(other.get('/accounts/victim/tokens'))).toBe('403 forbidden');
    expect(await failure(other.post('/accounts/victim/tokens').send({}))).toBe('403 forbidden');
    expect(await failure(other.delete(`/accounts/victim/tokens/${id}`))).toBe('403 forbidden');
    expect(await failure(other.delete(`/accounts/other/tokens/${id}`))).toBe('404 token-not-found');
    await server.admin.delete(`/accounts/victim/tokens/${id}`).expect(200);
  });

  it('is refused past the limit', async () => {
    const hoarder = await signUp(server, 'hoarder');
    for (let n = 1; n < MAX_TOKENS; n++) await hoarder.post('/accounts/hoarder/tokens').expect(201);
    expect(await failure(hoarder.post('/accounts/hoarder/tokens'))).toBe('413 limit-exceeded');
  });
});
