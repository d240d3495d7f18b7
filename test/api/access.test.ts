import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { OPERATIONS } from '../../src/api/operations.ts';
import { notes, pins, publish, signUp } from '../registry/support.ts';
import { ADMIN_TOKEN, startServer, useServer, type TestServer } from '../support/server.ts';
import { endpointsOf, type Endpoint, type Reply } from './support/endpoints.ts';
import { stock, type Stock } from './support/stock.ts';

const verdictOf = ({ status, code }: Reply) => (status < 400 ? 'done' : `${status} ${code}`);

/** Each table's rows, as a hash. */
async function everythingIn({ database: { prisma } }: TestServer) {
  const tables = await prisma.$queryRaw<{ name: string }[]>`
    SELECT tablename::text AS name FROM pg_tables WHERE schemaname = current_schema()`;
  const hashes = tables.map(
    ({ name }) => `(SELECT md5(string_agg(t::text, '' ORDER BY t::text)) FROM "${name}" t) "${name}"`,
  );
  return prisma.$queryRawUnsafe(`SELECT ${hashes.join(', ')}`);
}

describe.each([
  ['public', false, /^403 /],
  ['private', true, /^40[34] /],
])('with %s mods and packs', (_, isPrivate, refusedToOthers) => {
  const server = useServer();
  let endpoints: Endpoint[];
  let stocked: Stock;
  let stranger: Awaited<ReturnType<typeof signUp>>;

  beforeAll(async () => {
    endpoints = await endpointsOf(server);
    stocked = await stock(server, { private: isPrivate, description: 'A secret' });
    stranger = await signUp(server, 'stranger');
  });

  it("every write refuses no token, a revoked one and another owner's, and changes nothing", async () => {
    const { owner, requestFor } = stocked;
    const revoked = (await owner.post('/accounts/owner/tokens').send({}).expect(201)).body;
    await server.as(revoked.token).get('/me').expect(200);
    await owner.delete(`/accounts/owner/tokens/${revoked.id}`).expect(200);

    const writes = endpoints.filter(({ writes }) => writes);
    expect(writes).toHaveLength(2 * OPERATIONS.filter(({ kind }) => kind === 'mutation').length);
    for (const endpoint of writes) {
      const request = await requestFor(endpoint);
      const verdict = async (token?: string) => verdictOf(await endpoint.call(request, token));
      const forAdmin =
        endpoint.name === 'createAccount' || OPERATIONS.find(({ name }) => name === endpoint.name)?.access === 'admin';
      const before = await everythingIn(server);
      expect.soft(await verdict(), endpoint.door).toBe('401 token-required');
      expect.soft(await verdict(revoked.token), endpoint.door).toBe('401 token-invalid');
      expect.soft(await verdict(stranger.token), endpoint.door).toMatch(refusedToOthers);
      if (forAdmin) expect.soft(await verdict(owner.token), endpoint.door).toMatch(/^403 /);
      expect.soft(await everythingIn(server), endpoint.door).toEqual(before);
      // So the token was all that was wrong with it.
      expect.soft(await verdict(forAdmin ? ADMIN_TOKEN : owner.token), endpoint.door).toBe('done');
    }
  });

  if (!isPrivate) return;

  it('every read gives others what it gives in an empty registry', async () => {
    const empty = await startServer();
    onTestFinished(empty.stop);
    const [twins, twinStranger] = [await endpointsOf(empty), await signUp(empty, 'stranger')];
    const sameForAll = new Set<string>();
    for (const [index, endpoint] of endpoints.entries()) {
      if (endpoint.writes || endpoint.name === 'me') continue;
      const request = await stocked.requestFor(endpoint);
      const inEmpty = await twins[index]!.call(request);
      expect.soft((await endpoint.call(request)).text, endpoint.door).toBe(inEmpty.text);
      expect
        .soft((await endpoint.call(request, stranger.token)).text, endpoint.door)
        .toBe((await twins[index]!.call(request, twinStranger.token)).text);
      const toOwner = await endpoint.call(request, endpoint.name === 'accounts' ? ADMIN_TOKEN : stocked.owner.token);
      expect.soft(verdictOf(toOwner), endpoint.door).toBe('done');
      if (toOwner.text === inEmpty.text) sameForAll.add(endpoint.name);
    }
    // Every other request did ask for something private.
    expect([...sameForAll].sort()).toEqual([
      'gameEvents',
      'jcFunctions',
      'oarModJsonSchema',
      'oarSubmodJsonSchema',
      'presetJsonSchema',
      'variablesJsonSchema',
    ]);
  });

  it('no read of a public pack or patch names a mod that has turned private', async () => {
    const { owner, requestFor } = stocked;
    await publish(owner, 'fickle', '1', { 'fickle.json': { item: '__formData|Fickle.esp|0x800' } });
    await publish(stranger, 'patch', '2', notes('patch'), { requires: pins('fickle') });
    await publish(stranger, 'patch', '1', notes('first'));
    for (const mods of [pins('fickle'), pins('fickle', 'patch')])
      await stranger.put('/packs/list').send({ mods }).expect(201);
    const naming = async () => {
      const doors = [];
      for (const endpoint of endpoints.filter(({ writes }) => !writes)) {
        const request = JSON.stringify(await requestFor(endpoint));
        for (const source of ['{"mod":"patch","version":"2"}', '{"pack":"list"}']) {
          const aimed = request.replace('{"mod":"kit"}', source).replace('"kit"', '"patch"').replace('armoury', 'list');
          if (/fickle/i.test((await endpoint.call(JSON.parse(aimed), stranger.token)).text)) doors.push(endpoint.door);
        }
      }
      return doors;
    };
    expect(await naming()).toEqual(expect.arrayContaining(['query pack', 'query version', 'POST /source/files']));
    await owner.patch('/mods/fickle').send({ private: true }).expect(200);
    expect(await naming()).toEqual([]);
  });
});
