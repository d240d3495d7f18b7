import { describe, expect, it } from 'vitest';
import { preset, presetPath } from '../analysis/packs.ts';
import { around, inline, MIB, refusedPastIt, times, useCappedServer } from '../faults/capped-server.ts';
import { noise } from '../faults/large-archives.ts';

const { ask, verdictOf } = useCappedServer();

const INVALID = '400 invalid-request';
const EXCEEDED = '413 limit-exceeded';

describe('a JContainers run', () => {
  const run = (calls: object[], source?: object) => verdictOf('POST /jc/run', { calls, source });
  const read = { call: 'JValue.readFromFile', args: ['Data/a.json'] };
  const holding = (content: unknown, copies = 1) => run(Array(copies).fill(read), inline({ 'a.json': content }));

  it('may have 100,000 calls', async () => {
    const withCalls = (count: number) => run(Array(count).fill({ call: 'JDB.root' }));
    expect(await around(100_000, withCalls, 200_000)).toEqual(refusedPastIt(INVALID));
  });

  it('may have 500,000 containers', async () => {
    const withContainers = (thousands: number) => holding(Array(999).fill([]), thousands);
    expect(await around(499, withContainers)).toEqual(refusedPastIt(EXCEEDED));
  });

  it('may have 5 million values', async () => {
    const withValues = (thousands: number) => run([{ call: 'JArray.objectWithSize', args: [1000 * thousands + 999] }]);
    expect(await around(4999, withValues)).toEqual(refusedPastIt(EXCEEDED));
  });

  it('may leave a save of 8 MiB, and of 64 MiB unpacked', async () => {
    const random = (mebibytes: number) => holding([noise(mebibytes * MIB).toString('base64')]);
    expect(await around(5, random, 20)).toEqual(refusedPastIt(EXCEEDED));
    const repeated = (mebibytes: number) =>
      run([
        { call: 'JArray.objectWithStrings', args: [['a'.repeat(MIB)]], as: 'a' },
        ...Array(mebibytes - 1).fill({ call: 'JValue.shallowCopy', args: [{ ref: 'a' }] }),
      ]);
    expect(await around(63, repeated)).toEqual(refusedPastIt(EXCEEDED));
  });

  it('may search 50 million values', async () => {
    const searches = (millions: number) =>
      run([
        { call: 'JArray.objectWithSize', args: [1_000_000], as: 'a' },
        ...Array(millions).fill({ call: 'JArray.findInt', args: [{ ref: 'a' }, 1] }),
      ]);
    expect(await searches(45)).toBe('200');
    // On a slow machine the run's deadline comes first.
    expect(await searches(5000)).toMatch(/^422 (work|script)-limit$/);
  });
});

it('checks a Lua module of 2 MiB', async () => {
  const codesOf = async (bytes: number) => {
    const module = inline({ 'SKSE/Plugins/JCData/lua/M/init.lua': 'a=1\n'.repeat(bytes >> 2).padEnd(bytes) });
    return (await ask('POST /validate', module)).body.diagnostics.map(({ code }) => code).join();
  };
  expect(await around(2 * MIB, codesOf)).toEqual(refusedPastIt('jc-lua-unchecked', ''));
});

it('solves within 64 million units of work', async () => {
  const source = inline({ 'a.json': Array(1_000_000).fill(1) });
  const visits = (millions: number) =>
    verdictOf('POST /solve/many', { source, document: 'a.json', queries: Array(millions).fill({ path: '@maxNum' }) });
  expect([await visits(60), await visits(1000)]).toEqual(['200', '422 work-limit']);
});

it('simulates about 90,000 filter values', async () => {
  const withKeywords = (count: number) => {
    const source = inline({ [presetPath('M')]: preset({ keywords: times(count, (at) => `K${at}`) }) });
    return verdictOf('POST /simulate', { source, event: 5, snapshot: { form: { editorId: 'Sword' } } });
  };
  expect([await withKeywords(85_000), await withKeywords(900_000)]).toEqual(['200', '422 work-limit']);
});

describe('a race', () => {
  const entries = (count: number, paths = 0) =>
    Array(count).fill({ role: 'mt', perspective: 'third', behavior: 'a.hkx', paths: times(paths, String) });
  const resolve = (...races: object[]) =>
    verdictOf('POST /subgraphs/resolve', {
      source: inline({ 'a.txt': '' }),
      race: 'Race',
      role: 'mt',
      perspective: 'third',
      draft: { races },
    });

  it('may have 20,000 entries in a draft, and as many in an answer', async () => {
    const withEntries = (count: number) => resolve({ race: 'Race', entries: entries(count) });
    expect(await around(20_000, withEntries, 60_000)).toEqual(refusedPastIt(INVALID));
    const addition = { race: 'More', addsTo: 'Race', entries: entries(1) };
    expect(await resolve({ race: 'Race', entries: entries(20_000) }, addition)).toBe(EXCEEDED);
  });

  it('may have 400,000 paths in an answer', async () => {
    const withPaths = (thousands: number) => resolve({ race: 'Race', entries: entries(thousands, 1000) });
    expect(await around(400, withPaths, 490)).toEqual(refusedPastIt(EXCEEDED));
  });
});
