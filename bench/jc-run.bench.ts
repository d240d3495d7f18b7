import assert from 'node:assert/strict';
import { ConfigSet } from '../src/core/config-set.ts';
import { runCalls } from '../src/formats/papyrus/run/run.ts';
import type { Call } from '../src/formats/papyrus/run/schemas.ts';
import { medians, timeMs, type Benchmark, type Row } from './harness.ts';
import { startProcess } from './process.ts';

const REQUESTS_PER_ROUND = 300;
const NO_FILES = new ConfigSet([]);

/** Calls whose last result is `count`. */
type Script = (count: number) => Call[];

const repeat = (count: number, calls: (index: number) => Call[]): Call[] =>
  Array.from({ length: count }, (_, index) => calls(index)).flat();

/** Fills one map, and walks its keys as it grows. */
const manyCalls: Script = (count) => [
  { call: 'JMap.object', as: 'map' },
  ...repeat(count, (index) => [
    { call: 'JMap.setInt', args: [{ ref: 'map' }, `key${(index * 7919) % count}`, index] },
    { call: 'JMap.nextKey', args: [{ ref: 'map' }, 'key0'] },
    { call: 'JValue.solveInt', args: [{ ref: 'map' }, '.key0'] },
  ]),
  { call: 'JMap.count', args: [{ ref: 'map' }] },
];

/** Keeps one object of every two, while the clock destroys the others. */
const manyObjects: Script = (count) => [
  { call: 'JArray.object', as: 'kept' },
  { call: 'JDB.setObj', args: ['bench', { ref: 'kept' }] },
  ...repeat(count, () => [
    { call: 'JValue.objectFromPrototype', args: ['{"mood": 0.5, "seen": []}'], as: 'entry' },
    { call: 'JArray.addObj', args: [{ ref: 'kept' }, { ref: 'entry' }] },
    { call: 'JValue.deepCopy', args: [{ ref: 'entry' }] },
    { wait: 1 },
  ]),
  { call: 'JArray.count', args: [{ ref: 'kept' }] },
];

async function growthRow(name: string, script: Script): Promise<Row> {
  const timed = (count: number, runs: number): (() => Promise<number>) => {
    const calls = script(count);
    const runAll = async (): Promise<void> => {
      for (let run = 0; run < runs; run++) assert.equal((await runCalls(NO_FILES, { calls })).results.at(-1), count);
    };
    return async () => (await timeMs(runAll)) / runs;
  };
  const ms = await medians({ small: timed(2000, 10), large: timed(20_000, 1) });
  return {
    name: `A run with ten times the ${name}`,
    ratio: ms.large / ms.small,
    target: { atMost: 15 },
    detail: `${ms.large.toFixed(0)} ms, ${ms.small.toFixed(1)} ms`,
  };
}

async function luaRow(): Promise<Row> {
  const server = await startProcess();
  try {
    const files = [{ path: 'loot.json', content: '{"weights": [8, 3, 12, 5]}' }];
    await server.send('PUT /mods/loot/versions/1', { files });
    const source = { mod: 'loot' };
    const calls: Call[] = [
      { call: 'JValue.readFromFile', args: ['Data/loot.json'], as: 'loot' },
      { call: 'JValue.evalLuaInt', args: [{ ref: 'loot' }, 'return jc.accumulateValues(jobject.weights, math.max)'] },
    ];
    const solve = { source, document: 'loot.json', path: '.weights[2]', as: 'int' };
    const round = (ask: () => Promise<unknown>) => () =>
      timeMs(async () => {
        for (let request = 0; request < REQUESTS_PER_ROUND; request++) assert.equal(await ask(), 12);
      });
    const ms = await medians({
      solve: round(async () => (await server.send<{ value: unknown }>('POST /solve', solve)).value),
      lua: round(async () => (await server.send<{ results: unknown[] }>('POST /jc/run', { source, calls })).results[1]),
    });
    return {
      name: 'A warm Lua call ÷ /solve, over HTTP',
      ratio: ms.lua / ms.solve,
      target: { atMost: 10 },
      detail: [ms.lua, ms.solve].map((total) => `${(total / REQUESTS_PER_ROUND).toFixed(2)} ms`).join(', '),
    };
  } finally {
    await server.stop();
  }
}

const benchmark: Benchmark = async () => [
  await growthRow('calls', manyCalls),
  await growthRow('objects', manyObjects),
  await luaRow(),
];

export default benchmark;
