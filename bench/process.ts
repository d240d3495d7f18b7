import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

export const BIN = fileURLToPath(new URL('../dist/main.js', import.meta.url));
export const ADMIN_TOKEN = 'bench-admin-0123456789abcdef0123456789abcdef';

export interface RunningServer {
  readonly url: string;
  readonly child: ChildProcess;
  /** As the administrator. Throws unless the status is 2xx. */
  send<Answer = unknown>(route: string, body?: unknown): Promise<Answer>;
  stop(signal?: NodeJS.Signals): Promise<void>;
}

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

/** The built `loadstone serve` in a process of its own, on a scratch embedded database unless `env` names another. */
export async function startProcess(env: Record<string, string> = {}, args = [BIN, 'serve']): Promise<RunningServer> {
  const scratch = mkdtempSync(join(tmpdir(), 'loadstone-bench-'));
  const url = `http://127.0.0.1:${await freePort()}`;
  const child = spawn(process.execPath, args, {
    stdio: ['ignore', 'ignore', 'inherit'],
    env: {
      ...process.env,
      HOST: '127.0.0.1',
      PORT: new URL(url).port,
      DATABASE_URL: '',
      LOADSTONE_DATA_DIR: scratch,
      LOADSTONE_ADMIN_TOKEN: ADMIN_TOKEN,
      LOADSTONE_RATE_LIMIT: '0',
      ...env,
    },
  });
  const exited = once(child, 'exit').then(() => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));
  while (
    !(await fetch(`${url}/health`).then(
      ({ ok }) => ok,
      () => false,
    ))
  ) {
    if (child.exitCode !== null || child.signalCode !== null)
      throw new Error('The server ended before it answered /health.');
    await sleep(50);
  }
  return {
    url,
    child,
    async send<Answer>(route: string, body?: unknown) {
      const [method, path] = route.split(' ');
      const headers = { authorization: `Bearer ${ADMIN_TOKEN}`, 'content-type': 'application/json' };
      const response = await fetch(url + path, { method, headers, body: JSON.stringify(body) });
      if (!response.ok)
        throw new Error(`${route} answered ${response.status}: ${(await response.text()).slice(0, 500)}`);
      return (await response.json()) as Answer;
    },
    async stop(signal = 'SIGTERM') {
      child.kill(signal);
      await exited;
    },
  };
}

/** What /proc says of a server and of each of its workers. Linux only. */
function statesOf({ child: { pid } }: RunningServer, file: string): string[] {
  const workers = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [];
  return [pid, ...workers].map((id) => readFileSync(`/proc/${id}/${file}`, 'utf8'));
}

/** The peaks of a server and of its workers, added up. */
export function peakMegabytesOf(server: RunningServer): number {
  return statesOf(server, 'status').reduce((sum, status) => sum + Number(/VmHWM:\s*(\d+)/.exec(status)![1]) / 1024, 0);
}

/** Of a server and its workers so far, in user and system mode. */
export function processorMsOf(server: RunningServer): number {
  const hundredths = statesOf(server, 'stat').flatMap((stat) => stat.split(') ')[1]!.split(' ').slice(11, 13));
  return hundredths.reduce((sum, count) => sum + 10 * Number(count), 0);
}
