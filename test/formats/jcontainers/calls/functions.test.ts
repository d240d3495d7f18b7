import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { describeFunctions, functionReference } from '../../../../src/formats/jcontainers/calls/reference.ts';
import { runCalls } from '../../../../src/formats/papyrus/run/run.ts';
import { setOf } from '../../../support/files.ts';
import { LYDIA, play, PLAYER, type Line } from '../script.ts';

describe('JArray', () => {
  it.each([
    [
      ['JArray.addInt', '$a', 9, -2],
      [1, 2, 9, 3],
    ],
    [
      ['JArray.addInt', '$a', 9, 3],
      [1, 2, 3, 9],
    ],
    [
      ['JArray.addInt', '$a', 9, -4],
      [9, 1, 2, 3],
    ],
    [
      ['JArray.addInt', '$a', 9, 4],
      [1, 2, 3],
    ],
    [
      ['JArray.addInt', '$a', 9, -5],
      [1, 2, 3],
    ],
    [
      ['JArray.setInt', '$a', -1, 9],
      [1, 2, 9],
    ],
    [
      ['JArray.addFromArray', '$a', '$b', 1],
      [1, 7, 8, 2, 3],
    ],
    [
      ['JArray.addFromArray', '$a', '$a'],
      [1, 2, 3],
    ],
    [['JArray.eraseRange', '$a', -2, 2], [1]],
    [
      ['JArray.eraseRange', '$a', 2, 1],
      [1, 2, 3],
    ],
    [
      ['JArray.eraseRange', '$a', 1, 3],
      [1, 2, 3],
    ],
    [
      ['JArray.swapItems', '$a', 0, -1],
      [3, 2, 1],
    ],
    [
      ['JArray.eraseFloat', '$a', 1],
      [1, 2, 3],
    ],
    [
      ['JArray.eraseInteger', '$a', 1],
      [2, 3],
    ],
  ] as [Line, number[]][])('%j', async (line, expected) => {
    const made: Line[] = [
      ['a = JArray.objectWithInts', [1, 2, 3]],
      ['b = JArray.objectWithInts', [7, 8]],
    ];
    expect((await play([...made, line, ['?JArray.asIntArray', '$a']])).shown).toEqual([expected]);
  });

  it('finds backward from a negative start, and warns that the plugin is one off', async () => {
    const { shown, codes } = await play([
      ['a = JArray.objectWithStrings', ['Elk', 'fox', 'ELK', 'owl']],
      ['?JArray.findStr', '$a', 'elk', -1],
      ['?JArray.findStr', '$a', 'elk', -3],
      ['?JArray.findStr', '$a', 'owl', -2],
    ]);
    expect([shown, codes]).toEqual([[2, 0, -1], ['jc-plugin-differs']]);
  });

  it('sorts by type code, then by value', async () => {
    const { shown } = await play([
      ['a = JValue.objectFromPrototype', `["b", [], "${LYDIA}", 0.5, "A", "${PLAYER}", 3, "a", null, 3]`],
      ['JArray.unique', '$a'],
      ['?JValue.toJsonString', '$a'],
    ]);
    expect(JSON.parse(shown[0] as string)).toEqual([null, 3, 0.5, PLAYER, LYDIA, [], 'A', 'b']);
  });

  it('stores None as a form, and object 0 as none', async () => {
    const { shown } = await play([
      ['a = JArray.objectWithForms', [null]],
      ['JArray.addObj', '$a', 0],
      ['?JArray.valueType', '$a', 0],
      ['?JArray.valueType', '$a', 1],
      ['?JArray.asFormArray', '$a'],
    ]);
    expect(shown).toEqual([4, 1, [null, null]]);
  });
});

describe('maps', () => {
  it('skip a JIntMap’s key that equals the end, and nothing of a JMap', async () => {
    const { shown } = await play([
      ['m = JValue.objectFromPrototype', '{"__metaInfo": {"typeName": "JIntMap"}, "-1": 0, "0": 0, "5": 0}'],
      ['?JIntMap.nextKey', '$m'],
      ['?JIntMap.nextKey', '$m', -1],
      ['?JIntMap.nextKey', '$m', -1, 99],
      ['?JIntMap.nextKey', '$m', 4, 99],
      ['?JIntMap.getNthKey', '$m', -1],
      ['s = JValue.objectFromPrototype', '{"a": 0, "end": 0}'],
      ['?JMap.nextKey', '$s', 'A', 'END'],
      ['?JMap.nextKey', '$s', 'end', 'over'],
      ['?JMap.nextKey', 0, '', 'over'],
    ]);
    expect(shown).toEqual([-1, 5, 0, 99, 5, 'end', 'over', 'over']);
  });

  it('agree with a plain sorted map under any sets and removals', async () => {
    const step = fc.tuple(
      fc.constantFrom('set', 'set', 'remove', 'list'),
      fc.stringMatching(/^[a-eA-E]{1,2}$/),
      fc.integer(),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(step, { maxLength: 80, size: 'max' }), async (steps) => {
        const model = new Map<string, [string, number]>();
        const expected: unknown[] = [];
        const lines = steps.flatMap(([action, key, value]): Line[] => {
          const folded = key.toLowerCase();
          if (action === 'set') model.set(folded, [model.get(folded)?.[0] ?? key, value]);
          if (action === 'set') return [['JMap.setInt', '$m', key, value]];
          const entries = [...model.keys()].sort().map((name) => model.get(name)!);
          if (action === 'remove') expected.push(model.delete(folded));
          if (action === 'remove') return [['?JMap.removeKey', '$m', key]];
          expected.push(
            entries.map(([name]) => name),
            entries.map(([, number]) => number),
          );
          return [
            ['?JMap.allKeysPArray', '$m'],
            ['values = JMap.allValues', '$m'],
            ['?JArray.asIntArray', '$values'],
          ];
        });
        expect((await play([['m = JMap.object'], ...lines])).shown).toEqual(expected);
      }),
    );
  });

  it('are copied deeply with their sharing and cycles, or shallowly', async () => {
    const { shown } = await play([
      ['m = JValue.objectFromPrototype', '{"a": [1], "b": "__reference|.a", "me": "__reference|"}'],
      ['deep = JValue.deepCopy', '$m'],
      ['shallow = JValue.shallowCopy', '$m'],
      ['JValue.solveIntSetter', '$deep', '.me.a[0]', 2],
      ['JValue.solveIntSetter', '$shallow', '.a[0]', 3],
      ['?JValue.solveInt', '$deep', '.b[0]'],
      ['?JValue.solveInt', '$m', '.b[0]'],
    ]);
    expect(shown).toEqual([2, 3]);
  });
});

describe('JFormDB', () => {
  it('takes the rest as one key in get and set, and as a path in solve', async () => {
    const { shown } = await play([
      ['JFormDB.setInt', PLAYER, '.s.a.b', 1],
      ['?JFormDB.solveIntSetter', PLAYER, '.s.a.b', 2, true],
      ['?JFormDB.getInt', PLAYER, '.s.a.b'],
      ['?JFormDB.solveInt', PLAYER, '.s.a.b'],
      ['keys = JFormDB.allKeys', PLAYER, '.s.anything'],
      ['?JArray.asStringArray', '$keys'],
      ['?JFormDB.allKeys', PLAYER, '.s'],
      ['?JFormDB.solveIntSetter', LYDIA, '.s.x', 1],
      ['?JFormDB.findEntry', 's', LYDIA],
    ]);
    expect(shown).toEqual([true, 1, 2, ['a', 'a.b'], 0, false, 0]);
  });

  it('drops the [ that ends a storage’s name from a key', async () => {
    const { shown } = await play([
      ['JFormDB.setInt', PLAYER, '.s[0]', 1],
      ['entry = JFormDB.findEntry', 's', PLAYER],
      ['?JMap.allKeysPArray', '$entry'],
    ]);
    expect(shown).toEqual([['0]']]);
  });

  it('says when an entry is no JMap, since a getter misses it and a setter replaces it', async () => {
    const { shown, diagnostics } = await play([
      ['list = JArray.objectWithInts', [4]],
      ['JFormDB.setEntry', 's', PLAYER, '$list'],
      ['?JFormDB.solveInt', PLAYER, '.s[0]'],
      ['?JFormDB.getInt', PLAYER, '.s.x'],
      ['JFormDB.setInt', PLAYER, '.s.x', 1],
      ['?JFormDB.solveInt', PLAYER, '.s.y', -1],
    ]);
    expect(shown).toEqual([4, 0, -1]);
    expect(diagnostics).toMatchObject([
      { call: 3, code: 'jc-wrong-container', message: expect.stringContaining('entry is a JArray, not a JMap') },
      { call: 4, code: 'jc-wrong-container', message: expect.stringContaining('puts a new one in its place') },
      { call: 5, code: 'jc-path-failed', message: expect.stringContaining('The form’s entry has no key "y"') },
    ]);
  });

  it('says when a storage and a JDB key clash', async () => {
    const { diagnostics } = await play([
      ['m = JMap.object'],
      ['JDB.setObj', 'camp', '$m'],
      ['JFormDB.setInt', PLAYER, '.Camp.logs', 1],
      ['JDB.solveIntSetter', '.camp', 5],
    ]);
    const advice = 'Give the JDB key and the storage different names.';
    expect(diagnostics.map(({ code, call, message }) => [code, call, message])).toEqual([
      [
        'jc-storage-clash',
        2,
        `JFormDB.setInt: The JDB key "Camp" held a JMap of 0 values, which a JFormDB storage of that name has replaced. ${advice}`,
      ],
      [
        'jc-storage-clash',
        3,
        `JDB.solveIntSetter: "camp" was a JFormDB storage. It is now the int 5, and every form’s entry is gone. ${advice}`,
      ],
    ]);
  });
});

describe('files', () => {
  const set = setOf({
    'Sets/a.json': '{"n": 1}',
    'Sets/bad.json': '{\n"n": 1,}',
    'Sets/c.JSON': '[]',
    'Sets/old/d.json': '[]',
  });

  it('are written to an overlay that later calls read and the answer returns', async () => {
    const lines: Line[] = [
      ['m = JValue.readFromFile', 'data\\SETS\\.\\old\\..\\A.json'],
      ['JMap.setInt', '$m', 'n', 2],
      ['JValue.writeToFile', '$m', 'Data\\Sets\\new.json'],
      ['all = JValue.readFromDirectory', 'Data/Sets/', '.json'],
      ['?JValue.toJsonString', '$all'],
      ['?JContainers.fileExistsAtPath', 'data/sets/NEW.json'],
      ['?JContainers.fileExistsAtPath', 'Data/Sets/old'],
    ];
    const { shown, files, diagnostics } = await play(lines, { set });
    expect([JSON.parse(shown[0] as string), ...shown.slice(1)]).toEqual([
      { 'a.json': { n: 1 }, 'new.json': { n: 2 } },
      true,
      true,
    ]);
    expect(files).toEqual([{ path: 'Data/Sets/new.json', content: '{\n  "n": 2\n}' }]);
    expect(diagnostics).toMatchObject([
      { code: 'jc-json-refused', call: 3, path: 'Sets/bad.json', line: 2, column: 7 },
    ]);
  });

  it('need Data in front, and stay inside the game’s folder', async () => {
    const { shown, files, diagnostics } = await play(
      [
        ['?JValue.readFromFile', 'Sets/a.json'],
        ['JDB.writeToFile', '../x.json'],
      ],
      { set },
    );
    expect([shown, files]).toEqual([[0], []]);
    expect(diagnostics.map(({ message }) => message)).toEqual([
      'JValue.readFromFile: There is no file "Sets/a.json". Names start at the game’s folder, so write "Data/Sets/a.json".',
      'JDB.writeToFile: "../x.json" is no valid name inside the game’s folder.',
    ]);
  });
});

describe('a call that the game passes over in silence', () => {
  it.each([
    [['JMap.getInt', 0, 'k', 4], 4, 'jc-zero-object'],
    [['JArray.findInt', 777, 1], -1, 'jc-unknown-object'],
    [['JArray.asIntArray', '$m'], [], 'jc-wrong-container'],
    [['JValue.solveStr', '$m', '.gone', 'x'], 'x', 'jc-path-failed'],
    [['JValue.hasPath', '$m', 'k'], false, 'jc-path-failed'],
    [['JMap.getStr', '$m', 'k', 'x'], '', 'jc-wrong-type'],
    [['JMap.insertInt', '$m', '', 5], 0, 'jc-bad-key'],
    [['JMap.getNthKey', '$m', 1], '', 'jc-bad-index'],
    [['JValue.release', '$m'], 0, 'jc-not-retained'],
  ] as [Line, unknown, string][])('%j gives its default and a diagnostic', async (line, result, code) => {
    const { results, codes } = await play([['m = JValue.objectFromPrototype', '{"k": 1}'], line]);
    expect([results[1], codes]).toEqual([result, [code]]);
  });

  it('is only counted past a hundred of a kind', async () => {
    const { diagnostics } = await play(Array(150).fill(['JValue.count', 0]));
    expect([diagnostics.length, diagnostics.at(-1)!.message]).toEqual([
      100,
      expect.stringContaining('There are 50 more like this.'),
    ]);
  });
});

describe('a wrong call', () => {
  it.each([
    [{ call: 'JMap.setFloat' }, 'calls[0]: There is no function "JMap.setFloat". Did you mean "JMap.setFlt"?'],
    [
      { call: 'JValue.count' },
      'calls[0] (JValue.count): It got 0 arguments, but it is int JValue.count(object object).',
    ],
    [
      { call: 'JMap.setInt', args: [0, 'k', 1.5] },
      '"value" must be a whole number from -2147483648 to 2147483647, not 1.5.',
    ],
    [{ call: 'JFormMap.hasKey', args: [0, 'Lydia'] }, '"key" must be a form such as'],
    [{ call: 'JArray.objectWithInts', args: [1] }, '"values" must be a list'],
    [{ call: 'JValue.count', args: [{ ref: '__proto__' }] }, 'No earlier call has "as": "__proto__".'],
    [{ call: 'JMap.object', wait: 1 }, 'Give either "call"'],
    [{}, 'Give either "call"'],
  ])('%j is refused by name', async (call, message) => {
    await expect(runCalls(setOf({}), { calls: [call] })).rejects.toMatchObject({
      code: 'invalid-call',
      message: expect.stringContaining(message),
      details: { call: 0 },
    });
  });

  it('cannot make more values than the limit', async () => {
    await expect(play([['JArray.objectWithSize', 2 ** 31 - 1]])).rejects.toMatchObject({
      code: 'limit-exceeded',
      message: 'calls[0] (JArray.objectWithSize): The containers would hold more than 5000000 values at once.',
    });
  });
});

describe('the table', () => {
  const functions = describeFunctions();

  it('has every function once, and in the reference', () => {
    const reference = functionReference();
    expect(new Set(functions.map(({ name }) => name.toLowerCase())).size).toBe(functions.length);
    for (const { name, signature } of functions)
      expect(reference).toContain(signature.replace(`${name.split('.')[0]}.`, ''));
  });

  it('takes any well-typed calls, and leaves a save that loads', async () => {
    const scalars: Record<string, fc.Arbitrary<unknown>> = {
      int: fc.integer({ min: -3, max: 3 }),
      float: fc.constantFrom(0, 0.5),
      bool: fc.boolean(),
      form: fc.constantFrom(null, PLAYER, LYDIA),
      object: fc.integer({ min: 0, max: 6 }),
      string: fc.constantFrom(
        '',
        'a',
        '.a',
        '.a.b',
        '.a[0]',
        '[0]',
        '@maxNum',
        '[[1], {"a": "__reference|"}]',
        'return jobject',
        '\0\ud800',
      ),
    };
    const argument = (type: string) => scalars[type] ?? fc.array(scalars[type.slice(0, -2)]!, { maxLength: 3 });
    const call = fc
      .constantFrom(...functions)
      .chain(({ name, parameters }) => fc.tuple(fc.constant(name), ...parameters.map(({ type }) => argument(type))));
    const made: Line[] = [
      ['JArray.objectWithInts', [1, 2]],
      ['JMap.object'],
      ['JFormMap.object'],
      ['JIntMap.object'],
      ['JDB.root'],
    ];
    const line = fc.oneof({ arbitrary: call, weight: 40 }, { arbitrary: fc.constantFrom(1, 4), weight: 1 });
    await fc.assert(
      fc.asyncProperty(fc.array(line, { minLength: 150, maxLength: 150 }), async (lines) => {
        const { save } = await play([...made, ...lines]);
        const loaded = (await play([], { save })).save;
        expect((await play([], { save: loaded })).save).toBe(loaded);
      }),
      { numRuns: 60 },
    );
  });
});
