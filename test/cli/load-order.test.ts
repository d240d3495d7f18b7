import { join } from 'node:path';
import { expect, it } from 'vitest';
import { folderOf, under } from '../support/archives.ts';
import { useCli } from '../support/cli.ts';
import { presetIn } from '../support/instance.ts';
import { buildPlugin } from '../support/plugin-builder.ts';

const cli = useCli();
const needing = (...masters: string[]) => buildPlugin([], { masters });
const instance = (mod: object, plugins: string | Buffer, more = {}) =>
  folderOf({
    'ModOrganizer.ini': '[General]\ngameName=Skyrim Special Edition\ngamePath=game\n',
    'game/Data/Skyrim.esm': needing(),
    'profiles/Default/modlist.txt': '+Mod\n',
    'profiles/Default/plugins.txt': plugins,
    ...under('mods/Mod', mod),
    ...more,
  });
async function conflicts(args: string[], setting = {}) {
  const { json, stderr } = await cli.run(['conflicts', ...args, '--json'], setting);
  const { items } = json();
  return { items, stderr, messages: items.map(({ message }) => message) };
}

it('loads what is there and is ticked, or is in the Creation Club list', async () => {
  const club = ['ccZSEF04001-BHouse.esm', 'ccBGSSSE001-Fish.esm', 'ccBGSSSE002-Unlisted.esl'];
  const folder = instance({ 'Patch.esp': needing('Skyrim.esm', 'Base.esp', ...club) }, '*Base.esp\n*Patch.esp', {
    'game/Skyrim.ccc': `${club[0]}\r\n${club[1]}\r\n`,
    [`game/Data/${club[0]}`]: needing(),
    [`game/Data/${club[2]}`]: needing(),
  });
  expect((await conflicts(['--mo2', folder])).messages.sort()).toEqual([
    expect.stringContaining('needs "Base.esp", which is not installed.'),
    expect.stringContaining('needs "ccBGSSSE001-Fish.esm", which is not installed.'),
    expect.stringContaining('needs "ccBGSSSE002-Unlisted.esl", which is not in the load order.'),
  ]);
});

it("knows that a file is absent only from the game's own Data folder", async () => {
  const patch = { 'Patch.esp': needing('Base.esp', 'ccBGSSSE001-Fish.esm') };
  const cwd = folderOf({
    ...under('Mod', patch),
    ...under('Data', { ...patch, 'Skyrim.esm': needing() }),
    'plugins.txt': '*Base.esp\n*Patch.esp',
  });
  const certainties = async (...args: string[]) =>
    (await conflicts(args, { cwd })).items.map(({ certainty }) => certainty);
  expect(await certainties('Mod', '--plugins', 'plugins.txt')).toEqual([]);
  expect(await certainties('Data', '--plugins', 'plugins.txt')).toEqual(['certain', 'certain']);
  expect(await certainties('Data')).toEqual(['possible', 'possible']);
});

it('prints one entry for one missing plugin, and keeps a finding for each file', async () => {
  const forms = ['0x800~Gone.esp'];
  const mod = { 'A.esp': needing('Gone.esp', 'Lost.esp'), ...presetIn('A', { forms }), ...presetIn('B', { forms }) };
  const folder = instance(mod, '*A.esp');
  const { stdout } = await cli.run(['conflicts', '--mo2', folder]);
  expect(stdout.match(/^error\[.*?\]/gm)).toEqual(['error[missing-plugin]', 'error[missing-plugin]']);
  expect(stdout).toContain('"Gone.esp" is not installed. That makes 3 findings in 3 files.');
  expect((await conflicts(['--mo2', folder])).items).toHaveLength(4);
});

it('warns of a list of zero bytes, but not of one with only a comment', async () => {
  const mod = { 'Base.esp': needing(), ...presetIn('A', { forms: ['0x800~Base.esp'], animations: ['A'] }) };
  const broken = await conflicts(['--mo2', instance(mod, ''), '--kind', 'missing-plugin']);
  expect(broken).toMatchObject({ items: [], stderr: expect.stringContaining('plugins.txt has zero bytes') });
  expect(await conflicts(['--mo2', instance(mod, '# none')])).toMatchObject({
    items: [{ kind: 'missing-plugin' }],
    stderr: '',
  });
  const noMods = instance(mod, '# none', { 'profiles/Default/modlist.txt': '' });
  expect((await conflicts(['--mo2', noMods])).stderr).toContain('modlist.txt has zero bytes');
});

it.each([
  [1251, 'Меч', '\xcc\xe5\xf7'],
  [932, '剣・', '\x8c\x95\x81\x45'],
])('reads names in code page %i, and names the flag without it', async (codePage, name, written) => {
  const mod = { [`${name}.esp`]: needing(), 'Patch.esp': needing(`${written}.esp`) };
  const folder = instance(mod, Buffer.from(`*${written}.esp\n*Patch.esp`, 'latin1'));
  expect(await conflicts(['--mo2', folder, '--code-page', String(codePage)])).toMatchObject({ items: [], stderr: '' });
  expect(await conflicts(['--mo2', folder])).toMatchObject({
    items: [{ kind: 'missing-plugin', fix: { advice: expect.stringContaining('--code-page') } }],
    stderr: expect.stringContaining('--code-page'),
  });
});

it("hides what the instance's skip lists name, in any letter case", async () => {
  const ini = '[Settings]\nskip_directories=.git, drafts\nskip_file_suffixes=.WIP.json\n';
  const mod = { ...presetIn('A'), ...presetIn('Drafts'), 'SKSE/Plugins/DAF/animData/A/b.wip.json': '{' };
  expect((await conflicts(['--mo2', instance(mod, '#', { 'ModOrganizer.ini': ini })])).items).toEqual([]);
  const kept = instance({ ...mod, ...presetIn('Old Drafts') }, '#', { 'ModOrganizer.ini': ini });
  expect((await conflicts(['--mo2', kept])).items).toMatchObject([{ kind: 'preset-tie' }]);
});

it('finds an instance that is not portable by its name, or from the folder of the program', async () => {
  const one = { 'ModOrganizer.ini': '', 'profiles/Default/modlist.txt': '#' };
  const home = folderOf({
    ...under('ModOrganizer/Skyrim', one),
    ...under('ModOrganizer/Fallout', one),
    'Program/ModOrganizer.exe': '',
  });
  const env = { LOCALAPPDATA: home };
  expect((await conflicts(['--mo2', 'skyrim'], { env })).items).toEqual([]);
  expect((await cli.run(['conflicts', '--mo2', join(home, 'Program')], { env })).stderr).toContain(
    join(home, 'ModOrganizer', 'Fallout'),
  );
});
