import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { listFolder } from '../../../src/core/files/folder.ts';
import { activePlugins, enabledMods, withModOnTop } from '../../../src/core/files/profiles/lists.ts';
import { readProfile } from '../../../src/core/files/profiles/mod-organizer.ts';
import { parseQtIni, qtListOf } from '../../../src/core/files/profiles/qt-ini.ts';
import { folderOf } from '../../support/archives.ts';
import { instanceOf } from '../../support/instance.ts';

it('reads the selected profile, lowest priority first', () => {
  const { name, mods, plugins, warnings } = readProfile(instanceOf());
  expect({ name, plugins, warnings }).toEqual({ name: 'Épée', plugins: ['First.esp'], warnings: [] });
  expect(mods.map((mod) => mod.name)).toEqual(['Game Data', 'First Mod', 'Textures', 'Second Mod', 'overwrite']);
});

it.each([
  ['a byte-order mark', (text) => Buffer.from(`\ufeff${text}`)],
  ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['Windows-1252', (text) => Buffer.from(text, 'latin1')],
])('reads lists saved with %s, and names in any case', (_name, save) => {
  const instance = folderOf({
    'Profiles/Only/ModList.txt': save('+Café\r\n'),
    'Profiles/Only/Plugins.txt': save('*Café.esp\r\n'),
    'Mods/CAFé/a.json': '{}',
  });
  expect(readProfile(instance)).toMatchObject({ mods: [{ name: 'Café' }], plugins: ['Café.esp'] });
});

it("follows ModOrganizer.ini's folders, and says what it cannot find", () => {
  const instance = folderOf({
    'ModOrganizer.ini':
      '[General]\ngamePath=@ByteArray(Q:\\\\Gone)\n[Settings]\nbase_directory=base\nmod_directory="%BASE_DIR%/my, mods"\n',
    'base/profiles/Default/modlist.txt': '+Here\n+Gone\n+..\n',
    'base/my, mods/Here/a.json': '{}',
  });
  expect(readProfile(instance)).toMatchObject({
    mods: [{ folder: join(instance, 'base/my, mods/Here') }],
    warnings: [
      expect.stringContaining('not found at Q:\\Gone'),
      expect.stringContaining('".." and "Gone"'),
      expect.stringContaining('no plugins.txt'),
    ],
  });
  expect(() => readProfile(instance, { profile: 'Defualt' })).toThrow('Did you mean "Default"?');
});

it("finds ModOrganizer.ini's folders and profile in any case, and with accents composed or not", () => {
  const instance = folderOf({
    'ModOrganizer.ini': `[General]\ngamePath=GAMES/skyrim\nselected_profile=${'Épée'.normalize('NFD')}\n`,
    'profiles/Default/modlist.txt': '',
    'profiles/Épée/modlist.txt': `+${'Café'.normalize('NFD')}`,
    'profiles/Épée/plugins.txt': '# none',
    'mods/Café/a.json': '{}',
    'Games/Skyrim/Data/a.json': '{}',
  });
  expect(readProfile(instance)).toMatchObject({
    name: 'Épée',
    mods: [{ kind: 'game' }, { kind: 'mod' }],
    warnings: [],
  });
});

it('knows which plugins are active in each game', () => {
  expect(activePlugins('# c\nB.esp\nA.esp', 'A.esp\nOff.esp\nB.esp')).toEqual(['A.esp', 'B.esp']);
  expect(activePlugins('*B.esp\nA.esp\n*New.esp', 'A.esp\nB.esp')).toEqual(['B.esp', 'New.esp']);
  expect(activePlugins('*A.esp\n*\n')).toEqual(['A.esp']);
  expect(activePlugins('A.esp', 'A.esp', true)).toEqual([]);
});

it('takes only the lower-case ending for a separator', () =>
  expect(enabledMods('+Looks_separator\n+Ore_Separator')).toEqual(['Ore_Separator']));

it.each([
  ['.git, Drafts', ['.git', 'Drafts']],
  ['"a, b", c, "d"', ['a, b', 'c', 'd']],
  ['@Invalid()', []],
])('reads the list %s as Qt wrote it', (written, items) => expect(qtListOf(`[S]\nk=${written}`, 's/k')).toEqual(items));

it('puts a mod on top of any list, once, and keeps the others', () => {
  const line = fc.string({ unit: fc.constantFrom('+', '-', '*', '#', 'a', 'b', ' ', '\r\n', '\n', '_separator') });
  fc.assert(
    fc.property(line, (list) => {
      const twice = withModOnTop(Buffer.from(withModOnTop(Buffer.from(list), 'fix')), 'fix');
      expect(enabledMods(twice)).toEqual([...enabledMods(list), 'fix']);
    }),
  );
});

it('reads a path in an INI file whether Qt or a person wrote it', () =>
  expect([...parseQtIni('[A]\nqt=D:\\\\new\\\\\\x416\nhand=D:\\new\n;no=1').values()]).toEqual([
    'D:\\new\\Ж',
    'D:\\new',
  ]));

it('follows links in a folder, but not in a circle', () => {
  const [folder, elsewhere] = [folderOf({ 'a/one.json': '' }), folderOf({ 'two.json': '' })];
  symlinkSync(elsewhere, join(folder, 'linked'), 'junction');
  symlinkSync(folder, join(folder, 'a/circle'), 'junction');
  expect(listFolder(folder)).toEqual(['a/one.json', 'linked/two.json']);
});
