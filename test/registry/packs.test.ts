import { describe, expect, it } from 'vitest';
import { createRegistry } from '../../src/registry/registry.ts';
import { everyItem, failure, notes, pins, publish, registryWith, signUp } from './support.ts';

const { server, curator, stranger } = await registryWith('curator', 'stranger');
for (const mod of ['a', 'b', 'c']) await publish(stranger, mod, '1', { ...notes(mod), [`${mod}.txt`]: mod });

const save = (pack: string, body: object, client = curator) => client.put(`/packs/${pack}`).send(body);
const winnerIn = async (source: object) =>
  (await server.registry.sources.resolve(source, null)).set.tree.get('notes.txt')!.mod;

describe('a pack', () => {
  it('gets a revision for each change, and none for a repeat', async () => {
    await save('list', { mods: pins('a', 'b') }).expect(201, { pack: 'list', revision: 1, created: true });
    await save('list', { mods: pins('a', 'b') }).expect(200, { pack: 'list', revision: 1, created: false });
    expect(await winnerIn({ pack: 'list' })).toBe('b');
    await save('list', { mods: pins('b', 'a'), note: 'Swapped' }).expect(201);
    await save('list', { mods: pins('b', 'a'), plugins: [] }).expect(201);
    await save('list', { mods: pins('a', 'b') }).expect(201, { pack: 'list', revision: 4, created: true });

    expect(await winnerIn({ pack: 'list', revision: 2 })).toBe('a');
    const history = await everyItem(server.anonymous, '/packs/list/revisions', 3);
    expect(history.map(({ revision, note }) => [revision, note])).toEqual([
      [4, ''],
      [3, ''],
      [2, 'Swapped'],
      [1, ''],
    ]);
    const { body } = await server.anonymous.get('/packs/list/revisions/3');
    expect(body).toMatchObject({ mods: pins('b', 'a'), plugins: [], hiddenMods: 0, createdBy: 'curator' });
    expect(await failure(server.anonymous.get('/packs/list/revisions/5'))).toBe('404 revision-not-found');
    await expect(winnerIn({ pack: 'list', revision: 2 ** 40 })).rejects.toMatchObject({ code: 'revision-not-found' });
  });

  it('counts the assets that its outline leaves out towards the cache', async () => {
    for (const name of ['armour', 'trees']) {
      const textures = Array.from({ length: 500 }, (_, at) => [`textures/${name}/${at}.dds`, name]);
      await publish(curator, name, '1', Object.fromEntries(textures));
      await save(name, { mods: pins(name) }).expect(201);
    }
    const isKeptWithin = async (cacheBytes: number) => {
      const settings = { openSignUp: false, cacheBytes };
      const { sources } = createRegistry({ prisma: server.database.prisma, workers: server.workers, settings });
      const outlineOf = async (pack: string) => (await sources.outlineOf({ pack }, null)).set;
      const first = await outlineOf('armour');
      await outlineOf('trees');
      return first === (await outlineOf('armour'));
    };
    expect([await isKeptWithin(4e5), await isKeptWithin(4e6)]).toEqual([false, true]);
  });

  it('pins the latest version where none is named', async () => {
    await save('floating', { mods: [{ mod: 'c' }] }).expect(201);
    await publish(stranger, 'c', '2', notes('c2'));
    expect((await curator.get('/packs/floating/revisions/1')).body.mods).toMatchObject(pins('c'));
  });

  it('is not made at all if its list is wrong', async () => {
    expect(await failure(save('wrong', { mods: pins('a', 'nope') }))).toBe('404 mod-not-found');
    expect(await failure(save('wrong', { mods: [{ mod: 'a', version: '9' }] }))).toBe('404 version-not-found');
    expect(await failure(save('wrong', { mods: pins('a', 'a') }))).toBe('400 invalid-request');
    expect(await failure(save('wrong', { mods: [], baseRevision: 3 }))).toBe('409 revision-outdated');
    expect(await failure(curator.get('/packs/wrong'))).toBe('404 pack-not-found');
  });

  it('numbers racing changes without a gap, and lets one edit of a revision win', async () => {
    const lists = [pins('a'), pins('b'), pins('c'), pins('a', 'b')];
    const raced = await Promise.all(lists.map((mods) => save('raced', { mods })));
    expect(raced.map(({ body }) => body.revision).sort()).toEqual([1, 2, 3, 4]);
    const edits = await Promise.all(lists.map((mods) => save('raced', { mods, plugins: ['X.esp'], baseRevision: 4 })));
    expect(edits.map(({ status }) => status).sort()).toEqual([201, 409, 409, 409]);
  });

  it('takes new details with the newest list, from whichever revision', async () => {
    await save('described', { mods: pins('a') }).expect(201);
    await save('described', { mods: pins('b') }).expect(201);
    await save('described', { mods: pins('b'), baseRevision: 1, description: 'Later' }).expect(200);
    expect((await curator.get('/packs/described')).body).toMatchObject({ latestRevision: 2, description: 'Later' });
  });

  it('is not changed by a request for a new pack of its name', async () => {
    const request = { mods: pins('a'), baseRevision: 0, private: true, description: 'Mine' };
    await save('taken', request).expect(201);
    await save('taken', request).expect(200);
    for (const change of [{ private: false }, { description: 'Other' }, { mods: pins('b') }]) {
      const { body } = await save('taken', { ...request, ...change }).expect(409);
      expect(body.detail).toBe('There is already a pack "taken". Choose another name.');
    }
    expect((await curator.get('/packs/taken')).body).toMatchObject({ private: true, description: 'Mine' });
    await save('taken', { mods: pins('b'), description: 'Other' }).expect(201);
  });

  it('outlines an unsaved list as it does the same saved one', async () => {
    await save('same', { mods: pins('a', 'b'), plugins: ['X.esp'] }).expect(201);
    const { sources } = server.registry;
    const unsaved = await sources.outlineOfMods({ mods: pins('a', 'b'), plugins: ['X.esp'] }, null);
    expect(unsaved.key).toBe((await sources.outlineOf({ pack: 'same' }, null)).set.key);
    expect(unsaved.loadOrder).toEqual(['X.esp']);
  });
});

describe('reviews', () => {
  it('are kept by finding and fingerprint, and only maintainers write them', async () => {
    await save('reviewed', { mods: pins('a') }, server.admin).expect(201);
    const { reviews, accounts } = server.registry;
    const admin = await accounts.administrator();
    await reviews.put('reviewed', { findingId: 'f', fingerprint: 'one', note: 'First' }, admin);
    await reviews.put('reviewed', { findingId: 'f', fingerprint: 'one', note: 'Fine' }, admin);
    await reviews.put('reviewed', { findingId: 'f', fingerprint: 'two', note: 'Still fine' }, admin);
    expect(await reviews.list('reviewed', null)).toMatchObject([
      { fingerprint: 'one', note: 'Fine', reviewedBy: 'admin' },
      { fingerprint: 'two', note: 'Still fine' },
    ]);
    const other = (await accounts.authenticate((await signUp(server, 'other')).token))!;
    await expect(reviews.remove('reviewed', 'f', other)).rejects.toMatchObject({ code: 'forbidden' });
    expect([await reviews.remove('reviewed', 'f', admin), await reviews.remove('reviewed', 'f', admin)]).toEqual([
      true,
      false,
    ]);
  });
});
