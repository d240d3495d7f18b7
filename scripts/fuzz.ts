// npm run fuzz -- [--seconds N] [TARGET...]: runs the targets of test/fuzz under Jazzer.js, one after another.
import { spawnSync } from 'node:child_process';
import { mkdirSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { buildSync } from 'esbuild';
import { seedsOf } from '../test/fuzz/seeds.ts';
import { TARGETS } from '../test/fuzz/targets.ts';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const JAZZER = createRequire(import.meta.url).resolve('@jazzer.js/core/dist/cli.js');
/** Each target's corpus stays here, so that the next run goes on from it. */
const HOME = process.env.FUZZ_DIR ?? join(tmpdir(), 'loadstone-fuzz');

/** Jazzer.js needs glibc 2.38. On an older Linux, Node is started through the loader of a newer one. */
function nodeCommand(): string[] {
  const prefix = process.env.FUZZ_SYSROOT;
  if (!prefix) return [process.execPath];
  const libc = join(prefix, 'x86_64-conda-linux-gnu/sysroot/lib64');
  return [join(libc, 'ld-linux-x86-64.so.2'), '--library-path', `${libc}:${join(prefix, 'lib')}`, process.execPath];
}

function fuzz(target: string, seconds: string): boolean {
  const corpus = join(HOME, target);
  mkdirSync(corpus, { recursive: true });
  seedsOf(target).forEach((seed, index) => writeFileSync(join(corpus, `seed-${index}`), seed));
  const bundle = join(HOME, `${target}.cjs`);
  const contents = `import { TARGETS } from './test/fuzz/targets.ts'; export const fuzz = TARGETS['${target}'];`;
  buildSync({
    stdin: { contents, resolveDir: ROOT },
    outfile: bundle,
    bundle: true,
    platform: 'node',
    packages: 'external',
    // The readers that load a library on demand look for it from there.
    define: { 'import.meta.url': JSON.stringify(import.meta.url) },
    logLevel: 'error',
  });
  const [program, ...first] = nodeCommand();
  const mode = TARGETS[target]!.constructor.name === 'AsyncFunction' ? [] : ['--sync'];
  const jazzer = [JAZZER, bundle, corpus, ...mode, '--includes', bundle, '--disableBugDetectors', '.*'];
  const libFuzzer = [
    `-max_total_time=${seconds}`,
    '-max_len=4096',
    '-print_final_stats=1',
    `-artifact_prefix=${corpus}-`,
  ];
  // A file, so that it can be followed during a long run.
  const log = `${corpus}.log`;
  const { status, error } = spawnSync(program!, [...first, ...jazzer, '--', ...libFuzzer], {
    cwd: HOME,
    env: { ...process.env, NODE_PATH: join(ROOT, 'node_modules') },
    stdio: ['ignore', 'ignore', openSync(log, 'w')],
  });
  if (error) throw error;
  const stderr = readFileSync(log, 'utf8');
  const runs = /number_of_executed_units: (\d+)/.exec(stderr)?.[1];
  const edges = [...stderr.matchAll(/ cov: (\d+)/g)].at(-1)?.[1];
  const clean = status === 0 && runs !== undefined && edges !== undefined;
  if (clean) console.log(`${target}: ${runs} runs, ${edges} edges, nothing found`);
  else console.error(`${target}: FAILED\n${stderr.replace(/^(#\d|INFO).*\n/gm, '')}`);
  return clean;
}

const { values, positionals } = parseArgs({
  options: { seconds: { type: 'string', default: '60' } },
  allowPositionals: true,
});
const known = Object.keys(TARGETS);
const unknown = positionals.find((name) => !known.includes(name));
if (unknown) throw new Error(`There is no target ${unknown}. Choose among ${known.join(', ')}.`);
const results = (positionals.length > 0 ? positionals : known).map((target) => fuzz(target, values.seconds));
process.exitCode = results.every(Boolean) ? 0 : 1;
