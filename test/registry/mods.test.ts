import { beforeAll, describe, expect, it } from 'vitest';
import { sha256Of } from '../../src/core/files/mod-file.ts';
import { DAF } from '../support/files.ts';
import { buildPlugin } from '../support/plugin-builder.ts';
import {
  bytesAt,
  evaluate,
  everyItem,
  failure,
  modOf,
  notes,
  pins,
  PRESET,
  publish,
  put,
  registryWith,
  signUp,
  VARIABLES,
} from './support.ts';

const { server, author } = await registryWith('author');

const slugsAt = async (query: string, limit = 2) =>
  (await everyItem(server.anonymous, `/mods?${query}`, limit)).map(({ slug }) => slug);

describe('the list of mods', () => {
  beforeAll(async () => {
    await publish(author, 'take_b', '1', notes(''), { game: 'skyrim', description: 'Épée animations for FightClub' });
    await publish(author, 'take-c', '1', notes(''), {
      game: 'fallout4',
      author: "O'Neil",
      description: 'Подбор 拾取动画',
    });
    await publish(server.admin, 'takea', '1', notes(''), { game: 'skyrim', description: '100% animated' });
  });

  it('is in byte order, or newest first, at any page size', async () => {
    for (const limit of [1, 2, 3]) {
      expect(await slugsAt('', limit)).toEqual(['take-c', 'take_b', 'takea']);
      expect(await slugsAt('sort=updated', limit)).toEqual(['takea', 'take-c', 'take_b']);
    }
    expect((await server.anonymous.get('/mods?limit=1')).body.total).toBe(3);
    await server.database.prisma.project.updateMany({ data: { updatedAt: new Date(0) } });
    expect(await slugsAt('sort=updated', 1)).toEqual(['takea', 'take_b', 'take-c']);
  });

  it.each([
    ['q=ANIM', ['take_b', 'takea']],
    ['q=anim+epee', ['take_b']],
    ['q=club', ['take_b']],
    ['q=fightclub', ['take_b']],
    ['q=take-c&game=fallout4', ['take-c']],
    ['q=oneil', ['take-c']],
    [`q=${encodeURIComponent('подб 动画')}`, ['take-c']],
    ['q=%25', []],
    ['q=nimations', []],
    ['game=skyrim&maintainer=author', ['take_b']],
  ])('answers %s', async (query, slugs) => {
    expect(await slugsAt(query)).toEqual(slugs);
  });

  it('follows a changed description', async () => {
    await author.patch('/mods/take_b').send({ description: 'Lockpicks' }).expect(200);
    expect([await slugsAt('q=epee'), await slugsAt('q=lock')]).toEqual([[], ['take_b']]);
  });

  it('refuses a cursor that it did not give', async () => {
    const { nextCursor } = (await server.anonymous.get('/mods?limit=1')).body;
    for (const url of [
      '/mods?cursor=junk',
      `/mods?sort=updated&cursor=${nextCursor}`,
      `/mods/takea/versions?cursor=${nextCursor}`,
    ]) {
      expect(await failure(server.anonymous.get(url))).toBe('400 invalid-cursor');
    }
  });
});

describe('a yanked version', () => {
  it('is not the latest, stays readable, and can be restored', async () => {
    const latest = async () => (await evaluate(server.anonymous, { mod: 'yanks' })).body;
    await publish(author, 'yanks', '2', modOf(2));
    await publish(author, 'yanks', '1', modOf(1));
    expect((await latest()).durationMs).toBe(1);

    await author.put('/mods/yanks/versions/1/yank').send({ reason: 'Crashes' }).expect(200);
    expect((await latest()).durationMs).toBe(2);
    const pinned = await evaluate(server.anonymous, { mod: 'yanks', version: '1' });
    expect(pinned.body).toMatchObject({ durationMs: 1, resolved: { yanked: true } });
    expect(await everyItem(server.anonymous, '/mods/yanks/versions', 1)).toMatchObject([
      { version: '1', yankReason: 'Crashes' },
      { version: '2', yanked: false },
    ]);

    await author.put('/mods/yanks/versions/2/yank').expect(200);
    expect((await latest()).detail).toBe(
      'Every version of "yanks" is yanked, so it has no latest one. Name the version that you want.',
    );
    await author.delete('/mods/yanks/versions/1/yank').expect(200);
    expect((await latest()).durationMs).toBe(1);
  });
});

describe("a version's files", () => {
  const page = '<script>alert(1)</script>';
  const name = `Docs/ré"ad;100%.txt`;

  beforeAll(async () => {
    await publish(
      author,
      'files',
      '1',
      { ...modOf(1), [name]: page, 'empty.txt': '', 'meshes/a.nif': Buffer.of(0) },
      { allowErrors: true },
    );
    await publish(author, 'files', '2', { ...modOf(2), 'a.txt': page, 'b.txt': page });
  });

  it('are listed by path', async () => {
    const files = await everyItem(server.anonymous, '/mods/files/versions/1/files', 2);
    expect(files.map(({ path }) => path)).toEqual([name, 'empty.txt', 'meshes/a.nif', PRESET, VARIABLES]);
  });

  it('download so that a browser only saves them, and only once', async () => {
    const url = `/mods/files/versions/1/files/${encodeURI(name.toUpperCase())}`;
    const { headers } = await server.anonymous.get(url).expect(200);
    expect(headers).toMatchObject({
      'content-type': 'application/octet-stream',
      'content-disposition': `attachment; filename="r__ad_100_.txt"; filename*=UTF-8''r%C3%A9_ad%3B100%25.txt`,
      'x-content-type-options': 'nosniff',
      etag: `"${sha256Of(page)}"`,
    });
    await server.anonymous.get(url).set('if-none-match', headers.etag!).expect(304);
  });

  it('come as a zip that publishes again as the same stored files', async () => {
    const zip = await bytesAt(server.anonymous, '/mods/files/versions/1/configs.zip');
    const { body } = await author
      .put('/mods/again/versions/1?allowErrors')
      .type('application/zip')
      .send(zip)
      .expect(201);
    const files = await everyItem(author, '/mods/files/versions/1/files', 9);
    expect(body.files).toEqual(files.filter(({ kind }) => kind === 'stored'));
  });

  it('are found by hash, newest first', async () => {
    const found = await everyItem(server.anonymous, `/files/${sha256Of(page).toUpperCase()}`, 1);
    expect(found.filter(({ mod }) => mod === 'files').map(({ version, path }) => `${version} ${path}`)).toEqual([
      '2 a.txt',
      '2 b.txt',
      `1 ${name}`,
    ]);
  });

  it('are compared by definition', async () => {
    const { body } = await server.anonymous.get('/mods/files/diff?from=1&to=2').expect(200);
    expect(body).toMatchObject({ added: 2, removed: 3, changed: 1, unchanged: 1 });
    expect(body.files.at(-1).entries).toMatchObject([
      { name: 'durationMs', before: { text: '1' }, after: { text: '2' } },
    ]);
  });

  it('are browsed through any source, overwritten ones too', async () => {
    await publish(author, 'utf16', '1', { 'a.txt': Buffer.from('\ufeffé', 'utf16le') });
    await author
      .put('/packs/browsed')
      .send({ mods: [{ mod: 'files' }, { mod: 'utf16' }] })
      .expect(201);
    const ask = async (route: string, more: object) =>
      (await author.post(route).send({ source: { pack: 'browsed' }, ...more })).body;
    expect(await ask('/source/files', { limit: 1 })).toMatchObject({
      total: 4,
      items: [{ path: 'a.txt', mod: 'utf16', overwrote: ['files'] }],
    });
    expect((await ask('/source/files', { under: 'skse\\plugins\\daf\\vardata' })).items).toMatchObject([
      { path: VARIABLES },
    ]);
    expect(await ask('/source/file', { path: 'A.txt' })).toMatchObject({ content: 'é', encoding: 'utf-16le' });
    expect(await ask('/source/file', { path: 'a.txt', mod: 'files' })).toMatchObject({ content: page });
  });
});

describe('ownership', () => {
  it('lets the owner choose maintainers, who may publish but not choose', async () => {
    const helper = await signUp(server, 'helper');
    await publish(author, 'team', '1', notes('1'));
    expect(await failure(put(helper, 'team', '2', notes('2')))).toBe('403 forbidden');
    expect(await failure(helper.put('/mods/team/maintainers/helper'))).toBe('403 forbidden');
    await author.put('/mods/team/maintainers/helper').expect(200);
    await publish(helper, 'team', '2', notes('2'));
    expect((await helper.get('/mods/team')).body).toMatchObject({
      owner: 'author',
      maintainers: ['author', 'helper'],
      editable: true,
    });
    expect(await failure(helper.put('/mods/team/maintainers/admin'))).toBe('403 forbidden');
    expect(await failure(helper.put('/mods/team/owner').send({ account: 'helper' }))).toBe('403 forbidden');
    expect(await failure(author.delete('/mods/team/maintainers/author'))).toBe('409 owner-required');

    await author.put('/mods/team/owner').send({ account: 'helper' }).expect(200);
    expect((await author.delete('/mods/team/maintainers/author')).body).toMatchObject({
      owner: 'helper',
      editable: false,
    });
    expect(await failure(author.put('/mods/team/versions/1/yank'))).toBe('403 forbidden');
  });

  it('keeps <account>.<name> for that account, even before it exists', async () => {
    for (const client of [author, server.admin])
      expect(await failure(put(client, 'later.mod', '1', notes('')))).toBe('403 slug-reserved');
    expect(await failure(author.put('/packs/later.list').send({ mods: [] }))).toBe('403 slug-reserved');
    const later = await signUp(server, 'later');
    await publish(later, 'later.mod', '1', notes(''));
    await later.put('/mods/later.mod/maintainers/author').expect(200);
    await publish(author, 'later.mod', '2', notes(''));
    expect(await failure(later.put('/mods/later.mod/owner').send({ account: 'author' }))).toBe('403 slug-reserved');
  });
});

describe('who uses this', () => {
  const presetOf = (mod: string, keyword: string) => ({
    [`${DAF}/animData/${mod}/p.json`]: { events: [5], animations: ['Take'], keywords: [keyword] },
  });
  const found = async (query: string) =>
    (await everyItem(server.anonymous, `/uses?${query}`, 1))
      .filter(({ path }) => path.endsWith('.json'))
      .map(({ mod, version, line, text }) => `${mod}@${version}:${line} ${text}`);

  beforeAll(async () => {
    await publish(author, 'by-id', '1', presetOf('A', '0x000800~Gems.esp'));
    await publish(author, 'by-id', '2', presetOf('A', '800~GEMS.esp'));
    await publish(author, 'by-name', '1', presetOf('B', 'Shiny'));
    await publish(author, 'gems', '1', { 'Gems.esp': buildPlugin([{ type: 'KYWD', id: 0x800, editorId: 'Shiny' }]) });
    await author
      .put('/packs/gems')
      .send({ mods: pins('gems', 'by-id', 'by-name') })
      .expect(201);
  });

  it('searches the latest versions of the registry, or all, in any spelling', async () => {
    expect(await found('kind=form&name=0x800~gems.esp')).toEqual(['by-id@2:9 800~GEMS.esp']);
    expect(await found('kind=plugin&name=gems.ESP&allVersions')).toEqual(['by-id@1:9 Gems.esp', 'by-id@2:9 GEMS.esp']);
    expect(await found('kind=custom-event&name=%00')).toEqual([]);
  });

  it("links an EditorID to its FormID through a pack's plugin", async () => {
    for (const name of ['shiny', '0x800~Gems.esp'])
      expect(await found(`kind=form&name=${name}&pack=gems`)).toEqual([
        'by-id@1:9 0x000800~Gems.esp',
        'by-name@1:9 Shiny',
      ]);
  });

  it('says when the index is incomplete, until it has been rebuilt', async () => {
    const { prisma } = server.database;
    await prisma.use.deleteMany();
    await prisma.version.updateMany({ data: { rulesVersion: 0 } });
    expect((await author.get('/uses?kind=form&name=Shiny')).body).toMatchObject({ complete: false });
    await server.registry.derived.sweep(expect.unreachable);
    expect((await author.get('/uses?kind=form&name=Shiny')).body).toMatchObject({ complete: true });
    expect(await found('kind=form&name=Shiny')).toEqual(['by-name@1:9 Shiny']);
  });
});
