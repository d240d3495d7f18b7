// The four tutorials of JContainers' manual, as whole scripts.
import { expect, it } from 'vitest';
import { exampleFiles } from '../../support/examples.ts';
import { findings, LYDIA, play, PLAYER, scripts } from './support.ts';

const call = (name: string, ...args: unknown[]) => ({ call: name, args });

it('keeps a value for each form in JFormDB, until the mod is removed', async () => {
  const files = scripts(`ScriptName Campmates extends Quest
    Function Warm(Form mate, Float degrees)
      JFormDB.setFlt(mate, ".campmates.warmth", Warmth(mate) + degrees)
    EndFunction
    Float Function Warmth(Form mate)
      Return JFormDB.getFlt(mate, ".campmates.warmth")
    EndFunction
    Function Uninstall()
      JDB.setObj("campmates", 0)
    EndFunction`);
  const warmth = call('Campmates.Warmth', LYDIA);
  const { results } = await play(
    [
      call('Campmates.Warm', LYDIA, 0.25),
      3600,
      call('Campmates.Warm', LYDIA, 1),
      warmth,
      call('Campmates.Warmth', PLAYER),
      call('Campmates.Uninstall'),
      warmth,
    ],
    files,
  );
  expect([results.slice(3), findings(files)]).toEqual([[1.25, 0, null, 0], []]);
});

it('reads presets from a file into JDB, and keeps the chosen one through a returned save', async () => {
  const files = {
    'seasons.txt': { mild: { fuel: 'Twigs', frostbite: 0 }, harsh: { fuel: 'Peat', frostbite: 1 } },
    ...scripts(`ScriptName Seasons extends Quest
      String season
      Event OnInit()
        JDB.setObj("seasons", JValue.readFromFile("Data/seasons.txt"))
        season = ".mild"
      EndEvent
      Function Turn()
        season = ".harsh"
      EndFunction
      String Function Forecast()
        If JDB.solveInt(".seasons" + season + ".frostbite") != 0
          Return "Frost: burn " + JDB.solveStr(".seasons" + season + ".fuel")
        EndIf
        Return "No frost"
      EndFunction`),
  };
  const first = await play([call('Seasons.OnInit'), 600, call('Seasons.Forecast'), call('Seasons.Turn')], files);
  const later = await play([600, call('Seasons.Forecast')], files, { save: first.save });
  expect([first.results[2], later.results[1], later.notes, findings(files)]).toEqual([
    'No frost',
    'Frost: burn Peat',
    [],
    [],
  ]);
});

it('walks the rows of a file, and scales each between its ends', async () => {
  const files = {
    'bones.json': [
      ['Tail [Tl0]', 0, 0.5],
      ['Ear [L]', -0.25, 0.75],
    ],
    ...scripts(`ScriptName Bones extends ActiveMagicEffect
      Event OnEffectStart(Actor target, Actor caster)
        JDB.setObj("bones", JValue.readFromFile("Data/bones.json"))
      EndEvent
      Function Scale(Actor beast, Float share)
        Int rows = JDB.solveObj(".bones")
        Int left = JArray.count(rows)
        While left > 0
          left -= 1
          Int row = JArray.getObj(rows, left)
          Float least = JArray.getFlt(row, 1)
          NetImmerse.SetNodeScale(beast, JArray.getStr(row, 0), 1 + least + (JArray.getFlt(row, 2) - least) * share, False)
        EndWhile
      EndFunction`),
  };
  const { trace, notes } = await play(
    [call('Bones.OnEffectStart', LYDIA, PLAYER), 60, call('Bones.Scale', LYDIA, 0.25)],
    files,
    { trace: true },
  );
  expect(trace!.map(({ text }) => text).filter((text) => text.startsWith('NetImmerse'))).toEqual([
    `NetImmerse.SetNodeScale(${LYDIA}, "Ear [L]", 1.0, False)`,
    `NetImmerse.SetNodeScale(${LYDIA}, "Tail [Tl0]", 1.125, False)`,
  ]);
  expect([notes, findings(files)]).toEqual([[], []]);
});

it('keeps entries from a prototype in a map that a property retains, until it is let go', async () => {
  const files = scripts(`ScriptName Crew extends Quest
    Int held
    Int Property Roster Hidden
      Int Function Get()
        Return held
      EndFunction
      Function Set(Int map)
        held = JValue.releaseAndRetain(held, map, None)
      EndFunction
    EndProperty
    Event OnInit()
      Roster = JFormMap.object()
    EndEvent
    Int Function Entry(Form mate)
      Int found = JFormMap.getObj(Roster, mate)
      If !found
        found = JValue.objectFromPrototype("{\\"debts\\": []}")
        JFormMap.setObj(Roster, mate, found)
      EndIf
      Return found
    EndFunction
    Form[] Function Borrow(Form mate, Form lender)
      Int debts = JValue.solveObj(Entry(mate), ".debts")
      JArray.addForm(debts, lender)
      Return JArray.asFormArray(debts)
    EndFunction`);
  const first = await play([call('Crew.OnInit'), call('Crew.Borrow', LYDIA, PLAYER), 60], files);
  const later = await play(
    [
      call('Crew.Borrow', LYDIA, LYDIA),
      'Int last = Crew.Roster\nCrew.Roster = 0\nUtility.Wait(60)\nReturn JValue.isExists(last)',
    ],
    files,
    { save: first.save },
  );
  expect([first.notes.at(-1), later.results, findings(files)]).toEqual([
    '12 jc-still-retained',
    [[PLAYER, LYDIA], false],
    [],
  ]);
});

it('runs the example’s script without a diagnostic', async () => {
  const steps = [
    call('CampSupplies.Camp', 2),
    60,
    call('CampSupplies.Camp'),
    call('CampSupplies.CanCarryKit', LYDIA),
    call('CampSupplies.Cooks', LYDIA),
  ];
  const { results, notes } = await play(steps, exampleFiles('camp-supplies'), {
    natives: [{ call: 'Actor.GetActorValue', values: [3.5] }],
  });
  expect([results.slice(2), notes]).toEqual([['Nights so far: 3. Without a fire this time: 1.', true, false], []]);
});
