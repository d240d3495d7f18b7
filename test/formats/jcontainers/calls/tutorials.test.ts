import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { validate } from '../../../../src/core/check/validate.ts';
import { setOf } from '../../../support/files.ts';
import { LYDIA, play, PLAYER } from '../script.ts';

it('keeps a value for each form in JFormDB, until the mod is removed', async () => {
  const { shown, codes } = await play([
    ['JFormDB.setFlt', LYDIA, '.campmates.warmth', 0.25],
    3600,
    ['?JFormDB.getFlt', LYDIA, '.campmates.warmth'],
    ['JDB.setObj', 'campmates', 0],
    ['?JFormDB.getFlt', LYDIA, '.campmates.warmth'],
  ]);
  expect([shown, codes]).toEqual([[0.25, 0], ['jc-no-value']]);
});

it('reads presets from a file into JDB, and solves them later', async () => {
  const set = setOf({
    'seasons.txt': { mild: { fuel: 'Twigs', frostbite: 0 }, harsh: { fuel: 'Peat', frostbite: 1 } },
  });
  const { shown, codes } = await play(
    [
      ['config = JValue.readFromFile', 'Data/seasons.txt'],
      ['JDB.setObj', 'seasons', '$config'],
      600,
      ['?JDB.solveInt', '.seasons.harsh.frostbite'],
      ['?JDB.solveStr', '.seasons.mild.fuel'],
    ],
    { set },
  );
  expect([shown, codes]).toEqual([[1, 'Twigs'], []]);
});

it('walks rows of a list that lies in the game’s own folder', async () => {
  const { shown, codes } = await play([
    ['made = JValue.objectFromPrototype', '[["Tail [Tl0]", 0, 0.25], ["Ear [L]", -0.125, 0.5]]'],
    ['JValue.writeToFile', '$made', 'bones.txt'],
    ['read = JValue.readFromFile', 'bones.txt'],
    ['JDB.setObj', 'bones', '$read'],
    60,
    ['rows = JDB.solveObj', '.bones'],
    ['?JArray.count', '$rows'],
    ['last = JArray.getObj', '$rows', 1],
    ['first = JArray.getObj', '$rows', 0],
    ['?JArray.getStr', '$last', 0],
    ['?JArray.getFlt', '$last', 1],
    ['?JArray.getFlt', '$first', 1],
    ['?JArray.getFlt', '$first', 2],
  ]);
  expect([shown, codes]).toEqual([[2, 'Ear [L]', -0.125, 0, 0.25], []]);
});

it('keeps entries from a prototype in a retained JFormMap, across a save, until it is released', async () => {
  const setUp = await play([
    ['made = JFormMap.object'],
    ['crew = ?JValue.releaseAndRetain', 0, '$made', null],
    ['entry = JValue.objectWithPrototype', '{"warmth": 0, "debts": []}'],
    ['JFormMap.setObj', '$crew', LYDIA, '$entry'],
    ['JValue.solveFltSetter', '$entry', '.warmth', 0.5],
    ['debts = JValue.solveObj', '$entry', '.debts'],
    ['JArray.addForm', '$debts', PLAYER],
    60,
  ]);
  expect(setUp.codes).toEqual(['jc-plugin-differs', 'jc-still-retained']);
  const [crew] = setUp.shown;
  const later = await play(
    [
      ['entry = JFormMap.getObj', crew, LYDIA],
      ['?JValue.solveFlt', '$entry', '.warmth'],
      ['?JValue.solveForm', '$entry', '.debts[0]'],
      ['?JValue.releaseAndRetain', crew, 0],
      60,
      ['?JValue.isExists', '$entry'],
    ],
    { save: setUp.save },
  );
  expect(later.shown).toEqual([0.5, PLAYER, 0, false]);
});

it('runs the example mod without a diagnostic', async () => {
  const folder = fileURLToPath(new URL('../../../../examples/mods/camp-supplies', import.meta.url));
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));
  const set = setOf(
    Object.fromEntries(paths.map((path) => [relative(folder, path).replaceAll('\\', '/'), readFileSync(path)])),
  );
  expect(validate(set).diagnostics).toEqual([]);
  const { shown, codes } = await play(
    [
      ['settings = JValue.readFromFile', 'Data/SKSE/Plugins/CampSupplies/settings.json'],
      ['?JValue.solveStr', '$settings', '.active.title'],
      ['?JValue.evalLuaFlt', '$settings', 'return campSupplies.totalWeight(jobject.kit)'],
      ['?JValue.evalLuaInt', '$settings', 'return #campSupplies.lighterThan(jobject.kit, 1)'],
    ],
    { set },
  );
  expect([shown, codes]).toEqual([['Wanderer', 13.5, 2], []]);
});
