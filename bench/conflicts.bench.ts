import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { listConflicts } from '../src/analysis/list.ts';
import type { ConflictPage } from '../src/analysis/schemas.ts';
import type { ConfigSet } from '../src/core/config-set.ts';
import { simulate } from '../src/formats/daf/answers/simulate.ts';
import { generatePack, setOfPack, type PackShape } from './generated-pack.ts';
import { medians, timeMs, type Benchmark, type Row } from './harness.ts';

const GIGABYTE = 1024 ** 3;
const PAGE = 50;

let seed = 0;

/** From unread files to the first page, with its witnesses. Each pack is new, so nothing is cached. */
async function firstPageMs(shape: PackShape): Promise<number> {
  const set = setOfPack(generatePack({ ...shape, seed: ++seed }));
  let page: ConflictPage | undefined;
  const ms = await timeMs(() => (page = listConflicts(set, { limit: PAGE })));
  check(set, page!);
  return ms;
}

function check(set: ConfigSet, { items }: ConflictPage): void {
  assert.equal(items.length, PAGE);
  for (const { kind, witness, parties, shadowedBy } of items.slice(0, 10)) {
    if (kind === 'preset-dead') {
      assert.ok(shadowedBy!.length > 0);
      continue;
    }
    const { candidates } = simulate(set, witness!);
    for (const { path } of parties) assert.match(candidates.find((other) => other.path === path)!.outcome, /won|tied/);
  }
}

const benchmark: Benchmark = async () => {
  const rows: Row[] = [];
  for (const priorities of ['layered', 'mixed', 'flat'] as const) {
    const { small, large } = await medians({
      small: () => firstPageMs({ mods: 50, priorities }),
      large: () => firstPageMs({ mods: 500, priorities }),
    });
    rows.push({
      name: `First page of conflicts, 5,000 presets against 500 (${priorities} priorities)`,
      ratio: large / small,
      target: { atMost: 15 },
      detail: `${large.toFixed(0)} ms against ${small.toFixed(0)} ms`,
    });
  }
  const script = fileURLToPath(new URL('conflicts-memory.ts', import.meta.url));
  const peak = Number(execFileSync(process.execPath, ['--import', 'tsx', script], { encoding: 'utf8' }));
  rows.push({
    name: 'Peak memory for the conflicts of 5,000 presets, against 1 GB',
    ratio: peak / GIGABYTE,
    target: { atMost: 1 },
    detail: `${(peak / 1024 ** 2).toFixed(0)} MB for a process that gives two first pages and the summary`,
  });
  return rows;
};

export default benchmark;
