import { mkdirSync, readFileSync, rmdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { submodFiles } from '../formats/oar/conflicts/packs.ts';
import { folderOf, under, zipOf } from '../support/archives.ts';
import { useCli } from '../support/cli.ts';
import { DAF } from '../support/files.ts';
import { moduleConfig, option, step } from '../support/fomod.ts';
import { instanceOf, presetIn } from '../support/instance.ts';
import { buildPlugin } from '../support/plugin-builder.ts';

const cli = useCli();
const found = async (args: string[], cwd?: string) =>
  (await cli.run(['conflicts', ...args, '--json'], { cwd }))
    .json()
    .items.map(({ kind, parties }) => [kind, ...parties.map(({ mod }) => mod)]);

it('names each mod after its folder or archive, and lets the last one win', async () => {
  const cwd = folderOf({
    ...under('A/Data', { ...presetIn('A'), 'SKSE/Plugins/shared.ini': 'a=1' }),
    'B.zip': await zipOf({ ...presetIn('B'), 'SKSE/Plugins/shared.ini': 'a=2' }),
  });
  expect(await found(['A', 'B.zip'], cwd)).toEqual([
    ['preset-tie', 'A', 'B'],
    ['file-overwrite', 'B', 'A'],
  ]);
  expect(await found(['B.zip', 'A/Data', '--kind', 'file-overwrite'], cwd)).toEqual([['file-overwrite', 'A', 'B']]);
  expect((await cli.run(['conflicts', 'A', 'B.zip', '--limit', '1'], { cwd })).stdout).toContain('There are 2 in all');
  expect((await cli.run(['conflicts', 'A', 'B.zip', '--format', 'csv'], { cwd })).stdout).toContain('preset-tie');
});

it('exits with 1 for an error, such as a plugin that the profile does not load', async () => {
  const instance = instanceOf(under('overwrite', presetIn('Third', { priority: 1, forms: ['0x800~Inactive.esp'] })));
  const { status, stdout } = await cli.run(['conflicts', '--mo2', instance]);
  expect(status).toBe(1);
  expect(stdout).toMatch(/error\[missing-plugin\].*Inactive\.esp.*\n {2}1 overwrite: /);
});

it("finds the instance from a profile's folder or that of the mods, and says when --mo2 is missing", async () => {
  const instance = instanceOf();
  expect(await found(['--mo2', join(instance, 'mods')])).toEqual([['preset-tie', 'First Mod', 'Second Mod']]);
  expect(await found(['--mo2', join(instance, 'profiles/Default')])).toEqual([]);
  expect(await cli.run(['conflicts', instance])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Put --mo2 in front of it.'),
  });
});

it('goes from a profile to an installed fix', async () => {
  const instance = instanceOf();
  const before = await cli.run(['conflicts', '--mo2', instance]);
  expect(before).toMatchObject({
    status: 0,
    stderr: '',
    stdout: expect.stringContaining('Analysed 5 mods: 1 warning.'),
  });
  const fix = ['conflicts', '--mo2', instance, .../to let 2 play, add: (.*)/.exec(before.stdout)[1].split(' ')];

  expect((await cli.run([...fix.slice(0, 4), 'ID'])).stderr).toContain('Run the command without --fix');
  expect((await cli.run(fix)).stdout).toContain('Nothing was written.');
  await cli.run([...fix, '--out', join(instance, 'fix.zip')]);
  expect((await cli.run(['check', join(instance, 'fix.zip')])).status).toBe(0);

  const draft = join(instance, 'profiles/Épée/modlist.txt.loadstone');
  mkdirSync(draft);
  expect((await cli.run([...fix, '--install'])).stderr).toMatch(/^error: Cannot write .*modlist\.txt: /);
  rmdirSync(draft);
  expect((await cli.run([...fix, '--install'])).stdout).toContain('Installed loadstone-fix-');
  expect(readFileSync(join(instance, 'profiles/Épée/modlist.txt'), 'utf8')).toMatch(
    /^#.*\r\n\+loadstone-fix-\w+\r\n\+Second Mod\r\n/,
  );
  expect(await found(['--mo2', instance, '--kind', 'preset-tie'])).toEqual([]);
  expect(await found(['--mo2', instance, '--kind', 'preset-dead'])).toEqual([['preset-dead', 'First Mod']]);
});

it('goes from tied submods in a profile to an installed user.json', async () => {
  const idles = ['a', 'b', 'c'].map((name) => submodFiles(name, { conditions: [{ condition: 'IsFemale' }] }));
  const instance = instanceOf(under('mods/Textures', Object.assign({}, ...idles)));
  const ties = ['conflicts', '--mo2', instance, '--kind', 'oar-tie'];
  const { stdout } = await cli.run(ties);
  expect(stdout.match(/warning\[oar-tie\].*/g)).toEqual([expect.stringContaining('3 findings in 3 files')]);

  const fix = /to let 2 play, add: (.*)/.exec(stdout)[1].split(' ');
  expect((await cli.run([...ties, ...fix, '--install'])).stdout).toContain('b/S/config.json, from 0 to 1');
  expect(await found(ties.slice(1))).toEqual([]);
});

it('finds no tie between the alternatives of an installer', async () => {
  const options = (type) => ({
    'fomod/ModuleConfig.xml': moduleConfig([step('Style', type, [option('A', { type: 'Recommended' }), option('B')])], {
      required: '',
    }),
    ...under('A', submodFiles('a')),
    ...under('B', submodFiles('b')),
  });
  const cwd = folderOf({ ...under('One', options('SelectExactlyOne')), ...under('Both', options('SelectAll')) });
  expect([await found(['One'], cwd), await found(['Both'], cwd)]).toEqual([[], [['oar-tie', 'Both', 'Both']]]);
});

it("splits a merged Data folder by Vortex's record, if it has one", async () => {
  const data = {
    ...presetIn('A'),
    ...presetIn('B'),
    'Skyrim.esm': buildPlugin([]),
    'fomod/ModuleConfig.xml': 'left behind',
  };
  expect(await found(['Data'], folderOf(under('Data', data)))).toEqual([['preset-tie', 'Data', 'Data']]);
  const files = ['A', 'B'].map((name) => ({
    relPath: `${DAF}/animData/${name}/take.json`.replaceAll('/', '\\'),
    source: `Mod ${name}`,
  }));
  expect(await found([folderOf({ ...data, 'vortex.deployment.json': { files } })])).toEqual([
    ['preset-tie', 'Mod A', 'Mod B'],
  ]);
});
