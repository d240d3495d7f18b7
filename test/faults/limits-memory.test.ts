import { expect, it, onTestFinished } from 'vitest';
import {
  DURATION,
  FILES,
  snapshotsOf,
  VARIABLES,
  VARIABLES_PATH,
  VARIABLES_TEXT,
} from '../../bench/evaluator/workload.ts';
import { BIN, startProcess } from '../../bench/process.ts';
import { sha256Of } from '../../src/core/files/mod-file.ts';
import { zipOf } from '../support/archives.ts';
import { DAF } from '../support/files.ts';
import { assetsOf, inline, MIB, times, useCappedServer, type Answer } from './capped-server.ts';

const { send, verdictOf, watching } = useCappedServer();

const calls = [{ call: 'JValue.evalLuaInt', args: [0, 'return 1'] }];
const editor = { source: inline({ [`${DAF}/varData/M/a.json`]: { ms: 1 } }), variables: 'M/a' };

/** Some are served and the rest told to come back, an editor is served meanwhile, and all room is given back. */
async function expectBounded(count: number, request: (at: number) => Promise<Answer>) {
  const answers = await watching('a crowd', async () => {
    const crowd = times(count, request);
    await Promise.race(crowd);
    expect((await send('POST /evaluate', editor)).verdict).toBe('200');
    return Promise.all(crowd);
  });
  expect(new Set(answers.map(({ verdict }) => verdict))).toEqual(new Set(['200', '503 busy']));
  expect(answers.find(({ verdict }) => verdict !== '200')).toMatchObject({
    headers: { 'retry-after': expect.stringMatching(/^\d+$/) },
    body: { detail: expect.stringContaining('of memory') },
  });
  expect((await Promise.all(times(2, request))).map(({ verdict }) => verdict)).toEqual(['200', '200']);
}

it('bounds the content that small requests name by its hash', { timeout: 300_000 }, async () => {
  const text = Buffer.alloc(30 * MIB, 'a');
  expect(await verdictOf('PUT /mods/text/versions/1', await zipOf({ 'SKSE/a.txt': text }), 'application/zip')).toBe(
    '201',
  );
  const files = [{ path: 'SKSE/a.txt', sha256: sha256Of(text), size: text.length }];
  await expectBounded(60, () => send('POST /jc/run', { calls, source: { files } }));
});

it('bounds the trees that small requests lay over a large mod, which they share', { timeout: 300_000 }, async () => {
  expect(await verdictOf('PUT /mods/voices/versions/1', { files: assetsOf(50_000) })).toBe('201');
  const shared = await Promise.all(times(60, () => send('POST /jc/run', { calls, source: { mod: 'voices' } })));
  expect(new Set(shared.map(({ verdict }) => verdict))).toEqual(new Set(['200']));
  await expectBounded(60, (at) =>
    send('POST /jc/run', { calls, source: { mod: 'voices', files: [{ path: 'a.txt', content: `${at}` }] } }),
  );
});

it('reads more from the embedded database than its heap could keep', async () => {
  const heapMb = 128;
  const server = await startProcess({ LOADSTONE_LOG_LEVEL: 'error' }, [`--max-old-space-size=${heapMb}`, BIN, 'serve']);
  onTestFinished(() => server.stop('SIGKILL'));
  await server.send('PUT /mods/text/versions/1', { files: [{ path: 'a.txt', content: 'a'.repeat(4 * MIB) }] });
  for (let read = 0; read < heapMb; read += 4) {
    const response = await fetch(`${server.url}/mods/text/versions/1/files/a.txt`);
    expect((await response.arrayBuffer()).byteLength).toBe(4 * MIB);
  }
});

it('evaluates more files than its heap could keep compiled', { timeout: 300_000 }, async () => {
  const server = await startProcess({ LOADSTONE_LOG_LEVEL: 'error' }, ['--max-old-space-size=128', BIN, 'serve']);
  onTestFinished(() => server.stop('SIGKILL'));
  for (const [at, snapshot] of snapshotsOf(1200).entries()) {
    const content = VARIABLES_TEXT.replace('1800', `${1000 + at}`);
    const files = FILES.map((file) => (file.path === VARIABLES_PATH ? { ...file, content } : file));
    for (const trace of [false, true]) {
      const request = { source: { files }, variables: VARIABLES, duration: DURATION, snapshot, trace };
      expect(await server.send('POST /evaluate', request)).toMatchObject({ status: 'ok' });
    }
  }
});

it('reads a mod once for all the requests that wait for it', { timeout: 300_000 }, async () => {
  const contents = Object.fromEntries(times(3, (at) => [`SKSE/${at}.txt`, Buffer.alloc(20 * MIB, `${at}`)]));
  expect(await verdictOf('PUT /mods/wanted/versions/1', await zipOf(contents), 'application/zip')).toBe('201');
  for (const pack of times(12, String)) {
    const body = { mods: [{ mod: 'wanted' }], plugins: [`${pack}.esp`] };
    expect((await send(`PUT /packs/wants-${pack}`, body)).verdict).toBe('201');
  }
  const answers = await Promise.all(
    times(12, (at) => send('POST /jc/run', { calls, source: { pack: `wants-${at}` } })),
  );
  expect(new Set(answers.map(({ verdict }) => verdict))).toEqual(new Set(['200']));
});
