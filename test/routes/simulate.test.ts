import { describe, expect, it } from 'vitest';
import { PRESET_JSON_SCHEMA } from '../../src/formats/daf/json-schemas/preset.ts';
import { VARIABLES_JSON_SCHEMA } from '../../src/formats/daf/json-schemas/variables.ts';
import { DAF, uploadOf } from '../support/files.ts';
import { useServer } from '../support/server.ts';

const server = useServer();
const pathOf = (name: string) => `${DAF}/animData/M/${name}.json`;
const contents = {
  [pathOf('any')]: { events: [5, 6], animations: ['Take'], priority: 9 },
  [pathOf('broken')]: { events: [6], animations: ['Take'], variables: ['gone'] },
  [pathOf('sword')]: {
    events: [5],
    animations: ['Draw'],
    variables: ['f'],
    durations: ['ms'],
    delay: 300,
    form_types: ['WEAP'],
  },
  [`${DAF}/varData/M/f.json`]: { ms: 3_000_000_000, fSpeed: { value: 1.5, type: 2 } },
};
const source = { files: uploadOf(contents) };
const snapshot = { form: { type: 'WEAP' } };

describe('POST /simulate', () => {
  const expected = {
    status: 'ok',
    winner: { mod: null, path: pathOf('sword'), priority: 0 },
    delayMs: 300,
    steps: [
      {
        animation: 'Draw',
        startMs: 0,
        durationMs: 3_000_000_000,
        writes: [{ on: 'actor', name: 'fSpeed', type: 2, value: 1.5 }],
      },
    ],
    resolved: { digest: expect.stringMatching(/^v1:/) },
  };

  it('needs no token', async () => {
    const { body } = await server.anonymous.post('/simulate').send({ source, event: 5, snapshot }).expect(200);
    expect(body).toMatchObject(expected);
  });

  it('gives the same answer for a source that a worker loads', async () => {
    const group = Array.from({ length: 20_000 }, (_, at) => `Item${at}`).join('\n');
    const files = uploadOf({ ...contents, [`${DAF}/formGroups/Many.txt`]: group });
    const { body } = await server.anonymous
      .post('/simulate')
      .send({ source: { files }, event: 5, snapshot })
      .expect(200);
    expect(body).toMatchObject(expected);
  });

  it.each([{}, { event: 5, customEvent: 'Wave' }, { event: 29 }, { event: 5, snapshot: { weather: 1 } }])(
    'refuses %j',
    async (rest) => {
      const { body } = await server.anonymous
        .post('/simulate')
        .send({ source, ...rest })
        .expect(400);
      expect(body.code).toBe('invalid-request');
    },
  );

  it('has a GraphQL twin', async () => {
    const query = `{ simulate(source: {files: [${source.files.map(({ path, base64 }) => `{path: "${path}", base64: "${base64}"}`).join()}]},
      event: 5, snapshot: {form: {type: "ARMO"}}) { status candidates { outcome cause { kind filter } } steps { status } } }`;
    expect((await server.graphql(query)).data.simulate).toEqual({
      status: 'OK',
      candidates: [
        { outcome: 'FILTERED', cause: { kind: 'NOT_INCLUDED', filter: 'form_types' } },
        { outcome: 'WON', cause: null },
      ],
      steps: [{ status: 'OK' }],
    });
  });
});

describe('lists', () => {
  it("pages through an event's presets, with those that do not load", async () => {
    const page = async (cursor?: string) =>
      (await server.anonymous.post('/simulate/presets').send({ source, event: 6, limit: 1, cursor })).body;
    const first = await page();
    expect(first).toMatchObject({ total: 2, items: [{ path: pathOf('any'), loaded: true, events: [5, 6] }] });
    expect(await page(first.nextCursor)).toMatchObject({
      nextCursor: null,
      items: [{ loaded: false, reason: expect.stringContaining('gone.json') }],
    });
    expect((await page('nowhere')).code).toBe('invalid-cursor');
  });

  it('gives the events in use, with the values that their filters name', async () => {
    const { body } = await server.anonymous.post('/simulate/events-in-use').send({ source }).expect(200);
    expect(body.items).toMatchObject([
      { event: { id: 5 }, presets: 2, filters: [{ filter: 'form_types', values: ['WEAP'], complete: true }] },
      { event: { id: 6 }, presets: 1, filters: [] },
    ]);
  });

  it('gives the event table', async () => {
    const { body } = await server.anonymous.get('/simulate/events').expect(200);
    expect(body.total).toBe(28);
    expect(body.items[22]).toEqual({
      id: 23,
      name: 'MenuOpenMap',
      form: 'none',
      target: 'never',
      delay: 'holds-action',
      playerOnly: true,
    });
  });
});

it.each([
  ['preset', PRESET_JSON_SCHEMA],
  ['variables', VARIABLES_JSON_SCHEMA],
])('serves the %s schema', async (name, schema) => {
  const { body, headers } = await server.anonymous.get(`/schemas/${name}.json`).expect(200);
  expect(body).toEqual(schema);
  await server.anonymous.get(`/schemas/${name}.json`).set('if-none-match', headers.etag).expect(304);
});
