import { describe, expect, it } from 'vitest';
import { MAX_CONFIG_BYTES, MAX_FILES, RATIO_FREE_BYTES } from '../../src/core/files/limits.ts';
import { MAX_JSON_DEPTH } from '../../src/core/json/parse.ts';
import { zipOf } from '../support/archives.ts';
import { DAF } from '../support/files.ts';
import { inline, MIB, useCappedServer } from './capped-server.ts';
import { zipOfZeros } from './large-archives.ts';

const { ask, send, verdictOf, watching } = useCappedServer();

const ZIP = 'application/zip';
const PRESET = `${DAF}/animData/M/a.json`;
const VARIABLES = `${DAF}/varData/M/a.json`;

describe('an archive', () => {
  it('may expand a thousandfold only while it is small', async () => {
    const allowed = zipOfZeros(1, () => 'Textures/a.dds', RATIO_FREE_BYTES / MIB - 1);
    expect(allowed.length).toBeLessThan(RATIO_FREE_BYTES / 900);
    expect(await verdictOf('POST /validate', allowed, ZIP)).toBe('200');
    expect(
      await verdictOf(
        'POST /validate',
        zipOfZeros(10, (at) => `Textures/${at}.dds`, 1000),
        ZIP,
      ),
    ).toBe('413 limit-exceeded');
  });

  it('may not expand to more text than a mod may have, also when many come at once', async () => {
    const bomb = zipOfZeros(16, (at) => `SKSE/${at}.txt`, 31);
    const crowd = () => Promise.all(Array.from({ length: 6 }, () => send('POST /validate', bomb, ZIP)));
    expect(new Set((await watching('six archives', crowd)).map(({ verdict }) => verdict))).toEqual(
      new Set(['413 limit-exceeded']),
    );
  });

  it('is refused with a million entries', async () => {
    expect(
      await verdictOf(
        'POST /validate',
        zipOfZeros(1_000_000, (at) => `${at}`),
        ZIP,
      ),
    ).toBe('413 limit-exceeded');
  });

  it(
    'may have as many files as its limit, which can then be browsed and misspelled',
    { timeout: 300_000 },
    async () => {
      const archive = zipOfZeros(MAX_FILES, (at) => `Sound/Voice/A.esp/${'Speaker'.repeat(15)}${at % 500}/${at}.fuz`);
      expect(await verdictOf('PUT /mods/voices/versions/1', archive, ZIP)).toBe('201');
      const source = { mod: 'voices' };
      expect((await ask('POST /source/files', { source })).body.total).toBe(MAX_FILES);
      const document = `Sound/Voice/A.esp/${'Speaker'.repeat(15)}100/100000.fu`;
      expect(await verdictOf('POST /solve', { source, document, path: '' })).toBe('404 document-not-found');
      expect(await verdictOf('POST /evaluate', { source, variables: 'M/a' })).toBe('404 variables-not-found');
      expect(
        await verdictOf('POST /jc/run', {
          source,
          calls: [{ call: 'JValue.readFromFile', args: [`Data/${document}`] }],
        }),
      ).toBe('200');
      expect(await verdictOf('POST /source/files', { source: { ...source, ...inline({ 'a.txt': '' }) } })).toBe('200');
    },
  );
});

describe('a config', () => {
  const filled = (start: string, item: string, end: string, bytes = MAX_CONFIG_BYTES) =>
    start +
    Array(Math.floor((bytes - 100) / (item.length + 1)))
      .fill(item)
      .join() +
    end;
  /** Answered, or given up on by a worker at its own limits. */
  const SERVED = /^(200|422 work-limit)$/;

  it('is named as too large, or too deep, past its limits', async () => {
    const codesOf = async (content: string) =>
      (await ask('POST /validate', inline({ 'a.json': content }))).body.diagnostics.map(({ code }) => code);
    const nested = (depth: number) => '['.repeat(depth) + ']'.repeat(depth);
    expect(await codesOf(nested(MAX_JSON_DEPTH))).toEqual([]);
    expect(await codesOf(nested(10_000_000))).toEqual(['jc-unreadable']);
    expect(await codesOf(' '.repeat(2 * MAX_CONFIG_BYTES - 1000))).toEqual(['file-too-large']);
  });

  it('of the largest size is read as a document away from other requests', { timeout: 300_000 }, async () => {
    const source = inline({ 'a.json': filled('[', '{"name":"Logs","count":[1,2]}', ']') });
    const query = { source, document: 'a.json' };
    expect((await ask('POST /solve', { ...query, path: '[-1].count[1]' })).body.value).toBe(2);
    expect(await verdictOf('POST /solve/children', query)).toBe('200');
    expect(await verdictOf('POST /solve/documents', { source })).toBe('200');
    expect(
      await verdictOf('POST /jc/run', { source, calls: [{ call: 'JValue.readFromFile', args: ['Data/a.json'] }] }),
    ).toMatch(/^(200|4)/);
  });

  it('of the largest size, and nothing but brackets, costs a worker at most', { timeout: 300_000 }, async () => {
    expect(await verdictOf('POST /solve/documents', { source: inline({ 'a.json': filled('[', '{}', ']') }) })).toMatch(
      SERVED,
    );
  });

  it('of the largest size is stored, simulated and searched', { timeout: 300_000 }, async () => {
    const preset = filled(
      '{"events":[5],"animations":["A"],"keywords":[',
      '"WeapTypeSword'.padEnd(60, 'd') + '"',
      ']}',
    );
    const archive = await zipOf({
      [PRESET]: preset,
      [VARIABLES]: filled('{"ms":1', ' '.repeat(99), '}').replaceAll(',', ' '),
    });
    expect(await verdictOf('PUT /mods/large/versions/1?allowErrors', archive, ZIP)).toBe('201');
    const source = { mod: 'large' };
    expect(await verdictOf('POST /simulate', { source, event: 5 })).toMatch(SERVED);
    expect(await verdictOf('POST /evaluate', { source, variables: 'M/a' })).toBe('200');
    expect(await verdictOf(`GET /uses?kind=form&name=${'WeapTypeSword'.padEnd(59, 'd')}`)).toBe('200');
    expect(await verdictOf('POST /source/file', { source, path: PRESET })).toBe('200');
    expect(await verdictOf('GET /mods/large/versions/1/configs.zip')).toBe('200');
    const contents = Array.from({ length: 500 }, (_, at) => `a${at}: content`).join(' ');
    const query = `{ sourceFile(source: {mod: "large"}, path: "${PRESET}") { ${contents} } }`;
    expect(await verdictOf('POST /graphql', { query })).toBe('400 query-too-costly');
    const copies = Array.from({ length: 19 }, (_, at) => `a${at}: sourceFile(source: $s, path: $p) { content }`);
    const many = { query: `query ($s: SourceInput!, $p: String!) { ${copies} }`, variables: { s: source, p: PRESET } };
    expect(await verdictOf('POST /graphql', many)).toBe('400 query-too-costly');
  });
});
