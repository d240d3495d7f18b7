import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { startProcess } from '../../bench/process.ts';
import { scratchFolder } from '../support/database.ts';

it("syncs the embedded database's log to disk before it acknowledges a write", async () => {
  const server = await startProcess();
  const folder = scratchFolder();
  onTestFinished(() => server.stop().then(folder.remove));
  const publish = (version) =>
    server.send(`PUT /mods/synced/versions/${version}`, { files: [{ path: 'a.txt', content: version }] });
  await publish('first');

  const log = join(folder.path, 'strace.log');
  const strace = spawn('strace', [
    '-f',
    '-y',
    '-e',
    'trace=fsync,write,writev,pwrite64',
    '-o',
    log,
    '-p',
    `${server.child.pid}`,
  ]);
  let said = '';
  strace.stderr.on('data', (chunk) => (said += chunk));
  await vi.waitUntil(() => said.includes('attached'), { timeout: 30_000 });
  for (const version of ['a', 'b', 'c']) await publish(version);
  strace.kill('SIGINT');
  await once(strace, 'close');

  const events = readFileSync(log, 'utf8')
    .split('\n')
    .map((line) =>
      line.includes('HTTP/1.1 201') ? 'A' : !line.includes('pg_wal') ? '' : line.includes('fsync(') ? 'S' : 'W',
    );
  // Writes of the log, a sync, and only then the acknowledgement.
  expect(events.join('')).toMatch(/^((W+S)+A){3}$/);
});
