import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { listConflicts } from '../src/analysis/list.ts';
import type { ConflictPage } from '../src/analysis/schemas.ts';
import { medians, timeMs, type Benchmark } from './harness.ts';
import { generateOarPack } from './oar-pack.ts';

const GIGABYTE = 1024 ** 3;

let seed = 0;

/** From unread files to the first page, with its witnesses. Each pack is new, so nothing is cached. */
async function firstPageMs(mods: number): Promise<number> {
  const set = generateOarPack({ mods, seed: ++seed });
  let page: ConflictPage | undefined;
  const ms = await timeMs(() => (page = listConflicts(set, { limit: 50 })));
  assert.equal(page!.items.length, 50);
  return ms;
}

const benchmark: Benchmark = async () => {
  const { small, large } = await medians({ small: () => firstPageMs(30), large: () => firstPageMs(300) }, 3);
  const script = fileURLToPath(new URL('oar-conflicts-whole.ts', import.meta.url));
  const output = execFileSync(process.execPath, ['--import', 'tsx', script], { encoding: 'utf8' });
  const { peak, findings, undecided } = JSON.parse(output) as Record<'peak' | 'findings' | 'undecided', number>;
  return [
    {
      name: 'First page of conflicts, 6,000 submods against 600',
      ratio: large / small,
      target: { atMost: 15 },
      detail: `${large.toFixed(0)} ms against ${small.toFixed(0)} ms`,
    },
    {
      name: 'Peak memory for the conflicts of 6,000 submods, against 1 GB',
      ratio: peak / GIGABYTE,
      target: { atMost: 1 },
      detail: `${(peak / 1024 ** 2).toFixed(0)} MB for a process that lists every finding, and 200 overrides`,
    },
    {
      name: 'The share of those findings that is undecided',
      ratio: undecided / findings,
      target: { atMost: 0 },
      detail: `${undecided} of ${findings}, and every witness replays`,
    },
  ];
};

export default benchmark;
