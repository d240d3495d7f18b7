import { join } from 'node:path';
import { expect, it } from 'vitest';
import * as library from '../src/index.ts';
import { folderOf, zipOf } from './support/archives.ts';
import { uploadOf } from './support/files.ts';
import { presetIn } from './support/instance.ts';
import { buildPlugin } from './support/plugin-builder.ts';
import { PRESET, SAMPLE_MOD } from './support/sample-mod.ts';

const { loadMod, loadPack, LoadstoneError } = library;

it('promises only three names', () =>
  expect(Object.keys(library).sort()).toEqual(['LoadstoneError', 'loadMod', 'loadPack']));

it('gives the same mod from files, a folder and an archive', async () => {
  const archive = join(folderOf({ 'mod.zip': await zipOf(SAMPLE_MOD) }), 'mod.zip');
  const mods = await Promise.all(
    [uploadOf(SAMPLE_MOD), folderOf(SAMPLE_MOD), archive].map((source) => loadMod(source)),
  );
  expect(new Set(mods.map(({ digest }) => digest)).size).toBe(1);
  for (const mod of mods) {
    const coverage = { checked: [{ format: 'daf', files: 2 }], unchecked: [] };
    expect(mod.validate()).toEqual({ valid: true, diagnostics: [], coverage, ignored: 0 });
    expect(mod.evaluate({ variables: 'Sip/drink', duration: 'durationMs' })).toMatchObject({
      status: 'ok',
      durationMs: 3200,
    });
    expect(mod.simulate({ event: 5 }).winner.path).toBe(PRESET);
    expect(mod.solve({ document: PRESET, path: '.priority' }).value).toBe(10);
  }
});

it('answers every question of every format', async () => {
  const mod = await loadMod(uploadOf({ 'Arms.esp': buildPlugin([]), 'Camp/tent.json': '{"poles": 4}' }));
  expect(mod.sourceFiles({ kind: 'stored' }).items).toMatchObject([{ path: 'Camp/tent.json' }]);
  expect(mod.plugins().items).toMatchObject([{ name: 'Arms.esp', status: 'loaded' }]);
  const calls = [
    { call: 'JValue.readFromFile', args: ['Data/Camp/tent.json'], as: 'tent' },
    { call: 'JMap.getInt', args: [{ ref: 'tent' }, 'poles'] },
  ];
  expect((await mod.jcRun({ calls })).results[1]).toBe(4);
});

it('lists the conflicts of a pack, with a witness that replays', async () => {
  const pack = await loadPack(['First', 'Second'].map((mod) => ({ mod, source: uploadOf(presetIn(mod)) })));
  const { items } = pack.conflicts();
  expect(items).toMatchObject([{ kind: 'preset-tie', parties: [{ mod: 'First' }, { mod: 'Second' }] }]);
  expect(pack.simulate(items[0].witness).candidates.map(({ outcome }) => outcome)).toEqual(['won', 'tied']);
});

it('refuses bad input as the server does', async () => {
  const mod = await loadMod(uploadOf(SAMPLE_MOD));
  expect(() => mod.evaluate({ variables: 'Sip/drink', snapshot: { actr: {} } })).toThrow(LoadstoneError);
  await expect(loadMod(join(folderOf(), 'absent'))).rejects.toMatchObject({ code: 'input-unreadable' });
  await expect(loadMod([{ path: 'a' }])).rejects.toMatchObject({ code: 'invalid-request' });
});
