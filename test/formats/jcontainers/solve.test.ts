import { describe, expect, it } from 'vitest';
import { documentChildren, solve, solveMany } from '../../../src/formats/jcontainers/answers/solve.ts';
import type { Query } from '../../../src/formats/jcontainers/schemas.ts';
import { setOf } from '../../support/files.ts';

const document = 'Camp/config.json';
const ask = (content: unknown, path: string, as?: Query['as'], fallback?: unknown) =>
  solve(setOf({ [document]: content }), { document, path, as, default: fallback });
const valueOf = (...args: Parameters<typeof ask>) => ask(...args).value;
const PLAYER = '__formData|Skyrim.esm|0x14';

describe('the manual’s kinds of path', () => {
  const stock = { ale: [2], bread: { price: -40 }, eggs: [9], fish: { price: 75 }, salt: [4] };

  it.each([
    [{ tents: [0, 0, 0, 0, { poles: 6 }] }, '.tents[4].poles', 'int', 6],
    [{ winter: { fuel: 'Peat' } }, '.winter.fuel', 'string', 'Peat'],
    [{ days: [3, 4, 5] }, '.days[0]', 'int', 3],
    [{ owner: PLAYER }, '.owner', 'form', PLAYER],
    [[7, 2, 11], '@maxNum', 'float', 11],
    [[7, 2, 11], '@minNum', 'float', 2],
    [stock, '@maxNum.value[0]', 'float', 9],
    [stock, '@minNum.value[0]', 'float', 2],
    [stock, '@maxNum.value.price', 'float', 75],
    [stock, '@minNum.value.price', 'float', -40],
    [{ stock }, '.stock@maxNum.value.price', 'float', 75],
    [{ 'camp.fire': { heat: 3 } }, '.camp.fire.heat', 'int', 0],
    [{ logs: 1 }, '.logs', 'float', 1],
  ] as const)('%j at %s', (content, path, as, expected) => {
    expect(valueOf(content, path, as)).toBe(expected);
  });
});

describe('values', () => {
  it.each([
    ['true', 'any', 1],
    ['-2.75', 'int', -2],
    ['3e9', 'int', -2147483648],
    ['-9223372036854775808', 'int', 0],
    ['9007199254740993', 'int', 1],
    ['16777217', 'float', 16777216],
    ['0.1', 'float', 0.1],
    ['1e39', 'float', null],
    ['"\\ud83d\\udd25"', 'string', '🔥'],
    ['"__formData|Mod.ESL|0xFE00A801"', 'form', '__formData|Mod.ESL|0x801'],
    ['"__formData|Mod.esp| +010"', 'form', '__formData|Mod.esp|0x8'],
    ['"__formData||0x01000d3a"', 'form', '__formData||0xff000d3a'],
    ['"__formData|Skyrim.esm|0"', 'form', null],
    ['{"__formData": 5, "a": 1}', 'object', { a: 1 }],
    ['{"__metaInfo": 5, "__formData": null, "a": 1}', 'object', { a: 1 }],
    ['{"b": 1, "B": 2, "b": 3}', 'object', { b: 2 }],
  ] as const)('reads %s as %s', (json, as, expected) => {
    expect(valueOf(`[${json}]`, '[0]', as)).toEqual(expected);
  });

  it('uses the default only for a miss', () => {
    expect(ask({ a: '5' }, '.a', 'int', 9)).toMatchObject({
      found: true,
      type: 'string',
      value: 0,
      reason: {
        code: 'wrong-type',
        message: 'The value is the string "5", not an int. That gives the zero of an int, whatever the default.',
      },
    });
    expect(ask({ a: null }, '.a', 'string', 'x')).toMatchObject({ found: true, type: 'none', value: '' });
    expect(ask({}, '.a', 'int', 9)).toMatchObject({ found: false, type: 'absent', value: 9 });
    expect(() => ask({}, '.a', 'int', 'nine')).toThrow('The default for ".a" must be a whole number');
  });

  it('makes None of a form whose plugin a pack lacks, and leaves the shared document alone', () => {
    const content = `{"__formData": null, "__formData|Gone.esp|1": 1, "${PLAYER}": "__formData|Gone.esp|2"}`;
    const request = { document, path: '' };
    expect(solve(setOf({ [document]: content }, ['Other.esp']), request)).toMatchObject({
      value: { [PLAYER]: '__formData|Skyrim.esm|0x0' },
      warnings: [{ code: 'plugin-missing' }],
    });
    expect(Object.keys(solve(setOf({ [document]: content }, ['gone.esp']), request).value!)).toHaveLength(3);
  });
});

describe('a miss', () => {
  const content = { presets: { Wanderer: { rate: 1 }, 'v1.2': 0 }, list: [1, 2], 7: 0 };

  it('names the step, the keys that are there and the likely path', () => {
    expect(ask(content, '.presets.wandrer.rate').reason).toEqual({
      code: 'no-such-key',
      message: '".presets" has no key "wandrer". Did you mean "Wanderer"?',
      reached: '.presets',
      step: '.wandrer',
      keys: ['v1.2', 'Wanderer'],
      suggestion: '.presets.Wanderer.rate',
    });
  });

  it.each([
    ['.weather', 'no-such-key', 'The root has no key "weather". It has "7", "list" and "presets".'],
    ['.list[2]', 'index-out-of-range', '".list" has 2 values, at [0] to [1], so it has no "[2]".'],
    ['.list[0].x', 'not-a-container', '".list[0]" is the int 1, so it has no ".x".'],
    ['[7]', 'wrong-container', 'The root is a JMap, which takes a key, such as .name, not "[7]". Write .7 instead.'],
    ['list', 'malformed-path', '"list" is no step. A key needs a dot in front: ".list".'],
    ['.list.[0]', 'malformed-path', 'A dot in the path has no key after it.'],
    ['.list[0', 'malformed-path', 'The [ of "[0" is never closed.'],
    [
      '.presets.v1.2',
      'unreachable-key',
      '".presets" has no key "v1". It has "v1.2", but in a path a key ends at a dot or a [. Read it with a JMap getter.',
    ],
    [
      '.list@maxNum[0]',
      'unknown-operator',
      '"@maxNum[0]" is no operator. There are @minNum, @maxNum, @minInt, @maxInt, @minFlt and @maxFlt, and a name runs to the next dot.',
    ],
  ])('explains %s', (path, code, message) => {
    expect(ask(content, path)).toMatchObject({ found: false, reason: { code, message } });
  });

  it('cuts a path at 1024 bytes', () => {
    expect(ask({ [`${'é'.repeat(511)}a`]: 4 }, `.${'é'.repeat(511)}abc`)).toMatchObject({
      value: 4,
      warnings: [{ code: 'path-cut' }],
    });
  });
});

describe('operators', () => {
  it('keep one number as it is, and make a float of more', () => {
    expect(ask('[16777217, "x"]', '@MAXNUM')).toMatchObject({ type: 'int', value: 16777217 });
    expect(ask('[16777217, 1]', '@maxNum')).toMatchObject({ type: 'float', value: 16777216 });
    expect(['@minInt', '@maxInt', '@minFlt', '@maxFlt'].map((path) => valueOf('[3, 0.5, -8, 9.5]', path))).toEqual([
      -8, 3, 0.5, 9.5,
    ]);
  });

  it('find a none when there is nothing to compare', () => {
    expect(ask({ a: 1 }, '@maxNum', 'int', 9)).toMatchObject({
      found: true,
      value: 0,
      reason: { code: 'nothing-to-compare' },
    });
  });

  it('give way to a key with an @, and otherwise warn that the plugin misses', () => {
    expect(ask({ a: [5], 'a@maxNum': 1 }, '.a@maxNum')).toMatchObject({ value: 1, warnings: [] });
    expect(ask({ a: [5] }, '.a@maxNum')).toMatchObject({ value: 5, warnings: [{ code: 'operator-after-key' }] });
  });

  it('go through a cycle once for each operator, not once for each way', () => {
    const content = { a: '__reference|', b: '__reference|', c: '__reference|', n: 3 };
    expect(valueOf(content, '@maxNum.value'.repeat(70), 'int')).toBe(3);
  });

  it('stop at the limit of work', () => {
    const set = setOf({ [document]: Array(1000).fill(1) });
    const queries = Array(10).fill({ path: '@maxNum' });
    expect(solveMany(set, { document, queries }).results).toHaveLength(10);
    expect(() => solveMany(set, { document, queries }, 5000)).toThrow('The request needs more than');
  });
});

describe('browsing', () => {
  const file = 'JValue.readFromFile("Data/Camp/config.json")';
  const set = setOf({ [document]: { b: [0.1], 'Say "hi"': 'x', 'a.b': { c: PLAYER } } });

  it('pages through children in key order', () => {
    const first = documentChildren(set, { document, limit: 2 });
    expect(first).toMatchObject({
      container: 'map',
      total: 3,
      items: [
        { key: 'a.b', path: null },
        { path: '.b', container: 'array', count: 1 },
      ],
    });
    expect(documentChildren(set, { document, limit: 2, cursor: first.nextCursor! })).toMatchObject({
      items: [{ type: 'string', value: 'x', papyrus: `string value = JValue.solveStr(${file}, ".Say \\"hi\\"")` }],
      nextCursor: null,
    });
  });

  it('goes below a key that no path reaches, with getters', () => {
    expect(documentChildren(set, { document, keys: ['a.b'], limit: 50 }).items).toEqual([
      {
        key: 'c',
        path: null,
        type: 'form',
        value: PLAYER,
        papyrus: `Form value = JMap.getForm(JMap.getObj(JValue.solveObj(${file}, ""), "a.b"), "c")`,
      },
    ]);
    expect(documentChildren(set, { document, keys: ['b', '3'], limit: 50 })).toMatchObject({
      found: false,
      reason: { code: 'index-out-of-range' },
    });
  });

  it('names the place of a miss below such a key, and suggests no path', () => {
    expect(documentChildren(set, { document, keys: ['a.b', 'd'], limit: 50 }).reason).toEqual({
      code: 'no-such-key',
      message: 'The value of "a.b" has no key "d". It has "c".',
      step: '.d',
      keys: ['c'],
    });
  });

  it('reads by position a key that no getter can be given, and cuts no character in half', () => {
    const long = `x${'🔥'.repeat(600)}`;
    const { items } = documentChildren(setOf({ [document]: { [long]: long, b: 1, '': 5 } }), { document, limit: 50 });
    const values = `JMap.allValues(JValue.solveObj(${file}, ""))`;
    expect(items).toMatchObject([
      { key: '', papyrus: `int value = JArray.getInt(${values}, 0)` },
      { key: 'b' },
      { key: long.slice(0, 1023), value: long.slice(0, 1023), papyrus: `string value = JArray.getStr(${values}, 2)` },
    ]);
  });

  it('says why the forms of a plugin that does not load are not listed', () => {
    const pack = setOf({ [document]: { __formData: null, '__formData|Gone.esp|0x800': 1 } }, []);
    expect(documentChildren(pack, { document, limit: 50 })).toMatchObject({
      total: 0,
      warnings: [{ code: 'plugin-missing' }],
    });
  });

  it('gives the Papyrus line of a solve, with its default', () => {
    expect(ask({}, '.rate', 'float', 2).papyrus).toBe(`float value = JValue.solveFlt(${file}, ".rate", 2.0)`);
    expect(ask({}, '.who', 'form', PLAYER).papyrus).toContain('Game.GetFormFromFile(0x14, "Skyrim.esm"))');
  });
});
