import { expect, test } from 'vitest';
import { describeForm, listPlugins, searchForms } from '../../../src/formats/plugins/answers.ts';
import { DAF, packOf } from '../../support/files.ts';
import { buildPlugin } from '../../support/plugin-builder.ts';

const set = packOf(
  {
    arms: {
      'Arms.esm': buildPlugin([
        { type: 'WEAP', id: 0x800, editorId: 'IronSword', keywords: [0x802] },
        { type: 'WEAP', id: 0x801, editorId: 'SwordOfSwords' },
        { type: 'KYWD', id: 0x802, editorId: 'Sword' },
        { type: 'WEAP', id: 0x803, editorId: 'OldSword' },
        { type: 'GLOB', id: 0x804, editorId: 'Facade1', value: 0.04 },
      ]),
    },
    patch: {
      'Patch.esp': buildPlugin([
        { type: 'WEAP', id: '0x800~Arms.esm', editorId: 'IronSword', keywords: ['0x802~Arms.esm', '0x1~Skyrim.esm'] },
        { type: 'WEAP', id: '0x803~Arms.esm', deleted: true },
      ]),
      'Off.esp': buildPlugin([]),
      'Cut.esp': 'TES4',
      [`${DAF}/animData/M/a.json`]: { events: [6], animations: ['Take'], forms: ['ironsword'] },
      [`${DAF}/animData/M/b.json`]: { events: [6], animations: ['Take'], forms: ['0x800~Arms.esm'] },
    },
  },
  ['Arms.esm', 'Patch.esp'],
);

const search = (query: string, more = {}) => searchForms(set, { query, limit: 50, ...more });
const names = (query: string, more = {}) => search(query, more).items.map(({ editorId }) => editorId);

test('equal names come first, then those that start alike, and only winning records', () => {
  expect(names('SWORD')).toEqual(['Sword', 'SwordOfSwords', 'IronSword']);
  expect(search('sword').total).toBe(3);
});

test('a search narrows by type and plugin, and takes a FormID', () => {
  expect(names('', { types: ['kywd', 'GLOB'] })).toEqual(['Sword', 'Facade1']);
  expect(names('', { plugin: 'patch.esp' })).toEqual(['IronSword']);
  expect(names('801~arms.esm')).toEqual(['SwordOfSwords']);
  expect(names('d\0s')).toEqual([]);
});

test.each(['sword', 'o', ''])('pages of "%s" join up to the whole list', (query) => {
  const paged = [];
  for (let page = search(query, { limit: 1 }); ; page = search(query, { limit: 1, cursor: page.nextCursor })) {
    paged.push(...page.items);
    if (!page.nextCursor) break;
  }
  expect(paged).toEqual(search(query).items);
});

test('a made-up cursor is refused', () => {
  expect(() => search('a', { cursor: '-1.0.0' })).toThrow(expect.objectContaining({ code: 'invalid-cursor' }));
});

test("a form's uses are gathered across both spellings", () => {
  expect(describeForm(set, 'IronSword')).toMatchObject({
    id: '0x800~Arms.esm',
    mod: 'patch',
    versions: ['Arms.esm', 'Patch.esp'],
    keywords: [
      { id: '0x802~Arms.esm', editorId: 'Sword' },
      { id: '0x1~Skyrim.esm', editorId: null },
    ],
    useCount: 2,
    uses: [
      { path: `${DAF}/animData/M/a.json`, text: 'ironsword', line: 9 },
      { path: `${DAF}/animData/M/b.json`, text: '0x800~Arms.esm' },
    ],
  });
});

test('an EditorID that reads as hex is found, and a float is spelled shortly', () => {
  expect(describeForm(set, 'Facade1').globalValue).toBe(0.04);
});

test.each([
  ['IronSwrod', 'No plugin at hand has the form "IronSwrod". Did you mean "IronSword"?'],
  ['OldSword', 'Patch.esp deletes "OldSword".'],
])('%s is not found', (form, message) => {
  expect(() => describeForm(set, form)).toThrow(expect.objectContaining({ code: 'form-not-found', message }));
});

test('plugins are listed in load order, then those that do not load', () => {
  expect(listPlugins(set, { limit: 50 }).items).toMatchObject([
    { name: 'Arms.esm', status: 'loaded', position: 0, contents: { master: true, records: 5 } },
    {
      name: 'Patch.esp',
      status: 'loaded',
      contents: { masters: ['Arms.esm', 'Skyrim.esm'], overrides: 2, deleted: 1 },
    },
    { name: 'Cut.esp', status: 'damaged', contents: null },
    { name: 'Off.esp', status: 'unlisted', position: null },
  ]);
});
