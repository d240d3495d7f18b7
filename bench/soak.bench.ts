import assert from 'node:assert/strict';
import { startPostgres } from '../test/support/postgres.ts';
import { DURATION, FILES, snapshotsOf, VARIABLES, VARIABLES_PATH, VARIABLES_TEXT } from './evaluator/workload.ts';
import { median, type Row } from './harness.ts';
import { startProcess } from './process.ts';

const MODS = 6000;
const CLIENTS = 4;
const SAMPLE_EVERY = 100;
const CACHE_MB = 32;
const PADDING = 6000;

/** Every mod is new, so whatever kept a little of each would show as a slope. */
export default async function soak(): Promise<Row[]> {
  const postgres = await startPostgres();
  const server = await startProcess({ DATABASE_URL: postgres.url, LOADSTONE_CACHE_MB: `${CACHE_MB}` });
  try {
    const snapshots = snapshotsOf(MODS);
    const megabytes: number[] = [];
    let next = 0;
    const client = async (): Promise<void> => {
      for (let n = next++; n < MODS; n = next++) {
        const content = VARIABLES_TEXT.replace('1800', `${1000 + n}`) + ' '.repeat(PADDING);
        const files = FILES.map((file) => (file.path === VARIABLES_PATH ? { ...file, content } : file));
        await server.send(`PUT /mods/soak-${n}/versions/1`, { files });
        // An older mod too, which has probably left the cache.
        for (const mod of [`soak-${n}`, `soak-${Math.max(0, (n >> 1) - CLIENTS)}`].slice(0, n < 4 * CLIENTS ? 1 : 2)) {
          const request = { source: { mod }, variables: VARIABLES, duration: DURATION, snapshot: snapshots[n] };
          assert.equal((await server.send<{ status: string }>('POST /evaluate', request)).status, 'ok');
        }
        if (n % SAMPLE_EVERY === 0) megabytes.push(await residentMegabytes(server.url));
      }
    };
    await Promise.all(Array.from({ length: CLIENTS }, client));

    const [middle, last] = [1, 2].map((third) =>
      median(megabytes.slice((third * megabytes.length) / 3, ((third + 1) * megabytes.length) / 3)),
    ) as [number, number];
    const detail = `${last.toFixed(0)} MB over the last third of ${MODS} mods, ${middle.toFixed(0)} MB over the middle third`;
    return [
      {
        name: 'Resident memory through a soak over more mods than fit',
        ratio: last / middle,
        target: { atMost: 1.15 },
        detail,
      },
    ];
  } finally {
    await server.stop();
    postgres.remove();
  }
}

async function residentMegabytes(url: string): Promise<number> {
  const metrics = await (await fetch(`${url}/metrics`)).text();
  return Number(/^process_resident_memory_bytes (\d+)/m.exec(metrics)![1]) / 2 ** 20;
}
