import { expect, it } from 'vitest';
import { useServer } from '../support/server.ts';

const ALLOWED = 'access-control-allow-origin';
const origin = 'https://example.test';
const open = useServer();
const listed = useServer({ LOADSTONE_CORS_ORIGINS: origin, LOADSTONE_RATE_LIMIT: '3' });

it('lets any page read its answers, errors included', async () => {
  await open.anonymous.post('/evaluate').set({ origin }).expect(400).expect(ALLOWED, '*');
  await open.anonymous.get('/no-such-route').expect(404).expect(ALLOWED, '*');
});

it('lets only a listed origin read them, and answers its preflights past the rate limit', async () => {
  await listed.anonymous.post('/graphql').set({ origin }).expect(ALLOWED, origin).expect('vary', 'Origin');
  await listed.anonymous.get('/mods').expect('vary', 'Origin');
  const other = await listed.anonymous.get('/mods').set({ origin: 'https://other.test' });
  expect(other.headers).not.toHaveProperty(ALLOWED);

  const refused = await listed.anonymous.get('/mods').set({ origin }).expect(429).expect(ALLOWED, origin);
  expect(refused.headers['access-control-expose-headers']).toContain('retry-after');
  const preflight = { origin, 'access-control-request-method': 'POST' };
  await listed.anonymous.options('/evaluate').set(preflight).expect(204).expect(ALLOWED, origin);
});
