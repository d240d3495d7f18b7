import { describe, expect, it } from 'vitest';
import { validate } from '../../../src/core/check/validate.ts';
import { ConfigSet } from '../../../src/core/config-set.ts';
import { MAX_CONFIG_BYTES } from '../../../src/core/files/limits.ts';
import { findVariableFile } from '../../../src/formats/daf/layout.ts';
import { dafOf } from '../../../src/formats/daf/source.ts';
import { under } from '../../support/archives.ts';
import { DAF, setOf } from '../../support/files.ts';
import { diagnosticsOf, PRESET, reportOf, VARIABLES } from './presets/support.ts';

const preset = { events: [5], animations: ['Take'] };
const reportFor = (...paths: string[]) =>
  paths.flatMap((path) => reportOf({ [path]: /\.txt$/i.test(path) ? 'Blade' : preset }));

describe('where files are placed', () => {
  it('names each file that DAF passes over in its folders', () => {
    const paths = [
      'animData/p.json',
      'animData/M/Sub/p.json',
      'animData/My.Mod (v2)/p.json',
      'animData/M/p.JSON',
      'animData/M/p.json.txt',
      'formGroups/M/G.txt',
      'formGroups/G.TXT',
    ].map((path) => `${DAF}/${path}`);
    expect(reportFor(...paths)).toMatchInlineSnapshot(`
      [
        "p.json:1:1 error daf-file-outside-folder: DAF ignores a file that lies directly in animData. -> Move it to "SKSE/Plugins/DAF/animData/MyMod/p.json".",
        "p.json:1:1 error daf-file-too-deep: DAF does not look in folders inside "animData/M", so it ignores this file. -> Move it to "SKSE/Plugins/DAF/animData/M/p.json".",
        "p.json:1:1 error daf-file-folder-name: DAF skips the folder "My.Mod (v2)", because its name has "." in it. -> Move it to "SKSE/Plugins/DAF/animData/MyMod v2/p.json". The folder needs the same name in animData and varData.",
        "p.JSON:1:1 error daf-file-extension: DAF ignores this file, because its extension is not .json in lower case. -> Rename it to "p.json".",
        "p.json.txt:1:1 error daf-file-extension: DAF ignores this file, because its name does not end in .json. -> Rename it to "p.json".",
        "G.txt:1:1 error daf-file-too-deep: DAF does not look in folders inside "formGroups", so it ignores this file. -> Move it to "SKSE/Plugins/DAF/formGroups/G.txt".",
        "G.TXT:1:1 error daf-file-extension: DAF ignores this file, because its extension is not .txt in lower case. -> Rename it to "G.txt".",
      ]
    `);
    expect(dafOf(setOf(Object.fromEntries(paths.map((path) => [path, preset]))))).toMatchObject({
      presets: [],
      brokenPresets: paths.slice(0, 5).map((path) => ({ file: { path }, events: [{ id: 5 }] })),
      groups: new Map(),
    });
  });

  it.each([
    ['animData/Old/Sub/p.JSON', { 'animData/Old/p.json': preset }, 'animData/Old/p 2.json'],
    ['animData/p.json.txt', {}, 'animData/Sword Sips/p.json'],
    ['animData/p.json', { 'varData/Sips/f.json': {} }, 'animData/Sips/p.json'],
    [
      'varData/f.json',
      { 'animData/A/p.json': preset, 'animData/B/p.json': { ...preset, variables: ['f'] } },
      'varData/B/f.json',
    ],
    ['varData/B/Sub/f.json', { 'varData/B/f.json': {} }, undefined],
  ])("gives %s a free path in its mod's real folder", (path, others, wanted) => {
    const set = setOf(under(DAF, { [path]: preset, ...others }));
    const { diagnostics } = validate(set, { modName: 'Sword Sips-1234-1-0-1700000000.zip' });
    const found = diagnostics.find((each) => each.path === `${DAF}/${path}` && each.code.startsWith('daf-file-'));
    expect(found.moveTo).toBe(wanted && `${DAF}/${wanted}`);
  });

  it('names files that missed those folders', () =>
    expect(reportFor('SKSE/DAF/animData/M/p.json', 'animdata/M/p.json', `${DAF}/animDat/M/p.json`, `${DAF}/p.json`))
      .toMatchInlineSnapshot(`
      [
        "p.json:1:1 error daf-file-misplaced: DAF looks only in SKSE/Plugins/DAF/animData, so it ignores this file. -> Move it to "SKSE/Plugins/DAF/animData/M/p.json".",
        "p.json:1:1 error daf-file-misplaced: DAF looks only in SKSE/Plugins/DAF/animData, so it ignores this file. -> Move it to "SKSE/Plugins/DAF/animData/M/p.json".",
        "p.json:1:1 error daf-file-misplaced: DAF looks only in SKSE/Plugins/DAF/animData, so it ignores this file. -> Move it to "SKSE/Plugins/DAF/animData/M/p.json".",
        "p.json:1:1 warning daf-file-stray: This file is in neither animData nor varData, so DAF does not read it as a preset or variable file. -> Move a preset to your mod's folder in animData, and a variable file to the same folder in varData.",
      ]
    `));

  it("leaves alone read-me files, backups and other plugins' folders", () =>
    expect(
      reportFor(
        `${DAF}/animData/M/readme.txt`,
        `${PRESET}.bak`,
        'SKSE/Plugins/Other/formGroups/G.txt',
        'skse/plugins/daf/ANIMDATA/My Mod-2_x/p.json',
      ),
    ).toEqual([]));

  it('checks the inside of a misplaced file in the same pass', () => {
    const codes = diagnosticsOf(setOf({ [`${DAF}/animData/p.json`]: { ...preset, events: [99] } })).map(
      ({ code }) => code,
    );
    expect(codes).toEqual(['daf-file-outside-folder', 'daf-preset-invalid-event']);
  });

  it('reports an oversized config once', () => {
    const set = new ConfigSet([
      { mod: null, files: [{ path: PRESET, sha256: '0'.repeat(64), size: MAX_CONFIG_BYTES + 1 }] },
    ]);
    expect(validate(set).diagnostics.map(({ code }) => code)).toEqual(['file-too-large']);
  });

  it('finds a variable file by its short name or its path', () => {
    const { tree } = setOf({ [VARIABLES]: {}, [PRESET]: preset, [`${DAF}/varData/M/Sub/g.json`]: {} });
    for (const name of ['M/f', 'm\\F.json', VARIABLES]) expect(findVariableFile(tree, name)?.path).toBe(VARIABLES);
    for (const name of ['f', 'M/Sub/g', PRESET]) expect(findVariableFile(tree, name)).toBeUndefined();
  });
});
