import { describe, expect, it } from 'vitest';
import { dafOf } from '../../../../src/formats/daf/source.ts';
import { DAF, setOf } from '../../../support/files.ts';
import { ARMS, GROUP, PRESET, presetWith, reportOf } from '../presets/support.ts';

const named = { [PRESET]: presetWith('"forms": ["Swords"]') };
const membersOf = (content: unknown, loadOrder?: string[]) =>
  [
    ...dafOf(setOf({ [GROUP]: content, ...ARMS }, loadOrder))
      .groups.get('Swords')!
      .values.values(),
  ].map(({ text }) => text);

describe('a form group', () => {
  it('has trimmed lines, without blanks, comments and repeats', () => {
    const text = '  Blade\t\r\n\r\n# Iron\r\n0x802~arms.esp\r\n0x800~Swords, Axes #2.esp';
    expect(membersOf(text)).toEqual(['Blade', '0x800~Swords, Axes #2.esp']);
    expect(reportOf({ ...named, [GROUP]: text })).toEqual([]);
  });

  it('drops the lines that do not resolve', () => {
    const text = 'Blade\n0x8FF~Arms.esp\n12EB7\n!Axe\nMace ; heavy\n0x800~Gone.esp';
    expect(membersOf(text, ['Arms.esp'])).toEqual(['Blade']);
    expect(reportOf({ ...named, ...ARMS, [GROUP]: text }, {}, ['Arms.esp'])).toMatchInlineSnapshot(`
      [
        "Swords.txt:2:1 warning daf-group-line-dropped: Arms.esp has no form "0x8FF~Arms.esp". DAF drops the line. -> Write one identifier on each line, and nothing else.",
        "Swords.txt:3:1 warning daf-group-line-dropped: "12EB7" is too short for a full FormID, so it is looked up as an EditorID. DAF drops the line. -> Add its plugin, as in 0x12EB7~Skyrim.esm.",
        "Swords.txt:4:1 warning daf-group-line-dropped: A group cannot exclude, so DAF drops the line "!Axe". -> Put the exclusion in the preset's filter.",
        "Swords.txt:5:1 warning daf-group-line-dropped: "Mace ; heavy" is more than one identifier, so DAF drops the line. -> Write one identifier on each line, and nothing else.",
        "Swords.txt:6:1 info daf-group-plugin-not-loaded: "Gone.esp" is not in the load order. DAF drops the line. -> Nothing needs fixing if the plugin is optional.",
      ]
    `);
  });

  it('cannot hold another group', () =>
    expect(reportOf({ ...named, [GROUP]: 'Axes', [`${DAF}/formGroups/Axes.txt`]: 'IronAxe' })).toMatchInlineSnapshot(`
      [
        "Axes.txt:1:1 info daf-group-unused: No preset here names the group "Axes". -> Name it in a preset's filter, or remove it.",
        "Swords.txt:1:1 warning daf-group-line-dropped: A group cannot hold another. DAF drops "Axes", unless a form has that EditorID. -> Name both groups in the preset's filter.",
      ]
    `));

  it('names a byte-order mark, and reads on', () => {
    expect(membersOf('\ufeffBlade')).toEqual(['Blade']);
    expect(reportOf({ ...named, [GROUP]: '\ufeffBlade' })).toMatchInlineSnapshot(`
      [
        "Swords.txt:1:1 warning daf-group-byte-order-mark: The file starts with a byte-order mark. DAF may read it as part of this line, and drop the line. -> Save it as "UTF-8", not "UTF-8 with BOM".",
      ]
    `);
  });

  it('is empty in UTF-16', () =>
    expect(reportOf({ ...named, [GROUP]: Buffer.from('\ufeffBlade', 'utf16le') })).toMatchInlineSnapshot(`
      [
        "p.json:2:11 error daf-preset-empty-group: The form group "Swords" has no form that resolves. DAF refuses the preset. -> In the group's file: Save it as UTF-8. In Notepad: File, Save as, Encoding.",
        "Swords.txt:1:1 error daf-group-encoding: The file is saved as UTF-16, so DAF finds no form in it. -> Save it as UTF-8. In Notepad: File, Save as, Encoding.",
      ]
    `));

  it.each([
    ['Axe\u00a0', 'U+00A0'],
    ['\ufeffAxe', 'U+FEFF'],
    ['Iron\u200bAxe', 'U+200B'],
    ['0x802~Arms.esp\u200b', 'U+200B'],
    ['Axe\x1a', 'U+001A'],
  ])('names the invisible character in %j', (line, code) => {
    const text = `Blade\r\n${line}\r\n\u00a0\r\n0x800~A\u3000B.esp\r\n\x1a`;
    expect(membersOf(text)).toEqual(['Blade', '0x800~A\u3000B.esp']);
    expect(reportOf({ ...named, [GROUP]: text })).toEqual([
      `Swords.txt:2:1 warning daf-group-line-dropped: This line has the invisible character ${code}, so DAF drops it. -> Delete the line, and type it again.`,
    ]);
  });

  it('names lines that were added in UTF-16, once', () => {
    const bytes = Buffer.concat([Buffer.from('Blade\r\n'), Buffer.from('Axe\r\nMace\r\n', 'utf16le')]);
    expect(membersOf(bytes)).toEqual(['Blade']);
    expect(reportOf({ ...named, [GROUP]: bytes }).filter((line) => line.includes(' daf-'))).toEqual([
      expect.stringContaining('Swords.txt:2:1 error daf-group-encoding: This part of the file is in UTF-16'),
    ]);
  });

  it('reads Windows-1252', () =>
    expect(membersOf(Buffer.from('0x800~Épées.esp', 'latin1'))).toEqual(['0x800~Épées.esp']));
});
