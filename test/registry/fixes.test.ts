import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { DAF } from '../support/files.ts';
import { startServer } from '../support/server.ts';
import { exportOf, failure, importInto, notes, pins, publish, put, registryWith, type Client } from './support.ts';

const { server, ann, bob, eve } = await registryWith('ann', 'bob', 'eve');
const { anonymous } = server;

const pathOf = (mod: string) => `${DAF}/animData/${mod}/take.json`;
const presetOf = (mod: string, animation = 'Take') => ({
  [pathOf(mod)]: { events: [5], priority: 10, form_types: ['WEAP'], animations: [`${mod}${animation}`] },
});
const save = (pack: string, mods: object[], more: object = {}) => ann.put(`/packs/${pack}`).send({ mods, ...more });
const findings = async (pack: string, kind: string, client = ann) =>
  (await client.get(`/packs/${pack}/conflicts?kind=${kind}`).expect(200)).body.items;
const fixUrl = async (pack: string) => `/packs/${pack}/conflicts/${(await findings(pack, 'preset-tie'))[0].id}/fix`;
const listOf = async (pack: string, revision: number, client = ann) =>
  (await client.get(`/packs/${pack}/revisions/${revision}`).expect(200)).body;

/** A new pack of two mods that tie, and the slug of the fix that lets the first win. */
async function fixed(pack: string, mods: string[], more: object = {}): Promise<string> {
  await save(pack, pins(...mods), more).expect(201);
  const url = await fixUrl(pack);
  return (await ann.post(url).send({ winner: mods[0] }).expect(201)).body.mod;
}

/** The statuses of the ways to a fix's name and content. */
async function reach(client: Client, fix: string, mod: string) {
  const replies = [
    await client.get(`/mods/${fix}`),
    await client.get(`/mods/${fix}/versions/1/files/${pathOf(mod)}`),
    await client.post('/source/files').send({ source: { mod: fix } }),
  ];
  return [...new Set(replies.map(({ status }) => status))].join();
}

beforeAll(async () => {
  for (const mod of ['alpha', 'beta', 'gamma', 'delta']) await publish(eve, mod, '1', presetOf(mod));
  await publish(ann, 'ann.secret', '1', presetOf('secret'), { private: true });
});

describe('a fix', () => {
  it('is named for its mod, comes last, and settles the tie', async () => {
    await save('plain', pins('alpha', 'beta'), { plugins: ['X.esp'], game: 'skyrim' }).expect(201);
    const { id } = (await findings('plain', 'preset-tie'))[0];
    const mutation = `mutation { addConflictFix(pack: "plain", id: "${id}", winner: "beta") { revision mod } }`;
    const { revision, mod } = (await ann.post('/graphql').send({ query: mutation })).body.data.addConflictFix;
    expect([revision, mod]).toEqual([2, expect.stringMatching(/^beta-fix-[\da-f]{8}$/)]);
    expect(await listOf('plain', 2)).toMatchObject({ mods: pins('alpha', 'beta', mod), plugins: ['X.esp'] });
    expect(await findings('plain', 'preset-tie', anonymous)).toEqual([]);
    expect((await ann.get(`/mods/${mod}`)).body).toMatchObject({ pack: 'plain', game: 'skyrim', editable: false });
    expect((await ann.get('/mods?q=beta')).body.items).toMatchObject([{ slug: 'beta' }]);
  });

  it.each([
    ['private', true],
    ['public', false],
  ])('of a %s pack is not touched by the same fix in another', async (name, hidden) => {
    const first = await fixed(`${name}-first`, ['alpha', 'beta'], { private: hidden });
    const second = await fixed(`${name}-second`, ['alpha', 'beta'], { private: !hidden });
    const [closed, open] = hidden ? [first, second] : [second, first];
    expect([await reach(anonymous, closed, 'alpha'), await reach(anonymous, open, 'alpha')]).toEqual(['404', '200']);
    expect((await anonymous.get(`/mods/${open}/versions`)).body.items).toHaveLength(1);
    await anonymous.get(`/packs/${name}-${hidden ? 'second' : 'first'}/conflicts`).expect(200);
  });

  it("has its pack's readers, whoever adds it and however they change", async () => {
    await save('shared', pins('alpha', 'beta'), { private: true }).expect(201);
    await ann.put('/packs/shared/maintainers/bob').expect(200);
    const url = await fixUrl('shared');
    const { mod } = (await bob.post(url).send({ winner: 'alpha' }).expect(201)).body;
    const readers = async () => Promise.all([ann, bob, eve].map((client) => reach(client, mod, 'alpha')));
    expect(await findings('shared', 'preset-tie', ann)).toEqual([]);
    expect(await readers()).toEqual(['200', '200', '404']);

    await ann.delete('/packs/shared/maintainers/bob').expect(200);
    expect(await readers()).toEqual(['200', '404', '404']);
    await ann.patch('/packs/shared').send({ private: false }).expect(200);
    expect(await readers()).toEqual(['200', '200', '200']);
    await save('shared', pins('alpha', 'beta', mod), { private: true }).expect(200);
    expect(await readers()).toEqual(['200', '404', '404']);
    await save('shared', pins('beta', 'alpha', mod), { private: false }).expect(201);
    await ann.patch('/packs/shared').send({ private: true }).expect(200);
    await ann.put('/packs/shared/owner').send({ account: 'eve' }).expect(200);
    await ann.delete('/packs/shared/maintainers/ann').expect(200);
    expect(await readers()).toEqual(['404', '404', '200']);

    for (const request of [
      () => eve.patch(`/mods/${mod}`).send({ private: false }),
      () => eve.put(`/mods/${mod}/maintainers/bob`),
      () => eve.put(`/mods/${mod}/owner`).send({ account: 'bob' }),
      () => put(eve, mod, '2', notes(''), { private: false }),
    ]) {
      expect(await failure(request())).toBe('403 forbidden');
    }
    await server.admin.post('/packs/shared/takedown').send({ reason: 'Asked' }).expect(200);
    expect(await readers()).toEqual(['404', '404', '410']);
  });

  it('never shows a copy of a private preset, nor the name of its mod', async () => {
    const fix = await fixed('opening', ['ann.secret', 'beta'], { private: true });
    expect(await failure(save('opening', pins('beta', fix), { private: false }))).toBe('422 private-dependency');
    await save('opening', pins('beta'), { private: false }).expect(201);
    expect(await reach(anonymous, fix, 'secret')).toBe('404');
    expect(JSON.stringify(await listOf('opening', 2, anonymous))).not.toContain('secret');

    const later = await fixed('closing', ['gamma', 'beta']);
    for (const hidden of [true, false]) {
      await eve.patch('/mods/gamma').send({ private: hidden }).expect(200);
      expect(await reach(anonymous, later, 'gamma')).toBe(hidden ? '404' : '200');
    }
  });

  it.each([
    ['struck', () => server.admin.post('/mods/struck/takedown').send({ reason: 'Copied' })],
    ['veiled', () => eve.patch('/mods/veiled').send({ private: true })],
  ])('closes with the %s mod that it copies, and holds up no save while that stays', async (mod, withdraw) => {
    await publish(eve, mod, '1', presetOf(mod));
    const fix = await fixed(`with-${mod}`, [mod, 'beta']);
    await withdraw().expect(200);
    expect(await reach(anonymous, fix, mod)).toBe('404');
    const seen = mod === 'struck' ? [mod] : [];
    await save(`with-${mod}`, pins(...seen, 'beta', fix, 'delta'), { keepHidden: true }).expect(201);
    expect(await failure(save(`with-${mod}`, pins('beta', fix)))).toBe('422 private-dependency');
    await save(`with-${mod}`, pins('beta')).expect(201);
  });

  it('is stored with its revision or not at all', async () => {
    await save('raced', pins('alpha', 'beta')).expect(201);
    const url = await fixUrl('raced');
    const count = () => server.database.prisma.project.count();
    const before = await count();
    expect(await failure(eve.post(url).send({ winner: 'alpha' }))).toBe('403 forbidden');
    const raced = await Promise.all([1, 2, 3].map(() => ann.post(`${url}?revision=1`).send({ winner: 'alpha' })));
    expect(raced.map(({ status }) => status).sort()).toEqual([201, 409, 409]);
    expect(await count()).toBe(before + 1);
  });

  it('is stale once an update changes its file, and not before', async () => {
    const fix = await fixed('aging', ['delta', 'beta']);
    const kindsWith = async (version: string) => {
      await save('aging', [{ mod: 'delta', version }, ...pins('beta', fix)]).expect(201);
      const { items } = (await ann.get('/packs/aging/conflicts').expect(200)).body;
      return items.map(({ kind }) => kind).filter((kind) => /stale|requirement/.test(kind));
    };
    await publish(eve, 'delta', '2', { ...presetOf('delta'), ...notes('More') });
    await publish(eve, 'delta', '3', notes('No preset'));
    await publish(eve, 'delta', '4', presetOf('delta', 'Grab'));
    expect([await kindsWith('2'), await kindsWith('3'), await kindsWith('4')]).toEqual([
      [],
      ['stale-fix'],
      ['stale-fix'],
    ]);
    expect((await findings('aging', 'stale-fix'))[0].message).toMatch(/take\.json.*changed in delta/);
  });

  it('of a fix is named for the mod behind both', async () => {
    await publish(eve, 'sharp', '1', { [pathOf('sharp')]: { ...presetOf('sharp')[pathOf('sharp')], priority: 9 } });
    const first = await fixed('twice', ['alpha', 'beta']);
    await save('twice', pins('alpha', 'beta', 'sharp', first)).expect(201);
    const url = await fixUrl('twice');
    const { mod } = (await ann.post(url).send({ winner: first }).expect(201)).body;
    expect(mod).toMatch(/^alpha-fix-[\da-f]{8}$/);
    expect([await findings('twice', 'stale-fix'), await findings('twice', 'missing-requirement')]).toEqual([[], []]);
  });

  it('may lie beside the file that it adjusts, as a user.json does, and goes stale with that file', async () => {
    const folderOf = (mod: string) => `meshes/actors/character/animations/OpenAnimationReplacer/${mod}`;
    const submodOf = (mod: string, name = 'Idle') => ({
      [`${folderOf(mod)}/config.json`]: { name: mod },
      [`${folderOf(mod)}/Idle/config.json`]: { name, priority: 100, conditions: [] },
      [`${folderOf(mod)}/Idle/mt_idle.hkx`]: mod,
    });
    for (const mod of ['calm', 'proud']) await publish(eve, mod, '1', submodOf(mod));
    await save('idles', pins('calm', 'proud')).expect(201);
    const [{ id }] = await findings('idles', 'oar-tie');
    const { mod } = (await ann.post(`/packs/idles/conflicts/${id}/fix`).send({ winner: 'calm' }).expect(201)).body;
    expect(mod).toMatch(/^calm-fix-/);
    const { items } = (await ann.get(`/mods/${mod}/versions/1/files`)).body;
    expect(items).toMatchObject([{ path: `${folderOf('calm')}/Idle/user.json` }]);
    expect([await findings('idles', 'oar-tie'), await findings('idles', 'stale-fix')]).toEqual([[], []]);

    await publish(eve, 'calm', '2', submodOf('calm', 'Resting'));
    await save('idles', [...pins(mod, 'proud'), { mod: 'calm', version: '2' }]).expect(201);
    expect(await findings('idles', 'stale-fix')).toHaveLength(1);
  });

  it('still belongs to its pack after an export and an import', async () => {
    const fix = await fixed('moved', ['alpha', 'beta'], { private: true });
    const other = await startServer();
    onTestFinished(other.stop);
    await importInto(other, await exportOf(server));
    expect(await reach(other.anonymous, fix, 'alpha')).toBe('404');
    await other.admin.patch('/packs/moved').send({ private: false }).expect(200);
    expect(await reach(other.anonymous, fix, 'alpha')).toBe('200');
    expect(await findings('aging', 'stale-fix', other.anonymous)).toHaveLength(1);
  });
});

describe('a pack whose mod has become unavailable', () => {
  it.each([
    ['private', () => eve.patch('/mods/private').send({ private: true })],
    ['gone', () => server.admin.post('/mods/gone/takedown').send({ reason: 'Asked' })],
  ])('can be tried, saved and looked back on without the %s mod', async (mod, withdraw) => {
    await publish(eve, mod, '1', notes(mod));
    await save(mod, pins('alpha', mod, 'beta')).expect(201);
    await withdraw().expect(200);
    const edits = [mod, 'beta'].map((each) => ({ mod: each, remove: true }));
    for (const body of [{ edits }, { mods: pins('alpha') }, { edits: edits.slice(1) }]) {
      const tried = await ann.post(`/packs/${mod}/conflicts/dry-run`).send(body).expect(200);
      expect(tried.body).toMatchObject({
        unavailableMods: 1,
        vanished: [{ kind: 'preset-tie' }],
        from: { revision: 1 },
      });
    }

    const kept = mod === 'gone' ? pins('beta', 'alpha', mod) : pins('beta', 'alpha');
    await save(mod, kept, { keepHidden: true }).expect(201);
    expect((await listOf(mod, 2, server.admin)).mods).toMatchObject(pins('beta', 'alpha', mod));
    await save(mod, pins('alpha')).expect(201);
    const changes = await ann.get(`/packs/${mod}/conflicts/changes`).expect(200);
    expect(changes.body).toMatchObject({ unavailableMods: 1, vanishedCount: 1 });
    expect(await failure(save(mod, pins('alpha', mod)))).toBe(mod === 'gone' ? '410 taken-down' : '404 mod-not-found');
  });
});
