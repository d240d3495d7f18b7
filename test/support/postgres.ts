import { execFileSync } from 'node:child_process';
import { chownSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { freePort } from '../../bench/process.ts';

const DEBIAN_ROOT = '/usr/lib/postgresql';

/** Where Postgres's programs are, if this machine has them. PATH comes first, so that it can choose the version. */
const POSTGRES_BIN = [
  ...(process.env.PATH ?? '').split(delimiter),
  ...(existsSync(DEBIAN_ROOT) ? readdirSync(DEBIAN_ROOT).map((version) => join(DEBIAN_ROOT, version, 'bin')) : []),
].find((folder) => existsSync(join(folder, 'initdb')));

/** A Postgres server of the caller's own, which it may stop and start again. */
export async function startPostgres() {
  if (!POSTGRES_BIN) throw new Error("This needs Postgres's initdb and pg_ctl on PATH.");
  const folder = mkdtempSync(join(tmpdir(), 'loadstone-postgres-'));
  const port = await freePort();
  // Postgres refuses to run as root.
  const idOf = (flag: string) => Number(execFileSync('id', [flag, 'postgres']));
  const user = process.getuid?.() === 0 ? { uid: idOf('-u'), gid: idOf('-g') } : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  const run = (program: string, ...args: string[]) =>
    void execFileSync(join(POSTGRES_BIN, program), ['-D', join(folder, 'data'), ...args], {
      ...user,
      cwd: folder,
      stdio: 'ignore',
    });
  const options = `-p ${port} -k ${folder} -c listen_addresses=127.0.0.1`;
  const start = () => run('pg_ctl', '-w', '-l', join(folder, 'log'), '-o', options, 'start');
  const stop = () => run('pg_ctl', '-w', '-m', 'immediate', 'stop');
  run('initdb', '-A', 'trust', '-U', 'postgres', '-E', 'UTF8', '--no-locale', '--no-sync');
  start();
  return {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    start,
    stop,
    /** Leaves every connection open and unanswered, as a lost machine does. Returns what undoes it. */
    freeze() {
      const main = parseInt(readFileSync(join(folder, 'data', 'postmaster.pid'), 'utf8'));
      process.kill(main, 'SIGSTOP');
      const children = readFileSync(`/proc/${main}/task/${main}/children`, 'utf8').trim().split(' ').map(Number);
      for (const pid of children) process.kill(pid, 'SIGSTOP');
      return () => [...children, main].forEach((pid) => process.kill(pid, 'SIGCONT'));
    },
    remove() {
      if (existsSync(join(folder, 'data', 'postmaster.pid'))) stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
