import { describe, expect, it } from 'vitest';
import { MAX_REPORTED_DIAGNOSTICS } from '../../src/core/check/upload.ts';
import { RULES_VERSION } from '../../src/core/config-set.ts';
import { countOf } from '../../src/core/diagnostics/wording.ts';
import { indexVersionOf, sha256Of } from '../../src/core/files/mod-file.ts';
import { INDEX_VERSIONS } from '../../src/formats/plugins/index-file.ts';
import { rarOf, sevenZipOf, under, zipOf } from '../support/archives.ts';
import { bytesOf, DAF, filesOf, uploadOf } from '../support/files.ts';
import { buildPlugin } from '../support/plugin-builder.ts';
import {
  bytesAt,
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
} from './support.ts';

const { server, author, other } = await registryWith('author', 'other');

const byHash = (path: string, content: unknown) => ({
  path,
  sha256: sha256Of(bytesOf(content)),
  size: bytesOf(content).length,
});
const blobsOf = (content: unknown) =>
  server.database.prisma.blob.count({ where: { sha256: sha256Of(bytesOf(content)) } });
const filesIn = async (mod: string) => (await server.registry.sources.resolve({ mod }, null)).set.tree;

describe('a publish', () => {
  it('gives the digest of the lower-cased paths and hashes, and is safe to repeat', async () => {
    const first = await publish(author, 'repeat', '1', { 'B.txt': 'b', 'a.txt': 'a' });
    expect(first.digest).toBe(`v1:${sha256Of(`a.txt ${sha256Of('a')}\nb.txt ${sha256Of('b')}\n`)}`);
    const again = await put(author, 'repeat', '1', { 'Data/A.TXT': 'a', 'Data/b.txt': 'b' }).expect(200);
    expect(again.body).toMatchObject({
      digest: first.digest,
      created: false,
      files: [{ path: 'a.txt' }, { path: 'B.txt' }],
    });
    expect(await failure(put(author, 'repeat', '1', notes('other'), { description: 'Lost' }))).toBe(
      '409 version-exists',
    );
    expect((await author.get('/mods/repeat')).body.description).toBe('');
  });

  it('stores nothing, and claims no slug, if the files have errors', async () => {
    const broken = { ...modOf(1), [VARIABLES]: '{"durationMs": ' };
    const refused = await put(author, 'broken', '1', broken).expect(422);
    expect(refused.body.code).toBe('config-errors');
    expect(refused.body.diagnostics).toContainEqual(
      expect.objectContaining({ code: 'daf-json-syntax', path: VARIABLES }),
    );
    expect([await failure(author.get('/mods/broken')), await blobsOf(broken[VARIABLES])]).toEqual([
      '404 mod-not-found',
      0,
    ]);

    await put(other, 'broken', '1', broken).query({ allowErrors: true }).expect(201);
    await put(other, 'broken', '1', broken).expect(200);
    expect((await author.get('/mods/broken/versions/1')).body).toMatchObject({
      errors: refused.body.diagnostics.length,
    });
    expect((await author.get('/mods/broken/versions/1/diagnostics')).body.items).toEqual(refused.body.diagnostics);
  });

  it('leaves nothing behind if the database fails at its last step', async () => {
    const { prisma } = server.database;
    await prisma.$executeRaw`ALTER TABLE "Project" ADD CONSTRAINT fails CHECK ("latestVersion" <> 'doomed')`;
    const caller = await server.registry.accounts.administrator();
    const request = { mod: 'doomed', version: 'doomed', files: filesOf(notes('doomed')) };
    await expect(server.registry.publishing.publish(request, caller)).rejects.toThrow('fails');
    await prisma.$executeRaw`ALTER TABLE "Project" DROP CONSTRAINT fails`;
    expect([await failure(author.get('/mods/doomed')), await blobsOf('doomed')]).toEqual(['404 mod-not-found', 0]);
  });

  it('has one winner in a race for a version, and one in a race for a slug', async () => {
    const texts = ['x', 'x', 'x', 'y', 'y', 'y'];
    const raced = await Promise.all(texts.map((text) => put(author, 'raced', '1', notes(text))));
    expect(raced.map(({ status }) => status).sort()).toEqual([200, 200, 201, 409, 409, 409]);
    const claims = await Promise.all([author, other].map((client, n) => put(client, 'claimed', `${n}`, notes('z'))));
    expect(claims.map(({ status }) => status).sort()).toEqual([201, 403]);
  });

  it('keeps content once, and keeps it through a racing takedown of another mod that has it', async () => {
    for (let round = 0; round < 8; round++) {
      const shared = notes(`shared ${round}`);
      await publish(author, `old${round}`, '1', shared);
      await Promise.all([
        publish(other, `new${round}`, '1', shared),
        new Promise((resolve) => setTimeout(resolve, round * 4)).then(() =>
          server.admin.post(`/mods/old${round}/takedown`).send({ reason: 'Copy' }).expect(200),
        ),
      ]);
      expect(String(await bytesAt(other, `/mods/new${round}/versions/1/files/notes.txt`))).toBe(`shared ${round}`);
      expect(await blobsOf(`shared ${round}`)).toBe(1);
    }
  });

  it('takes files by hash: assets, and content that the caller can read', async () => {
    const plugin = buildPlugin([{ type: 'KYWD', id: 0x800, editorId: 'Shiny' }]);
    await publish(author, 'origin', '1', { ...modOf(77), 'A.esp': plugin });
    await publish(other, 'mislabelled', '1', { 'A.ba2': plugin }, { allowErrors: true });
    const files = [
      ...Object.entries({ ...modOf(77), 'A.esp': plugin }).map(([path, content]) => byHash(path, content)),
      byHash('meshes/a.nif', 'mesh'),
    ];
    const { body: asked } = await other
      .post('/files/known')
      .send({ hashes: files.map(({ sha256 }) => sha256.toUpperCase()) });
    expect(asked.known).toEqual(files.slice(0, 3).map(({ sha256 }) => sha256));

    const { body } = await other.put('/mods/copy/versions/1').send({ files }).expect(201);
    expect(body.files.map(({ kind }) => kind)).toEqual(['stored', 'stored', 'indexed', 'asset']);
    expect((await filesIn('copy')).get('A.esp')!.index).toEqual((await filesIn('origin')).get('A.esp')!.index);
    expect((await evaluate(other, { mod: 'copy' })).body.durationMs).toBe(77);
    for (const path of ['A.esp', 'meshes/a.nif'])
      expect(await failure(other.get(`/mods/copy/versions/1/files/${path}`))).toBe('404 file-not-stored');
  });

  it('stores a file that is larger than one statement carries', async () => {
    const text = Array.from({ length: 700_000 }, (_, n) => `${n}\n`).join('');
    await publish(author, 'large', '1', { 'large.txt': text, 'second.txt': `2${text}`, 'empty.txt': '' });
    expect(sha256Of(await bytesAt(author, '/mods/large/versions/1/files/large.txt'))).toBe(sha256Of(text));
    expect(sha256Of((await filesIn('large')).get('second.txt')!.bytes!)).toBe(sha256Of(`2${text}`));
    expect((await filesIn('large')).get('empty.txt')!.bytes).toHaveLength(0);
  });

  it.each(['1.2b', '2.0 (SE) / AE', '100%', 'v1?#', 'β 🗡', 'latest', '__proto__'])(
    'takes %j as a version',
    async (version) => {
      await publish(author, 'free-text', version, notes(version));
      expect(
        String(await bytesAt(other, `/mods/free-text/versions/${encodeURIComponent(version)}/files/notes.txt`)),
      ).toBe(version);
    },
  );

  it('refuses text that cannot be stored, and finds nothing under it', async () => {
    for (const version of ['a\0b', ' 1', '1\n'])
      expect(await failure(put(author, 'odd', version, notes('')))).toBe('400 invalid-request');
    for (const text of ['a\0', '\ud800']) {
      expect(await failure(put(author, 'odd', '1', notes(''), { description: text }))).toBe('400 invalid-request');
      expect(await failure(evaluate(author, { mod: text }))).toBe('404 mod-not-found');
      expect(await failure(evaluate(author, { mod: 'repeat', version: text }))).toBe('404 version-not-found');
      expect(await failure(evaluate(author, { pack: text }))).toBe('404 pack-not-found');
    }
    for (const url of ['/mods/%00', '/mods/%00/versions', '/mods/repeat/versions/1/files/%00', '/packs/%00/revisions'])
      await author.get(url).expect(404);
    await author.patch('/mods/%00').send({}).expect(404);
    await author.put('/mods/repeat/maintainers/%00').expect(404);
    await author.get('/mods?q=%00&maintainer=%00').expect(200);
    expect(await failure(put(author, 'odd', '1', {}))).toBe('422 no-files');
  });
});

describe('an archive', () => {
  it('gives the same version raw, as multipart and as JSON', async () => {
    const zip = await zipOf(under('My Mod/Data', modOf(5)));
    await author
      .put('/mods/zipped/versions/1?game=skyrim&requires=repeat@1')
      .type('application/zip')
      .send(zip)
      .expect(201);
    await author
      .put('/mods/zipped/versions/1')
      .field('private', 'true')
      .field('requires', 'repeat@1')
      .attach('file', zip, 'mod.zip')
      .expect(200);
    await put(author, 'zipped', '1', modOf(5)).expect(200);
    expect((await author.get('/mods/zipped')).body).toMatchObject({ game: 'skyrim', private: true });
    expect((await author.get('/mods/zipped/versions/1')).body).toMatchObject({
      root: 'My Mod/Data',
      requires: pins('repeat'),
    });
  });

  it.each([
    ['application/x-7z-compressed', sevenZipOf],
    ['application/vnd.rar', rarOf],
  ])('may be %s', async (type, pack) => {
    const { body } = await author
      .put(`/mods/packed/versions/${type.length}`)
      .type(type)
      .send(await pack(under('Data', modOf(6))))
      .expect(201);
    await put(author, 'packed', body.version, modOf(6)).expect(200);
  });

  it('needs a choice between two roots', async () => {
    const zip = await zipOf({ ...under('Fast', modOf(1)), ...under('Slow', modOf(9)) });
    const send = (query: string) => author.put(`/mods/roots/versions/1${query}`).type('application/zip').send(zip);
    expect(await failure(send(''))).toBe('422 ambiguous-root');
    await send('?root=Slow').expect(201);
    expect((await evaluate(other, { mod: 'roots' })).body.durationMs).toBe(9);
  });
});

describe('requires', () => {
  it('lays the required files beneath a patch, to any depth', async () => {
    const { [PRESET]: preset, ...variables } = modOf(40);
    await publish(author, 'bottom', '1', variables);
    await publish(author, 'middle', '1', notes('middle'), { requires: pins('bottom') });
    await put(other, 'top', '1', { [PRESET]: preset }).expect(422);
    await publish(other, 'top', '1', { [PRESET]: preset }, { requires: pins('middle') });
    expect((await evaluate(other, { mod: 'top' })).body).toMatchObject({
      durationMs: 40,
      resolved: { mod: 'top', version: '1' },
    });
    expect((await other.get('/mods/top/versions/1')).body).toMatchObject({ requires: pins('middle'), fileCount: 1 });

    expect((await put(other, 'top', '1', { [PRESET]: preset }).expect(200)).body.diagnostics).toEqual([]);
    expect(await failure(put(other, 'top', '1', { [PRESET]: preset }, { requires: pins('bottom') }))).toBe(
      '409 version-exists',
    );
    const laidOver = await evaluate(other, { mod: 'top', files: uploadOf({ [VARIABLES]: { durationMs: 41 } }) });
    expect(laidOver.body.durationMs).toBe(41);
  });
});

describe('what is derived', () => {
  it('is rebuilt when older rules made it', async () => {
    const { prisma } = server.database;
    const { diagnostics } = await publish(author, 'aged', '1', { [VARIABLES]: '{' }, { allowErrors: true });
    const version = { mod: { slug: 'aged' } };
    await prisma.report.updateMany({ where: { version }, data: { diagnostics: '[]' } });
    await prisma.version.updateMany({ where: version, data: { rulesVersion: RULES_VERSION - 1, errors: 0 } });
    expect((await other.get('/mods/aged/versions/1')).body.errors).toBeNull();
    expect((await other.get('/mods/aged/versions/1/diagnostics')).body.items).toEqual(diagnostics);
    expect((await other.get('/mods/aged/versions/1')).body.errors).toBe(1);
  });

  it("includes a plugin's index, which an identical upload fills in or renews", async () => {
    const contents = { 'Old.esp': buildPlugin([{ type: 'KYWD', id: 0x800, editorId: 'Old' }]) };
    await author
      .put('/mods/unseen/versions/1')
      .send({ files: [byHash('Old.esp', contents['Old.esp'])] })
      .expect(201);
    expect((await filesIn('unseen')).get('Old.esp')!.index).toBeUndefined();
    expect((await put(author, 'unseen', '1', contents).expect(200)).body.files).toMatchObject([{ kind: 'indexed' }]);

    const [file] = filesOf(contents);
    const index = Buffer.from(file!.index!);
    index.writeUInt32LE(INDEX_VERSIONS.LSPL - 1, 4);
    const request = { mod: 'dated', version: '1', files: [{ ...file!, index }], allowErrors: true };
    await server.registry.publishing.publish(request, await server.registry.accounts.administrator());
    expect(indexVersionOf((await filesIn('dated')).get('Old.esp')!.index!)).toBe(INDEX_VERSIONS.LSPL - 1);
    await put(server.admin, 'dated', '1', contents).expect(200);
    expect(indexVersionOf((await filesIn('dated')).get('Old.esp')!.index!)).toBe(INDEX_VERSIONS.LSPL);
    expect(await blobsOf(index)).toBe(0);
  });
});

it('shortens a very long list of diagnostics, and still counts every error', async () => {
  const count = MAX_REPORTED_DIAGNOSTICS + 5;
  const broken = { events: [90, 91, 92, 93, 94], animations: ['Take'] };
  const files = Object.fromEntries(
    Array.from({ length: count / 5 }, (_, at) => [`${DAF}/animData/M/${at}.json`, broken]),
  );
  const refused = await put(author, 'noisy', '1', files).expect(422);
  expect(refused.body.detail).toContain(countOf(count, 'error'));
  const stored = await publish(author, 'noisy', '1', files, { allowErrors: true });
  for (const { diagnostics, omitted } of [refused.body, stored]) {
    expect([diagnostics.length, omitted]).toEqual([MAX_REPORTED_DIAGNOSTICS, 5]);
  }
});

describe("a patch's next version", () => {
  it('says what it no longer requires, unless that was asked for', async () => {
    const { admin } = server;
    await publish(admin, 'ground', '1', notes('ground'));
    const dropped = async (version: string, more = {}) =>
      (await publish(admin, 'layer', version, notes(version), more)).droppedRequires;
    const patch = { requires: [{ mod: 'ground', version: '1' }] };
    expect([await dropped('1', patch), await dropped('2'), await dropped('3')]).toEqual([
      undefined,
      patch.requires,
      undefined,
    ]);
    expect([await dropped('4', patch), await dropped('5', { requires: [] })]).toEqual([undefined, undefined]);
  });
});
