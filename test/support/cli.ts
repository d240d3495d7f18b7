import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { bundleCli } from '../../scripts/bundle-cli.ts';

interface Setting {
  cwd?: string;
  env?: Record<string, string>;
  input?: string;
}

/** The command line as it is shipped, bundled from today's source and run as a process of its own. */
export function useCli() {
  let home: string;
  beforeAll(async () => {
    home = mkdtempSync(join(tmpdir(), 'loadstone-cli-'));
    symlinkSync(fileURLToPath(new URL('../../node_modules', import.meta.url)), join(home, 'node_modules'), 'junction');
    writeFileSync(join(home, 'package.json'), '{"type": "module"}');
    writeFileSync(
      join(home, 'main.js'),
      "import { run } from './cli/run.js'; process.exitCode = await run(process.argv.slice(2), {});",
    );
    await bundleCli(join(home, 'cli'));
  });
  afterAll(() => rmSync(home, { recursive: true, force: true }));

  const start = (args: string[], { cwd, env, input }: Setting = {}) => {
    const child = spawn(process.execPath, [join(home, 'main.js'), ...args], {
      cwd,
      env: { ...process.env, LOADSTONE_URL: 'unset', LOADSTONE_TOKEN: '', ...env },
    });
    onTestFinished(() => void child.kill());
    const output = { stdout: '', stderr: '' };
    child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
    child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
    child.stdin.end(input);
    return { child, output };
  };
  const run = async (args: string[], setting?: Setting) => {
    const { child, output } = start(args, setting);
    const [status] = await once(child, 'close');
    return { status, ...output, json: () => JSON.parse(output.stdout) };
  };
  return { start, run };
}
