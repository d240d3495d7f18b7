import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { LYDIA, play, PLAYER, resultOf, scripts } from './support.ts';

const sample = (json: string) => `Int m = JValue.objectFromPrototype(${JSON.stringify(json)})\n`;

it.each([
  ['fetchAddInt(m, ".i", 2)', 6, '.i', 8],
  ['fetchModInt(m, ".i", 4)', 6, '.i', 2],
  ['fetchXorInt(m, ".i", 3)', 6, '.i', 5],
  ['fetchDivInt(m, ".i", 0, onErrorReturn = -1)', -1, '.i', 6],
  ['fetchMultFlt(m, ".f", 3)', 0.5, '.f', 1.5],
  ['fetchAddFlt(m, ".i", 1, onErrorReturn = -1)', -1, '.i', 6],
  ['fetchAddInt(m, ".none", 1, 10)', 0, '.none', 11],
  ['fetchAddInt(m, ".a.b", 1, 10, True)', 0, '.a.b', 11],
  ['fetchAddInt(m, ".a.b", 1, 10, False, -1)', -1, '.a.b', 0],
  ['fetchAddInt(0, ".i", 1, 10, False, -1)', -1, '.i', 6],
  ['exchangeInt(m, ".i", 1)', 6, '.i', 1],
  ['exchangeStr(m, ".i", "x", False, "no")', 'no', '.i', 6],
  ['compareExchangeInt(m, ".i", 1, 6)', 6, '.i', 1],
  ['compareExchangeInt(m, ".i", 1, 7)', 6, '.i', 6],
])('JAtomic.%s gives %j', async (call, result, path, after) => {
  const start = `${sample('{"i": 6, "f": 0.5, "none": null}')}JDB.setObj("m", m)\n`;
  const { results } = await play([`${start}Return JAtomic.${call}`, `Return JDB.solveFlt(".m${path}")`]);
  expect(results).toEqual([result, after]);
});

it.each([
  ['JArray.asStringArray(JString.wrap("one two three four five", 20))', ['one two three', 'four five']],
  ['JString.generateUUID()', expect.stringMatching(/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/)],
  ['JString.encodeFormToString(Game.GetPlayer())', PLAYER],
  ['JString.encodeFormIdToString(0x02002B74)', '__formData|Dawnguard.esm|0x2b74'],
  ['JString.decodeFormStringToFormId("__formData|Dawnguard.esm|0x2B74")', 0x02002b74],
  ['JString.decodeFormStringToFormId("nonsense")', 0],
  ['JString.decodeFormStringToForm("nonsense")', null],
  ['JLua.evalLuaStr("return args.a .. args.b", JLua.setStr("a", "x", JLua.setFlt("b", 1)))', 'x1'],
  ['JLua.evalLuaInt("error()", 0, default = 4)', 4],
])('%s gives %j', async (call, result) => expect(await resultOf(`Return ${call}`)).toEqual(result));

it('asks for a FormID that depends on the load order', async () => {
  const steps = [
    { call: 'JString.decodeFormStringToFormId', args: ['__formData|A.esp|0x800'] },
    'Return JString.encodeFormIdToString(0x20000800)',
  ];
  const natives = [{ call: 'JString.decodeFormStringToFormId', values: [0x20000800] }];
  expect(await play(steps, {}, { natives })).toMatchObject({
    results: [0x20000800],
    missing: [{ call: 'JString.encodeFormIdToString' }],
  });
});

it('shortens the life of JLua’s transport, unless told not to', async () => {
  const lives = (flag: string) =>
    `Int t = JLua.setInt("a", 1)\nJLua.evalLuaInt("", t, 0, ${flag})\nUtility.Wait(3)\nReturn JValue.isExists(t)`;
  expect((await play([lives('True'), lives('False')])).results).toEqual([false, true]);
});

it('fills a script’s array, and takes the plugin’s own parameter names', async () => {
  const start = `${sample('[1.5, 2, 3.5]')}Float[] a = New Float[3]\nJArray.addFlt(m, 9, addToIndex = 0)\n`;
  expect(await resultOf(`${start}JArray.writeToFloatPArray(m, a, readIdx = 1, defaultRead = -1)\nReturn a`)).toEqual([
    1.5, -1, 3.5,
  ]);
  expect(await resultOf(`${start}Return JArray.writeToFloatPArray(m, a, 0, -1, 2)`)).toBe(false);
});

it('lists, writes and deletes files, in the user’s folder too', async () => {
  const files = { 'M/b.json': {}, 'M/A.txt': '', 'M/Sub/c.json': {} };
  const list = 'Return JContainers.contentsOfDirectoryAtPath("Data\\\\M")';
  const user = 'JContainers.userDirectory() + "M/x.json"';
  const ran = await play(
    [
      list,
      'JDB.writeToFile("Data/M/Sub/d.json")\nJContainers.removeFileAtPath("data/m/sub")',
      list,
      `JDB.writeToFile(${user})\nReturn JValue.isMap(JValue.readFromFile(${user})) && !JValue.readFromFile("Data/M/Sub/c.json")`,
      'Return JContainers.contentsOfDirectoryAtPath("Data/M/", ".json")',
      'Return JContainers.fileExistsAtPath(JContainers.userDirectory()) && !JContainers.fileExistsAtPath(JContainers.userDirectory() + "..")',
    ],
    files,
  );
  expect(ran.results).toEqual([
    ['Data/M/A.txt', 'Data/M/b.json', 'Data/M/Sub'],
    null,
    ['Data/M/A.txt', 'Data/M/b.json'],
    true,
    ['Data/M/b.json'],
    true,
  ]);
  expect([ran.removed, ran.files.map(({ path }) => path)]).toEqual([
    ['data/m/sub'],
    [expect.stringMatching(/Special Edition\/JCUser\/M\/x\.json$/)],
  ]);
});

it('gives each domain its own containers, JDB and Lua, on one clock and in one save', async () => {
  const files = scripts(
    'ScriptName A\nImport Debug\nImport Mine\nFunction Set()\nJDB_solveIntSetter(".n", 5, True)\nEndFunction',
  );
  const { results, diagnostics } = await play(
    [
      { call: 'A.Set' },
      { reload: true },
      { call: 'mine.JDB_solveInt', args: ['.n'] },
      'Return JDB.solveInt(".n", -1) + Other.JDB_solveInt(".n", -1) + Mine.JValue_evalLuaInt(0, "return JDB.n")',
      'Int m = Mine.JMap_object()\nUtility.Wait(10)\nReturn Mine.JValue_isExists(m)',
      'Return JValue.isMap(Mine.JMap_object())',
    ],
    files,
  );
  expect(results).toEqual([null, null, 5, 3, false, false]);
  expect(diagnostics.at(-1)!.message).toContain('another domain');
});

describe('a save', () => {
  const diary = (pages: string) => `ScriptName Diary extends Quest
    ${pages}
    Int[] marks
    Int[] same
    Int notes
    Actor Property Owner Auto
    String Property Title = "${pages}" AutoReadOnly
    Function Write()
      pages += 1
      marks = New Int[1]
      same = marks
      notes = JMap.object()
      Owner = Game.GetFormFromFile(0x800, "A.esp") as Actor
      GoToState("Shut")
    EndFunction
    String Function Read()
      marks[0] = 7
      Return GetState() + " " + pages + " " + same[0] + " " + (Owner as Bool) + " " + JMap.count(notes)
    EndFunction`;
  const files = scripts(diary('Int pages = 1'));

  it('carries variables, their sharing and the state, even through a run that lacks the script', async () => {
    const { save } = await play([{ call: 'Diary.Write' }], files);
    expect(save).toMatch(/^jcsave2\./);
    const elsewhere = await play([1], {}, { save });
    expect((await play([{ call: 'Diary.Read' }], files, { save: elsewhere.save })).results).toEqual([
      'Shut 2 7 True 0',
    ]);
  });

  it('meets an updated script and load order as the game does', async () => {
    const { save } = await play([{ call: 'Diary.Write' }], files);
    const { results } = await play(
      [{ call: 'Diary.Read' }, 'Return Diary.Title'],
      scripts(diary('Float pages = 9.0')),
      { save, plugins: [] },
    );
    expect(results).toEqual(['Shut 9.000000 7 False 0', 'Float pages = 9.0']);
  });

  it('lets a use after destruction name the line that made the object', async () => {
    const first = await play([{ call: 'Diary.Write' }], files);
    const path = 'Scripts/Source/Diary.psc';
    for (const [steps, save] of [[[{ call: 'Diary.Write' }, 11, { reload: true }]], [[11], first.save]] as const) {
      expect((await play([...steps, { call: 'Diary.Read' }], files, { save })).diagnostics).toMatchObject([
        {
          code: 'jc-destroyed-object',
          path,
          line: 18,
          madeAt: { path, line: 12 },
          message: expect.stringMatching(/line 12 of Diary.psc.*line 18/),
        },
      ]);
    }
  });

  it('of version 1 loads, and its scripts start afresh', async () => {
    const save = readFileSync(new URL('../../fixtures/jc-save-1.txt', import.meta.url), 'utf8');
    const { results } = await play(['Return JValue.count(JDB.root()) > 0', 'Return Diary.Owner'], files, { save });
    expect(results).toEqual([true, null]);
  });

  it('holds a form that a request gave', async () => {
    const { results } = await play([
      { papyrus: 'Return 1.5', as: 'x' },
      { call: 'JFormDB.setFlt', args: [LYDIA, '.s.k', { ref: 'x' }] },
      { reload: true },
      'Return JFormDB.getFlt(Game.GetFormFromFile(0xA2C94, "skyrim.esm"), ".s.k")',
    ]);
    expect(results.at(-1)).toBe(1.5);
  });
});
