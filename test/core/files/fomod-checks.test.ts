import { describe, expect, it } from 'vitest';
import { checkUpload } from '../../../src/core/check/upload.ts';
import { uploadFromInputs } from '../../../src/core/files/inputs.ts';
import { whatToChoose } from '../../../src/core/files/upload.ts';
import { DAF, uploadOf } from '../../support/files.ts';
import { flagIs, folder, moduleConfig, option, step } from '../../support/fomod.ts';
import { buildPlugin } from '../../support/plugin-builder.ts';

const PARTS = { 'Core/SKSE/core.ini': 'core', 'A/SKSE/same.ini': 'a', 'B/SKSE/same.ini': 'b' };
const PRESET = { events: [5], animations: ['IdleTake'] };

const install = (config: string, files: object = PARTS, options = {}) =>
  uploadFromInputs(uploadOf({ ...files, 'fomod/ModuleConfig.xml': config }), options);
const told = async (config: string, files?: object) =>
  (await install(config, files)).diagnostics.map(({ code, message }) => `${code}: ${message}`);
const both = (type: string, group: string) =>
  moduleConfig([step('S', group, [option('A', { type }), option('B', { type })])]);
const one = step('S', 'SelectExactlyOne', [option('A', { flag: 'a' }), option('B', { flag: 'b' })]);
const conditional = (condition: string, files = folder('B')) =>
  `<conditionalFileInstalls><patterns><pattern>${condition}<files>${files}</files></pattern></patterns></conditionalFileInstalls>`;

describe('where the managers may differ', () => {
  it.each([
    ['Recommended', 'SelectAtMostOne', 'B', undefined],
    ['Recommended', 'SelectExactlyOne', 'A', 'Mod Organizer ticks "A", and Vortex "B".'],
    ['Required', 'SelectExactlyOne', 'B', 'Mod Organizer installs only "B", and Vortex "A" and "B".'],
  ])('two %s options in %s give %s', async (type, group, chosen, difference) => {
    expect((await install(both(type, group))).installer.selected).toEqual([`S/Pick/${chosen}`]);
    expect(await told(both(type, group))).toEqual(difference ? [expect.stringContaining(difference)] : []);
  });

  it('the later in the XML wins, whatever the order on screen', async () => {
    const config = moduleConfig([step('S', 'SelectAny', [option('B'), option('A')])]).replace(
      '<plugins order="Explicit">',
      '<plugins>',
    );
    expect((await install(config, PARTS, { select: ['A', 'B'] })).files.at(-1).origin).toBe('A/SKSE/same.ini');
    expect(await told(config)).toEqual([
      expect.stringContaining('Mod Organizer takes "A/SKSE/same.ini", and Vortex "B/SKSE/same.ini".'),
    ]);
    expect(await told(config.replace('source="A"', 'source="A" priority="1"'))).toEqual([]);
    expect(await told(both('Optional', 'SelectAny'))).toEqual([]);
  });

  it.each(['alwaysInstall', 'installIfUsable'])('%s has no effect', async (attribute) => {
    const options = [option('A'), option('B', { files: folder('B', `${attribute}="true"`) })];
    const config = moduleConfig([step('S', 'SelectAtMostOne', options)]);
    expect((await install(config)).files).toHaveLength(1);
    expect(await told(config)).toEqual([expect.stringContaining(`Mod Organizer ignores ${attribute}`)]);
  });

  it('a destination keeps its Data', async () => {
    const config = moduleConfig([one], { required: '<folder source="Core" destination="data"/>' });
    expect(await install(config)).toMatchObject({
      files: [{ path: 'data/SKSE/core.ini' }, {}],
      diagnostics: [{ code: 'fomod-data-destination', severity: 'warning', line: 3 }],
    });
  });

  it.each([
    ['<description>About A</description>', '', '"A" lacks <description>'],
    [/<typeDescriptor>.*?<\/typeDescriptor>/, '', '"A" lacks <typeDescriptor>'],
    ['http:', 'https:', 'xmlns:xsi starts with https'],
  ])('Vortex refuses a change of %s', async (from, to, message) =>
    expect(await told(moduleConfig([one]).replace(from, to))).toEqual([expect.stringContaining(message)]),
  );

  it("the old schema's groups install nothing", async () => {
    const config = both('Required', 'SelectAll').replace(/<\/?installSteps?\b[^>]*>/g, '');
    expect((await install(config)).files).toHaveLength(1);
    expect(await told(config)).toEqual([expect.stringContaining('Mod Organizer installs nothing from them')]);
  });

  it('a missing folder stops Mod Organizer, and an empty one does not', async () => {
    const config = moduleConfig([one], {
      required: ['Core', 'Gone', 'Empty', 'No Folder'].map((name) => folder(name)).join(''),
    });
    expect((await install(config, { ...PARTS, 'Empty/.gitkeep': '' })).diagnostics).toMatchObject([
      { code: 'fomod-missing-folder', severity: 'warning' },
      { code: 'fomod-empty-folder', severity: 'info' },
    ]);
  });

  it("an installer cannot require its own plugin, and may require another mod's", async () => {
    const requiring = (file: string) =>
      moduleConfig([one], {
        more: `<moduleDependencies><fileDependency file="${file}" state="Active"/></moduleDependencies>`,
      });
    const files = { ...PARTS, 'Core/Mine.esp': buildPlugin([]) };
    expect(await told(requiring('mine.esp'), files)).toEqual([expect.stringMatching(/^fomod-cannot-start/)]);
    expect(await install(requiring('Other.esp'), files)).toMatchObject({
      diagnostics: [],
      installer: { assumptions: ['"Other.esp" is taken to be active.'] },
    });
  });
});

describe('what no choice reaches', () => {
  const page = (visible: string) => step('Later', 'SelectAny', [option('X', { files: '', flag: 'x' })], visible);
  const codes = async (config: string) => (await install(config)).diagnostics.map(({ code }) => code);

  it.each([
    [flagIs('a'), []],
    [flagIs('unset', ''), []],
    ['<fileDependency file="Other.esp" state="Active"/>', []],
    [`<dependencies operator="Or">${flagIs('a')}${flagIs('b')}</dependencies>`, []],
    [flagIs('A'), ['fomod-flag-never-set', 'fomod-never-reached']],
    [flagIs('a', 'Off'), ['fomod-flag-never-set', 'fomod-never-reached']],
    [flagIs('x'), ['fomod-flag-never-set', 'fomod-never-reached']],
    [flagIs('a') + flagIs('b'), ['fomod-never-reached']],
    ['<dependencies operator="Or"/>', ['fomod-never-reached']],
  ])('a page that needs %s has %j', async (visible, expected) =>
    expect(await codes(moduleConfig([one, page(visible)]))).toEqual(expected),
  );

  it("an option's type does not see a flag of its own page", async () => {
    const descriptor = `<dependencyType><defaultType name="Optional"/><patterns><pattern>
      <dependencies>${flagIs('a')}</dependencies><type name="NotUsable"/></pattern></patterns></dependencyType>`;
    const config = moduleConfig([step('S', 'SelectAny', [option('A', { flag: 'a' }), option('B', { descriptor })])]);
    expect(await told(config)).toEqual([expect.stringContaining('is first set on this same page')]);
  });

  it('the managers do not differ over files that no choice installs', async () =>
    expect(
      await codes(
        moduleConfig([], {
          required: folder('Core') + folder('B'),
          more: conditional('<dependencies operator="Or"/>', folder('A')),
        }),
      ),
    ).toEqual(['fomod-never-reached']));

  it('the loose files beside an installed archive are taken to be in it', async () => {
    const files = { 'Mod.bsa': 'BSA', 'Interface/Translations/mod_english.txt': 'a' };
    expect(await told(moduleConfig([], { required: '<file source="Mod.bsa"/>' }), files)).toEqual([]);
    expect(await told(moduleConfig([], { required: '' }), files)).toEqual([
      expect.stringMatching(/^fomod-never-installed/),
    ]);
  });

  it('an Or with no children installs nothing', async () => {
    const { files } = await install(moduleConfig([], { more: conditional('<dependencies operator="Or"/>') }));
    expect(files.map(({ origin }) => origin)).toEqual(['Core/SKSE/core.ini']);
  });

  it("configs that no option installs are named, but not a tool's files", async () => {
    const stray = {
      'Lost/Lost.esp': buildPlugin([]),
      'Lost/SKSE/a.json': '{}',
      'vcpkg.json': '{}',
      'fomod/info.xml': '',
    };
    expect(await told(moduleConfig([one]), { ...PARTS, ...stray })).toEqual([
      'fomod-never-installed: No option installs this file, or 1 other in "Lost/".',
    ]);
  });
});

it('names the default option that has an error', async () => {
  const files = { 'Core/a.txt': '', [`A/${DAF}/animData/M/a.json`]: '{', [`B/${DAF}/animData/M/a.json`]: PRESET };
  const { diagnostics } = checkUpload(await install(moduleConfig([one]), files, { select: ['B'] }));
  expect(diagnostics).toMatchObject([
    { message: expect.stringMatching(/^With "S\/Pick\/A": /), options: ['S/Pick/A'] },
  ]);
});

it('says which options to choose when all are optional', async () => {
  const config = moduleConfig([step('S', 'SelectAny', [option('A'), option('B')])], { required: '' });
  expect(whatToChoose(await install(config))).toContain('Choose "S/Pick/A" or "S/Pick/B".');
  expect(whatToChoose(await install(config, PARTS, { select: ['A'] }))).toBeUndefined();
});

it.each([
  [folder('Core'), `Core/${DAF}/animData/a.json`, { moveTo: `Core/${DAF}/animData/Sips Bites/a.json` }],
  [`<folder source="Core" destination="${DAF}/animData"/>`, 'Core/a.json', { moveTo: 'Core/Sips Bites/a.json' }],
  [
    '<folder source="Core" destination="Data"/>',
    `Core/${DAF}/animData/M/a.json`,
    { installerEdit: { line: 3, text: '<folder source="Core" destination=""/>' } },
  ],
  [
    `<file source="${DAF}/animData/a.json" />`,
    `${DAF}/animData/a.json`,
    {
      installerEdit: {
        text: `<file source="${DAF}/animData/a.json" destination="${DAF}/animData/Sips Bites/a.json" />`,
      },
    },
  ],
])('says how to move a file that %s installs', async (required, path, fix) => {
  const { diagnostics } = checkUpload(await install(moduleConfig([], { required }), { [path]: PRESET }));
  expect(diagnostics.filter(({ severity }) => severity === 'error')).toMatchObject([fix]);
});
