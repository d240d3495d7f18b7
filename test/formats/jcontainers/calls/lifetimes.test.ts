import { readFileSync } from 'node:fs';
import { deflateRawSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { sha256Of } from '../../../../src/core/files/mod-file.ts';
import { setOf } from '../../../support/files.ts';
import { play, PLAYER, type Line } from '../script.ts';

/** Whether the object `o` is alive just before, and at, this many seconds after the lines. */
async function aliveAround(seconds: number, ...lines: Line[]) {
  return (await play([...lines, seconds - 0.001, ['?JValue.isExists', '$o'], 0.001, ['?JValue.isExists', '$o']])).shown;
}

describe('an object', () => {
  const made: Line = ['o = JMap.object'];
  const inParent: Line[] = [
    ['p = JValue.objectFromPrototype', '[[{}]]'],
    ['o = JValue.solveObj', '$p', '[0][0]'],
  ];

  it.each([
    ['that nobody owns', 10, [made]],
    [
      'that is used meanwhile',
      4,
      [made, 6, ['JMap.setInt', '$o', 'k', 1], ['JValue.evalLuaInt', '$o', 'return #jobject']],
    ],
    ['after many short waits', 1, [made, ...Array(90).fill(0.1)]],
    ['with zero lifetime', 2, [made, ['JValue.zeroLifetime', '$o']]],
    ['that is released', 10, [made, ['JValue.retain', '$o'], 99, ['JValue.release', '$o']]],
    [
      'that is released by its last tag',
      10,
      [
        made,
        ['JValue.retain', '$o', 'a'],
        ['JValue.retain', '$o', 'b'],
        ['JValue.releaseObjectsWithTag', 'a'],
        99,
        ['JValue.releaseObjectsWithTag', 'B'],
      ],
    ],
    [
      'whose pool is cleaned, and so destroyed in its turn,',
      20,
      [made, ['JValue.addToPool', '$o', 'my.pool'], 99, ['JValue.cleanPool', 'MY.pool']],
    ],
    [
      'that is taken out of JDB, and not by a release',
      10,
      [made, ['JDB.setObj', 'k', '$o'], ['JValue.release', '$o'], 99, ['JDB.setObj', 'k', 0]],
    ],
    ['two levels below one that nobody owns', 30, inParent],
  ] as [string, number, Line[]][])('%s lives %d seconds more', async (_, seconds, lines) => {
    expect(await aliveAround(seconds, ...lines)).toEqual([true, false]);
  });

  it('that is used after its destruction is traced to the call that made it', async () => {
    const { diagnostics } = await play([1, ['o = JArray.object'], 15, ['JArray.count', '$o']]);
    expect(diagnostics).toEqual([
      {
        severity: 'error',
        code: 'jc-destroyed-object',
        message:
          'JArray.count: The JArray 1, made by calls[1] (JArray.object), was destroyed at 11 seconds, since nothing owned it. ' +
          'It acts as 0. Retain it, or store it in JDB or a pool.',
        call: 3,
        object: 1,
        madeBy: 1,
      },
    ]);
  });

  it('that lost its owner while young gets ten seconds, with a warning once the plugin may differ', async () => {
    const released: Line[] = [made, ['JValue.retain', '$o'], ['JValue.release', '$o']];
    expect(await play([...released, 1, ['?JValue.count', '$o']])).toMatchObject({ codes: [] });
    expect(await play([...released, 5, ['?JValue.isExists', '$o']])).toMatchObject({
      shown: [true],
      codes: ['jc-plugin-differs'],
    });
  });
});

it('destroys a long chain without recursing', async () => {
  const chain = 'local last = JArray.object() for i = 1, 20000 do last = JArray.objectWithArray {last} end return last';
  const { save } = await play([['o = JValue.evalLuaObj', 0, chain], ['JValue.deepCopy', '$o'], 300_000]);
  expect(save.length).toBeLessThan(150);
});

it('reports what is still retained, pooled or in a cycle at the end', async () => {
  const { diagnostics } = await play([
    ['a = JMap.object'],
    ['JValue.retain', '$a', 'Camp'],
    ['JValue.addToPool', '$a', 'scratch'],
    ['JValue.objectFromPrototype', '[["__reference|"]]'],
    60,
  ]);
  expect(diagnostics.map(({ code, call, message }) => [code, call, message])).toEqual([
    [
      'jc-still-retained',
      0,
      'The JMap 1, made by calls[0] (JMap.object), is still retained once, with the tag "Camp". It stays in the save until it is released.',
    ],
    ['jc-pool-not-cleaned', 2, 'The pool "scratch" still holds 1 object. Call cleanPool.'],
    [
      'jc-unreachable-cycle',
      3,
      'Only a cycle keeps 2 containers alive, the first made by calls[3] (JValue.objectFromPrototype). The next load of a save frees such containers.',
    ],
  ]);
});

describe('a save', () => {
  const content = `{"f": 0.1, "far": 1e39, "who": "__formData|My.esp|0x800", "a": [7], "b": "__reference|.a", "me": "__reference|",
    "forms": {"__formData": null, "${PLAYER}": "é", "__formData|My.esp|0x801": 1}, "ints": {"__metaInfo": {"typeName": "JIntMap"}, "-1": null}}`;
  /** Gives the identifiers 1 to 5. The fixture is this run's save. */
  const SAVED_RUN: Line[] = [
    ['stored = JValue.objectFromPrototype', content],
    ['JDB.setObj', 'mod', '$stored'],
    ['tagged = JArray.object'],
    ['JValue.retain', '$tagged', 'Camp'],
    ['pooled = JMap.object'],
    ['JValue.addToPool', '$pooled', 'scratch'],
    ['cycle = JValue.objectFromPrototype', '["__reference|"]'],
    ['young = JIntMap.object'],
    6,
  ];
  const exist = (...ids: number[]) => ids.map((id): Line => ['?JValue.isExists', id]);

  it.each([
    ['of this release', async () => (await play(SAVED_RUN)).save],
    ['of format 1', async () => readFileSync(new URL('../../../fixtures/jc-save-1.txt', import.meta.url), 'utf8')],
  ])('%s keeps JDB, identifiers, sharing, cycles, tags, pools and graces', async (_, saved) => {
    const { shown } = await play(
      [
        ['?JDB.solveObj', '.mod.me'],
        ['JDB.solveIntSetter', '.mod.a[0]', 8],
        ['?JDB.solveInt', '.mod.b[0]'],
        ['?JDB.solveFlt', '.mod.f'],
        ['?JDB.solveInt', '.mod.far'],
        ['?JDB.solveForm', '.mod.who'],
        ['?JDB.solveStr', `.mod.forms[${PLAYER}]`],
        ['?JDB.hasPath', '.mod.ints[-1]'],
        ['?JMap.object'],
        3,
        ...exist(4, 5),
        1,
        ...exist(5),
        60,
        ...exist(2, 3),
        ['JValue.releaseObjectsWithTag', 'camp'],
        ['JValue.cleanPool', 'scratch'],
        60,
        ...exist(2, 3),
      ],
      { save: await saved() },
    );
    expect(shown).toEqual([
      1,
      8,
      0.1,
      -(2 ** 31),
      '__formData|My.esp|0x800',
      'é',
      true,
      6,
      false,
      true,
      false,
      true,
      true,
      false,
      false,
    ]);
  });

  it('loses the forms of plugins that no longer load', async () => {
    const { save } = await play(SAVED_RUN);
    const lines: Line[] = [
      ['?JDB.solveForm', '.mod.who'],
      ['forms = JDB.solveObj', '.mod.forms'],
      ['?JValue.count', '$forms'],
    ];
    const { shown, codes } = await play(lines, { save, set: setOf({}, []) });
    expect([shown, codes.includes('jc-form-lost')]).toEqual([[null, 1], true]);
  });

  const packed = (json: string) => {
    const body = deflateRawSync(json).toString('base64url');
    return `jcsave1.${sha256Of(body).slice(0, 16)}.${body}`;
  };

  it.each([
    [(save: string) => save.slice(0, -3), 'its checksum does not match'],
    [(save: string) => save.replace('jcsave2', 'jcsave3'), 'The save has format 3'],
    [() => '', 'This is not a save'],
    [() => packed('{'), 'its content cannot be unpacked'],
    [() => packed('null'), 'not as a run leaves them'],
    [
      () => packed('{"nextId": 1, "objects": [["JMap", 0, 0, "", null, ["k"], [{"object": 5}]]]}'),
      'not as a run leaves them',
    ],
    [() => packed('{"nextId": 1, "objects": [["JMap", 0, 0, "", null, [7], [1]]]}'), 'not as a run leaves them'],
  ])('is refused if it is damaged (%#)', async (damage, message) => {
    const save = damage((await play(SAVED_RUN)).save);
    await expect(play([], { save })).rejects.toMatchObject({
      code: 'invalid-save',
      message: expect.stringContaining(message),
    });
  });
});
