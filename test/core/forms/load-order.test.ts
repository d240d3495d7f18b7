import { expect, test } from 'vitest';
import { isLoadablePlugin, isPluginLoaded } from '../../../src/core/forms/load-order.ts';

test('without a load order every plugin loads', () => {
  expect(isPluginLoaded('Any.esp', undefined)).toBe(true);
});

test('a load order lists plugins in any letter case', () => {
  expect(isPluginLoaded('MYMOD.esp', ['MyMod.ESP'])).toBe(true);
  expect(isPluginLoaded('Other.esp', ['MyMod.esp'])).toBe(false);
});

test.each([
  'skyrim.esm',
  'HearthFires.esm',
  'ccBGSSSE037-Curios.esl',
  'ccKRTSSE001_Altar.esl',
  '_ResourcePack.esl',
  'Fallout4.esm',
  'DLCNukaWorld.esm',
  'ccBGSFO4001-PipBoy(Black).esl',
])('%s is implied', (plugin) => {
  expect(isPluginLoaded(plugin, [])).toBe(true);
});

test.each(['CCOR.esp', 'ccBGSSSE037-Curios-Patch.esp', 'Skyrim.esp'])('%s only looks like a game file', (plugin) => {
  expect(isPluginLoaded(plugin, [])).toBe(false);
});

test('only a plugin directly in Data can load', () => {
  expect(['A.ESM', 'Optional/A.esp', 'A.esp.bak'].filter(isLoadablePlugin)).toEqual(['A.ESM']);
});
