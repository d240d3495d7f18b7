// Installs the built package outside the checkout, as a user would, and uses it: from the tarball, and from git with --git.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { startProcess } from '../bench/process.ts';

const checkout = resolve(import.meta.dirname, '..');
const project = mkdtempSync(join(tmpdir(), 'loadstone-package-'));
const run = (cwd: string, command: string, ...args: string[]): string =>
  execFileSync(command, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

function packTarball(): string {
  const output = run(checkout, 'npm', 'pack', '--ignore-scripts', '--loglevel=error', '--pack-destination', project);
  return join(project, output.trim().split('\n').at(-1)!);
}

try {
  writeFileSync(join(project, 'package.json'), '{"private": true, "type": "module"}');
  const spec = process.argv.includes('--git') ? `git+${pathToFileURL(checkout).href}` : packTarball();
  run(project, 'npm', 'install', '--loglevel=error', spec);
  const installed = join(project, 'node_modules', 'loadstone');
  const bin = join(project, 'node_modules', '.bin', 'loadstone');

  const checked = run(project, bin, 'check', join(installed, 'examples/mods/quick-hands'), '--json');
  assert.equal((JSON.parse(checked) as { valid: boolean }).valid, true);
  const exported = run(
    project,
    process.execPath,
    '-e',
    "import('loadstone').then((m) => console.log(Object.keys(m).join()))",
  );
  assert.match(exported, /loadMod/);
  for (const file of [
    'dist/index.d.ts',
    'dist/empty-database.zip',
    'dist/schemas/preset.json',
    'dist/schemas/variables.json',
    'dist/web/assets/licenses.txt',
  ]) {
    assert.ok(existsSync(join(installed, file)), `The package lacks ${file}.`);
  }

  const server = await startProcess({}, [bin, 'serve', '--examples']);
  try {
    const source = { mod: 'quick-hands' };
    const request = {
      source,
      variables: 'QuickHands/take',
      duration: 'durationMs',
      snapshot: { actor: { scale: 1.03 } },
    };
    assert.equal((await server.send<{ status: string }>('POST /evaluate', request)).status, 'ok');
    const calls = [{ call: 'JValue.evalLuaInt', args: [0, 'return 6 * 7'] }];
    assert.deepEqual((await server.send<{ results: unknown[] }>('POST /jc/run', { calls })).results, [42]);
    const page = await (await fetch(server.url)).text();
    const script = /<script[^>]* src="([^"]+)"/.exec(page)?.[1];
    assert.ok(script, 'The page has no script.');
    for (const path of [script, '/docs', '/graphiql'])
      assert.equal((await fetch(new URL(path, server.url))).status, 200, path);
  } finally {
    await server.stop();
  }
  console.log(`The package works when installed from ${spec}.`);
} finally {
  rmSync(project, { recursive: true, force: true });
}
