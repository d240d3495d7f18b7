// A curator's whole modlist. Linux only, as it runs `find` and reads /proc. docs/performance.md has its settings.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ConflictChanges } from '../src/analysis/schemas.ts';
import type { Health, Status } from '../src/local/protocol.ts';
import { FIRST_SUBMOD, generateProfile, modNameAt } from './generated-profile.ts';
import { medians, timeMs, type Row } from './harness.ts';
import { BIN, peakMegabytesOf, processorMsOf, startProcess } from './process.ts';

const PRINT_USAGE = `data:text/javascript,process.on('exit', () => console.error(JSON.stringify(process.resourceUsage())))`;
const POLL_MS = 30;
const ACCOUNT = 'curator';
const PACK = `${ACCOUNT}.default`;

interface Setting {
  readonly instance: string;
  readonly scratch: string;
  readonly walkMs: number;
}

interface Run {
  readonly ms: number;
  readonly processorMs: number;
  readonly megabytes: number;
  readonly stdout: string;
  readonly stderr: string;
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
      // So that the files are in the system's memory, as the folders are for a walk.
      spawnSync('find', [instance, '-regex', '.*\\.\\(hkx\\|json\\|ini\\|es.\\)', '-exec', 'cat', '{}', '+'], {
        stdio: 'ignore',
      });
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

function runCli(args: readonly string[], env: object): Run {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, ['--import', PRINT_USAGE, BIN, ...args], {
    env: { ...process.env, ...env },
    encoding: 'utf8',
  });
  assert.equal(status, 0, stderr);
  const ms = performance.now() - start;
  const usage = JSON.parse(stderr.slice(stderr.lastIndexOf('{'))) as NodeJS.ResourceUsage;
  const processorMs = (usage.userCPUTime + usage.systemCPUTime) / 1000;
  return { ms, processorMs, megabytes: usage.maxRSS / 1024, stdout, stderr };
}

function conflictsRows({ instance, scratch, walkMs }: Setting): Promise<Row[]> {
  const run = (): Run => runCli(['conflicts', '--mo2', instance], { LOADSTONE_CACHE_DIR: join(scratch, 'cache') });
  const [first, second] = [run(), run()];
  assert.match(first.stdout, /^warning\[/m);
  assert.equal(second.stdout, first.stdout);
  return Promise.resolve([
    timeRow('The first conflicts --mo2, beside a walk', first.ms, walkMs, 10),
    memoryRow('Its peak memory', first.megabytes, 1024),
    timeRow('The same with nothing changed, beside a walk', second.ms, walkMs, 4),
  ]);
}

const inMod = (index: number, path: string): string => `mods/${modNameAt(index)}/${path}`;

/** A file below the instance, and how it is changed. */
const CHANGES: Record<string, (instance: string) => [path: string, from: RegExp, to: string]> = {
  "a submod's priority": () => [FIRST_SUBMOD, /"priority": \d+/, '"priority": 2000000000'],
  "a preset's priority": (instance) => [
    inMod(readdirSync(join(instance, 'mods')).length - 1, 'SKSE/Plugins/DAF/animData/Mod0/preset0.json'),
    /"priority": \d+/,
    '"priority": 77',
  ],
  'a KID line': (instance) => {
    const indexes = [...readdirSync(join(instance, 'mods')).keys()];
    const index = indexes.find((at) => existsSync(join(instance, inMod(at, `Mod${at}_KID.ini`))))!;
    return [inMod(index, `Mod${index}_KID.ini`), /Item0\b/, 'Item98'];
  },
  'a plugin': () => [inMod(1, 'Mod1.esp'), /Item10/, 'Itex10'],
  'a mod with a plugin and 20 submods is unticked': () => ['profiles/Default/modlist.txt', /\+Mod 2\r/, '-Mod 2\r'],
};

/** The built `open`, asked as its page asks. A change is timed from when it is noticed. */
async function openRows({ instance, scratch }: Setting): Promise<Row[]> {
  const env = { ...process.env, LOADSTONE_CACHE_DIR: join(scratch, 'open'), LOADSTONE_DATA_DIR: join(scratch, 'open') };
  const start = performance.now();
  const child = spawn(process.execPath, [BIN, 'open', '--no-browser', '--mo2', instance], {
    env,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const originals = new Map<string, string>();
  try {
    const [address] = (await once(child.stdout, 'data')) as [Buffer];
    const [origin, secret] = String(address).trim().split('/#secret=');
    const get = async <Answer>(path: string): Promise<Answer> =>
      (await (
        await fetch(`${origin}/local/${path}`, { headers: { authorization: `Bearer ${secret}` } })
      ).json()) as Answer;
    /** Gives the last time at which it was not so. */
    const until = async (busy: boolean): Promise<number> => {
      for (let asked = performance.now(); ; await sleep(POLL_MS)) {
        const now = performance.now();
        const { progress, failure } = await get<Status>('status');
        assert.equal(failure, null);
        if ((progress !== null) === busy) return asked;
        asked = now;
      }
    };
    await until(false);
    const firstMs = performance.now() - start;
    const rows: Row[] = [];
    for (const [name, changeOf] of Object.entries(CHANGES)) {
      const [path, from, to] = changeOf(instance);
      const file = join(instance, path);
      originals.set(file, readFileSync(file, 'latin1'));
      writeFileSync(file, originals.get(file)!.replace(from, to), 'latin1');
      let ms: number;
      // A file that was written just before it was read is read again, which changes nothing.
      do {
        const noticed = await until(true);
        await until(false);
        ms = performance.now() - noticed;
      } while ((await get<{ health: Health }>('health')).health.changes.length === rows.length);
      rows.push(timeRow(`open after a change, beside its first analysis: ${name}`, ms, firstMs, 0.2));
    }
    return rows;
  } finally {
    child.kill();
    for (const [file, content] of originals) writeFileSync(file, content, 'latin1');
  }
}

/** As an ordinary account, into an empty registry with the default rate limit. */
async function importInto(data: string, instance: string, flags: string[]): Promise<Run> {
  const server = await startProcess({ LOADSTONE_DATA_DIR: data, LOADSTONE_RATE_LIMIT: '' });
  try {
    const { token } = await server.send<{ token: string }>('POST /accounts', { name: ACCOUNT });
    const env = { LOADSTONE_URL: server.url, LOADSTONE_TOKEN: token };
    const started = processorMsOf(server);
    const run = runCli(['pack', 'import', '--mo2', instance, ...flags], env);
    assert.match(run.stdout, /^([\d,]+) mods: \d+ new or changed, 0 already there/);
    return { ...run, processorMs: run.processorMs + processorMsOf(server) - started };
  } finally {
    await server.stop();
  }
}

async function importRows({ instance, scratch, walkMs }: Setting): Promise<Row[]> {
  const { ms, processorMs, stderr } = await importInto(join(scratch, 'import'), instance, []);
  const waits = stderr.match(/The registry is busy/g)?.length ?? 0;
  return [
    timeRow('The first pack import, beside a walk', ms, walkMs, 25),
    timeRow('Its processor time, with that of the server, its database and its workers', processorMs, walkMs, 25),
    { name: 'Its requests that had to wait', ratio: waits, target: { atMost: 0 }, detail: String(waits) },
  ];
}

/** A first analysis counts every warning, as the pack's page has it do. A first page leaves most of them unsolved. */
const OPENINGS = { 'a first analysis': 'conflicts/summary?severity=warning', 'no more than a first page': 'conflicts' };

async function dryRunRows({ instance, scratch }: Setting): Promise<Row[]> {
  const data = join(scratch, 'dry-run');
  await importInto(data, instance, ['--assets']);
  const rows: Row[] = [];
  for (const [name, route] of Object.entries(OPENINGS)) {
    const server = await startProcess({ LOADSTONE_DATA_DIR: data });
    try {
      const firstMs = await timeMs(() => server.send(`GET /packs/${PACK}/${route}`));
      const ms = await timeMs(async () => {
        const edits = [{ mod: `${ACCOUNT}.mod-0`, remove: true }];
        const changes = await server.send<ConflictChanges>(`POST /packs/${PACK}/conflicts/dry-run`, { edits });
        assert.ok(changes.vanishedCount > 0 && changes.exact);
      });
      rows.push(
        timeRow(`A dry run without a mod that has a plugin and 20 submods, after ${name}`, ms, firstMs, 0.2),
        memoryRow('The peak memory of the server and its workers', peakMegabytesOf(server), 1200),
      );
    } finally {
      await server.stop();
    }
  }
  return rows;
}
