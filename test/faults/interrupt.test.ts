import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync, watch, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { BIN, startProcess, type RunningServer } from '../../bench/process.ts';
import { scratchFolder } from '../support/database.ts';

const FILES = 3000;
const data = scratchFolder();
let server: RunningServer;

beforeAll(async () => {
  server = await startProcess({ LOADSTONE_DATA_DIR: data.path });
  const files = Array.from({ length: FILES }, (_, n) => ({
    path: `${n}.txt`,
    content: randomBytes(500).toString('hex'),
  }));
  await server.send('PUT /mods/many/versions/1', { files });
});
afterAll(() => server.stop().then(data.remove));

function newFolder() {
  const { path, remove } = scratchFolder();
  onTestFinished(remove);
  return path;
}

/** Runs a command, and sends the signal, if any, as soon as it writes in `folder`. Returns its exit status. */
async function run(args: string[], folder: string, signal?: NodeJS.Signals) {
  const env = { ...process.env, LOADSTONE_URL: server.url, LOADSTONE_DATA_DIR: data.path, DATABASE_URL: '' };
  const child = spawn(process.execPath, [BIN, ...args], { env, stdio: 'ignore' });
  const watcher = signal && watch(folder).once('change', () => child.kill(signal));
  const [status] = await once(child, 'exit');
  watcher?.close();
  return status;
}

it('undoes a pull at Ctrl+C', async () => {
  const out = newFolder();
  writeFileSync(join(out, '0.txt'), 'mine');
  expect(await run(['pull', 'many', '--out', out, '--force'], out, 'SIGINT')).toBe(130);
  expect([readdirSync(out), readFileSync(join(out, '0.txt'), 'utf8')]).toEqual([['0.txt'], 'mine']);
});

it('leaves nothing in the way of the next pull when it is killed', async () => {
  const out = newFolder();
  expect(await run(['pull', 'many', '--out', out], out, 'SIGKILL')).toBeNull();
  expect(await run(['pull', 'many', '--out', out], out)).toBe(0);
  expect(readdirSync(out)).toHaveLength(FILES);
});

it.each([
  ['SIGINT', 130],
  ['SIGTERM', 143],
] as const)('leaves only the older backup when an export gets %s', async (signal, status) => {
  await server.stop();
  const folder = newFolder();
  const file = join(folder, 'registry.gz');
  writeFileSync(file, 'older');
  expect(await run(['export', file], folder, signal)).toBe(status);
  expect([readdirSync(folder), readFileSync(file, 'utf8')]).toEqual([['registry.gz'], 'older']);
});
