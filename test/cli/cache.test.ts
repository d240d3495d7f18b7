import { readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { listFolder } from '../../src/core/files/folder.ts';
import { folderOf, under } from '../support/archives.ts';
import { useCli } from '../support/cli.ts';
import { DAF } from '../support/files.ts';
import { instanceOf } from '../support/instance.ts';
import { buildPlugin } from '../support/plugin-builder.ts';

const cli = useCli();
const LONG_AGO = new Date(2020, 0);

it('gives the answer of a fresh run from a cache, whatever has happened to the profile or the cache', async () => {
  const plugin = (master) => buildPlugin([{ type: 'WEAP', id: 0x800, editorId: 'Blade' }], { masters: [master] });
  const instance = instanceOf(under('mods/First Mod', { 'First.esp': plugin('Skyrim.esm') }));
  for (const path of listFolder(instance)) utimesSync(join(instance, path), LONG_AGO, LONG_AGO);
  const cache = folderOf({});
  const run = async (folder, ...more) => {
    const args = ['conflicts', '--mo2', instance, '--json', ...more];
    return (await cli.run(args, { env: { LOADSTONE_CACHE_DIR: folder } })).json();
  };
  const kindsAgreed = async (...more) => {
    const [cached, fresh] = await Promise.all([run(cache, ...more), run(folderOf({}), ...more)]);
    expect(cached).toEqual(fresh);
    return cached.items.map(({ kind }) => kind);
  };
  const entries = () => readdirSync(cache).map((name) => join(cache, name));
  const times = () => entries().map((entry) => statSync(entry).mtimeMs);
  /** With the same size and time of writing. */
  const rewrite = (path, change) => {
    const file = join(instance, path);
    const before = readFileSync(file);
    writeFileSync(file, change(before));
    expect(statSync(file).size).toBe(before.length);
    utimesSync(file, LONG_AGO, LONG_AGO);
  };

  expect(await kindsAgreed()).toEqual(['preset-tie']);
  const written = times();
  expect(written).toHaveLength(2);
  expect(await kindsAgreed()).toEqual(['preset-tie']);
  expect(times()).toEqual(written);
  expect(await kindsAgreed('--severity', 'error')).toEqual([]);

  await run(cache);
  for (const entry of entries())
    writeFileSync(entry, readFileSync(entry, 'latin1').replaceAll('Second', 'Sekond'), 'latin1');
  expect(await kindsAgreed()).toEqual(['preset-tie']);
  for (const entry of entries()) expect(readFileSync(entry, 'latin1')).not.toContain('Sekond');

  rewrite(`mods/Second Mod/${DAF}/animData/Second/take.json`, (bytes) => String(bytes).replace('10', '11'));
  expect(await kindsAgreed()).toEqual(['preset-dead']);
  rewrite('mods/First Mod/First.esp', () => plugin('Absent.esm'));
  expect(await kindsAgreed()).toContain('missing-plugin');
  rmSync(join(instance, 'mods/First Mod/First.esp'));
  expect(await kindsAgreed()).toEqual(['preset-dead']);

  // A cache folder that cannot be made.
  expect(await run(join(instance, 'ModOrganizer.ini'))).toEqual(await run(cache));
});
