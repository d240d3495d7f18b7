import '../../../src/formats/index.ts';
import { Ajv } from 'ajv';
import { describe, expect, it } from 'vitest';
import { validate } from '../../../src/core/check/validate.ts';
import { diffSets } from '../../../src/core/diff/diff.ts';
import { oar } from '../../../src/formats/oar/index.ts';
import { MOD_JSON_SCHEMA, SUBMOD_JSON_SCHEMA } from '../../../src/formats/oar/json-schemas.ts';
import { MAX_CONDITION_DEPTH } from '../../../src/formats/oar/limits.ts';
import { oarOf } from '../../../src/formats/oar/load.ts';
import { exampleFiles } from '../../support/examples.ts';
import { setOf } from '../../support/files.ts';
import { clip, graph, ROOT_GRAPH } from '../../support/havok-builder.ts';
import { buildPlugin } from '../../support/plugin-builder.ts';
import { ANIMATIONS, DAR, darFolder, form, holding, is, not, OAR, submod, than } from './submods.ts';

const CONFIG = `${OAR}/M/S/config.json`;
const FEMALE = is('IsFemale');
const found = (files, options = {}, loadOrder?) => oar.check(setOf(files, loadOrder), options).diagnostics;
const codesOf = (files, options = {}) => found(files, options).map(({ code }) => code.replace('oar-', ''));
const withConditions = (...conditions) => submod('S', 1, conditions);
const withKeys = (keys) => submod('S', 1, [], keys);
const withMod = (config, ...conditions) => ({ ...withConditions(...conditions), [`${OAR}/M/config.json`]: config });
const nested = (depth, name = 'AND') => (depth === 1 ? FEMALE : holding(name, nested(depth - 1, name)));
const FILE = `data\\${OAR}/M/S/a.hkx`.replaceAll('/', '\\');
const settings = (entry) => withKeys({ replacementAnimDatas: [{ projectName: 'DefaultMale', path: FILE, ...entry }] });

it('has nothing to say of correct mods, and counts their configs as checked', () => {
  const { diagnostics, coverage } = validate(setOf(exampleFiles('wanderer-idles', 'proud-stance')));
  expect(diagnostics.filter(({ code }) => code.startsWith('oar-'))).toEqual([]);
  expect(coverage).toEqual({ checked: [{ format: 'oar', files: 6 }], unchecked: [] });
});

it.each([
  ['an empty list', withConditions(), []],
  ['no animations', { [`${OAR}/M/config.json`]: { name: 'M' }, [CONFIG]: { name: 'S', priority: 0 } }, []],
  ['Windows-1252', { ...withKeys({}), [CONFIG]: Buffer.from('{"name": "Épée", "priority": 1}', 'latin1') }, []],
  ['a byte-order mark', { ...withKeys({}), [CONFIG]: '\uFEFF{"name": "S", "priority": 1}' }, ['json-encoding']],
  [
    'UTF-16',
    { ...withKeys({}), [CONFIG]: Buffer.from('\uFEFF{"name": "S", "priority": 1}', 'utf16le') },
    ['json-encoding'],
  ],
  ['a list for a file', { ...withKeys({}), [CONFIG]: [] }, ['json-syntax']],
  ['no name', withKeys({ name: undefined }), ['name-missing']],
  ['a large priority', submod('S', 2 ** 31), ['priority-invalid']],
  ['a quoted switch', withKeys({ disabled: 'true' }), ['wrong-type']],
  [
    'a capital at the top',
    submod('S', 1, undefined, { conditions: undefined, Conditions: [FEMALE] }),
    ['conditions-key'],
  ],
  ['no capital within', withConditions({ condition: 'OR', conditions: [FEMALE] }), ['conditions-key']],
  ['a misspelt key', withKeys({ interuptible: true, $schema: 'x' }), ['unknown-key']],
  ['a repeated key', { ...withKeys({}), [CONFIG]: '{"name": "S", "priority": 1, "priority": 2}' }, ['repeated-key']],
  ['a project name', withKeys({ requiredProjectName: 'DefaultMale' }), ['required-project']],
  ['paired conditions', withKeys({ pairedConditions: [FEMALE] }), ['paired-conditions']],
  ['an unknown function', withKeys({ functionsOnActivate: [{ function: 'PlaySond' }] }), ['function-unknown']],
  [
    'faults that a user.json replaces',
    { ...withConditions(7), [`${OAR}/M/S/user.json`]: { priority: 2 } },
    ['config-replaced'],
  ],
  ['no mod config', { [CONFIG]: { name: 'S', priority: 1, conditions: [is('PRESET')] } }, ['config-missing']],
  ['a lone user.json', { [`${DAR}/5/user.json`]: { priority: 1 } }, ['config-missing']],
  ['no such override folder', withKeys({ overrideAnimationsFolder: 'Gone' }), ['override-folder-missing']],
  ['a backslash', withKeys({ overrideAnimationsFolder: '..\\M\\S' }), ['override-folder-backslash', 'file-unused']],
  ['a folder outside meshes', { 'OpenAnimationReplacer/M/config.json': { name: 'M' } }, ['misplaced']],
  ['a deeper config', { ...withKeys({}), [`${OAR}/M/S/x/config.json`]: '{' }, ['file-unused']],
  ['animations with no config', { [`${DAR}/5/a.hkx`]: '', [`${DAR}/5/b.hkx`]: '' }, ['file-unused']],
  ['a hidden file', { ...withKeys({}), [`${OAR}/M/S/_variants_a/1.hkx`]: '' }, ['file-unused']],
  ['variants in DAR', { ...darFolder(5, ''), [`${DAR}/5/_variants_a/1.hkx`]: '' }, ['file-unused']],
  ['a Cyrillic folder', submod('Стойка', 1), ['path-code-page']],
  ['a named DAR folder', darFolder('5 old', ''), ['dar-folder-name']],
  [
    '0x in a plugin folder',
    { [`${ANIMATIONS}/DynamicAnimationReplacer/Skyrim.esm/0x7/a.hkx`]: '' },
    ['dar-folder-name'],
  ],
  [
    'a prefix in a plugin folder',
    { [`${ANIMATIONS}/DynamicAnimationReplacer/A.esp/05000800/a.hkx`]: '' },
    ['dar-actor-missing'],
  ],
  ['exact settings', settings({ disabled: true }), []],
  ['settings in another case', settings({ path: FILE.toLowerCase() }), ['settings-unmatched']],
  ['settings for another project', settings({ projectName: 'FirstPerson' }), ['settings-unmatched']],
  ['settings with no project', settings({ projectName: undefined }), ['entry-incomplete']],
  ['a preset with no list', withMod({ name: 'M', conditionPresets: [{ name: 'P' }] }), ['entry-incomplete']],
  ['a missing preset', withConditions(is('PRESET', { Preset: 'P' })), ['preset-missing']],
  [
    'a preset in a preset',
    withMod({ name: 'M', conditionPresets: [{ name: 'P', conditions: [is('PRESET', { Preset: 'P' })] }] }),
    ['preset-missing'],
  ],
  ['an unknown condition, though disabled', withConditions(is('IsFemal', { disabled: true })), ['condition-unknown']],
  ['one that is not essential', withConditions(is('IsFemal', { essential: 1 })), ['condition-constant']],
  ["an add-on's", withConditions(is('Ledge', { requiredPlugin: 'Acme', Any: 1 })), ['condition-unchecked']],
  ['a bad version', withConditions(is('IsFemale', { requiredVersion: '1.0b' })), ['requirement-malformed']],
  ['a comparison that a converter adds', withConditions(is('IsMovementDirection', { Comparison: '==' })), []],
  ['one that is not read', withConditions(is('IsMovementDirection', { Comparison: '>' })), ['unknown-key']],
  ['a bare number', withConditions(is('Level', { 'Numeric value': 5 })), ['component-malformed']],
  [
    'a number for a FormID',
    withConditions(is('IsRace', { Race: { pluginName: 'A.esp', formID: 7 } })),
    ['component-malformed'],
  ],
  ['a form that was not picked', withConditions(is('IsRace', { Race: form('', '') })), ['component-missing']],
  ['the same, disabled', withConditions(is('IsRace', { Race: form('', ''), disabled: true })), []],
  ['a load-order prefix', withConditions(is('IsRace', { Race: form('05000800') })), ['form-unresolved']],
  [
    "the player's reference as a base",
    withConditions(is('IsActorBase', { 'Actor base': form('14', 'Skyrim.esm') })),
    ['form-unresolved'],
  ],
  ['the player within PLAYER', withConditions(holding('PLAYER', is('IsForm', { Form: form('14', 'Skyrim.esm') }))), []],
  ['an empty OR', withConditions(holding('OR')), ['condition-constant']],
  ['opposites', withConditions(holding('OR', FEMALE, not(FEMALE))), ['condition-constant']],
  ['an XOR of opposites', withConditions(holding('XOR', FEMALE, not(FEMALE))), ['condition-constant']],
  [
    'not a sword, or not a dagger',
    darFolder(5, 'NOT IsEquippedRightType(1) OR\nNOT IsEquippedRightType(2)'),
    ['condition-constant'],
  ],
  ['a sword, or a dagger', darFolder(5, 'IsEquippedRightType(1) OR\nIsEquippedRightType(2)'), []],
  [
    'no level between, told once',
    withConditions(holding('AND', FEMALE, holding('AND', is('Level', than('>', 4)), is('Level', than('<', 5))))),
    ['condition-constant'],
  ],
  [
    'an OR that only an absent mod settles',
    withConditions(
      holding('OR', FEMALE, holding('AND', not(FEMALE), not(is('IsReplacerEnabled', { 'Replacer mod name': 'N' })))),
    ),
    [],
  ],
  ['the letter O in a FormID', withConditions(is('IsRace', { Race: form('8O0') })), ['form-id-cut']],
  ['the same in DAR', darFolder(5, 'IsRace("Pack.esp" | 0x8O0)'), ['form-id-cut']],
  ['a level below 1', withConditions(is('Level', than('<', 1))), ['condition-constant']],
  [
    'half a direction',
    withConditions(is('IsMovementDirection', { Direction: { value: 1.5 } })),
    ['condition-constant'],
  ],
  ['a Random without bounds', withConditions(is('Random', than('<', 0.5))), ['condition-constant']],
  ['a shout', withConditions(is('IsEquippedShout', { Shout: form('800') })), ['condition-constant']],
  [
    "a mount's keyword",
    withConditions(is('IsRidingHasKeyword', { Keyword: { editorID: 'A' } })),
    ['condition-constant'],
  ],
  ['another mod, which may be absent', withConditions(is('IsReplacerEnabled', { 'Replacer mod name': 'N' })), []],
  ['the deepest nesting', withConditions(nested(MAX_CONDITION_DEPTH, 'TARGET')), []],
  ['a comment after AND', darFolder(5, 'IsFemale() AND ; or not\nIsSneaking()'), []],
  ['two conditions on a line', darFolder(5, 'IsFemale() AND NOT IsSneaking()'), ['dar-line-rest']],
  ['a comment after OR', darFolder(5, 'IsFemale() OR ; note\nIsSneaking()'), ['dar-line-rest']],
  ['OR on a line of its own', darFolder(5, 'IsFemale()\nOR\nIsSneaking()'), ['dar-line-rest']],
  ['lone carriage returns after a comment', darFolder(5, '; note\rIsFemale()\r'), ['dar-line-rest']],
  ['the same between conditions', darFolder(5, 'IsFemale() OR\rIsSneaking()\r'), ['dar-line-rest']],
  ['a tab', darFolder(5, '\t; note'), ['dar-line-unknown']],
  ['an EditorID in DAR', darFolder(5, 'IsRace(NordRace)'), ['component-malformed']],
  ['a plugin that starts with a digit', darFolder(5, 'ValueEqualTo(3DNPC.esp | 0x800, 1)'), ['component-malformed']],
  ['the hour in DAR', darFolder(5, 'CurrentGameTimeLessThan(6)'), ['dar-argument-ignored']],
])('%s', (_name, files, codes) => expect(codesOf(files)).toEqual(codes));

it('gives a place, an effect and a fix', () => {
  expect(found(withConditions(is('Level', { Comparison: '=>', 'Numeric value': { value: 5 } })))).toEqual([
    {
      severity: 'error',
      code: 'oar-component-malformed',
      message: 'OAR does not know "=>", and reads it as "==".',
      path: CONFIG,
      ...{ line: 7, column: 21, endLine: 7, endColumn: 25 },
      effect: 'misread',
      hint: 'Write "==", "!=", ">", ">=", "<" or "<=".',
    },
  ]);
  expect(found(withConditions(is('Level', than('<', 1))))[0].message).toBe(
    '"Level < 1" is always false: what it reads is a whole number from 1.',
  );
});

it('refuses nesting past the limit, and leaves the submod out', () => {
  const files = withConditions(nested(MAX_CONDITION_DEPTH + 1));
  expect(found(files)).toContainEqual(expect.objectContaining({ code: 'oar-too-deep', severity: 'error' }));
  expect(oarOf(setOf(files)).dropped).toHaveLength(1);
});

it('checks forms against the plugins at hand', () => {
  const plugins = { 'Pack.esp': buildPlugin([{ type: 'WEAP', id: 0x800 }], { light: true }) };
  const held = ['800', '801', '1800'].map((id) => is('IsEquipped', { Form: form(id) }));
  const messages = found({ ...plugins, ...withConditions(...held, is('HasPerk', { Perk: form('800') })) }).map(
    ({ message }) => message,
  );
  expect(messages).toEqual([
    'Pack.esp has no form "0x801~Pack.esp", so IsEquipped never matches it.',
    '"0x1800~Pack.esp" has a load-order prefix, which OAR does not take off, so IsEquipped never matches it.',
    '"0x800~Pack.esp" is a record of type WEAP, where PERK is needed, so HasPerk never matches it.',
  ]);
});

describe('a graph variable', () => {
  const behavior = { graphVariables: [{ name: 'bIsDodging', type: 0 }] };
  const reads = (graphVariable, graphVariableType) =>
    is('CompareValues', { 'Value A': { graphVariable, graphVariableType }, 'Value B': { value: 1 } });

  it.each([
    [reads('bIsDodging', 'Int'), []],
    [reads('bIsDodging', 'Float'), ['graph-variable']],
    [reads('bIsDodgin', 'Bool'), ['graph-variable']],
    [holding('MOUNT', reads('bIsGalloping', 'Bool')), []],
    [is('HasGraphVariable', { 'Graph variable name': 'bIsDodgin' }), []],
  ])('%j gives %j', (condition, codes) => expect(codesOf(withConditions(condition), { behavior })).toEqual(codes));

  it('is only noted where another mod may add it, and not judged for a creature', () => {
    const files = withConditions(reads('MyModStance', 'Int'));
    expect(codesOf(files)).toEqual(['graph-variable-unknown']);
    expect(
      codesOf(
        Object.fromEntries(
          Object.entries(files).map(([path, content]) => [path.replace('character', 'wolf'), content]),
        ),
      ),
    ).toEqual([]);
  });
});

it('warns of a file that no graph asks for, once all the graphs are at hand', () => {
  const behavior = { [ROOT_GRAPH]: graph({ plays: { Wave: clip('Animations\\A.hkx') } }) };
  const files = { ...withKeys({}), [`${OAR}/M/S/b.hkx`]: '' };
  expect(found(files)).toEqual([]);
  expect(found({ ...files, ...behavior })).toMatchObject([
    { code: 'oar-animation-not-asked-for', path: `${OAR}/M/S/b.hkx` },
  ]);
});

it('needs a plugin only where a submod cannot pass without it', () => {
  const spell = (plugin) => is('HasSpell', { Spell: form('800', plugin) });
  const set = setOf(
    withConditions(spell('Vital.esp'), not(spell('Shunned.esp')), holding('OR', spell('Optional.esp'), FEMALE)),
    [],
  );
  const plugins = [...oar.uses(set)].filter(({ kind }) => kind === 'plugin');
  expect(plugins.map((use) => [use.text, !!oar.needsPlugin(set, use)])).toEqual([
    ['Vital.esp', true],
    ['Shunned.esp', false],
    ['Optional.esp', false],
  ]);
});

it('tells two versions apart by their settings and conditions', () => {
  const version = (priority, level, ...more) =>
    setOf(submod('S', priority, [FEMALE, holding('OR', is('Level', than('>', level)), ...more)]));
  const [{ kind, entries }] = diffSets(version(1, 10), version(2, 20, is('IsGuard'))).files;
  expect([kind, ...entries.map(({ name, before, after }) => [name, before?.text, after?.text])]).toEqual([
    'oar-submod',
    ['priority', '1', '2'],
    ['condition in OR', 'Level > 10', 'Level > 20'],
    ['condition in OR', undefined, 'IsGuard'],
  ]);
});

it('gives editors schemas that take the examples, and refuse what the rules call malformed', () => {
  const ajv = new Ajv({ strict: false });
  const [fitsMod, fitsSubmod] = [MOD_JSON_SCHEMA, SUBMOD_JSON_SCHEMA].map((schema) =>
    ajv.compile(JSON.parse(JSON.stringify(schema))),
  );
  for (const [path, bytes] of Object.entries(exampleFiles('wanderer-idles', 'proud-stance'))) {
    const fits = path.split('/').length === 7 ? fitsMod : fitsSubmod;
    if (path.endsWith('.json')) expect([path, fits(JSON.parse(bytes))]).toEqual([path, true]);
  }
  for (const condition of [
    is('Level', { 'Numeric value': 5 }),
    is('Level', { Comparison: '=>' }),
    holding('OR', 7),
    is('IsRace', { Race: {} }),
  ]) {
    expect(fitsSubmod({ priority: 1, conditions: [condition] })).toBe(false);
  }
});
