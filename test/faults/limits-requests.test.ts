import { once } from 'node:events';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { MAX_FILES } from '../../src/core/files/limits.ts';
import { MAX_BATCH_SNAPSHOTS } from '../../src/formats/daf/answers/evaluate.ts';
import { MAX_QUERY_DEPTH, MAX_QUERY_FIELDS } from '../../src/graphql/cost.ts';
import { MAX_QUEUED_JOBS } from '../../src/jobs/workers.ts';
import { MAX_BODY_DEPTH, MAX_BODY_VALUES, MAX_JSON_BODY_BYTES } from '../../src/server/json-body.ts';
import { DAF } from '../support/files.ts';
import { json, MIB, multipartOf, times, useCappedServer } from './capped-server.ts';

const { ask, send, start, url, verdictOf, watching } = useCappedServer({ LOADSTONE_STALL_SECONDS: '3' });

const nested = (depth: number) => '['.repeat(depth) + ']'.repeat(depth);
const source = { files: [{ path: `${DAF}/varData/M/a.json`, content: '{"ms": 1}' }] };
const FILE = { name: 'file', filename: 'a.txt', content: 'a' };
const RUNAWAY = { calls: [{ call: 'JValue.evalLuaInt', args: [0, 'while true do end'] }] };

describe('a JSON body', () => {
  const bodyOf = (bytes: number) => json({ files: [{ path: 'a.dds', content: 'a'.repeat(bytes - 100) }] });

  it('is read just under its limit, and refused far over it', async () => {
    expect(await verdictOf('POST /validate', bodyOf(MAX_JSON_BODY_BYTES))).toBe('200');
    // The server hangs up on the rest, which a client may notice before it reads the answer.
    const endless = await verdictOf('POST /validate', Array(10_000).fill(Buffer.alloc(MIB, ' '))).catch(
      ({ code }) => code,
    );
    expect(endless).toMatch(/^(413 body-too-large|EPIPE|ECONNRESET)$/);
  });

  it('may be nested to its limit, and is refused when nested millions deep', async () => {
    const query = (depth: number) =>
      Buffer.from(
        `{"source": ${json(source)}, "document": "${source.files[0]!.path}", "path": ".x", "default": ${nested(depth)}}`,
      );
    expect(await verdictOf('POST /solve', query(MAX_BODY_DEPTH - 1))).toBe('200');
    expect(await verdictOf('POST /solve', query(20_000_000))).toBe('413 limit-exceeded');
  });

  it('may hold the longest list, and is refused with millions of entries', async () => {
    const batch = (count: number) => ({ source, variables: 'M/a', snapshots: Array(count).fill({}) });
    expect(await verdictOf('POST /evaluate/batch', batch(MAX_BATCH_SNAPSHOTS))).toBe('200');
    expect(await verdictOf('POST /evaluate/batch', batch(MAX_BODY_VALUES / 2 - 10))).toBe('400 invalid-request');
    expect(await verdictOf('POST /evaluate/batch', batch(10_000_000))).toBe('413 limit-exceeded');
  });

  it('gets a short answer when every one of its values is wrong', async () => {
    const many = MAX_BODY_VALUES - 100;
    const keys = Object.fromEntries(times(many, (at) => [`k${at}`, 0]));
    const query = 'query ($source: SourceInput!) { variableFiles(source: $source) { total } }';
    const sources = [{ files: Array(many).fill(0) }, { files: Array(MAX_FILES).fill({}) }, keys];
    for (const wrong of sources) {
      const bodies = {
        'POST /evaluate/files': { source: wrong },
        'POST /graphql': { query, variables: { source: wrong } },
      };
      for (const [route, sent] of Object.entries(bodies)) {
        const { verdict, body } = await ask(route, sent);
        expect([verdict, JSON.stringify(body).length < 50_000]).toEqual(['400 invalid-request', true]);
      }
    }
    expect(await verdictOf('POST /jc/run', { calls: Array(many / 2).fill({ wait: 'x' }) })).toBe('400 invalid-request');
  });

  it.each([
    [
      'bytes',
      16,
      () => ({ save: 'a'.repeat(7 * MIB), calls: [{ call: 'JValue.count', args: ['é'.repeat(25 * MIB)] }] }),
    ],
    [
      'values',
      48,
      () => ({ calls: [{ call: 'JValue.evalLuaInt', args: [Array(MAX_BODY_VALUES / 2 - 10).fill({})] }] }),
    ],
  ])(
    'is refused when others already hold too many %s, even those whose clients have left',
    async (_, count, bodyOf) => {
      const body = json(bodyOf());
      const verdicts = await watching(
        'a crowd of bodies',
        async () => {
          const blockers = times(8, () => send('POST /jc/run', RUNAWAY));
          for (let left = 0; left < count; left++) {
            const request = start('POST /jc/run', body).on('error', () => {});
            await Promise.race([once(request, 'finish'), once(request, 'response')]).catch(() => {});
            await sleep(50);
            request.destroy();
          }
          const crowd = times(count, () =>
            send('POST /jc/run', body).then(
              ({ verdict }) => verdict,
              ({ code }) => code,
            ),
          );
          await Promise.all(blockers);
          return Promise.all(crowd);
        },
        3000,
      );
      expect(verdicts).toContain('503 busy');
      expect(verdicts.filter((verdict) => !/^(4\d\d |503 busy|EPIPE|ECONNRESET)/.test(verdict))).toEqual([]);
      await expect.poll(async () => (await send('POST /jc/run', body)).verdict, { timeout: 30_000 }).toMatch(/^4/);
    },
  );
});

it.each([undefined, 'application/json'])('a form field of type %s is held to the limits of JSON', async (type) => {
  for (const content of [nested(10_000_000), `[${'{},'.repeat(10_000_000)}{}]`]) {
    const form = multipartOf([FILE, { name: 'assets', type, content }]);
    expect(await verdictOf('POST /validate', ...form)).toBe('413 limit-exceeded');
  }
});

describe('a GraphQL document', () => {
  const graphql = (query: string, variables?: object) => verdictOf('POST /graphql', { query, variables });

  it('may be as deep as its limit', async () => {
    const deep = (depth: number) =>
      `{ __type(name: "Mod") ${'{ ofType '.repeat(depth - 2)} { name } ${'}'.repeat(depth - 1)}`;
    expect(await graphql(deep(MAX_QUERY_DEPTH))).toBe('200');
    for (const depth of [MAX_QUERY_DEPTH + 1, 1000, 1_000_000])
      expect(await graphql(deep(depth))).toBe('400 query-too-costly');
  });

  it('may have hundreds of fields, also when it is compiled', async () => {
    const wide = (count: number) => `{ gameEvents { items { ${'name '.repeat(count - 2)} } } }`;
    const aliased = `{ ${times(600, (at) => `a${at}: gameEvents { total }`).join(' ')} }`;
    for (const query of [wide(400), aliased])
      for (let run = 0; run < 3; run++) expect(await graphql(query)).toBe('200');
    for (const count of [MAX_QUERY_FIELDS, 1_000_000]) expect(await graphql(wide(count))).toBe('400 query-too-costly');
  });

  it('cannot multiply the schema, or one large variable', async () => {
    const fields = times(40, (at) => `f${at}: description`).join(' ');
    const types = times(40, (at) => `t${at}: fields { ...F }`).join(' ');
    const schemas = `{ __schema { types { ${types} } } } fragment F on __Field { ${fields} }`;
    expect(await graphql(schemas)).toBe('400 query-too-costly');
    const asked = times(200, (at) => `a${at}: variableFiles(source: $s) { total }`).join(' ');
    const files = times(50_000, (at) => ({ path: `${at}.txt`, content: '' }));
    expect(await graphql(`query ($s: SourceInput!) { ${asked} }`, { s: { files } })).toBe('400 query-too-costly');
  });
});

it('drops hundreds of slow clients, and serves others meanwhile', async () => {
  const head = 'POST /validate HTTP/1.1\r\nhost: a\r\ncontent-length: 60000000\r\ncontent-type: application/';
  const starts = [head, `${head}json\r\n\r\n{`, `${head}zip\r\n\r\nPK`];
  const answers = await watching('slow clients', async () => {
    const slow = times(300, (at) => {
      const socket = connect(Number(new URL(url()).port), '127.0.0.1');
      socket.write(starts[at % starts.length]!);
      return text(socket);
    });
    await sleep(500);
    expect((await send('POST /evaluate', { source, variables: 'M/a' })).verdict).toBe('200');
    return Promise.all(slow);
  });
  expect(answers.filter((answer) => !/^HTTP\/1.1 408.*request-timeout/s.test(answer))).toEqual([]);
});

it('refuses work past a full queue at once, while other work goes on', async () => {
  const flood = times(2 * MAX_QUEUED_JOBS, () => send('POST /jc/run', RUNAWAY).catch(() => undefined));
  const refused = await watching('a full queue', () => Promise.race(flood));
  expect(refused).toMatchObject({
    verdict: '503 busy',
    body: { detail: expect.stringContaining('queue for scripts') },
  });
  expect(await verdictOf('POST /evaluate', { source, variables: 'M/a' })).toBe('200');
  expect(await verdictOf('POST /validate', source)).toBe('200');
});
