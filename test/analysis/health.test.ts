import { expect, it } from 'vitest';
import '../../src/formats/index.ts';
import { healthOf, mattersOf } from '../../src/analysis/health.ts';
import { listedKinds } from '../../src/analysis/kinds.ts';
import { Reviews } from '../../src/analysis/reviews.ts';
import { validate } from '../../src/core/check/validate.ts';
import { DAF, packOf } from '../support/files.ts';
import { presetIn } from '../support/instance.ts';
import { buildPlugin } from '../support/plugin-builder.ts';

const fifty = <Value>(entryOf: (number: number) => [string, Value]) =>
  Object.fromEntries(Array.from({ length: 50 }, (_, number) => entryOf(number)));

function entriesOf(...pack: Parameters<typeof packOf>) {
  const set = packOf(...pack);
  const matters = listedKinds(undefined).flatMap((kind) => mattersOf(set, kind, new Reviews()).matters);
  return Object.fromEntries(healthOf(matters, validate(set).diagnostics).map(({ harm, entries }) => [harm, entries]));
}

it('makes one entry of a master that fifty plugins lack, which stops the game', () => {
  const mods = fifty((number) => [`mod${number}`, { [`${number}.esp`]: buildPlugin([], { masters: ['Gone.esm'] }) }]);
  const { stops, silent } = entriesOf(mods, Object.values(mods).flatMap(Object.keys));
  expect(stops).toMatchObject([{ modCount: 50, lines: [{ count: 50, message: expect.stringContaining('Gone.esm') }] }]);
  expect(silent).toEqual([]);
});

it('does not say that a plugin stops the game if only a config needs it', () => {
  const { stops, silent } = entriesOf({ mod: presetIn('A', { keywords: ['0x800~Gone.esp'] }) }, []);
  expect([stops, silent[0].lines[0].label]).toEqual([[], 'Missing plugin']);
});

it('makes one entry of a mod that ties with fifty others', () => {
  const onEvent = (owner: string, number: number) => presetIn(`${owner}${number}`, { events: `Event${number}` });
  const greedy = fifty((number) => Object.entries(onEvent('Greedy', number))[0]);
  const { ties } = entriesOf({ ...fifty((number) => [`mod${number}`, onEvent('Other', number)]), greedy });
  expect(ties).toMatchObject([{ modCount: 51, lines: [{ count: 50, target: { filter: { mod: 'greedy' } } }] }]);
});

it('counts a file that the game ignores as doing nothing, though that is only a warning', () => {
  const { silent, other } = entriesOf({ mod: { 'Base/Mod_KID.ini': 'Keyword = Sharp|Weapon' } });
  expect([silent, other]).toMatchObject([[{ lines: [{ severity: 'warning' }] }], []]);
});

it('tells once of an error that is also a finding', () => {
  const { silent } = entriesOf({ mod: { [`${DAF}/animData/Mod/take.json`]: '{' } });
  expect(silent).toMatchObject([{ lines: [{ label: 'Broken preset' }] }]);
});

it("makes one entry of a mod's fifty broken files", () => {
  const { silent } = entriesOf({ mod: fifty((number) => [`${DAF}/varData/Mod/${number}.json`, '{']) });
  const lines = ['error', 'warning'].map((severity) => ({ severity, count: 50, target: { mod: 'mod' } }));
  expect(silent).toMatchObject([{ mods: ['mod'], lines }]);
});
