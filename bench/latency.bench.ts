import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { request, type IncomingMessage } from 'node:http';
import { buffer, text } from 'node:stream/consumers';
import { ZipFile } from 'yazl';
import { DURATION, FILES, snapshotsOf, VARIABLES } from './evaluator/workload.ts';
import { generatePack, type GeneratedMod } from './generated-pack.ts';
import { medians, percentile, type Row } from './harness.ts';
import type { Probe } from './http/prober.ts';
import { largePlugin } from './large-plugin.ts';
import { ADMIN_TOKEN, startProcess, type RunningServer } from './process.ts';

const PER_SECOND = 100;
const PROBES = 1000;
const ROUNDS = 3;
const ASSET_MB = 200;

export default async function latency(): Promise<Row[]> {
  const server = await startProcess();
  const prober = fork(new URL('http/prober.ts', import.meta.url));
  try {
    await server.send('PUT /mods/reach/versions/1', { files: FILES });
    const file = { source: { mod: 'reach' }, variables: VARIABLES, duration: DURATION };
    const bodies = snapshotsOf(PROBES).map((snapshot) => JSON.stringify({ ...file, snapshot }));
    const mods = generatePack({ mods: 500 });
    for (const { mod, files } of mods) await server.send(`PUT /mods/${mod}/versions/1?allowErrors=true`, { files });
    const archive = await largeArchive(mods);

    /** The work is repeated, back to back, for as long as the probes last. */
    const p99During = async (work?: () => Promise<void>): Promise<number> => {
      let latencies: number[] | undefined;
      prober.send({ url: `${server.url}/evaluate`, bodies, perSecond: PER_SECOND } satisfies Probe);
      const probed = once(prober, 'message').then(([sent]) => (latencies = sent as number[]));
      while (work && !latencies) await work();
      return percentile(await probed, 0.99);
    };
    let turn = 0;
    const p99 = await medians(
      {
        idle: () => p99During(),
        'a large upload': () => p99During(() => upload(server, archive, ++turn)),
        'a pack analysis': () => p99During(() => analyse(server, mods, ++turn)),
        'a runaway Lua script': () => p99During(() => runAway(server)),
      },
      ROUNDS,
    );
    const { idle, ...busy } = p99;
    return Object.entries(busy).map(([work, ms]) => ({
      name: `/evaluate p99 during ${work}`,
      ratio: ms / idle,
      target: { atMost: 10 },
      detail: `${ms.toFixed(1)} ms, and ${idle.toFixed(1)} ms when idle`,
    }));
  } finally {
    prober.kill();
    await server.stop();
  }
}

/** 200 MB of textures, a plugin of 50,000 records and 1,000 presets. */
function largeArchive(mods: readonly GeneratedMod[]): Promise<Buffer> {
  const zip = new ZipFile();
  for (let n = 0; n < ASSET_MB; n++) zip.addBuffer(randomBytes(2 ** 20), `Textures/${n}.dds`, { compressionLevel: 1 });
  zip.addBuffer(Buffer.concat([...largePlugin(50_000)]), 'Large.esm');
  const configs = new Map(mods.slice(0, 100).flatMap(({ files }) => files.map(({ path, content }) => [path, content])));
  for (const [path, content] of configs) zip.addBuffer(Buffer.from(content), path);
  zip.end();
  return buffer(zip.outputStream);
}

async function upload(server: RunningServer, archive: Buffer, version: number): Promise<void> {
  const headers = { authorization: `Bearer ${ADMIN_TOKEN}`, 'content-type': 'application/zip' };
  const sending = request(`${server.url}/mods/large/versions/${version}?allowErrors=true`, { method: 'PUT', headers });
  const [response] = (await once(sending.end(archive), 'response')) as [IncomingMessage];
  assert.equal(response.statusCode, 201, (await text(response)).slice(0, 500));
}

/** Each turn is another order, and so a revision that has never been analysed. */
async function analyse(server: RunningServer, mods: readonly GeneratedMod[], turn: number): Promise<void> {
  const pins = mods.map((_, index) => ({ mod: mods[(index + turn) % mods.length]!.mod, version: '1' }));
  await server.send('PUT /packs/large', { mods: pins });
  assert.ok((await server.send<{ items: unknown[] }>('GET /packs/large/conflicts')).items.length > 0);
}

async function runAway(server: RunningServer): Promise<void> {
  const calls = [{ call: 'JValue.evalLuaInt', args: [0, 'while true do end'] }];
  await assert.rejects(server.send('POST /jc/run', { calls }), /script-limit/);
}
