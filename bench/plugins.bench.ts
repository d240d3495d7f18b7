import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtemp, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { spellForm } from '../src/core/forms/identifier.ts';
import { median, type Benchmark } from './harness.ts';
import { editorIdAt, largePlugin, localIdAt } from './large-plugin.ts';
import type { Reading } from './read-plugin.ts';

const RECORDS = 900_000;
const ROUNDS = 3;
const MB = 1e6;
const MEMORY_BUDGET = 300 * MB;
const READER = fileURLToPath(new URL('read-plugin.ts', import.meta.url));

function read(path: string, records: number): Reading {
  const args = ['--import', 'tsx', READER, path, editorIdAt(records - 1)];
  const reading = JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' })) as Reading;
  assert.equal(reading.records, records);
  assert.equal(reading.found, spellForm('Large.esm', localIdAt(records - 1)));
  return reading;
}

const benchmark: Benchmark = async () => {
  const folder = await mkdtemp(join(tmpdir(), 'loadstone-bench-'));
  try {
    const [smallPath, largePath] = [join(folder, 'Small.esm'), join(folder, 'Large.esm')];
    await writeFile(smallPath, largePlugin(RECORDS / 10));
    await writeFile(largePath, largePlugin(RECORDS));
    const { size } = await stat(largePath);
    assert.ok(size >= 250 * MB);

    const rounds = Array.from({ length: ROUNDS }, () => ({
      small: read(smallPath, RECORDS / 10),
      large: read(largePath, RECORDS),
    }));
    const smallMs = median(rounds.map(({ small }) => small.readMs));
    const largeMs = median(rounds.map(({ large }) => large.readMs));
    const openMs = median(rounds.map(({ large }) => large.openMs));
    const peak = Math.max(...rounds.map(({ large }) => large.peakBytes));
    const megabytes = (bytes: number): string => `${Math.round(bytes / MB)} MB`;
    return [
      {
        name: 'Reading a plugin: ten times the records, in time',
        ratio: largeMs / smallMs,
        target: { atMost: 15 },
        detail: `900,000 records in ${largeMs.toFixed(0)} ms, 90,000 in ${smallMs.toFixed(0)} ms`,
      },
      {
        name: 'Reading a plugin of 900,000 records: peak memory against 300 MB',
        ratio: peak / MEMORY_BUDGET,
        target: { atMost: 1 },
        detail: `${megabytes(peak)} for the whole process; a file of ${megabytes(size)}, an index of ${megabytes(rounds[0]!.large.indexBytes)}`,
      },
      {
        name: 'Opening its catalog and finding a form, against reading it',
        ratio: openMs / largeMs,
        target: { atMost: 0.01 },
        detail: `${openMs.toFixed(1)} ms against ${largeMs.toFixed(0)} ms`,
      },
    ];
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
};

export default benchmark;
