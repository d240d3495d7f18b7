import { beforeAll, expect, it } from 'vitest';
import { uploadOf } from '../support/files.ts';
import { useServer } from '../support/server.ts';

const server = useServer();
const document = 'Camp/config.json';
const source = { mod: 'camp' };
const post = (route: string, body: object) => server.anonymous.post(route).send({ source, document, ...body });

beforeAll(async () => {
  const files = uploadOf({
    [document]: '{"rate": 1.5, "kit": ["__formData|Camp.esp|0x800"]}',
    'Other/tool.json': '{,}',
  });
  await server.admin.put('/mods/camp/versions/1').send({ files }).expect(201);
});

it('solves a path in a stored mod', async () => {
  const { body } = await post('/solve', { document: 'data\\camp\\CONFIG.json', path: '.rate', as: 'int' }).expect(200);
  expect(body).toMatchObject({
    found: true,
    type: 'float',
    value: 1,
    warnings: [],
    resolved: { mod: 'camp', version: '1' },
  });
});

it('solves in a large stored document, whether it is kept at hand or left to a worker', async () => {
  const entries = Array.from(
    { length: 60_000 },
    (_, at) => `"k${at}": "__formData|Camp.esp|0x${(at + 1).toString(16)}"`,
  );
  const files = uploadOf({ [document]: `{${entries.join()}}`, 'broken.json': `{"a": "${'x'.repeat(200_000)}",}` });
  await server.admin.put('/mods/large/versions/1').send({ files }).expect(201);
  const pack = { mods: [{ mod: 'large', version: '1' }], plugins: [] };
  await server.admin.put('/packs/large').send(pack).expect(201);
  const ask = (body: object) => post('/solve', { source: { mod: 'large' }, path: '.K59999', as: 'form', ...body });
  const answers = await Promise.all([
    ask({}),
    ask({ document: `Data/${document}`, path: '.k0' }),
    ask({ source: { pack: 'large' } }),
  ]);
  expect(answers.map(({ body }) => body.value)).toEqual([
    '__formData|Camp.esp|0xea60',
    '__formData|Camp.esp|0x1',
    null,
  ]);
  expect((await ask({ path: '.k60000' })).body.reason.code).toBe('no-such-key');
  await ask({ document: 'broken.json' }).expect(422);
});

it('solves many paths in a pack, under its load order', async () => {
  await server.admin
    .put('/packs/list')
    .send({ mods: [{ mod: 'camp', version: '1' }], plugins: [] })
    .expect(201);
  const queries = [
    { path: '.kit[0]', as: 'form' },
    { path: '.gone', as: 'string', default: 'x' },
  ];
  const { body } = await post('/solve/many', { source: { pack: 'list' }, queries }).expect(200);
  expect(body.results).toMatchObject([
    { value: null, warnings: [{ code: 'plugin-missing' }] },
    { found: false, value: 'x' },
  ]);
});

it('gives an edited file that can be published, and leaves the stored one alone', async () => {
  const { body } = await post('/solve/setters', { edits: [{ path: '.rate', as: 'float', value: 0.1 }] }).expect(200);
  await server.admin
    .put('/mods/camp-patch/versions/1')
    .send({ files: [body.file] })
    .expect(201);
  expect((await post('/solve', { source: { mod: 'camp-patch' }, path: '.rate' })).body.value).toBe(0.1);
  expect((await post('/solve', { path: '.rate' })).body.value).toBe(1.5);
});

it('lists documents and children', async () => {
  expect((await post('/solve/documents', { document: undefined }).expect(200)).body).toMatchObject({
    items: [
      { path: document, mod: 'camp', refused: false },
      { path: 'Other/tool.json', refused: true },
    ],
    total: 2,
  });
  expect((await post('/solve/children', { limit: 1 }).expect(200)).body).toMatchObject({
    items: [{ path: '.kit' }],
    total: 2,
  });
});

it.each([
  [
    '/solve',
    { document: 'config.json', path: '' },
    404,
    { code: 'document-not-found', detail: expect.stringContaining(document) },
  ],
  [
    '/solve',
    { document: 'Other/tool.json', path: '' },
    422,
    { code: 'file-refused', diagnostics: [{ line: 1, column: 2 }] },
  ],
  ['/solve', { path: '.rate', as: 'double' }, 400, { code: 'invalid-request' }],
  ['/solve/children', { cursor: 'x' }, 400, { code: 'invalid-cursor' }],
])('refuses %s %j', async (route, request, status, problem) => {
  expect((await post(route, request).expect(status)).body).toMatchObject(problem);
});

it('answers a request that is too large for the event loop, down to the deepest nesting', async () => {
  const content = `${'['.repeat(2048)}7${']'.repeat(2048)}`;
  const { text } = await post('/solve', { source: { files: [{ path: document, content }] }, path: '' }).expect(200);
  expect(text).toContain(`"value":${content}`);
});

it('answers the same in GraphQL', async () => {
  const { data } = await server.graphql(`{
    solve(source: {mod: "camp"}, document: "${document}", path: ".rat", as: FLOAT, default: 2.5) { found type value reason { code suggestion } }
  }`);
  expect(data.solve).toEqual({
    found: false,
    type: 'ABSENT',
    value: 2.5,
    reason: { code: 'NO_SUCH_KEY', suggestion: '.rate' },
  });
});
