import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { ADMIN_TOKEN, useServer } from '../support/server.ts';
import { brief } from './packs.ts';

const server = useServer();
const EXAMPLES = join(import.meta.dirname, '../../examples');
const { mods: MODS } = JSON.parse(readFileSync(join(EXAMPLES, 'packs/crowded-armoury.json'), 'utf8'));
const ALL = [
  'broken-preset: swift-draw',
  'preset-dead: dagger-twirl',
  'preset-tie: blade-flourish swift-draw',
  'file-overwrite: swift-draw-faster-bows swift-draw',
];

const save = (pack, mods, details = {}) =>
  server.admin
    .put(`/packs/${pack}`)
    .send({ mods: mods.map((mod) => ({ mod, version: '1' })), ...details })
    .expect(201);
const get = async (url) => (await server.anonymous.get(url).expect(200)).body;
const firstOf = async (pack, kind) => (await get(`/packs/${pack}/conflicts?kind=${kind}`)).items[0];

beforeAll(async () => {
  for (const mod of MODS) {
    const root = join(EXAMPLES, 'mods', mod);
    const files = readdirSync(root, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name))
      .map((path) => ({ path: relative(root, path), content: readFileSync(path, 'utf8') }));
    await server.admin.put(`/mods/${mod}/versions/1`).send({ files }).expect(201);
  }
  await save('armoury', MODS);
}, 60_000);

describe('the example pack', { timeout: 60_000 }, () => {
  it('has its findings, each with its places, and a witness that replays', async () => {
    const { items, total, resolved } = await get('/packs/armoury/conflicts');
    expect([items.map(brief), total, resolved.revision]).toEqual([ALL, 4, 1]);
    const tie = await get(`/packs/armoury/conflicts/${items[2].id}`);
    expect(tie.places.map(({ mod, label }) => `${mod}: ${label}`)).toEqual([
      'blade-flourish: priority 10',
      'blade-flourish: keywords filter',
      'swift-draw: priority 10',
      'swift-draw: keywords filter',
    ]);
    const broken = await get(`/packs/armoury/conflicts/${items[0].id}`);
    expect(broken.places.map(({ mod }) => mod)).toEqual(['swift-draw', 'swift-draw-faster-bows']);
    const replay = await server.anonymous.post('/simulate').send({ source: { pack: 'armoury' }, ...tie.witness });
    expect(replay.body).toMatchObject({ status: 'ok', tie: true, winner: { mod: 'blade-flourish' } });
  });

  it('goes from a tie to a zip that, published and added last, settles it', async () => {
    const { id } = await firstOf('armoury', 'preset-tie');
    const url = `/packs/armoury/conflicts/${id}/fix.zip?winner=blade-flourish`;
    const zip = await server.anonymous.get(url).responseType('blob').expect(200);
    expect(zip.headers['content-disposition']).toMatch(/filename="loadstone-fix-\w{8}\.zip"/);
    await server.admin.put('/mods/my-fix/versions/1').type('application/zip').send(zip.body).expect(201);
    await save('fixed', MODS);
    await save('fixed', [...MODS, 'my-fix']);
    const changes = await get('/packs/fixed/conflicts/changes');
    expect(changes).toMatchObject({ from: { revision: 1 }, to: { revision: 2 }, exact: true, vanished: [{ id }] });
    expect(changes.appeared.map(brief)).toEqual(['file-overwrite: my-fix blade-flourish']);
    expect((await get('/packs/fixed/conflicts/changes?to=1')).appeared.map(brief)).toEqual(ALL);
  });

  it('tries a change without saving it', async () => {
    const dryRun = (body) => server.anonymous.post('/packs/armoury/conflicts/dry-run').send(body);
    const { body: moved } = await dryRun({ edits: [{ mod: 'swift-draw-faster-bows', position: 0 }] }).expect(200);
    expect(moved.vanished.map(brief)).toEqual([ALL[0], ALL[3]]);
    expect(moved.appeared.map(brief)).toContain('file-overwrite: swift-draw swift-draw-faster-bows');
    const { body: removed } = await dryRun({ edits: [{ mod: 'dagger-twirl', remove: true }] }).expect(200);
    expect([removed.vanished.map(brief), removed.appeared]).toEqual([[ALL[1]], []]);
    expect((await dryRun({ mods: [{ mod: 'dagger-twirl' }] })).body.vanishedCount).toBe(4);
    expect((await dryRun({ edits: [{ mod: 'nowhere' }] }).expect(404)).body.code).toBe('mod-not-found');
    await dryRun({ edits: [{ mod: 'nowhere', remove: true }] }).expect(400);
    expect((await get('/packs/armoury/conflicts')).resolved.revision).toBe(1);
  });

  it('gives a dry run the digest of the pack that it would make, assets included', async () => {
    const files = ['Textures/Épée.dds', 'Textures/Z.dds'].map((path) => ({ path, sha256: 'a'.repeat(64), size: 1 }));
    await server.admin.put('/mods/retexture/versions/1').send({ files }).expect(201);
    await save('retextured', [...MODS, 'retexture']);
    const edits = [{ mod: 'retexture' }];
    const { body } = await server.anonymous.post('/packs/armoury/conflicts/dry-run').send({ edits }).expect(200);
    const { items, resolved } = await get('/packs/retextured/conflicts');
    expect([body.to.digest, body.appearedCount, items.map(brief)]).toEqual([resolved.digest, 0, ALL]);
    expect(body.to.digest).not.toBe(body.from.digest);
  });

  it('keeps a review, and a cursor, across revisions', async () => {
    await save('reviewed', MODS);
    const { id } = await firstOf('reviewed', 'preset-tie');
    const { nextCursor } = await get('/packs/reviewed/conflicts?limit=1');
    const url = `/packs/reviewed/conflicts/${id}/review`;
    await server.anonymous.put(url).send({ note: 'x' }).expect(401);
    await server.admin.put(url).send({ note: 'x', fingerprint: 'v1:old' }).expect(409);
    await server.admin.put(url).send({ note: 'Either will do.' }).expect(200);
    await save('reviewed', MODS.slice(0, 2));
    expect((await get('/packs/reviewed/conflicts?reviewed=true')).items).toMatchObject([
      { id, review: { note: 'Either will do.' } },
    ]);
    expect((await get(`/packs/reviewed/conflicts?cursor=${nextCursor}`)).items.map(brief)).toEqual(ALL.slice(1));
    await server.anonymous.get(`/packs/reviewed/conflicts?revision=2&cursor=${nextCursor}`).expect(400);
    expect((await server.admin.delete(url).expect(200)).body).toEqual({ removed: true });
    expect((await get('/packs/reviewed/conflicts?reviewed=true')).items).toEqual([]);
  });

  it('comes as Markdown and CSV', async () => {
    const markdown = await server.anonymous.get('/packs/armoury/conflicts/report.md').expect(200);
    expect([markdown.type, markdown.text.split('\n')[0]]).toEqual([
      'text/markdown',
      '# Conflicts in armoury, revision 1',
    ]);
    const csv = await server.anonymous.get('/packs/armoury/conflicts/report.csv?severity=error').responseType('blob');
    expect([csv.type, csv.body.toString('hex', 0, 3)]).toEqual(['text/csv', 'efbbbf']);
    expect(csv.body.toString().match(/^\w+-\w+-\w{24}/gm)).toEqual([(await firstOf('armoury', 'broken-preset')).id]);
  });

  it('is the same in GraphQL', async () => {
    const tie = await firstOf('armoury', 'preset-tie');
    const { data, errors } = await server.graphql(
      `query ($id: String!) {
        conflicts(pack: "armoury", kind: PRESET_TIE) { items { id certainty witness } }
        conflictSummary(pack: "armoury") { unlinkedEditorIds byPair { mod otherMod errors } }
        conflictFix(pack: "armoury", id: $id, winner: "blade-flourish") { edits { to } files { path } }
        conflictDryRun(pack: "armoury", edits: [{ mod: "blade-flourish", remove: true }]) { vanished { id } }
      }`,
      { id: tie.id },
    );
    expect(errors).toBeUndefined();
    expect(data).toMatchObject({
      conflicts: { items: [{ id: tie.id, certainty: 'CERTAIN', witness: tie.witness }] },
      conflictFix: { edits: [{ to: 9 }], files: [{ path: tie.parties[0].path }] },
      conflictDryRun: { vanished: [{ id: tie.id }] },
    });
    expect(data.conflictSummary.byPair[0]).toEqual({
      mod: 'swift-draw',
      otherMod: 'swift-draw-faster-bows',
      errors: 1,
    });
    const mutation = `mutation { reviewConflict(pack: "armoury", id: "nothing", note: "x") { id } }`;
    expect((await server.graphql(mutation, {}, ADMIN_TOKEN)).errors[0].extensions.code).toBe('finding-not-found');
  });

  it('is hidden while the pack is private', async () => {
    await save('secret', MODS, { private: true });
    const { id } = await firstOf('armoury', 'preset-dead');
    for (const rest of ['', '/summary', '/changes', '/report.md', `/${id}`, `/${id}/fix`, `/${id}/fix.zip`]) {
      await server.anonymous.get(`/packs/secret/conflicts${rest}`).expect(404);
      await server.admin.get(`/packs/secret/conflicts${rest}`).expect(200);
    }
    await server.anonymous.post('/packs/secret/conflicts/dry-run').send({}).expect(404);
  });

  it.each(['?kind=nope', '?cursor=1-x', '?cursor=x', '?limit=1001', '/changes?from=0'])('refuses %s', async (rest) => {
    await server.anonymous.get(`/packs/armoury/conflicts${rest}`).expect(400);
  });
});
