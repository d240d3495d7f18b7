import { describe, expect, it } from 'vitest';
import { buildPlugin } from '../../support/plugin-builder.ts';
import { LYDIA, play, PLAYER, resultOf, scripts } from './support.ts';

it.each([
  ['1 + 2 * 3 - 8 / 2 % 3', 6],
  ['010', 10],
  ['0x7FFFFFFF + 1', -2147483648],
  ['-2147483648 / -1', -2147483648],
  ['-9 / 2 + " " + -9 % 2', '-4 -1'],
  ['5 -1', 4],
  ['-1 as String', '-1'],
  ['16777217 == 16777216.0', true],
  ['0.1 * 3', 0.3],
  ['1 + 0.5 + "x" + True + None', '1.500000xTrueNone'],
  ['" -12.9kg" as Int', -12],
  ['"-.5e3" as Float', -0.5],
  ['True as Float', 1],
  ['2 == True', true],
  ['"10" < 9', true],
  ['"b" > "A"', true],
  ['0 || "" || None || 0.0', false],
  ['1 < 2 == True', true],
  ['!(New Int[0])', true],
  ['(New Float[2]) as String', '[0.000000, 0.000000]'],
  ['Math.Floor(-1.5) + Math.Pow(2, 3) + Math.RightShift(-1, 28)', 21],
  ['StringUtil.Substring("Whiterun", StringUtil.Find("Whiterun", "RUN"))', 'run'],
  ['StringUtil.Split("a,,b;c", ",;")', ['a', 'b', 'c']],
  ['Utility.ResizeIntArray(Utility.CreateIntArray(1, 7), 2)', [7, 0]],
])('%s is %j', async (expression, expected) => expect(await resultOf(`Return ${expression}`)).toEqual(expected));

it('keeps a loop’s bare local from pass to pass, and ends a local with its block', async () => {
  const text =
    'Int n = 3\nInt sum\nWhile n\nInt kept\nInt fresh = 1\nkept += 1\nfresh += 1\nsum += kept * 10 + fresh\nn -= 1\nEndWhile';
  expect(await resultOf(`${text}\nReturn sum`)).toBe(66);
  await expect(resultOf(`${text}\nReturn kept`)).rejects.toMatchObject({ code: 'invalid-call', details: { line: 11 } });
});

it('takes a local that is used above its declaration', async () =>
  expect(await resultOf('late += 2\nInt late\nReturn late')).toBe(2));

it('shares arrays, and works out the index of += once', async () => {
  const files = scripts('ScriptName A\nInt calls\nInt Function Next()\ncalls += 1\nReturn calls\nEndFunction');
  expect(await resultOf('Int[] list = New Int[3]\nInt[] same = list\nsame[A.Next()] += 5\nReturn list', files)).toEqual(
    [0, 5, 0],
  );
});

it('searches and changes arrays', async () => {
  const start = 'String[] a = New String[0]\na.Add("x", 3)\na.Insert("Y", 1)\n';
  const { results, notes } = await play([
    `${start}Return a.Find("y") + "," + a.RFind("X", 1) + "," + a.Find(start = 2, value = "x")`,
    `${start}a.Remove(0, 2)\na.RemoveLast()\na.Remove(1)\nReturn a`,
    `${start}a.Clear()\nReturn a.Length`,
  ]);
  expect([results, notes]).toEqual([['1,0,2', ['x'], 0], ['6 psc-bad-index']]);
});

it('logs a call on None, gives the unset value of its type, and carries on', async () => {
  const { status, results, notes } = await play([
    'Actor a\nReturn a.GetLevel()',
    'Actor a\nReturn a.GetActorBase().GetName() + "!"',
    'Unknown u\nFloat f = u.Size()\nReturn f + u.Size()',
    'Float[] a\na[0] = 1\nReturn a[0] + a.Length + 1.0 / 0',
  ]);
  expect([status, results]).toEqual(['ok', [0, '!', 0, 0]]);
  expect(notes.slice(-3)).toEqual(['2 psc-none-object', '3 psc-none-object', '3 psc-division-by-zero']);
});

it('reports a line in a loop once, with a count', async () => {
  const { diagnostics } = await play(['Int n = 500\nWhile n\nn -= 1 + n / 0\nEndWhile\nJMap.count(0)']);
  expect(diagnostics).toMatchObject([{ line: 3, message: expect.stringContaining('500 times') }, { line: 5 }]);
});

describe('scripts', () => {
  const family = scripts(
    `ScriptName Base extends ObjectReference
    Int secret = 1
    String Property Trail Auto
    Helper Property Help Auto
    String Function Who()
      Return "base"
    EndFunction
    Int Function Nothing()
    EndFunction
    Int Function Reveal()
      Return secret
    EndFunction
    Auto State Idle
      String Function Who()
        Return "idle base"
      EndFunction
      Event OnEndState(String next)
        Trail += GetState() + ">" + next
      EndEvent
    EndState`,
    `ScriptName Child extends Base
    Int secret = 2
    String Function Who()
      Return "child of " + Parent.Who() + secret
    EndFunction
    Event OnInit()
      Parent.OnInit()
    EndEvent
    Event OnBeginState(String last)
      Trail += " from " + last
    EndEvent`,
    'ScriptName Helper extends Quest\nInt Property Uses Auto\nInt Property Most = 3 AutoReadOnly',
  );

  it('look in the state through every ancestor, before the empty state', async () => {
    const calls = ['Who', 'OnInit', 'Nothing', 'Reveal'].map((name) => ({ call: `Child.${name}` }));
    const { results } = await play(
      [...calls, { call: 'Child.GoToState', args: ['Busy'] }, 'Return Child.Who() + "; " + Child.Trail'],
      family,
    );
    expect(results).toEqual(['idle base', null, 0, 1, null, 'child of base2; Idle>Busy from Idle']);
  });

  it('have one instance, which properties and cast forms reach', async () => {
    const cast = 'Game.GetFormFromFile(0x800, "A.esp") as Helper';
    expect(await resultOf(`Child.Help.Uses += 1\nBase.Help.Uses += 1\nHelper h = ${cast}\nReturn h.Uses`, family)).toBe(
      2,
    );
  });

  it('cast to what they are, and survive a trip through a container', async () => {
    const text = `Form f = Child.Help
      Int m = JMap.object()
      JMap.setForm(m, "f", f)
      Return "" + (JMap.getForm(m, "f") == f) + (f as Quest != None) + (f as Base != None) + (f is Actor)`;
    expect(await resultOf(text, family)).toBe('TrueTrueFalseFalse');
  });

  it.each([
    ['Helper.Most = 1', 'AutoReadOnly'],
    ['Return Child.secret', 'only its own script'],
    ['Int n = 1.5', 'As Int'],
    ['Return 1.5 % 2', 'would not apply %'],
    ['Child.Who(1)', 'takes 0 arguments'],
    ['JMap.setInt(0, "k", valeu = 1)', 'Did you mean "value"'],
    ['JMap.setInt(0, "k")', 'needs an argument for "value"'],
    ['JMap.setIntt(0)', 'Did you mean "JMap.setInt"'],
    ['JArray.addFromFormList(0, None)', 'does not support'],
    ['If', 'Expected a value'],
  ])('refuse %j', async (text, message) => {
    await expect(play([1, `\n${text}`], family)).rejects.toMatchObject({
      code: 'invalid-call',
      message: expect.stringContaining(message),
      details: { call: 1, line: 2 },
    });
  });

  it('need only the scripts that they reach to parse', async () => {
    const files = scripts(
      'ScriptName Bad\nInt',
      'ScriptName A\nInt Function F(Bool b)\nIf b\nBad.G()\nEndIf\nReturn 1\nEndFunction',
      'ScriptName Loop extends Loop',
    );
    expect((await play([{ call: 'A.F', args: [false] }], files)).results).toEqual([1]);
    await expect(play([{ call: 'A.F', args: [true] }], files)).rejects.toMatchObject({
      details: { path: 'Scripts/Source/Bad.psc', line: 2 },
    });
    await expect(play([{ call: 'Loop.F' }], files)).rejects.toThrow('extends itself');
  });

  it('are Fallout 4’s with folders, structs and Var', async () => {
    const files = scripts(`ScriptName Camp:Depot extends Quest
      Struct Crate
        Float weight = 1
      EndStruct
      Int calls
      Crate Function Heavier(Crate given, Var by)
        calls += 1
        If by is Int
          given.weight += (by as Int) * calls
        EndIf
        Return given
      EndFunction
      Event Actor.OnDeath(Actor sender)
      EndEvent`);
    const { results } = await play(
      [
        { call: 'Camp:Depot.Heavier', args: [{}, 'x'] },
        { call: 'Depot.Heavier', args: [{ weight: 0.5 }, 2] },
        { call: 'Depot.Actor.OnDeath', args: [null] },
        'Return Game.GetPlayer()',
      ],
      files,
    );
    expect(results).toEqual([{ weight: 1 }, { weight: 4.5 }, null, '__formData|Fallout4.esm|0x14']);
  });
});

describe('natives', () => {
  const files = scripts(
    'ScriptName Actor extends ObjectReference\nInt Function GetLevel() Native',
    'ScriptName Dll\nFloat Function Rate() Global Native\nFunction Ping() Global Native',
    'ScriptName Base extends ReferenceAlias',
    `ScriptName A extends Base
    Import Utility
    Actor Property Unfilled Auto
    Float Function Half()
      Dll.Ping()
      GetActorRef().GetActorValue("unused")
      Return Self.GetActorRef().GetActorValue("Health") / 2 + Dll.Rate() / 2 + RandomInt()
    EndFunction`,
  );

  it('are asked for one by one, under the declared type, and only when the result is used', async () => {
    const natives: { call: string; values: unknown[] }[] = [];
    const answers = [LYDIA, LYDIA, 5, 1, 10];
    for (const value of answers) {
      const { status, missing } = await play([{ call: 'A.Half' }], files, { natives });
      expect(status).toBe('incomplete');
      natives.push({ call: missing![0]!.call, values: [value] });
    }
    expect(natives.map(({ call }) => call).join(' ')).toBe(
      'ReferenceAlias.GetActorRef ReferenceAlias.GetActorRef Actor.GetActorValue Dll.Rate Utility.RandomInt',
    );
    expect((await play([{ call: 'A.Half' }, 'Return A.Unfilled'], files, { natives })).results).toEqual([13, null]);
  });

  it('say where they are missing, and refuse a result of the wrong type', async () => {
    expect((await play(['\nReturn Game.GetPlayer().HasPerk(None)'])).missing).toEqual([
      { call: 'Actor.HasPerk', line: 2, message: 'Only the game can answer Actor.HasPerk(None), on line 2.' },
    ]);
    const natives = [{ call: 'actor.getlevel', values: ['high'] }];
    await expect(play(['Return Game.GetPlayer().GetLevel()'], {}, { natives })).rejects.toThrow('has the type Int');
  });

  it('answer from the plugins and the load order, and never guess', async () => {
    const plugin = { 'A.esp': buildPlugin([{ type: 'KYWD', id: 0x800, editorId: 'Holy' }], { light: true }) };
    const form = (id: string, name = 'A.esp') => `Return Game.GetFormFromFile(${id}, "${name}")`;
    const steps = [
      form('0xFE001800'),
      `${form('0x800')} as Weapon`,
      form('0x801'),
      form('0x800', 'B.esp'),
      'Return Game.GetModByName("B.esp")',
      'Return Game.IsPluginInstalled("A.esp")',
    ];
    expect((await play(steps, plugin, { plugins: ['A.esp'] })).results).toEqual([
      '__formData|A.esp|0x800',
      null,
      null,
      null,
      255,
      true,
    ]);
    expect((await play(steps, plugin)).missing).toMatchObject([{ call: 'Game.GetModByName' }]);
    expect(await resultOf('Return Game.GetPlayer() as ObjectReference')).toBe(PLAYER);
  });

  it('point out a slip in the name of a script', async () =>
    expect((await play(['JMpa.clear(1)'])).notes).toEqual(['1 psc-unknown-script']));
});

it('traces lines, prints, and lists JDB', async () => {
  const text = 'Int m = JArray.object()\nIf m\nJArray.addObj(m, m)\nEndIf\nJDB.setObj("a", m)\nDebug.Trace(m * 1.5)';
  const { trace, log, jdb } = await play([text], {}, { trace: true, jdb: true });
  expect(trace!.slice(0, 4).map(({ line, text }) => `${line} ${text}`)).toEqual([
    '1 JArray.object() → 1',
    '1 m = 1',
    '2 True',
    '3 JArray.addObj(1, 1)',
  ]);
  expect(log).toEqual([{ call: 0, line: 6, text: '1.500000' }]);
  expect(jdb).toEqual([
    { parent: null, key: 'JDB', type: 'JMap', count: 1 },
    { parent: 0, key: 'a', type: 'JArray', count: 1, object: 1 },
    { parent: 1, key: '0', type: 'JArray', count: 1, object: 1, sameAs: 1 },
  ]);
});

it('treats JavaScript’s names as any others', async () => {
  const files = scripts(
    'ScriptName __proto__\nInt constructor = 1\nInt Function toString(Int valueOf)\nReturn constructor + valueOf\nEndFunction',
  );
  expect(
    (await play([{ call: '__proto__.toString', args: [2] }, { reload: true }, 'Return "${1}`"'], files)).results,
  ).toEqual([3, null, '${1}`']);
});

it('takes names and defaults from the function that the caller sees, not from its override', async () => {
  const sum = (parameters: string, result: string) =>
    `Int Function Sum(${parameters})\nReturn ${result}\nEndFunction\n`;
  const files = scripts(
    `ScriptName A\n${sum('Int a = 1, Int b = 2', '0')}Int Function Go()\nReturn Sum(b = 5)\nEndFunction`,
    `ScriptName B Extends A\nAuto State On\n${sum('Int x, Int y', 'x * 10 + y')}EndState`,
  );
  const steps = [{ call: 'B.Go' }, { call: 'B.Sum' }, 'Return B.Sum(a = 3)'];
  expect((await play(steps, files)).results).toEqual([15, 12, 32]);
});

describe('limits', () => {
  it('count the work of a long state’s name', async () => {
    const files = scripts('ScriptName A\nFunction F()\nEndFunction');
    const steps = [{ call: 'A.GoToState', args: ['s'.repeat(100_000)] }, 'While True\nA.F()\nEndWhile'];
    await expect(play(steps, files)).rejects.toMatchObject({ code: 'script-limit' });
  });

  it('refuse a name that no script has', () =>
    expect(play([`Int ${'n'.repeat(1001)}`])).rejects.toMatchObject({ code: 'limit-exceeded' }));

  const recursive = scripts(
    'ScriptName A\nInt Function Sum(Int n) Global\nIf n == 0\nReturn 0\nEndIf\nReturn n + Sum(n - 1)\nEndFunction',
  );
  it('allow deep recursion that ends', async () =>
    expect(await resultOf('Return A.Sum(9000)', recursive)).toBe(40_504_500));

  it.each([
    ['While True\nEndWhile', 'endless loop'],
    ['While True\nUtility.Wait(0.1)\nEndWhile', 'Nothing else runs'],
    ['A.Sum(-1)', 'calls itself'],
    ['String s = "x"\nWhile True\ns += s\nEndWhile', 'A string would have'],
    ['Int[] a = New Int[2000000000]', 'An array would have'],
  ])('end %j', async (text, message) => {
    await expect(play([text], recursive)).rejects.toMatchObject({
      code: 'script-limit',
      message: expect.stringContaining(message),
      details: { line: expect.any(Number) },
    });
  });
});
