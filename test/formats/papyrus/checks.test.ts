import { describe, expect, it } from 'vitest';
import { validate } from '../../../src/core/check/validate.ts';
import { usesIn } from '../../../src/core/uses.ts';
import { brief, findingsOf } from '../../analysis/packs.ts';
import { packOf, setOf } from '../../support/files.ts';
import { buildPlugin } from '../../support/plugin-builder.ts';
import { findings, scripts } from './support.ts';

/** The body starts on line 3. */
const script = (body: string, members = '', name = 'A') =>
  scripts(`ScriptName ${name} extends Quest\nFunction F(Actor other)\n${body}\nEndFunction\n${members}`);

const FARES = { 'SKSE/Ferry/fares.json': { north: { gold: 20, note: null } } };

describe('a misplaced file', () => {
  it.each([
    ['JValue.readFromFile("Data/fares.json")', ''],
    ['JValue.readFromFile("SKSE/Ferry/fares.json")', ''],
    [
      'readFromFile(filePath = Folder + name)',
      'Import JValue\nString Property Folder = "Data/" AutoReadOnly\nString name = "FARES.json"',
    ],
    ['JValue_readFromFile("Data/" + 1 + "/fares.json")', 'Import MyDomain'],
    ['MyDomain.JValue_readFromFile(base.Folder + "fares.json")', 'B base'],
  ])('is found in %j', (body, members) => {
    const other = scripts('ScriptName B\nString Property Folder = "Data/" AutoReadOnly');
    expect(findings({ ...FARES, ...other, ...script(body, members) })).toEqual(['3 psc-misplaced-file']);
  });

  it.each([
    ['JValue.readFromFile("data\\\\skse\\\\.\\\\ferry\\\\Fares.json")', ''],
    ['JValue.readFromFile("Data/routes.json")\nJValue.readFromFile("Data/config.json")', ''],
    ['JValue.readFromFile("Data/fares.json")\nJDB.writeToFile("data\\\\fares.json")', ''],
    ['JValue.readFromFile("Data/fares.json")\nJContainers.fileExistsAtPath("Data/fares.json")', ''],
    ['JValue.readFromFile(Path)', 'String Property Path = "Data/fares.json" Auto'],
    ['JValue.readFromFile(path)', 'String path = "Data/fares.json"\nFunction G()\npath += "x"\nEndFunction'],
    ['readFromFile("Data/fares.json")', 'Import JValue\nFunction readFromFile(String p)\nEndFunction'],
    ['MiscUtil.ReadFromFile("Data/fares.json")', ''],
  ])('is not found in %j', (body, members) =>
    expect(findings({ ...FARES, 'X/config.json': {}, ...script(body, members) })).toEqual([]),
  );
});

describe('a dead path', () => {
  const read = 'Int j = JValue.readFromFile("Data/SKSE/Ferry/fares.json")';
  it('is found, with the reason', () => {
    const body = `${read}\nIf j && JValue.solveInt(j, ".north.gold")\nJValue.solveStr(j, ".north." + "glod")\nEndIf`;
    expect(validate(setOf({ ...FARES, ...script(body) })).diagnostics).toMatchObject([
      { code: 'psc-dead-path', line: 5, column: 1, hint: expect.stringContaining('"gold"') },
    ]);
  });

  it.each([
    'JValue.solveInt(j, ".x", 0)',
    'JValue.solveInt(j, ".x", default = 1)',
    'JValue.solveInt(j, ".north.note")',
    'JValue.solveObj(j, ".x")',
    'JValue.solveInt(j, ".x")\nJMap.setInt(j, "x", 1)',
    'JValue.solveInt(j, ".x")\nFill(j)',
    'JValue.solveInt(j, ".x")\nj = 0',
    'JValue.solveInt(j, ".x")\nJValue.writeToFile(0, "Data/SKSE/Ferry/fares.json")',
  ])('is not found in %j', (rest) => expect(findings({ ...FARES, ...script(`${read}\n${rest}`) })).toEqual([]));

  it('tells apart two locals of one name', () => {
    const body = `If other\n${read}\nJValue.solveInt(j, ".x")\nElse\nInt j = 0\nJValue.solveInt(j, ".x")\nEndIf`;
    expect(findings({ ...FARES, ...script(body) })).toEqual(['5 psc-dead-path']);
  });
});

describe('an unowned container', () => {
  const user = (more = '', variable = 'Int m') => `${variable}\nFunction G()\n${more}\nJMap.count(m)\nEndFunction`;
  it.each(['JMap.object()', 'JValue.deepCopy(0)', 'JValue.readFromDirectory("x")', 'JArray.objectWithSize(1)'])(
    'is found for %s',
    (made) =>
      expect(findings(script(`m = ${made}`, user('If !m\nF(None)\nEndIf')))).toEqual(['3 psc-unowned-container']),
  );

  it.each([
    ['m = JMap.object()', user('', 'Int Property m Auto')],
    ['m = JDB.solveObj(".a")', user()],
    ['m = JMap.object()\nH()', `${user()}\nFunction H()\nSelf.G()\nEndFunction`],
    ['m = JMap.object()\nGoToState("S")', 'Int m\nState S\nEvent OnBeginState()\nJMap.count(m)\nEndEvent\nEndState'],
    ['m = JMap.object()', user('m = JDB.root()')],
    ['m = JMap.object()', user('F(None)')],
    ['m = JMap.object()\nJValue.addToPool(m, "p")', user()],
    ['m = JMap.object()\nJValue.releaseAndRetain(0, m)', user()],
    ['m = JArray.object()\nJDB.setObj("a", JArray.sort(m))', user()],
    ['m = JMap.object()\nKeep(m)', user()],
  ])('is not found in %j', (body, members) => expect(findings(script(body, members))).toEqual([]));
});

it('finds a retain that no script releases', () => {
  const retains = script('JValue.retain(1)');
  expect(findings(retains)).toEqual(['3 psc-never-released']);
  expect(findings({ ...retains, ...script('D.JValue_releaseObjectsWithTag("a")', '', 'B') })).toEqual([]);
  expect(findings({ ...retains, ...script('JValue.release(1', '', 'B') })).toEqual(['3 psc-syntax']);
});

it('finds a form that the mod’s own plugin lacks', () => {
  const plugin = { 'Own.esp': buildPlugin([{ type: 'KYWD', id: 0x800, editorId: 'Holy' }], { light: true }) };
  const asks = script(
    'Game.GetFormFromFile(0x801, "own.esp")\nGetFormFromFile(0xFE012800, "Own.esp")\nGame.GetFormFromFile(0x801, "Other.esp")',
    'Import Game',
  );
  expect(findings({ ...plugin, ...asks })).toEqual(['3 psc-missing-form']);
  expect(validate(packOf({ base: plugin, patch: asks })).diagnostics).toEqual([]);
});

describe('animation names', () => {
  it.each([
    ['Debug.SendAnimationEvent(Game.GetPlayer(), "attackStrat")', '3 psc-behavior-name'],
    ['RegisterForAnimationEvent(PlayerRef, "weaponSwing ")', '3 psc-behavior-name'],
    ['Actor p = Game.GetPlayer()\np.SetAnimationVariableInt("bIsRiding", 1)', '4 psc-graph-variable-type'],
    ['PlayerRef.GetAnimationVariableBool("MyModsOwnFlag")', '3 psc-unknown-behavior-name'],
    ['Debug.SendAnimationEvent(PlayerRef, "ATTACKSTART")\nPlayerRef.GetAnimationVariableInt("bIsRiding")', undefined],
    ['Debug.SendAnimationEvent(other, "attackStrat")\nother.SetAnimationVariableInt("bIsRiding", 1)', undefined],
    ['Actor p = Game.GetPlayer()\np = other\nDebug.SendAnimationEvent(p, "attackStrat")', undefined],
  ])('%j gives %s', (body, found) =>
    expect(findings(script(body, 'Actor Property PlayerRef Auto'))).toEqual(found ? [found] : []),
  );

  it('follow the request’s own behaviour, and leave Fallout 4 alone', () => {
    const body = 'Debug.SendAnimationEvent(Game.GetPlayer(), "attackStart")';
    expect(findings(script(body), { behavior: { animationEvents: ['Sip'] } })).toEqual(['3 psc-behavior-name']);
    expect(findings(script(body.replace('Start', 'Strat'), 'Int n Const'))).toEqual([]);
  });
});

it('makes the files that a script reads JContainers’ documents', () => {
  const files = { 'A/one.json': '{,}', 'B/two.json': '{,}', 'B/deep/three.json': '{,}' };
  const reads = script('JValue.readFromFile("Data/a/ONE.json")\nJValue.readFromDirectory("Data/B/", ".json")');
  expect(validate(setOf({ ...files, ...reads })).coverage).toEqual({
    checked: [
      { format: 'jcontainers', files: 2 },
      { format: 'papyrus', files: 1 },
    ],
    unchecked: [{ path: 'B/deep/three.json' }],
  });
});

it('lists what a script names', () => {
  const body =
    'Game.GetFormFromFile(0x02000800, "A.esp")\nGame.GetModByName("B.esp")\nother.GetAnimationVariableFloat("Speed")\nDebug.SendAnimationEvent(other, "Sip")';
  expect([...usesIn(setOf(script(body)))].map(({ kind, key, line }) => `${line} ${kind} ${key}`).sort()).toEqual([
    '3 form 800~a.esp',
    '3 plugin a.esp',
    '4 plugin b.esp',
    '5 graph-variable speed',
    '6 animation-event sip',
  ]);
});

describe('jdb-root-clash', () => {
  const clashes = (first: string, second: string, members = '') =>
    findingsOf(packOf({ a: script(first, members), b: script(second, members, 'B') })).map(brief);
  const replaces = 'JDB.setObj("fish", 0)';

  it.each([
    ['JDB.solveObjSetter(".FISH", 1, true)', 'b a'],
    ['JFormDB.getInt(other, ".fish." + other)', 'a b'],
    ['JFormDB.findEntry("Fish", other)', 'a b'],
  ])('is found against %s', (second, parties) =>
    expect(clashes(replaces, second)).toEqual([`jdb-root-clash: ${parties}`]),
  );

  it.each([
    'JDB.solveObjSetter(".fish.a", 1)',
    'JDB.solveObj(".fish")',
    'JFormDB.getInt(other, ".fish" + other)',
    'D.JDB_setObj("fish", 0)',
  ])('is not found against %s', (second) => expect(clashes(replaces, second)).toEqual([]));

  it('keeps domains apart, and lets two mods share a storage', () => {
    expect(clashes('D.JDB_setObj("k", 0)', 'E.JDB_setObj("k", 0)')).toEqual([]);
    expect(clashes('D.JDB_setObj("k", 0)', 'JDB_setObj("k", 0)', 'Import Debug\nImport D')).toHaveLength(1);
    expect(clashes('JFormDB.makeEntry("k", other)', 'JFormDB.makeEntry("k", other)')).toEqual([]);
  });

  it('sees no conflict in two copies of one script', () => {
    const [text] = Object.values(script(replaces));
    expect(
      findingsOf(
        packOf({ a: { 'S/A.psc': text }, b: { 'S/A.psc': `${text};`, 'T/A.psc': text }, c: { 'U/A.psc': text } }),
      ),
    ).toEqual([]);
  });
});
