import { beforeAll, expect, test } from 'vitest';
import { additive, base, FEMALE, HUMAN, HURT } from '../formats/subgraphs/races.ts';
import { uploadOf } from '../support/files.ts';
import { buildGameArchive } from '../support/plugin-builder.ts';
import { useServer } from '../support/server.ts';

const server = useServer();
const source = { mod: 'stances' };
const request = { source, race: 'Human', role: 'weapon', perspective: 'third' };
const post = (route: string, body: object, status = 200) => server.anonymous.post(route).send(body).expect(status);

beforeAll(async () => {
  const files = uploadOf({
    'Base.esm': base([{ actor: [0x801], paths: ['Hurt'] }, { role: 5 }]),
    'Lady.esp': additive({ actor: [FEMALE], paths: ['Lady'] }),
    'Lady - Main.ba2': buildGameArchive(['Meshes\\Lady\\Fire.hkx']),
  });
  await server.admin.put('/mods/stances/versions/1').send({ files }).expect(201);
});

test('a stored mod resolves from its indexes alone', async () => {
  const { body } = await post('/subgraphs/resolve', { ...request, actorKeywords: ['Female'], animation: 'fire.hkx' });
  expect(body).toMatchObject({
    status: 'ok',
    chosen: { plugin: 'Lady.esp', mod: 'stances' },
    animationFile: 'Meshes/Lady/Fire.hkx',
    resolved: { mod: 'stances', version: '1' },
  });
});

test('GraphQL explains a tie', async () => {
  const { data } = await server.graphql(`{
    resolveSubgraph(source: {mod: "stances"}, race: "Human", role: WEAPON, perspective: THIRD, actorKeywords: ["Female", "Hurt"]) {
      status chosen { plugin } candidates { outcome reason }
    }
  }`);
  const reason =
    'It is one of 2 best matches, each with 1 actor keyword and 0 target keywords. Which the game picks is undetermined.';
  expect(data.resolveSubgraph).toEqual({
    status: 'UNDETERMINED',
    chosen: null,
    candidates: Array(2).fill({ outcome: 'TIED', reason }),
  });
});

test('an export is taken back as a draft', async () => {
  const { draft } = (await post('/subgraphs/export', { source, race: HUMAN })).body;
  draft.races[1].entries[0].actorKeywords.push(HURT);
  const { body } = await post('/subgraphs/resolve', { ...request, actorKeywords: [FEMALE, HURT], draft });
  expect(body).toMatchObject({ status: 'ok', chosen: { plugin: null, paths: ['Lady'] } });
});

test('GraphQL takes a draft too', async () => {
  const answer = await server.graphql(`{
    subgraphEntries(source: {mod: "stances"}, race: "New", draft: {version: 1, races: [{race: "New", entries: [
      {role: MT, perspective: THIRD, behavior: "b", paths: []}, {role: null, perspective: THIRD, behavior: "b", paths: []}
    ]}]}) { items { role } }
  }`);
  expect(answer).toEqual({ data: { subgraphEntries: { items: [{ role: 'MT' }, { role: null }] } } });
});

test('races and entries are listed in pages', async () => {
  expect((await post('/subgraphs/races', { source })).body.items).toMatchObject([
    { id: HUMAN, editorId: 'Human', playable: true, additions: ['0x800~Lady.esp'], ownEntries: 2 },
    { editorId: 'Added', addsTo: HUMAN },
  ]);
  const first = (await post('/subgraphs/entries', { ...request, limit: 1 })).body;
  const second = (await post('/subgraphs/entries', { ...request, limit: 1, cursor: first.nextCursor })).body;
  expect(second).toMatchObject({ items: [{ paths: ['Lady'] }], total: 2, nextCursor: null });
  expect(second.names).toContainEqual({ id: FEMALE, editorId: 'Female' });
});

test('forms are searched and looked up, with who uses them', async () => {
  expect((await post('/forms/search', { source, query: 'fem' })).body.items).toMatchObject([
    { id: FEMALE, type: 'KYWD', uses: [{ mod: 'stances', path: 'Lady.esp', role: 'subgraph actor keyword' }] },
  ]);
  expect((await post('/forms/lookup', { source, form: 'hurt' })).body).toMatchObject({ id: HURT, useCount: 1 });
  const { data } = await server.graphql('{ plugins(source: {mod: "stances"}) { items { name contents { game } } } }');
  expect(data.plugins.items[1]).toEqual({ name: 'Lady.esp', contents: { game: 'FALLOUT4' } });
});

test.each([
  ['/subgraphs/resolve', { ...request, race: '__proto__\0' }, 404, 'race-not-found'],
  ['/subgraphs/resolve', { ...request, role: 'linking' }, 400, 'invalid-request'],
  ['/subgraphs/resolve', { ...request, draft: { version: 2, races: [] } }, 400, 'invalid-request'],
  ['/subgraphs/races', { source, cursor: 'x' }, 400, 'invalid-cursor'],
  ['/forms/lookup', { source, form: '0x999~Base.esm' }, 404, 'form-not-found'],
])('%s refuses %j', async (route, body, status, code) => {
  expect((await post(route, body, status)).body.code).toBe(code);
});
