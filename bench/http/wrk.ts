import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

// The bodies take turns, and every answer must hold the expected text.
const SCRIPT = `
local requests, at = {}, 0
wrong = 0
local threads = {}
function setup(thread) table.insert(threads, thread) end
function init(args)
  expected = args[2]
  for body in io.lines(args[1]) do
    table.insert(requests, wrk.format("POST", nil, { ["Content-Type"] = "application/json" }, body))
  end
end
function request() at = at % #requests + 1; return requests[at] end
function response(status, headers, body)
  if status ~= 200 or not body:find(expected, 1, true) then wrong = wrong + 1 end
end
function done(summary)
  print(string.format("RESULT %d %d %d", summary.requests, summary.duration, threads[1]:get("wrong")))
end`;

export interface Load {
  readonly url: string;
  readonly bodies: readonly unknown[];
  readonly expected: string;
  readonly connections?: number;
}

/** wrk makes the load, since a client in Node would tire before a bare Fastify route does, and flatter the ratio. */
export async function requestsPerSecond(
  { url, bodies, expected, connections = 32 }: Load,
  seconds = 2,
): Promise<number> {
  const folder = mkdtempSync(join(tmpdir(), 'loadstone-wrk-'));
  const [script, lines] = [join(folder, 'load.lua'), join(folder, 'bodies')];
  try {
    writeFileSync(script, SCRIPT);
    writeFileSync(lines, bodies.map((body) => JSON.stringify(body)).join('\n'));
    const args = [
      '-t1',
      `-c${connections}`,
      `-d${seconds}s`,
      '--timeout',
      '30s',
      '-s',
      script,
      url,
      '--',
      lines,
      expected,
    ];
    const { stdout } = await promisify(execFile)('wrk', args).catch((error: NodeJS.ErrnoException) => {
      throw error.code === 'ENOENT' ? new Error('This benchmark needs wrk on PATH.') : error;
    });
    const [requests, microseconds, wrong] = /RESULT (.*)/.exec(stdout)![1]!.split(' ').map(Number) as [
      number,
      number,
      number,
    ];
    if (wrong > 0 || requests === 0) throw new Error(`${wrong} of ${requests} answers from ${url} were wrong.`);
    return (requests / microseconds) * 1e6;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
