import { describe, expect, it } from 'vitest';
import { sha256Of } from '../../src/core/files/mod-file.ts';
import { bytesOf } from '../support/files.ts';
import {
  evaluate,
  failure,
  modOf,
  notes,
  pins,
  PRESET,
  publish,
  put,
  registryWith,
  VARIABLES,
  type Client,
} from './support.ts';

const { server, owner, stranger } = await registryWith('owner', 'stranger');

/** Every way to ask about the mod and the pack named "secret", whose content is `SECRET`. */
const SECRET = { ...modOf(1234), [PRESET]: { events: [5], animations: ['Take'], keywords: ['SecretWord'] } };
const bytes = bytesOf(SECRET[VARIABLES]);
const byHash = [{ path: VARIABLES, sha256: sha256Of(bytes), size: bytes.length }];
const version = '/mods/secret/versions/1';

const DOORS: ((client: Client) => PromiseLike<{ status: number; text: string; headers: Record<string, string> }>)[] = [
  ...[
    '/mods',
    '/mods?q=secret',
    '/mods?maintainer=owner&limit=1',
    '/mods/secret',
    '/mods/secret/versions',
    '/mods/secret/versions/9',
    '/mods/secret/diff?from=1&to=1',
    version,
    `${version}/files`,
    `${version}/files/${VARIABLES}`,
    `${version}/diagnostics`,
    `${version}/configs.zip`,
    `/files/${sha256Of(bytes)}`,
    '/uses?kind=form&name=SecretWord&allVersions',
    '/uses?kind=form&name=SecretWord&pack=secret',
    '/packs',
    '/packs/secret',
    '/packs/secret/revisions',
    '/packs/secret/revisions/1',
    '/packs/secret/revisions/9',
  ].map((url) => (client: Client) => client.get(url)),
  (client) => client.get(`${version}/files/${VARIABLES}`).set('if-none-match', `"${sha256Of(bytes)}"`),
  (client) => client.post('/files/known').send({ hashes: [sha256Of(bytes)] }),
  ...[
    { mod: 'secret' },
    { mod: 'secret', version: '1' },
    { mod: 'secret', version: '9' },
    { pack: 'secret' },
    { pack: 'secret', revision: 9 },
    { files: byHash },
  ].map((source) => (client: Client) => evaluate(client, source)),
  (client) => client.put('/mods/thief/versions/1').send({ files: byHash }),
  (client) => put(client, 'thief', '1', notes(''), { requires: pins('secret'), private: true }),
  (client) => client.put('/packs/thief').send({ mods: pins('secret'), private: true }),
  (client) => client.patch('/mods/secret').send({ private: false }),
  (client) => client.patch('/packs/secret').send({ private: false }),
  (client) => client.put(`${version}/yank`),
  (client) => client.put('/mods/secret/maintainers/stranger'),
  (client) => client.post('/mods/secret/takedown').send({ reason: 'x' }),
];

async function whatOthersSee() {
  const answers = [];
  for (const client of [server.anonymous, stranger]) {
    for (const door of DOORS) {
      const { status, text, headers } = await door(client);
      answers.push([status, text, headers.etag]);
    }
  }
  return answers;
}

describe('what is private', () => {
  it('looks, through every door, as if it had never been published', async () => {
    const before = await whatOthersSee();
    await publish(owner, 'secret', '1', SECRET, { private: true });
    await owner
      .put('/packs/secret')
      .send({ mods: pins('secret'), private: true })
      .expect(201);
    for (const source of [{ mod: 'secret' }, { pack: 'secret' }, { files: byHash }])
      expect((await evaluate(owner, source)).body.durationMs).toBe(1234);
    expect((await owner.get('/uses?kind=form&name=SecretWord')).body.items).toHaveLength(1);
    expect(await whatOthersSee()).toEqual(before);
    expect(await failure(put(stranger, 'secret', '2', notes('')))).toBe('404 mod-not-found');
  });

  it('opens to a new maintainer and closes to a former one, at once', async () => {
    await owner.put('/mods/secret/maintainers/stranger').expect(200);
    await evaluate(stranger, { mod: 'secret' }).expect(200);
    await owner.delete('/mods/secret/maintainers/stranger').expect(200);
    await evaluate(stranger, { mod: 'secret' }).expect(404);
  });

  it('cannot be built on by anything public', async () => {
    expect(await failure(put(owner, 'open', '1', notes(''), { requires: pins('secret') }))).toBe(
      '422 private-dependency',
    );
    expect(await failure(owner.put('/packs/open').send({ mods: pins('secret') }))).toBe('422 private-dependency');
    await publish(owner, 'inner', '1', notes(''), { requires: pins('secret'), private: true });
    expect(await failure(put(owner, 'inner', '1', notes(''), { private: false }))).toBe('422 private-dependency');
    expect(await failure(owner.patch('/mods/inner').send({ private: false }))).toBe('422 private-dependency');
    expect(await failure(owner.patch('/packs/secret').send({ private: false }))).toBe('422 private-dependency');
  });

  it('is neither served nor named by a pack or patch that had it while it was public', async () => {
    await publish(owner, 'fickle', '1', modOf(7));
    await publish(stranger, 'patch', '1', notes('patch'), { requires: pins('fickle') });
    await stranger
      .put('/packs/list')
      .send({ mods: pins('fickle', 'patch') })
      .expect(201);
    const sources = [{ pack: 'list' }, { mod: 'patch' }];
    for (const source of sources) await evaluate(stranger, source).expect(200);

    await owner.patch('/mods/fickle').send({ private: true }).expect(200);
    for (const source of sources) await evaluate(owner, source).expect(200);
    const replies = [
      ...(await Promise.all(sources.map((source) => evaluate(stranger, source).expect(404)))),
      await stranger.get('/mods/patch/versions/1/diagnostics').expect(404),
      await put(stranger, 'above', '1', notes(''), { requires: pins('patch') }).expect(404),
      await stranger.get('/packs/list/revisions/1').expect(200),
      await stranger.get('/mods/patch/versions/1').expect(200),
    ];
    expect(replies.filter(({ text }) => text.includes('fickle'))).toEqual([]);
    expect(replies.slice(-2).map(({ body }) => body)).toMatchObject([
      { mods: pins('patch'), hiddenMods: 1 },
      { requires: [], hiddenRequires: 1 },
    ]);
  });
});

describe('a takedown', () => {
  it('deletes the content that no other mod has, and leaves a tombstone', async () => {
    const { prisma } = server.database;
    await publish(owner, 'keeper', '1', notes('shared'));
    await publish(
      owner,
      'stolen',
      '1',
      { ...notes('shared'), [VARIABLES]: { durationMs: 99 } },
      { description: 'Loot' },
    );
    await stranger
      .put('/packs/fence')
      .send({ mods: pins('keeper', 'stolen') })
      .expect(201);
    await evaluate(stranger, { pack: 'fence' }).expect(200);
    expect(await failure(owner.post('/mods/stolen/takedown').send({ reason: 'Mine' }))).toBe('403 forbidden');
    await server.admin.post('/mods/stolen/takedown').send({ reason: 'Asked by its author' }).expect(200);

    const tombstone = { code: 'taken-down', mod: 'stolen', reason: 'Asked by its author' };
    for (const request of [
      () => owner.get('/mods/stolen'),
      () => server.admin.get('/mods/stolen/versions/1/files/notes.txt'),
      () => evaluate(stranger, { mod: 'stolen', version: '1' }),
      () => evaluate(stranger, { pack: 'fence' }),
      () => put(owner, 'stolen', '2', notes('')),
      () => put(stranger, 'stolen', '2', notes('')),
    ]) {
      expect((await request().expect(410)).body).toMatchObject(tombstone);
    }
    const kept = (content: unknown) => prisma.blob.count({ where: { sha256: sha256Of(bytesOf(content)) } });
    expect([await kept('shared'), await kept({ durationMs: 99 })]).toEqual([1, 0]);
    expect((await server.admin.get('/mods?q=stolen')).body.items).toEqual([]);
    expect((await stranger.get('/packs/fence/revisions/1')).body.mods).toMatchObject([
      { takenDown: false },
      { takenDown: true },
    ]);
    await stranger
      .put('/packs/fence')
      .send({ mods: pins('keeper') })
      .expect(201);
    await stranger
      .post('/source/files')
      .send({ source: { pack: 'fence' } })
      .expect(200);
  });

  it('covers a pack, also one that is cached', async () => {
    await server.admin.post('/packs/fence/takedown').send({ reason: 'Spam' }).expect(200);
    for (const source of [{ pack: 'fence' }, { pack: 'fence', revision: 2 }])
      expect(await failure(evaluate(stranger, source))).toBe('410 taken-down');
  });

  it('shows no tombstone of a private mod to others', async () => {
    await server.admin.post('/mods/secret/takedown').send({ reason: 'Asked' }).expect(200);
    expect([await failure(stranger.get('/mods/secret')), await failure(owner.get('/mods/secret'))]).toEqual([
      '404 mod-not-found',
      '410 taken-down',
    ]);
  });
});
