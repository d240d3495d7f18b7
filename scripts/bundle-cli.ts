import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));

/** Replaces the compiled command line with what src/cli/bundle-loader.ts loads. */
export async function bundleCli(folder: string): Promise<void> {
  const shared = { absWorkingDir: root, platform: 'node', target: 'node20', logLevel: 'warning' } as const;
  const loader = join(folder, 'run.js');
  rmSync(folder, { recursive: true, force: true });
  await build({ ...shared, entryPoints: ['src/cli/bundle-loader.ts'], outfile: loader, format: 'esm' });
  await build({
    ...shared,
    entryPoints: ['src/cli/run.ts'],
    outfile: join(folder, 'commands.cjs'),
    format: 'cjs',
    bundle: true,
    packages: 'external',
    // Each import() becomes a function that runs its module on first use.
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': 'bundleUrl' },
    banner: {
      js: `'use strict'; const bundleUrl = require('node:url').pathToFileURL(require.resolve('./commands.cjs')).href;`,
    },
  });

  // A first check leaves the compiled code behind, so that an installation that is read-only has it too.
  const warmUp = `
    const { run } = await import(${JSON.stringify(pathToFileURL(loader))});
    process.exitCode = await run(['check', 'examples/mods/careful-reach']);`;
  execFileSync(process.execPath, ['--input-type=module', '--eval', warmUp], { cwd: root });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await bundleCli(join(root, 'dist/cli'));
