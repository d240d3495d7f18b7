import { expect, it } from 'vitest';
import { checkUpload } from '../../../src/core/check/upload.ts';
import { validate } from '../../../src/core/check/validate.ts';
import { describeCoverage } from '../../../src/core/check/wording.ts';
import { ConfigSet } from '../../../src/core/config-set.ts';
import { mayName } from '../../../src/core/unread.ts';
import { loadMod } from '../../../src/index.ts';
import { folderOf, under, zipOf } from '../../support/archives.ts';
import { filesOf, setOf, uploadOf } from '../../support/files.ts';
import { moduleConfig, option, step } from '../../support/fomod.ts';
import { buildPlugin } from '../../support/plugin-builder.ts';
import { SAMPLE_MOD } from '../../support/sample-mod.ts';

const MARKED = '["__formData|Skyrim.esm|0x14"]';

it('counts files by format, lists unknown configs, and passes over assets and read-me files', () => {
  const set = setOf({
    ...SAMPLE_MOD,
    'Camp/forms.json': MARKED,
    'Camp/plain.json': '{}',
    'Camp_SWAP.ini': '[Forms]',
    'Install notes.txt': 'Hello',
    'Docs/a.xml': '<a/>',
    'Camp/LICENSE': 'MIT',
    'meta.ini': '',
    'loadstone.json': '{}',
  });
  expect(validate(set).coverage).toEqual({
    checked: [
      { format: 'daf', files: 2 },
      { format: 'jcontainers', files: 1 },
    ],
    unchecked: [{ path: 'Camp/plain.json' }, { path: 'Camp_SWAP.ini' }],
  });
});

it('covers a patch, and not what lies beneath it', () => {
  const beneath = [{ mod: 'base', required: true, files: filesOf({ 'a.json': MARKED, 'a.ini': '' }) }];
  const upload = { files: filesOf({ 'b.ini': '' }), root: '.', diagnostics: [], alternatives: [] };
  expect(checkUpload(upload, { beneath }).coverage).toEqual({ checked: [], unchecked: [{ path: 'b.ini' }] });
});

it('counts each file of an installer once, over all its options', async () => {
  const mod = await loadMod(
    uploadOf({
      'fomod/ModuleConfig.xml': moduleConfig([step('Speed', 'SelectExactlyOne', [option('Fast'), option('Slow')])]),
      'loadstone.json': { ignore: [{ path: 'Slow/**' }] },
      ...under('Core', SAMPLE_MOD),
      ...under('Fast', { 'Camp/a.json': MARKED, 'Camp/b.json': '[,]' }),
      ...under('Slow', { 'Camp/a.json': `${MARKED} `, 'Camp/b.json': '[1,]' }),
    }),
  );
  expect(mod.validate()).toMatchObject({
    diagnostics: [{ origin: 'Fast/Camp/b.json' }],
    ignored: 1,
    coverage: {
      checked: [
        { format: 'daf', files: 2 },
        { format: 'fomod', files: 1 },
        { format: 'jcontainers', files: 2 },
      ],
      unchecked: [
        { path: 'Camp/b.json', origin: 'Fast/Camp/b.json' },
        { path: 'Camp/b.json', origin: 'Slow/Camp/b.json' },
      ],
    },
  });
});

it('leaves dot files out of a list, a folder and an archive alike', async () => {
  const dotted = { ...SAMPLE_MOD, '.env': 'A=1', '.github/SKSE/a.json': '{,}', 'SKSE/.old/a.json': '{,}' };
  const archive = `${folderOf({ 'a.zip': await zipOf(dotted) })}/a.zip`;
  const { digest } = await loadMod(uploadOf(SAMPLE_MOD));
  for (const source of [uploadOf(dotted), folderOf(dotted), archive])
    expect((await loadMod(source)).digest).toBe(digest);
});

it.each([
  [4, 9, 'Checked 4 files; 9 more are in formats that Loadstone does not know'],
  [1, 1, 'Checked 1 file; 1 more is in a format that Loadstone does not know'],
  [0, 2, 'Checked no files; 2 are in formats that Loadstone does not know'],
  [3, 0, 'Checked 3 files'],
])('words %i checked and %i unchecked files', (files, left, words) => {
  const unchecked = Array(left).fill({ path: 'a.ini' });
  expect(describeCoverage({ checked: [{ format: 'daf', files }], unchecked })).toBe(words);
});

it('finds the unread files that could name a thing, in any spelling', () => {
  const files = filesOf({
    'Base.esp': buildPlugin([{ type: 'KYWD', id: 0x812, editorId: 'Shiny' }]),
    'hex.ini': 'Form = 0x000812~base.esp',
    'decimal.ini': 'Base|2066',
    'name.ini': Buffer.from('\ufeffKeyword = SHINY', 'utf16le'),
    'other.ini': 'Form = 0x900~Other.esp',
  });
  const set = new ConfigSet([{ mod: 'a', files: [...files, { path: 'Hashed.esp', sha256: '0', size: 1 }] }]);
  const paths = (kind, name) => mayName(set, kind, name).map(({ path }) => path);
  for (const name of ['Shiny', '0x812~Base.esp']) {
    expect(paths('form', name)).toEqual(['hex.ini', 'decimal.ini', 'name.ini', 'Hashed.esp']);
  }
  expect(paths('plugin', 'other.esp')).toEqual(['other.ini', 'Hashed.esp']);
  expect(paths('graph-variable', 'Speed')).toEqual([]);
});
