import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderOf, under } from './archives.ts';
import { DAF, type Contents } from './files.ts';
import { buildPlugin } from './plugin-builder.ts';

export const presetIn = (folder: string, more = {}) => ({
  [`${DAF}/animData/${folder}/take.json`]: { priority: 10, events: [5], animations: [folder], ...more },
});

/** A Mod Organizer 2 instance whose profile "Épée" has one tie, between "First Mod" and "Second Mod". */
export function instanceOf(more: Contents = {}) {
  const folder = folderOf({
    'profiles/Default/modlist.txt': '',
    'profiles/Épée/modlist.txt':
      '# Written by Mod Organizer.\r\n+Second Mod\r\n-Disabled\r\n+Looks_separator\r\n+Textures\r\n+First Mod\r\n*DLC: Dawnguard\r\n',
    'profiles/Épée/plugins.txt': '*First.esp\r\nInactive.esp\r\n',
    'profiles/Épée/loadorder.txt': 'Skyrim.esm\r\nInactive.esp\r\nFirst.esp\r\n',
    ...under('mods/First Mod', {
      ...presetIn('First'),
      'First.esp': buildPlugin([]),
      'meta.ini': '[General]\nversion=1.2\n',
    }),
    ...under('mods/Second Mod', { ...presetIn('Second'), ...presetIn('Hidden.mohidden'), 'meta.ini': '[General]\n' }),
    [`mods/Second Mod/${DAF}/animData/Second/old.json.mohidden`]: '{',
    ...under('mods/Disabled', presetIn('Disabled')),
    'mods/Textures/Textures/a.dds': 'DDS',
    'overwrite/SKSE/Plugins/settings.json': '{}',
    'game/Data/Skyrim.esm': buildPlugin([]),
    'ModOrganizer.ini':
      '[General]\r\ngameName=Skyrim Special Edition\r\nselected_profile=@ByteArray(\\xc3\\x89p\\xc3\\xa9\\x65)\r\n',
    ...more,
  });
  const game = `${process.platform === 'win32' ? '' : 'Z:'}${join(folder, 'game')}`.replace(/[\\/]/g, '\\\\');
  appendFileSync(join(folder, 'ModOrganizer.ini'), `[General]\r\ngamePath=@ByteArray(${game})\r\n`);
  return folder;
}
