import { beforeAll, describe, expect, it } from 'vitest';
import { DAF, uploadOf } from '../support/files.ts';
import { buildPlugin } from '../support/plugin-builder.ts';
import { useServer } from '../support/server.ts';

const server = useServer();

const take = {
  base: { value: '0x800~My.esp' },
  distance: { value: [1] },
  spare: { value: [80] },
  fSpeed: { value: 'base', conditions: ['Quick'], else: ['fSpeed', 2], type: 2 },
  ms: { value: 3e9, post: { divide: 'fSpeed', add: 'distance' } },
};
const files = uploadOf({
  [`${DAF}/varData/My/take.json`]: take,
  [`${DAF}/varData/My/broken.json`]: '{"a": 1,}',
  [`${DAF}/varData/My/long.json`]: `{"ms": 5}${' '.repeat(40_000)}`,
  'My.esp': buildPlugin([
    { type: 'GLOB', id: 0x800, editorId: 'Base', value: 1 },
    { type: 'PERK', id: 0x801, editorId: 'Quick', conditions: [{ function: 24, operator: '>', value: 1 }] },
  ]),
});
const at = { x: 0, y: 0, z: 0 };
const snapshotWith = (value: number) => ({
  globals: [{ form: 'Base', value }],
  actor: { scale: 2, position: at },
  target: { position: at },
});
const request = { source: { mod: 'my' }, variables: 'My/take', duration: 'ms' };
const post = (path: string, body: object) => server.anonymous.post(path).send({ ...request, ...body });

beforeAll(async () => {
  await server.admin.put('/mods/my/versions/1?allowErrors=true').send({ files }).expect(201);
});

describe('POST /evaluate', () => {
  it('gives each of many requests that arrive together its own answer, errors too', async () => {
    const speeds = Array.from({ length: 24 }, (_, at) => at + 1);
    const answers = await Promise.all(
      speeds.map((speed) => post('/evaluate', { snapshot: speed % 4 ? snapshotWith(speed) : { actr: {} } })),
    );
    expect(answers.map(({ body }) => body.writes?.[0].value ?? body.code)).toEqual(
      speeds.map((speed) => (speed % 4 ? speed : 'invalid-request')),
    );
  });

  it('answers for a stored mod, and says what it used', async () => {
    const { body } = await post('/evaluate', { snapshot: snapshotWith(1) }).expect(200);
    expect(body).toMatchObject({
      status: 'ok',
      durationMs: 3e9,
      writes: [{ on: 'actor', name: 'fSpeed', type: 2, value: 1 }],
      failure: null,
      missing: [],
      fromPlugins: [{ kind: 'perk' }, { kind: 'identity' }],
      resolved: { mod: 'my', version: '1' },
    });
  });

  it('gives the same for a large file, which a worker reads', async () => {
    const { body } = await post('/evaluate', { variables: 'my/LONG' }).expect(200);
    expect(body).toMatchObject({ status: 'ok', durationMs: 5, resolved: { mod: 'my' } });
    await post('/evaluate', { variables: 'My/long', duration: 'gone' }).expect(404);
  });

  it.each([
    [{ variables: 'My/taek' }, 404, 'There is no variable file "My/taek". Did you mean "My/take"?'],
    [{ duration: 'MS' }, 404, `${DAF}/varData/My/take.json has no definition "MS". Did you mean "ms"?`],
    [{ snapshot: { actor: { size: 1 } } }, 400, 'At /snapshot/actor: Unknown field "size"'],
  ])('explains %j', async (change, status, detail) => {
    expect((await post('/evaluate', change).expect(status)).body.detail).toBe(detail);
  });

  it('gives the diagnostics of a file that the game would refuse', async () => {
    const { body } = await post('/evaluate', { variables: 'My/broken' }).expect(422);
    expect(body).toMatchObject({ code: 'file-refused', diagnostics: [{ code: 'daf-json-syntax', column: 8 }] });
  });
});

it('has a GraphQL twin, in which a null Target is not an absent one', async () => {
  const query = `query ($snapshot: SnapshotInput) {
    evaluateDuration(source: {mod: "my"}, variables: "My/take", duration: "ms", snapshot: $snapshot) {
      status durationMs writes { on value } failure { code } missing { pointer }
    }
  }`;
  const answer = async (snapshot: object) => (await server.graphql(query, { snapshot })).data.evaluateDuration;
  expect(await answer(snapshotWith(1))).toMatchObject({
    status: 'OK',
    durationMs: 3e9,
    writes: [{ on: 'ACTOR', value: 1 }],
  });
  expect(await answer({ ...snapshotWith(1), target: null })).toMatchObject({
    status: 'SKIPPED',
    failure: { code: 'no-target' },
  });
  expect(await answer({ ...snapshotWith(1), target: undefined })).toMatchObject({ missing: [{ pointer: '/target' }] });
});

describe('POST /evaluate/batch', () => {
  it('answers each snapshot alone', async () => {
    const { body } = await post('/evaluate/batch', { snapshots: [snapshotWith(2), {}, snapshotWith(-1)] }).expect(200);
    expect(body.results).toMatchObject([{ durationMs: 1.5e9 }, { status: 'incomplete' }, { status: 'skipped' }]);
  });

  it('bounds the work of the whole batch', async () => {
    const wide = Object.fromEntries(Array.from({ length: 100 }, (_, index) => [`v${index}`, { value: 1, type: 2 }]));
    const source = { files: uploadOf({ [`${DAF}/varData/My/take.json`]: wide }) };
    const { body } = await post('/evaluate/batch', { source, duration: 'v0', snapshots: Array(1000).fill({}) }).expect(
      422,
    );
    expect(body.code).toBe('work-limit');
  });
});

describe('POST /evaluate/facts', () => {
  it('gives a snapshot that is enough, and what feeds what', async () => {
    const { body } = await post('/evaluate/facts', {}).expect(200);
    expect(body.facts).toMatchObject([
      { kind: 'global', label: '0x800~My.esp', valuePointer: '/globals/0/value', usedBy: ['base'] },
      { kind: 'target', valuePointer: '/target', usedBy: ['distance'] },
      { kind: 'position', on: 'actor' },
      { kind: 'position', on: 'target' },
      { kind: 'scale', valuePointer: '/actor/scale', usedBy: ['fSpeed'] },
      { kind: 'graph', label: 'fSpeed', valuePointer: '/actor/graph/0/value' },
    ]);
    expect(body.definitions.slice(2)).toMatchObject([
      { name: 'spare', used: false, facts: [] },
      { name: 'fSpeed', type: 2, uses: ['base'], facts: [4, 5] },
      { name: 'ms', type: null, uses: ['fSpeed', 'distance'], used: true },
    ]);
    expect((await post('/evaluate', { snapshot: body.snapshot })).body.status).toBe('ok');
  });

  it('covers every helper when no duration is named', async () => {
    const { body } = await post('/evaluate/facts', { duration: undefined }).expect(200);
    expect(body.snapshot.actor.functions).toEqual([{ function: 80, value: 1 }]);
  });
});

it("pages through a source's variable files", async () => {
  const page = async (cursor?: string) =>
    (await server.anonymous.post('/evaluate/files').send({ source: request.source, limit: 2, cursor }).expect(200))
      .body;
  const first = await page();
  expect(first).toMatchObject({ total: 3, items: [{ name: 'My/broken', mod: 'my' }, { name: 'My/long' }] });
  expect(await page(first.nextCursor)).toMatchObject({ items: [{ name: 'My/take' }], nextCursor: null });
});
