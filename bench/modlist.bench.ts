// A curator's whole modlist. Linux only, as it runs `find` and reads /proc. docs/performance.md has its settings.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Reviews } from '../src/analysis/reviews.ts';
import type { ConflictChanges, ConflictPage } from '../src/analysis/schemas.ts';
import type { ConfigSet } from '../src/core/config-set.ts';
import { readModlist } from '../src/core/files/profiles/installed.ts';
import { readProfile } from '../src/core/files/profiles/mod-organizer.ts';
import { finish } from '../src/core/files/steps.ts';
import type { Layer } from '../src/core/files/tree.ts';
import { assess, compare } from '../src/local/list/assessment.ts';
import { FIRST_SUBMOD, generateProfile, modNameAt } from './generated-profile.ts';
import { medians, timeMs, type Row } from './harness.ts';
import { BIN, peakMegabytesOf, startProcess } from './process.ts';

const PRINT_PEAK = `data:text/javascript,process.on('exit', () => console.error(process.resourceUsage().maxRSS))`;
const ACCOUNT = 'curator';
const PACK = `${ACCOUNT}.default`;

interface Setting {
  readonly instance: string;
  readonly scratch: string;
  readonly walkMs: number;
}

const PARTS: Record<string, (setting: Setting) => Promise<Row[]>> = {
  conflicts: conflictsRows,
  open: openRows,
  import: importRows,
  'dry-run': dryRunRows,
};

export default async function benchmark(): Promise<Row[]> {
  const { MODLIST_SCALE = '1', MODLIST_FOLDER, MODLIST_PARTS } = process.env;
  const scratch = mkdtempSync(join(tmpdir(), 'loadstone-bench-'));
  try {
    const instance = MODLIST_FOLDER ?? join(scratch, 'instance');
    generateProfile(instance, Number(MODLIST_SCALE));
    const find = (): void => assert.equal(spawnSync('find', [instance, '-type', 'f'], { stdio: 'ignore' }).status, 0);
    const rows: Row[] = [];
    for (const part of MODLIST_PARTS?.split(',') ?? Object.keys(PARTS)) {
      const { walkMs } = await medians({ walkMs: () => timeMs(find) }, 3);
      rows.push(...(await PARTS[part]!({ instance, scratch, walkMs })));
    }
    return rows;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function timeRow(name: string, ms: number, besideMs: number, atMost: number): Row {
  return { name, ratio: ms / besideMs, target: { atMost }, detail: `${ms.toFixed(0)} and ${besideMs.toFixed(0)} ms` };
}

function memoryRow(name: string, megabytes: number, most: number): Row {
  const detail = `${megabytes.toFixed(0)} MB`;
  return { name: `${name}, beside ${most} MB`, ratio: megabytes / most, target: { atMost: 1 }, detail };
}

function runCli(
  args: readonly string[],
  env: object,
): { ms: number; megabytes: number; stdout: string; stderr: string } {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, ['--import', PRINT_PEAK, BIN, ...args], {
    env: { ...process.env, ...env },
    encoding: 'utf8',
  });
  assert.equal(status, 0, stderr);
  return { ms: performance.now() - start, megabytes: Number(/(\d+)\s*$/.exec(stderr)![1]) / 1024, stdout, stderr };
}

function conflictsRows({ instance, scratch, walkMs }: Setting): Promise<Row[]> {
  const run = (cache: string): ReturnType<typeof runCli> =>
    runCli(['conflicts', '--mo2', instance], { LOADSTONE_CACHE_DIR: join(scratch, cache) });
  // So that the first run finds the files in the system's memory, as the walk does.
  run('unused cache');
  const [first, second] = [run('cache'), run('cache')];
  assert.match(first.stdout, /^warning\[/m);
  assert.equal(second.stdout, first.stdout);
  return Promise.resolve([
    timeRow('The first conflicts --mo2, beside a walk', first.ms, walkMs, 10),
    memoryRow('Its peak memory', first.megabytes, 1024),
    timeRow('The same with nothing changed, beside a walk', second.ms, walkMs, 4),
  ]);
}

function withOtherPriority(config: string): string {
  return config.replace(/"priority": \d+/, '"priority": 2000000000');
}

/** What the thread of `open` does at its start, and once it has noticed a change. */
async function openRows({ instance }: Setting): Promise<Row[]> {
  const kept = new Map<string, readonly Layer[]>();
  const analyse = (): ConfigSet => {
    const set = readModlist(readProfile(instance), { warn: (warning) => assert.fail(warning), kept });
    finish(assess(set, new Reviews()));
    return set;
  };
  let before: ConfigSet;
  const firstMs = await timeMs(() => (before = analyse()));
  const file = join(instance, FIRST_SUBMOD);
  const config = readFileSync(file, 'utf8');
  try {
    writeFileSync(file, withOtherPriority(config));
    kept.delete(join(instance, 'mods', modNameAt(0)));
    const ms = await timeMs(() => assert.deepEqual(finish(compare(before, analyse())).mods.changed, [modNameAt(0)]));
    return [timeRow('open after one mod changes, beside its first analysis', ms, firstMs, 0.2)];
  } finally {
    writeFileSync(file, config);
  }
}

/** As an ordinary account, into an empty registry with the default rate limit. */
async function importInto(data: string, instance: string, flags: string[]): Promise<ReturnType<typeof runCli>> {
  const server = await startProcess({ LOADSTONE_DATA_DIR: data, LOADSTONE_RATE_LIMIT: '' });
  try {
    const { token } = await server.send<{ token: string }>('POST /accounts', { name: ACCOUNT });
    const env = { LOADSTONE_URL: server.url, LOADSTONE_TOKEN: token };
    const result = runCli(['pack', 'import', '--mo2', instance, ...flags], env);
    assert.match(result.stdout, /^([\d,]+) mods: \d+ new or changed, 0 already there/);
    return result;
  } finally {
    await server.stop();
  }
}

async function importRows({ instance, scratch, walkMs }: Setting): Promise<Row[]> {
  const { ms, stderr } = await importInto(join(scratch, 'import'), instance, []);
  const waits = stderr.match(/The registry is busy/g)?.length ?? 0;
  return [
    timeRow('The first pack import, beside a walk', ms, walkMs, 25),
    { name: 'Its requests that had to wait', ratio: waits, target: { atMost: 0 }, detail: String(waits) },
  ];
}

async function dryRunRows({ instance, scratch }: Setting): Promise<Row[]> {
  const data = join(scratch, 'dry-run');
  await importInto(data, instance, ['--assets']);
  const server = await startProcess({ LOADSTONE_DATA_DIR: data });
  try {
    const firstMs = await timeMs(async () => {
      const { items } = await server.send<ConflictPage>(`GET /packs/${PACK}/conflicts`);
      assert.ok(items.length > 0);
    });
    const ms = await timeMs(async () => {
      const edits = [{ mod: `${ACCOUNT}.mod-0`, remove: true }];
      const changes = await server.send<ConflictChanges>(`POST /packs/${PACK}/conflicts/dry-run`, { edits });
      assert.ok(changes.vanishedCount > 0);
    });
    return [
      timeRow('A dry run without one mod, beside a first analysis', ms, firstMs, 0.2),
      memoryRow('The peak memory of the server and its workers', peakMegabytesOf(server), 1200),
    ];
  } finally {
    await server.stop();
  }
}
