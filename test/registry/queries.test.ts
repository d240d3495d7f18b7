import pg from 'pg';
import { beforeAll, describe, expect, it, vi } from 'vitest';
import { sha256Of } from '../../src/core/files/mod-file.ts';
import { MAX_PACK_MODS } from '../../src/registry/limits.ts';
import { useServer } from '../support/server.ts';
import { evaluate, modOf, pins, publish, signUp } from './support.ts';

const ASSET = sha256Of('an asset');
const FEW_PAGES = 40;

const server = useServer();

/** The statements that reach the real database. */
async function statementsDuring(work: () => Promise<unknown>) {
  const spy = vi.spyOn(pg.Client.prototype, 'query');
  try {
    await work();
    // The server's check on its listening connection comes at any time.
    return spy.mock.calls.map(([query]) => query as unknown as pg.QueryConfig).filter((query) => query.text);
  } finally {
    spy.mockRestore();
  }
}

const queriesDuring = async (work: () => Promise<unknown>) => (await statementsDuring(work)).length;

/** The pages of tables and indexes that Postgres touches when it runs those statements again. */
async function pagesReadBy(work: () => Promise<unknown>) {
  const statements = await statementsDuring(work);
  const client = await server.database.pool.connect();
  let pages = 0;
  try {
    for (const { text, values } of statements) {
      const explain = /^\s*SELECT/.test(text) ? 'EXPLAIN (ANALYZE, BUFFERS, FORMAT JSON) ' : '';
      const plan = (await client.query(explain + text, values)).rows[0]?.['QUERY PLAN'][0].Plan;
      if (plan) pages += plan['Shared Hit Blocks'] + plan['Shared Read Blocks'];
    }
  } finally {
    client.release();
  }
  return pages;
}

beforeAll(async () => {
  for (let n = 0; n < 6; n++) {
    for (const version of ['1', '2'])
      await publish(server.admin, `m${n}`, version, modOf(n), { requires: n ? pins('m0') : [] });
    for (const mods of [pins('m0'), pins(`m${n}`)]) await server.admin.put(`/packs/p${n}`).send({ mods });
  }
});

describe('the database', () => {
  it('is not asked by a warm evaluation, with or without a token', async () => {
    const reader = await signUp(server, 'reader');
    const round = async () => {
      for (const source of [{ mod: 'm1' }, { mod: 'm1', version: '2' }, { pack: 'p1' }])
        await evaluate(reader, source).expect(200);
    };
    expect(await queriesDuring(round)).toBeGreaterThan(0);
    await publish(server.admin, 'unrelated', '1', modOf(1));
    expect(await queriesDuring(round)).toBe(0);
  });

  it('is asked once for many callers at once', async () => {
    const resolve = (mod: string) => server.registry.sources.resolve({ mod }, null);
    const alone = await queriesDuring(() => resolve('m2'));
    expect(await queriesDuring(() => Promise.all(Array.from({ length: 20 }, () => resolve('m3'))))).toBe(alone);
  });

  it.each([
    `mods(limit: LIMIT) { items { latest { version } versions(limit: 2) { items { listing { slug }
      requires { details { digest } } files(limit: 2) { items { path } } diagnostics(limit: 2) { total } } } } }`,
    `packs(limit: LIMIT) { items { latest { mods { details { listing { slug } } } }
      revisions(limit: 2) { items { details { mods { mod } } } } } }`,
  ])('gets as many queries for six items as for two: %#', async (selection) => {
    const countFor = (limit: number) =>
      queriesDuring(async () => {
        const { data, errors } = await server.graphql(`{ list: ${selection.replace('LIMIT', `${limit}`)} }`);
        expect([errors, data.list.items.length]).toEqual([undefined, limit]);
      });
    expect(await countFor(6)).toBeLessThanOrEqual(await countFor(2));
  });
});

describe('among thousands of mods, the database', () => {
  beforeAll(async () => {
    const { prisma } = server.database;
    await prisma.$executeRaw`
      WITH projects AS (
        INSERT INTO "Project" (kind, slug, game, "ownerId", "latestVersion")
        SELECT 'mod', 'many' || n, 'skyrim', 1, '1' FROM generate_series(1, ${MAX_PACK_MODS}::int) n RETURNING id),
      versions AS (
        INSERT INTO "Version" ("modId", version, digest, "fileCount", size, "storedSize", "publisherId", "rulesVersion")
        SELECT p.id, '1', 'many', "fileCount" + 2, size, "storedSize", 1, "rulesVersion"
        FROM projects p, "Version" v WHERE v.id = 1 RETURNING id)
      INSERT INTO "File" ("versionId", position, path, "pathHash", sha256, size, kind, "blobSha256")
      SELECT v.id, position, path, "pathHash", sha256, size, kind, "blobSha256" FROM versions v, "File" WHERE "versionId" = 1`;
    await prisma.$executeRaw`
      INSERT INTO "File" SELECT id, 2, 'a.hkx', 'a', ${ASSET}, 1, 'asset' FROM "Version" WHERE digest = 'many'`;
    await prisma.$executeRaw`
      INSERT INTO "File" SELECT id, 3, 'b.hkx', 'b', md5(id::text), 1, 'asset' FROM "Version" WHERE digest = 'many'`;
    await publish(server.admin, 'rare', '1', modOf(9), { game: 'fallout4' });
    await prisma.$executeRaw`ANALYZE`;
  });

  it.each(['slug', 'updated'])('lists a game that has few by %s without passing the others', async (sort) => {
    const list = async () => {
      const { body } = await server.anonymous.get('/mods').query({ game: 'fallout4', sort });
      expect(body.items).toMatchObject([{ slug: 'rare' }]);
    };
    expect(await pagesReadBy(list)).toBeLessThan(FEW_PAGES);
  });

  it('looks up a hash that all of them share without reading them all', async () => {
    const stored = (await server.database.prisma.file.findFirstOrThrow({ where: { versionId: 1 } })).sha256;
    const ask = () =>
      server.anonymous
        .post('/files/known')
        .send({ hashes: [ASSET, stored] })
        .expect(200, { known: [stored] });
    expect(await pagesReadBy(ask)).toBeLessThan(FEW_PAGES);
  });

  it('gives the largest pack in a few queries', async () => {
    const mods = Array.from({ length: MAX_PACK_MODS }, (_, n) => ({ mod: `many${n + 1}`, version: '1' }));
    await server.admin
      .put('/packs/largest')
      .send({ mods: [...mods, ...pins('m0')] })
      .expect(400);
    const queries = await queriesDuring(async () => {
      await server.admin.put('/packs/largest').send({ mods }).expect(201);
      const { set } = await server.registry.sources.resolve({ pack: 'largest' }, null);
      expect(set.tree.layers.map(({ mod }) => mod)).toEqual(mods.map(({ mod }) => mod));
    });
    expect(queries).toBeLessThan(40);

    const { errors } = await server.graphql(`{ revision(pack: "largest", revision: 1) { mods { details { listing {
      versions(limit: 1000) { total } } } } } }`);
    expect(errors[0].extensions.code).toBe('query-too-costly');
  });
});
