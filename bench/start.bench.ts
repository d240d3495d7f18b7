// The embedded server's first start, beside a later one. Linux only, as it reads /proc.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { median, medianRatio, type Row } from './harness.ts';
import { BIN, peakMegabytesOf, startProcess } from './process.ts';

const ROUNDS = 3;
const MAX_MEGABYTES = 600;

interface Start {
  readonly ms: number;
  /** The peaks of the server and of its workers, added up. */
  readonly megabytes: number;
}

export default async function benchmark(): Promise<Row[]> {
  return [...(await rowsOf([])), ...(await rowsOf(['--examples']))];
}

async function rowsOf(flags: readonly string[]): Promise<Row[]> {
  const [first, later]: [Start[], Start[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    const folder = mkdtempSync(join(tmpdir(), 'loadstone-bench-'));
    try {
      first.push(await start(folder, flags));
      later.push(await start(folder, flags));
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  }
  const [firstMs, laterMs] = [first.map(({ ms }) => ms), later.map(({ ms }) => ms)];
  const megabytes = median(first.map((figures) => figures.megabytes));
  const name = `The first start of "${['serve', ...flags].join(' ')}"`;
  return [
    {
      name: `${name}, beside a later one`,
      ratio: medianRatio(firstMs, laterMs),
      target: { atMost: 2 },
      detail: `${median(firstMs).toFixed(0)} and ${median(laterMs).toFixed(0)} ms`,
    },
    {
      name: `${name}: its peak memory, beside ${MAX_MEGABYTES} MB`,
      ratio: megabytes / MAX_MEGABYTES,
      target: { atMost: 1 },
      detail: `${megabytes.toFixed(0)} MB`,
    },
  ];
}

async function start(folder: string, flags: readonly string[]): Promise<Start> {
  const startedAt = performance.now();
  const server = await startProcess({ LOADSTONE_DATA_DIR: folder }, [BIN, 'serve', ...flags]);
  try {
    const { items } = await server.send<{ items: unknown[] }>('GET /mods');
    const ms = performance.now() - startedAt;
    assert.equal(items.length > 0, flags.includes('--examples'));
    return { ms, megabytes: peakMegabytesOf(server) };
  } finally {
    await server.stop();
  }
}
