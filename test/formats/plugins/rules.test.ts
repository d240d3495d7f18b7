import { expect, test } from 'vitest';
import { validate } from '../../../src/core/check/validate.ts';
import { ConfigSet } from '../../../src/core/config-set.ts';
import { usesIn } from '../../../src/core/uses.ts';
import { setOf } from '../../support/files.ts';
import { buildFallout4Plugin, buildGameArchive, buildPlugin } from '../../support/plugin-builder.ts';

const found = (set: ConfigSet) =>
  validate(set).diagnostics.map(({ path, severity, code, message }) => `${path} ${severity} ${code}: ${message}`);

test('a sound plugin gets nothing, even without its masters', () => {
  const plugin = buildPlugin([{ type: 'WEAP', id: '0x12EB7~Skyrim.esm' }], { light: true, masters: ['Other.esp'] });
  expect(found(setOf({ 'A.esp': plugin, 'A - Main.ba2': buildGameArchive([]) }))).toEqual([]);
});

test('a count that is too high hints at a cut file', () => {
  expect(found(setOf({ 'A.esp': buildPlugin([{ type: 'WEAP', id: 0x800 }], { count: 9 }) }))).toEqual([
    'A.esp warning plugin-count-mismatch: The header counts 9 records and groups, but the file holds 2. It may have been cut short.',
  ]);
});

test('the extension alone makes a plugin light', () => {
  const plugin = buildPlugin([0xfff, 0x1801, 0x2000].map((id) => ({ type: 'KYWD', id })));
  expect(found(setOf({ 'A.esl': plugin, 'B.esp': plugin }))).toEqual([
    'A.esl warning plugin-light-id-too-high: This light plugin has 2 records with a FormID above 0xFFF. The game keeps only three digits, so 0x1801~A.esl becomes 0x801~A.esl.',
  ]);
});

test('a load order must keep a master first', () => {
  const files = { 'A.esp': buildPlugin([], { masters: ['B.esp'] }), 'B.esp': buildPlugin([]) };
  expect(found(setOf(files, ['A.esp', 'B.esp']))).toEqual([
    'A.esp warning plugin-before-master: This plugin loads before its master "B.esp".',
  ]);
});

test("the odd game's plugin is the one reported", () => {
  const fallout = buildFallout4Plugin([]);
  expect(found(setOf({ 'A.esp': buildPlugin([]), 'B.esp': fallout, 'C.esp': fallout }))).toEqual([
    'A.esp warning plugin-mixed-games: This plugin is for Skyrim, and loads with plugins for Fallout 4.',
  ]);
});

test('a plugin in a subfolder is not checked', () => {
  expect(found(setOf({ 'Optional/A.esp': 'not a plugin' }))).toEqual([
    'Optional/A.esp info plugin-outside-data: This plugin is in a subfolder, so the game does not load it.',
  ]);
});

test('a plugin given by its hash stays unknown', () => {
  expect(found(new ConfigSet([{ mod: null, files: [{ path: 'A.esp', sha256: '0'.repeat(64), size: 1 }] }]))).toEqual([
    "A.esp info plugin-not-read: Only its hash was given, so the plugin's forms stay unknown.",
  ]);
});

test('a damaged game archive says where its names end', () => {
  expect(found(setOf({ 'A.ba2': buildGameArchive(['a', 'b']).subarray(0, -1), 'B.ba2': 'text' }))).toEqual([
    'A.ba2 warning plugin-archive-unreadable: The archive cannot be listed: its name table, at byte 96, ends after 1 of its 2 names.',
    'B.ba2 warning plugin-archive-unreadable: The archive cannot be listed: it does not start with a BTDX header.',
  ]);
});

test('a plugin uses its masters, and the forms that its races name', () => {
  const entries = [{ actor: ['0x2~Base.esm'] }, { actor: ['0x2~Base.esm'], target: [0x801] }];
  const plugin = buildFallout4Plugin([
    { type: 'RACE', id: 0x800, addsTo: '0x1~Base.esm', entries },
    { type: 'RACE', id: '0x3~Base.esm', template: '0x1~Base.esm' },
  ]);
  const uses = [...usesIn(setOf({ 'A.esp': plugin, 'Unlisted.esp': plugin }, ['A.esp']))];
  expect(uses.map(({ path, kind, key, role }) => `${path} ${kind} ${key}: ${role}`)).toEqual([
    'A.esp plugin base.esm: master',
    'A.esp form 3~base.esm: race override',
    'A.esp form 1~base.esm: template race',
    'A.esp form 1~base.esm: race added to',
    'A.esp form 2~base.esm: subgraph actor keyword',
    'A.esp form 801~a.esp: subgraph target keyword',
  ]);
});
