import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { ConfigSet } from '../../../src/core/config-set.ts';
import { parseIdentifier } from '../../../src/core/forms/identifier.ts';
import { pluginCatalogOf } from '../../../src/formats/plugins/provides.ts';
import { packOf, setOf } from '../../support/files.ts';
import { buildPlugin, type RecordSpec } from '../../support/plugin-builder.ts';

const lookup = (set: ConfigSet, form: string) => pluginCatalogOf(set).lookup(parseIdentifier(form));
const orderOf = (set: ConfigSet) => pluginCatalogOf(set).plugins.map(({ name }) => name);

const arms = buildPlugin([
  { type: 'KYWD', id: 0x800, editorId: 'Sharp' },
  { type: 'WEAP', id: 0x801, editorId: 'IronSword', keywords: [0x800] },
  { type: 'GLOB', id: 0x818, editorId: 'SwingSpeed', value: 1 },
]);
const withArms = (...records: RecordSpec[]) => setOf({ 'Arms.esm': arms, 'Patch.esp': buildPlugin(records) });

test('groups hold each winning record once, with those that have its keywords', () => {
  const catalog = pluginCatalogOf(
    withArms(
      { type: 'WEAP', id: '0x801~Arms.esm', editorId: 'Blunted' },
      { type: 'WEAP', id: 0x800, editorId: 'Axe', keywords: ['0x800~Arms.esm'] },
      { type: 'WEAP', id: 0x801, editorId: 'Club' },
      { type: 'WEAP', id: 0x802, deleted: true },
      { type: 'NPC_', id: 0x803, keywords: ['0x800~Arms.esm'] },
      { type: 'ACHR', id: 0x804, editorId: 'Known', base: 0x803 },
      { type: 'ACHR', id: 0x805, editorId: 'Stranger', base: '0x800~Gone.esm' },
    ),
  );
  const groupsOf = (type) =>
    catalog.groupsOf(type).map((group) => [group.keywords, ...Array.from(group.records(), ({ editorId }) => editorId)]);
  expect(groupsOf('WEAP')).toEqual([
    [[], 'Blunted', 'Club'],
    [['0x800~Arms.esm'], 'Axe'],
  ]);
  expect(groupsOf('ACHR')).toEqual([
    [['0x800~Arms.esm'], 'Known'],
    [undefined, 'Stranger'],
  ]);
});

describe('looking up', () => {
  test.each([3, 40])('an EditorID among %i plugins is the last one’s that has it', (count) => {
    const names = Array.from({ length: count }, (_, at) => `P${at}.esp`);
    const records = (at) =>
      [`Own${at}`, `Half${at % 2}`].map((editorId, id) => ({ type: 'MISC', id: 0x800 + id, editorId }));
    const set = packOf({ all: Object.fromEntries(names.map((name, at) => [name, buildPlugin(records(at))])) }, names);
    const holders = [...names.map((_, at) => `own${at}`), `Half${count % 2}`, 'None'].map(
      (name) => lookup(set, name).record?.plugin,
    );
    expect(holders).toEqual([...names, names.at(-2), undefined]);
  });

  test('an EditorID and a FormID of one record have one key', () => {
    const keys = ['ironsword', '801~ARMS.esm'].map((form) => pluginCatalogOf(withArms()).keyOf(parseIdentifier(form)));
    expect(keys).toEqual(['801~arms.esm', '801~arms.esm']);
  });

  test('a FormID is missing only if its plugin is at hand', () => {
    expect(
      ['0x900~arms.esm', '0x900~Other.esp', 'Nowhere', '0A000800'].map((form) => lookup(withArms(), form)),
    ).toEqual([
      { status: 'missing', plugin: 'Arms.esm', deleted: false },
      { status: 'unknown' },
      { status: 'unknown' },
      { status: 'unknown' },
    ]);
  });

  test('an override replaces the record whole, its EditorID too', () => {
    const set = withArms({ type: 'WEAP', id: '0x801~ARMS.esm', editorId: 'Blade' });
    expect(lookup(set, 'Blade')).toMatchObject({ record: { id: '0x801~Arms.esm', plugin: 'Patch.esp', keywords: [] } });
    expect(lookup(set, 'IronSword')).toEqual({ status: 'unknown' });
  });

  test.each(['0x801~Arms.esm', 'IronSword'])('%s is missing once a plugin deletes it', (form) => {
    const set = withArms({ type: 'WEAP', id: '0x801~Arms.esm', deleted: true });
    expect(lookup(set, form)).toEqual({ status: 'missing', plugin: 'Patch.esp', deleted: true });
    expect([...pluginCatalogOf(set).records(['WEAP'])]).toEqual([]);
  });

  test("an injected record exists under its master's name", () => {
    expect(lookup(withArms({ type: 'KYWD', id: '0xCC0~Arms.esm' }), '0xCC0~Arms.esm').status).toBe('found');
  });

  test('of two records with one EditorID, the last loaded wins', () => {
    expect(lookup(withArms({ type: 'MISC', id: 0x800, editorId: 'sharp' }), 'Sharp')).toMatchObject({
      record: { id: '0x800~Patch.esp' },
    });
  });

  test('low IDs may be built into the game, but not into a mod', () => {
    const set = setOf({ 'Skyrim.esm': arms, 'Fallout4.esm': arms, 'Mod.esp': arms });
    const forms = ['0x14~Skyrim.esm', '0x7~Fallout4.esm', '0x900~Skyrim.esm', '0x14~Mod.esp'];
    expect(forms.map((form) => lookup(set, form).status)).toEqual(['unknown', 'unknown', 'missing', 'missing']);
  });

  test.each(['Tiny.esl', 'Tiny.esp'])('a high ID in the light plugin %s is found as the game keeps it too', (name) => {
    const set = setOf({ [name]: buildPlugin([{ type: 'KYWD', id: 0x1801, editorId: 'High' }], { light: true }) });
    const keys = ['High', `0x801~${name}`, `0x1801~${name}`].map((form) =>
      pluginCatalogOf(set).keyOf(parseIdentifier(form)),
    );
    expect(new Set(keys).size).toBe(1);
  });

  test('the last version wins among many, however often it is asked', () => {
    const versions = fc.uniqueArray(fc.record({ id: fc.integer({ min: 1, max: 30 }), deleted: fc.boolean() }), {
      selector: ({ id }) => id,
    });
    fc.assert(
      fc.property(fc.array(versions, { maxLength: 8 }), (plugins) => {
        const winners = new Map<string, string>();
        const files = plugins.map((records, at) => {
          const specs = records.map(({ id, deleted }) => ({ type: 'MISC', id: `0x${id}~Base.esm`, deleted }));
          for (const { id, deleted } of specs) void (deleted ? winners.delete(id) : winners.set(id, `P${at}.esp`));
          return [`P${at}.esp`, buildPlugin(specs)];
        });
        const catalog = pluginCatalogOf(setOf(Object.fromEntries(files)));
        for (let round = 0; round < 3; round++) {
          expect([...catalog.records()].map(({ id, plugin }) => [id, plugin]).sort()).toEqual([...winners].sort());
        }
      }),
    );
  });
});

describe('keywords', () => {
  const set = withArms(
    { type: 'REFR', id: 0x800, editorId: 'Placed', base: '0x801~Arms.esm' },
    { type: 'REFR', id: 0x801, editorId: 'PlacedUnknown', base: '0x801~Absent.esm' },
    { type: 'NPC_', id: 0x802, editorId: 'Own', keywords: ['0x1~K.esm'], template: 0x805 },
    { type: 'NPC_', id: 0x803, editorId: 'Heir', keywords: ['0x2~K.esm'], template: 0x802, inheritsKeywords: true },
    { type: 'NPC_', id: 0x804, editorId: 'Leveled', template: 0x805, inheritsKeywords: true },
    { type: 'LVLN', id: 0x805 },
    { type: 'NPC_', id: 0x806, editorId: 'Circle', template: 0x806, inheritsKeywords: true },
    { type: 'ACHR', id: 0x807, editorId: 'Actor', base: 0x803 },
  );

  test.each([
    ['Placed', ['0x800~Arms.esm']],
    ['PlacedUnknown', undefined],
    ['Own', ['0x1~K.esm']],
    ['Heir', ['0x1~K.esm']],
    ['Actor', ['0x1~K.esm']],
    ['Leveled', undefined],
    ['Circle', undefined],
  ])('of %s are %j', (form, keywords) => {
    const found = lookup(set, form);
    expect(found.status === 'found' && pluginCatalogOf(set).keywordsOf(found.record)).toEqual(keywords);
  });
});

test.each([
  ['SwingSpede', ['GLOB'], 'SwingSpeed'],
  ['wingSpeed', undefined, 'SwingSpeed'],
  ['SwingSpede', ['PERK'], undefined],
  ['0x881~Arms.esm', ['GLOB'], '0x818~Arms.esm'],
  ['0x8FF~Arms.esm', ['GLOB'], '0x818~Arms.esm'],
  ['0x818~Patch.esp', ['GLOB'], '0x818~Arms.esm'],
  ['0x555555~Arms.esm', undefined, undefined],
])('for %s of types %j the suggestion is %s', (form, types, meant) => {
  expect(pluginCatalogOf(withArms()).suggest(parseIdentifier(form), types)).toBe(meant);
});

describe('load order', () => {
  const empty = buildPlugin([]);

  test("without one: the game's files, masters, mod order and name, each after its own masters", () => {
    const set = packOf({
      first: { 'b.esp': empty, 'A_.esp': empty, 'AZ.esp': buildPlugin([], { masters: ['needed.ESP'] }) },
      second: { 'A.esp': empty, 'Needed.esp': empty, 'Flagged.esp': buildPlugin([], { master: true }), 'L.esl': empty },
      game: { 'Dragonborn.esm': empty, 'HearthFires.esm': empty, 'Optional/Z.esp': empty },
    });
    expect(orderOf(set).join(' ')).toBe(
      'HearthFires.esm Dragonborn.esm Flagged.esp L.esl Needed.esp AZ.esp A_.esp b.esp A.esp',
    );
  });

  test("a pack's list is the order, after the implied files, and leaves the rest out", () => {
    const files = { 'A.esp': empty, 'B.esm': empty, 'C.esp': arms, 'Skyrim.esm': empty, 'ccBGSSSE001-Fish.esm': empty };
    const set = setOf(files, ['a.esp', 'B.esm', 'Skyrim.esm', 'A.esp']);
    expect(orderOf(set)).toEqual(['Skyrim.esm', 'ccBGSSSE001-Fish.esm', 'A.esp', 'B.esm']);
    expect(lookup(set, '0x900~C.esp')).toEqual({ status: 'unknown' });
  });

  test('masters in a circle still load', () => {
    const set = setOf({
      'A.esp': buildPlugin([], { masters: ['B.esp'] }),
      'B.esp': buildPlugin([], { masters: ['A.esp', 'B.esp'] }),
    });
    expect(orderOf(set)).toEqual(['B.esp', 'A.esp']);
  });
});
