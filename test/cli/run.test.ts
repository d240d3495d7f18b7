import { expect, it } from 'vitest';
import { scripts } from '../formats/papyrus/support.ts';
import { folderOf } from '../support/archives.ts';
import { useCli } from '../support/cli.ts';

const cli = useCli();
const MOD = scripts(`ScriptName Inn extends Quest
Int guests
Event OnInit()
  guests = JArray.object()
EndEvent
Int Function Count()
  Return JArray.count(guests)
EndFunction
String Function Bill(Actor guest, String room, Float rate)
  Return room + ": " + guest.GetLevel() * rate
EndFunction`);

it('takes typed arguments, and asks for what only the game knows', async () => {
  const args = ['run', folderOf(MOD), 'inn.bill', '0x14~Skyrim.esm', '1.50', '-0.5'];
  expect(await cli.run(args)).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('--native Actor.GetLevel=VALUE'),
  });
  expect(await cli.run([...args, '--native', 'Actor.GetLevel=3', '--trace'])).toMatchObject({
    status: 0,
    stdout: '1.50: -1.500000\n',
    stderr: expect.stringContaining('Inn.psc:10 Actor.GetLevel() → 3'),
  });
});

it('goes on from a save, and shows a use after destruction on its line', async () => {
  const cwd = folderOf(MOD);
  expect(
    await cli.run(['run', '.', 'Inn.Count', '--first', 'Inn.OnInit', '--save', 'game.txt'], { cwd }),
  ).toMatchObject({ status: 0, stdout: '0\n', stderr: '' });
  const { status, stderr } = await cli.run(['run', '.', 'Inn.Count', '--load', 'game.txt', '--wait', '15'], { cwd });
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(/made on line 4 of Inn.psc[^]*Inn.psc:7:10[^]*Return JArray.count/),
  ]);
});

it('names a function that is not there', async () =>
  expect(await cli.run(['run', folderOf(MOD), 'Inn.Bil'])).toMatchObject({
    status: 2,
    stderr: 'error: Inn.Bil: Inn has no function or event "Bil". Did you mean "Bill"?\n',
  }));
