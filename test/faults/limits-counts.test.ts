// The limits that are quick to reach. Those that take minutes or gigabytes are in test/limits.
import { describe, expect, it } from 'vitest';
import { MAX_INSTALLER_BYTES } from '../../src/core/files/limits.ts';
import { zipOf } from '../support/archives.ts';
import { DAF } from '../support/files.ts';
import { moduleConfig } from '../support/fomod.ts';
import { field, record, u32 } from '../support/plugin-builder.ts';
import { around, assetsOf, inline, MIB, multipartOf, refusedPastIt, times, useCappedServer } from './capped-server.ts';
import { sevenZipOfRepeats } from './large-archives.ts';
import { pluginOf, readingOf, repeating } from './large-plugins.ts';

const { ask, send, verdictOf } = useCappedServer();

const INVALID = '400 invalid-request';
const EXCEEDED = '413 limit-exceeded';
const letters = (count: number) => 'a'.repeat(count);
const variables = (file: object = { ms: 1 }) => ({
  source: inline({ [`${DAF}/varData/M/a.json`]: file }),
  variables: 'M/a',
});
const document = (content: unknown = {}) => ({ source: inline({ 'a.json': content }), document: 'a.json' });
const subgraphs = (more: object) => ({
  source: inline({ 'a.txt': '' }),
  race: 'Race',
  role: 'mt',
  perspective: 'third',
  ...more,
});
const entry = (paths = 0) => ({ role: 'mt', perspective: 'third', behavior: 'a.hkx', paths: times(paths, String) });
const draftOf = (entries: object[]) => subgraphs({ draft: { races: [{ race: 'Race', entries }] } });

type Request = Parameters<typeof send>;

it.each<[string, number, string, (amount: number) => Request]>([
  ['items on a page', 1000, INVALID, (limit) => [`GET /mods?limit=${limit}`]],
  ['bytes in a path', 1000, '400 invalid-path', (bytes) => ['POST /validate', inline({ [letters(bytes)]: '' })]],
  [
    'levels in a path',
    64,
    '400 invalid-path',
    (levels) => ['POST /validate', inline({ [times(levels, () => 'a').join('/')]: '' })],
  ],
  [
    'characters in a name in a variable file',
    512,
    EXCEEDED,
    (length) => ['POST /evaluate', variables({ [letters(length)]: 1 })],
  ],
  [
    'characters in a name in a snapshot',
    512,
    INVALID,
    (length) => ['POST /evaluate', { ...variables(), snapshot: { actor: { editorId: letters(length) } } }],
  ],
  [
    'entries in a list of a snapshot',
    10_000,
    INVALID,
    (count) => [
      'POST /evaluate',
      { ...variables(), snapshot: { actor: { keywords: times(count, (at) => `K${at}`) } } },
    ],
  ],
  [
    'paths to solve',
    1000,
    INVALID,
    (count) => ['POST /solve/many', { ...document(), queries: Array(count).fill({ path: '.a' }) }],
  ],
  [
    'edits',
    100,
    INVALID,
    (count) => [
      'POST /solve/setters',
      { ...document({ a: 0 }), edits: Array(count).fill({ path: '.a', as: 'int', value: 1 }) },
    ],
  ],
  ['seconds in a wait', 365 * 24 * 3600, INVALID, (wait) => ['POST /jc/run', { calls: [{ wait }] }]],
  [
    'keywords in a subgraph request',
    1000,
    INVALID,
    (count) => [
      'POST /subgraphs/resolve',
      subgraphs({ ...draftOf([entry()]), actorKeywords: times(count, (at) => `K${at}`) }),
    ],
  ],
  [
    'races in a draft',
    2000,
    INVALID,
    (count) => [
      'POST /subgraphs/resolve',
      subgraphs({ draft: { races: times(count, (at) => ({ race: `Race${at || ''}` })) } }),
    ],
  ],
  ['paths in an entry of a draft', 1000, INVALID, (count) => ['POST /subgraphs/resolve', draftOf([entry(count)])]],
  [
    'hashes',
    10_000,
    INVALID,
    (count) => ['POST /files/known', { hashes: times(count, (at) => `${at}`.padStart(64, '0')) }],
  ],
])('a request may have %s up to %i', async (_, limit, refusal, requestOf) => {
  expect(await around(limit, (amount) => verdictOf(...requestOf(amount)))).toEqual(refusedPastIt(refusal));
});

it('a URL and its headers may have 16 KiB', async () => {
  const withQuery = async (length: number) => (await send(`GET /health?${letters(length)}`)).verdict.slice(0, 3);
  expect([await withQuery(16_000), await withQuery(17_000)]).toEqual(['200', '413']);
});

describe('an upload', () => {
  it('may have 8 MiB of fields', async () => {
    const withField = (bytes: number) => {
      const behavior = { name: 'behavior', content: '{}'.padEnd(bytes) };
      return verdictOf('POST /validate', ...multipartOf([{ name: 'file', filename: 'a.txt', content: '' }, behavior]));
    };
    expect(await around(8 * MIB, withField, 9 * MIB)).toEqual(refusedPastIt(EXCEEDED));
  });

  it('may have an installer of 8 MiB', async () => {
    const withInstaller = async (bytes: number) => {
      const archive = await zipOf({ 'fomod/ModuleConfig.xml': moduleConfig([]).padEnd(bytes), 'Core/a.txt': '' });
      return verdictOf('POST /validate', archive, 'application/zip');
    };
    expect(await around(MAX_INSTALLER_BYTES, withInstaller, 40 * MIB)).toEqual(refusedPastIt(EXCEEDED));
  });

  it('may have a dictionary of 1 GiB, and is told so when a larger one is filled or cannot be reserved', async () => {
    const detailOf = async (mebibytes: number, bits: number) =>
      (await ask('POST /validate', await sevenZipOfRepeats(mebibytes, bits), 'application/zip')).body.detail;
    expect(await detailOf(2, 30)).toBeUndefined();
    for (const mebibytes of [2, 1025]) expect(await detailOf(mebibytes, 31)).toContain('smaller dictionary');
  });
});

it.each<[string, number, (amount: number) => Buffer]>([
  [
    'types of record',
    4096,
    (count) => pluginOf(times(count, (at) => record(at.toString(36).padStart(4, '_'), 0x800 + at, []))),
  ],
  ['masters', 255, (count) => pluginOf([], { masters: times(count, (at) => `${at}.esm`) })],
  [
    'keywords on one record',
    65_536,
    (count) => pluginOf([record('MISC', 0x800, [field('KWDA', Buffer.alloc(4 * count, u32(0x801)))])]),
  ],
  ['conditions in one perk', 200_000, (count) => pluginOf([repeating('PERK', 'CTDA', Buffer.alloc(4), count)])],
  [
    'subgraph fields in one race',
    200_000,
    (count) => pluginOf([repeating('RACE', 'SAPT', 'a', count)], { game: 'fallout4' }),
  ],
])('a plugin may have %s up to %i', async (things, limit, make) => {
  const refusal = `${limit.toLocaleString('en-US')} ${things}`;
  expect(await around(limit, (amount) => readingOf(ask, make(amount)), 4 * limit)).toEqual(
    refusedPastIt(refusal, 'read'),
  );
});

describe('the registry', () => {
  let made = 0;
  const files = assetsOf(1);
  const publish = (more: object) => verdictOf(`PUT /mods/mod${made++}/versions/1`, { files, ...more });

  it.each<[string, number, (amount: number) => Promise<string>]>([
    ['a slug', 150, (length) => verdictOf(`PUT /mods/${letters(length)}/versions/1`, { files })],
    ['a version', 100, (length) => verdictOf(`PUT /mods/versioned/versions/${letters(length)}`, { files })],
    ["an account's name", 40, (length) => verdictOf('POST /accounts', { name: letters(length) })],
    ['a description', 4000, (length) => publish({ description: letters(length) })],
    ['an author', 200, (length) => publish({ author: letters(length) })],
    ['a note', 2000, (length) => verdictOf('PUT /packs/noted', { mods: [], note: letters(length) })],
    [
      'a load order',
      10_000,
      (count) => verdictOf('PUT /packs/ordered', { mods: [], plugins: times(count, (at) => `${at}.esp`) }),
    ],
  ])('takes %s up to a length of %i', async (_, limit, attempt) => {
    expect(await around(limit, attempt)).toEqual(refusedPastIt(INVALID, '201'));
  });
});

describe('an answer gives the first', () => {
  it('200 missing facts', async () => {
    const globals = times(2000, (at) => [`v${at}`, { type: 2, value: `0x${(0x800 + at).toString(16)}~A.esp` }]);
    expect((await ask('POST /evaluate', variables(Object.fromEntries(globals)))).body.missing).toHaveLength(200);
  });

  it('50 keys of a map that lacks one', async () => {
    const keys = Object.fromEntries(times(2000, (at) => [`k${at}`, 0]));
    expect((await ask('POST /solve', { ...document(keys), path: '.absent' })).body.reason.keys).toHaveLength(50);
  });

  it('1,024 characters of a child', async () => {
    const { items } = (await ask('POST /solve/children', document([letters(1024), letters(100_000)]))).body;
    expect(items.map(({ value, truncated }) => [value.length, !!truncated])).toEqual([
      [1024, false],
      [1024, true],
    ]);
  });

  it("100 values of an event's filter", async () => {
    const listed = async (count: number) => {
      const preset = { events: [5], animations: ['A'], keywords: times(count, (at) => `K${at}`) };
      const { body } = await ask('POST /simulate/events-in-use', {
        source: inline({ [`${DAF}/animData/M/a.json`]: preset }),
      });
      return body.items[0].filters.map(({ values, complete }) => [values.length, complete])[0];
    };
    expect(await around(100, listed)).toEqual([
      [100, true],
      [100, false],
      [100, false],
    ]);
  });

  it("4,096 bytes of a plugin's text", async () => {
    const base64 = pluginOf([], { description: letters(60_000) }).toString('base64');
    const { body } = await ask('POST /forms/plugins', { source: { files: [{ path: 'A.esp', base64 }] } });
    expect(body.items[0].contents.description).toHaveLength(4096);
  });
});
