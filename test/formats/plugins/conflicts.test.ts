import { describe, expect, it } from 'vitest';
import { findingsOf } from '../../analysis/packs.ts';
import { packOf } from '../../support/files.ts';
import { buildPlugin } from '../../support/plugin-builder.ts';

const patch = buildPlugin([], { masters: ['Skyrim.esm', 'Base.esp'] });
const base = buildPlugin([]);

describe('a plugin before its master', () => {
  const found = (mod: object, plugins?: string[]) => findingsOf(packOf({ mod }, plugins), 'plugin-order');

  it('is a warning, whether or not the master is at hand', () => {
    expect(found({ 'Patch.esp': patch, 'Base.esp': base }, ['Patch.esp', 'base.esp'])).toMatchObject([
      { severity: 'warning', certainty: 'certain', parties: [{ path: 'Patch.esp' }, { path: 'Base.esp' }] },
    ]);
    expect(found({ 'Patch.esp': patch }, ['Patch.esp', 'Base.esp', 'Skyrim.esm'])).toHaveLength(1);
  });

  it.each([[['Base.esp', 'Patch.esp']], [['Patch.esp']], [undefined]])('is not found in %j', (plugins) =>
    expect(found({ 'Patch.esp': patch, 'Base.esp': base }, plugins)).toEqual([]),
  );
});

describe('the number of plugins', () => {
  const named = (count: number, extension: string, content = base) =>
    Object.fromEntries(Array.from({ length: count }, (_, at) => [`P${at}.${extension}`, content]));
  const found = (mod: object, more: string[] = []) =>
    findingsOf(packOf({ mod }, [...Object.keys(mod), ...more]), 'plugin-limit');

  it('may be 254 full and 4,096 light', () =>
    expect(found({ ...named(254, 'esm'), ...named(4096, 'esp', buildPlugin([], { light: true })) })).toEqual([]));

  it.each([
    [255, 'esp', '255 full plugins load, and the game cannot start with more than 254.'],
    [4097, 'esl', '4097 light plugins load, and the game cannot start with more than 4096.'],
  ])('may not be %i', (count, extension, message) =>
    expect(found(named(count, extension))).toMatchObject([
      { severity: 'error', certainty: 'certain', message: expect.stringContaining(message) },
    ]),
  );

  it("counts the game's masters, and is unsure of plugins that are not at hand", () => {
    const needy = buildPlugin([], { masters: ['Skyrim.esm'] });
    expect(found(named(254, 'esp', needy))).toMatchObject([{ certainty: 'certain' }]);
    expect(found(named(254, 'esp'), ['Unseen.esp'])).toMatchObject([{ certainty: 'possible' }]);
  });
});

it('is not certain that a JContainers document needs a plugin', () => {
  const pack = packOf({ mod: { 'SKSE/Plugins/A/compat.json': { x: '__formData|Optional.esp|0x800' } } }, []);
  expect(findingsOf(pack, 'missing-plugin')).toMatchObject([{ certainty: 'possible' }]);
});
