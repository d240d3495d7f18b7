import '../src/formats/index.ts';
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import type { Benchmark, Row } from './harness.ts';

const SUFFIX = '.bench.ts';
const all = readdirSync(import.meta.dirname).flatMap((file) =>
  file.endsWith(SUFFIX) ? [file.slice(0, -SUFFIX.length)] : [],
);
const chosen = process.argv.length > 2 ? process.argv.slice(2) : all;
const unknown = chosen.find((name) => !all.includes(name));

if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${all.join(', ')}.`);
  process.exitCode = 2;
} else if (chosen.length === 1) {
  const { default: benchmark } = (await import(`./${chosen[0]}${SUFFIX}`)) as { default: Benchmark };
  for (const row of await benchmark()) print(row);
} else {
  console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);
  // A process each, so that one benchmark's heap and compiled code cannot colour the next.
  for (const name of chosen) {
    const { status } = spawnSync(process.execPath, [...process.execArgv, import.meta.filename, name], {
      stdio: 'inherit',
    });
    if (status !== 0) process.exitCode = 1;
  }
}

function print({ name, ratio, target, detail }: Row): void {
  if (!target) return console.log(`       ${ratio.toFixed(2)}  ${name}: ${detail}`);
  const [met, bound] =
    'atLeast' in target
      ? [ratio >= target.atLeast, `≥ ${target.atLeast}`]
      : [ratio <= target.atMost, `≤ ${target.atMost}`];
  console.log(`${met ? 'met   ' : 'MISSED'} ${ratio.toFixed(2)} (${bound})  ${name}: ${detail}`);
  if (!met) process.exitCode = 1;
}
