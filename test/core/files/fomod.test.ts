import { describe, expect, it } from 'vitest';
import { uploadFromInputs } from '../../../src/core/files/inputs.ts';
import { under } from '../../support/archives.ts';
import { uploadOf } from '../../support/files.ts';
import { flagIs, folder, moduleConfig, option, step } from '../../support/fomod.ts';

const SOURCES = Object.fromEntries(
  ['Core', 'Fast', 'Slow', 'Extra', 'Patch'].flatMap((name) => [
    [`${name}/SKSE/${name}.json`, name],
    [`${name}/SKSE/shared.json`, name],
  ]),
);

const install = (config: unknown, options = {}) =>
  uploadFromInputs(
    uploadOf(under('Mod 1.0', { ...SOURCES, 'FOMOD/moduleconfig.xml': config })),
    options,
    () => undefined,
  );
const originsOf = ({ files }) => files.map(({ origin }) => origin).sort();
const selected = async (config: string, options = {}) => (await install(config, options)).installer.selected;

const speed = step('Speed', 'SelectExactlyOne', [option('Fast'), option('Slow', { flag: 'slow' })]);
const extras = step('More', 'SelectAny', [option('Extra', { type: 'Recommended' }), option('Patch')], flagIs('slow'));

describe('the choice', () => {
  it("is the installer's own by default, in UTF-16 with CRLF too", async () => {
    const upload = await install(
      Buffer.from(`\ufeff${moduleConfig([speed, extras]).replaceAll('\n', '\r\n')}`, 'utf16le'),
    );
    expect(originsOf(upload)).toEqual(['Core/SKSE/Core.json', 'Fast/SKSE/Fast.json', 'Fast/SKSE/shared.json']);
    expect(upload).toMatchObject({
      root: 'Mod 1.0',
      diagnostics: ['Extra', 'Patch'].map((name) => ({
        message: expect.stringContaining(`takes "${name}/SKSE/shared.json"`),
      })),
    });
    expect(upload.installer).toMatchObject({
      name: 'Sips & Bites',
      selected: ['Speed/Pick/Fast'],
      groups: [
        { type: 'exactly-one', visible: true, options: [{ description: 'About Fast', selected: true }, {}] },
        { type: 'any', visible: false },
      ],
    });
  });

  it('is read with a comment before the XML declaration', async () =>
    expect(await selected(`<!-- by hand -->\n${moduleConfig([speed])}`)).toEqual(['Speed/Pick/Fast']));

  it('opens later pages through flags, and can leave out what is recommended', async () => {
    const config = moduleConfig([speed, extras]);
    expect(await selected(config, { select: ['slow'] })).toEqual(['Speed/Pick/Slow', 'More/Pick/Extra']);
    expect(await selected(config, { select: ['Slow', 'Pick/Patch'], deselect: ['Extra'] })).toEqual([
      'Speed/Pick/Slow',
      'More/Pick/Patch',
    ]);
  });

  it('sorts options by name unless the order is explicit', async () => {
    const config = moduleConfig([step('S', 'SelectAtLeastOne', [option('Slow'), option('Fast')])]);
    expect(await selected(config)).toEqual(['S/Pick/Slow']);
    expect(await selected(config.replace('<plugins order="Explicit">', '<plugins>'))).toEqual(['S/Pick/Fast']);
  });

  it('says what it assumed about the game', async () => {
    const descriptor = (file: string) => `<dependencyType><defaultType name="NotUsable"/><patterns><pattern>
      <dependencies operator="Or">${flagIs('never')}<fileDependency file="${file}" state="Active"/></dependencies>
      <type name="Recommended"/></pattern></patterns></dependencyType>`;
    const options = [
      option('Extra', { descriptor: descriptor('Dawnguard.esm') }),
      option('Patch', { descriptor: descriptor('Other.esp') }),
    ];
    expect((await install(moduleConfig([step('S', 'SelectAny', options)]))).installer).toMatchObject({
      selected: ['S/Pick/Extra'],
      assumptions: ['"Dawnguard.esm" is taken to be active.', '"Other.esp" is taken to be missing.'],
    });
  });

  it.each([
    [{ select: ['Fsat'] }, 'The installer has no option "Fsat". Did you mean "Fast"?'],
    [{ select: ['Fast', 'Slow'] }, 'Only one of "Speed/Pick/Fast" and "Speed/Pick/Slow" can be chosen.'],
    [{ deselect: ['Fast', 'Slow'] }, 'One option of "Pick" must be chosen.'],
    [{ select: ['Patch'] }, '"More/Pick/Patch" is on a page that the installer does not show with this choice.'],
  ])('is refused when it is %j', (options, message) =>
    expect(install(moduleConfig([speed, extras]), options)).rejects.toMatchObject({
      code: 'installer-invalid',
      message,
    }),
  );
});

describe('copying', () => {
  it('lets the higher priority win, whatever the order', async () =>
    expect(originsOf(await install(moduleConfig([speed], { required: folder('Core', 'priority="1"') })))).toContain(
      'Core/SKSE/shared.json',
    ));

  it.each([
    ['<file source="core\\skse\\Core.json" destination="SKSE\\New.json"/>', 'SKSE/New.json'],
    ['<file source="Core/SKSE/Core.json" destination="SKSE\\"/>', 'SKSE/Core.json'],
    ['<file source="Core/SKSE/Core.json" destination=""/>', 'Core.json'],
    ['<file source="Core/SKSE/Core.json"/>', 'Core/SKSE/Core.json'],
    ['<folder source="\\Core\\SKSE\\" destination=".\\F4SE"/>', 'F4SE/Core.json'],
  ])('takes %s to %s', async (required, path) =>
    expect((await install(moduleConfig([], { required }))).files[0].path).toBe(path),
  );

  it('adds conditional files', async () => {
    const more = `<conditionalFileInstalls><patterns><pattern><dependencies>${flagIs('slow')}</dependencies>
      <files>${folder('Patch')}</files></pattern></patterns></conditionalFileInstalls>`;
    const config = moduleConfig([speed], { more });
    expect(originsOf(await install(config))).toContain('Fast/SKSE/shared.json');
    expect(originsOf(await install(config, { select: ['Slow'] }))).toContain('Patch/SKSE/shared.json');
  });

  it('tries each option with those that lead to it', async () =>
    expect((await install(moduleConfig([speed, extras]))).alternatives.map(({ options }) => options)).toEqual([
      ['Speed/Pick/Slow'],
      ['Speed/Pick/Slow', 'More/Pick/Extra'],
      ['Speed/Pick/Slow', 'More/Pick/Patch'],
    ]));

  it('points at a source that is missing', async () =>
    expect(
      (
        await install(moduleConfig([], { required: '<file source="Gone.esp"/>' }).replaceAll('\n', '\r\n'))
      ).diagnostics.filter(({ code }) => code !== 'fomod-never-installed'),
    ).toMatchObject([
      {
        message: 'There is no file "Gone.esp" to install.',
        path: 'FOMOD/moduleconfig.xml',
        line: 3,
        column: 23,
        endColumn: 48,
      },
    ]));
});

it.each([
  ['<config>\n<a></config>', 'line 2: This is not valid XML'],
  ['<!DOCTYPE c [<!ENTITY a "aaaa">]><config>&a;</config>', 'declares XML entities'],
  [`<config>${'<a>'.repeat(50_000)}${'</a>'.repeat(50_000)}</config>`, 'not valid XML'],
  ['<fomod/>', 'must be <config>'],
  ['', 'not valid XML'],
  [moduleConfig([step('S', 'SelectSome', [])]), '"SelectSome" is not one of'],
  [
    moduleConfig([], { required: '<folder source="Core" destination="..\\.."/>' }),
    'line 3: The path "..\\\\.." climbs out',
  ],
])('refuses a broken installer, case %#', (config, message) =>
  expect(install(config)).rejects.toMatchObject({
    code: 'installer-invalid',
    message: expect.stringContaining(message),
  }),
);
