import { describe, expect, it } from 'vitest';
import { answersFor } from '../../../src/formats/questions.ts';
import { findingsOf, preset, presetPath } from '../../analysis/packs.ts';
import { packOf, setOf, type Contents } from '../../support/files.ts';
import { buildPlugin } from '../../support/plugin-builder.ts';
import { WORLD } from './world.ts';

const KID = [
  '; Blades',
  'Keyword = Light|Weapon|Cutting|W(0/5)',
  'Keyword = Cutting|Weapon|Edged',
  'Keyword = Lucky|Weapon|-Knife||50',
  'Keyword = Light|Weapons',
  'ExclusiveGroup = Metal|Steel,Iron',
  'Keyword = Iron|Weapon',
];
const path = 'A_KID.ini';
const answers = await answersFor(
  setOf({ ...WORLD, [path]: KID.join('\r\n'), 'A_DISTR.ini': 'Item = Stew|Sentry|||M' }),
);
const matched = (request: object) => answers.lineMatches({ path, ...request }).items.map(({ editorId }) => editorId);

describe('what a line matches', () => {
  it('lists the records, with the keywords of other lines', () => {
    expect(answers.lineMatches({ path, line: 2 })).toMatchObject({
      line: { text: KID[1] },
      message: 'The line matches 1 of 3 records of type WEAP.',
      items: [{ id: '0x811~World.esp', name: 'Épée Dirk', certain: true }],
    });
    expect(answers.lineMatches({ path, line: 4, limit: 1 })).toMatchObject({
      certain: 0,
      total: 2,
      items: [{ reason: 'It is left to chance.' }],
    });
    expect(matched({ line: 7 })).toEqual(['Knife', 'HotBow']);
    expect(matched({ path: 'a_distr.ini', line: 1 })).toEqual(['Guard', 'Recruit', 'Bandit']);
  });

  it('says why a record does not match', () => {
    const reason = (line: number, form: string) => answers.lineMatches({ path, line, form }).explanation!.reason;
    expect(reason(2, 'Sword')).toBe('It does not meet "W(0/5)": its weight is 9.1.');
    expect(reason(2, 'HotBow')).toBe('It does not match "Cutting".');
    expect(reason(2, 'Boots')).toBe('The line is for records of type WEAP, and this is of type ARMO.');
    expect(reason(4, 'Knife')).toBe('It is excluded by "-Knife".');
    expect(reason(7, 'Sword')).toBe('It has "Steel" already, which is also in the group "Metal".');
  });

  it('follows an edit, or a line of a new file', () => {
    expect(matched({ line: 2, text: 'Keyword = Light|Weapon|Cutting' })).toEqual(['Sword', 'Knife']);
    expect(matched({ path: 'New_KID.ini', text: 'Keyword = K|Weapon|Light' })).toEqual(['Knife']);
    expect(answers.lineMatches({ path, line: 2, text: 'Keyword = Light|weapon' })).toMatchObject({
      dropped: true,
      diagnostics: [{ code: 'kid-unknown-type', line: 2 }],
    });
  });

  it('names what is wrong with a request', () => {
    expect(() => matched({ line: 9 })).toThrow('has only 7 lines');
    expect(() => matched({ path: 'B_KID.ini', line: 1 })).toThrow('Did you mean "A_KID.ini"?');
    expect(() => matched({})).toThrow('Give `line`, `text` or both.');
  });
});

it('says why a record has a keyword, or lacks it', () => {
  const why = (form: string, keyword: string) => answers.keywordOrigin({ form, keyword });
  expect(why('Knife', 'light')).toMatchObject({
    message: 'Knife gets "Light" from A_KID.ini, line 2.',
    lines: [
      { line: 2, verdict: 'yes' },
      { line: 5, verdict: 'no' },
    ],
  });
  expect(why('Sword', '0x800~World.esp')).toMatchObject({ verdict: 'yes', own: true, keyword: 'Steel' });
  expect(why('Sword', 'Lucky')).toMatchObject({
    verdict: 'undecided',
    message: expect.stringContaining('The chance is 50%'),
  });
  expect(why('Sword', 'Light').verdict).toBe('no');
  expect(why('Sword', 'Cuting').message).toContain('Did you mean "Cutting"?');
  expect(why('GuardRef', 'Person').message).toBe('Guard has "Person" through its race.');
});

it('lists lines by a part of their text', () => {
  expect(answers.distributorLines({ query: 'light' }).items.map(({ line }) => line)).toEqual([2, 5]);
});

describe('missing-keyword', () => {
  const GAME = { 'Skyrim.esm': buildPlugin([]), ...WORLD };
  const PRESET = { [presetPath('a')]: preset({ keywords: ['steel', 'Made', '!Mode'], forms: ['NoKeyword'] }) };
  const missing = (files: Contents, loadOrder?: string[]) =>
    findingsOf(packOf({ game: files, a: PRESET }, loadOrder), 'missing-keyword');

  it('is a keyword that no plugin has and no line creates', () => {
    expect(missing({ ...GAME, 'A_DISTR.ini': 'Keyword = Made' })).toMatchObject([
      { certainty: 'possible', severity: 'warning', message: expect.stringContaining('"Mode"') },
    ]);
    expect(missing({ ...GAME, 'A_KID.ini': 'Keyword = Made|Nothing' })).toHaveLength(2);
  });

  it('needs the game and every plugin that loads', () => {
    expect(missing(WORLD)).toEqual([]);
    expect(missing(GAME, ['World.esp', 'Absent.esp'])).toEqual([]);
    expect(missing({ ...GAME, 'B.esp': buildPlugin([], { masters: ['Update.esm'] }) })).toEqual([]);
  });
});
