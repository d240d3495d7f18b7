import { describe, expect, it } from 'vitest';
import { validate } from '../../../src/core/check/validate.ts';
import { subjectOf, usesBySubject } from '../../../src/core/uses.ts';
import { setOf, type Contents } from '../../support/files.ts';
import { buildFallout4Plugin } from '../../support/plugin-builder.ts';
import { WORLD } from './world.ts';

const check = (files: Contents, loadOrder?: string[]) => validate(setOf({ ...WORLD, ...files }, loadOrder)).diagnostics;

/** Each finding's code, the text that it marks, and what it says happens. */
function found(path: string, line: string) {
  return check({ [path]: `; A comment\r\n${line}\r\n` }).map(({ code, line: number, column, endColumn, message }) => {
    expect(number).toBe(2);
    return [
      code,
      line.slice(column - 1, endColumn - 1),
      /drops the line|matches (more|fewer|other|nothing\.)/.exec(message)?.[0],
    ];
  });
}

const [DROPPED, MORE, FEWER] = ['drops the line', 'matches more', 'matches fewer'];

describe('KID', () => {
  it.each([
    'Keyword = K|Weapon',
    'Keyword=803~world.esp|Misc Item|Long Blade, -Knife,Steel+-*Dirk,NONE|none|50% ;half | of them',
    'Keyword = K|Armor|World.esp,0x1~Absent.esp,a/b.nif|-E,T,AR(1.5/20),W(2),HEAVY,37',
    'Keyword = K|Magic Effect||-H,DISPEL,D(1),CT(2),R(41),20(0/25)',
    'Keyword = K|Furniture||T(1),BT(2),US(10)',
    'ExclusiveGroup = Grip|Steel,Made,-0x801~World.esp',
    '------------',
    '# Keyword = K|Nothing',
  ])('finds nothing in %s', (line) => expect(found('A_KID.ini', line)).toEqual([]));

  it.each([
    ['K|Weapon', 'kid-missing-key', 'K|Weapon', undefined],
    ['Keyword = K', 'kid-unknown-type', 'K', DROPPED],
    ['Keyword = K|weapon', 'kid-unknown-type', 'weapon', DROPPED],
    ['Keyword = K | Weapon', 'kid-unknown-type', ' Weapon', DROPPED],
    ['Keyword = K |Weapon', 'kid-space-after-keyword', 'K ', undefined],
    ['Keyword = 0x800~World.esp |Weapon', 'kid-space-after-keyword', '0x800~World.esp ', DROPPED],
    ['Keyword = |Weapon', 'kid-nothing-to-give', '', DROPPED],
    ['Keyword = 0x8FF~World.esp|Weapon', 'kid-nothing-to-give', '0x8FF~World.esp', DROPPED],
    ['Keyword = 0x810~World.esp|Weapon', 'kid-nothing-to-give', '0x810~World.esp', DROPPED],
    ['Keyword = K|Weapon|||half', 'kid-not-a-number', 'half', DROPPED],
    ['Keyword = K|Weapon|Sword~World.esp', 'kid-not-a-number', 'Sword~World.esp', DROPPED],
    ['Keyword = K|Weapon|Speed', 'kid-unusable-filter-form', 'Speed', DROPPED],
    ['Keyword = K|Weapon|Speed,Sword', 'kid-unusable-filter-form', 'Speed', FEWER],
    ['Keyword = K|Weapon|-0x8FF~World.esp,-Sword', 'kid-unusable-filter-form', '-0x8FF~World.esp', MORE],
    ['Keyword = K|Weapon|Speed+Steel,Edged+Steel', 'kid-unusable-filter-form', 'Speed', FEWER],
    ['Keyword = K|Weapon||E, Bow', 'kid-unknown-trait', ' Bow', MORE],
    ['Keyword = K|Weapon||-Bow', 'kid-unknown-trait', '-Bow', MORE],
    ['Keyword = K|Armor||29', 'kid-unknown-trait', '29', MORE],
    ['Keyword = K|Key||E', 'kid-unknown-trait', 'E', MORE],
    ['Keyword = K|Armor||30,31', 'kid-repeated-trait', '30', 'matches other'],
    ['Keyword = K|Weapon|Sword ;why', 'kid-comment-in-value', ';why', undefined],
    ['ExclusiveGroup = Grip', 'kid-empty-exclusive-group', 'Grip', DROPPED],
    ['ExclusiveGroup = Grip|Sword', 'kid-unusable-filter-form', 'Sword', undefined],
    ['Keyword = K|Weapon|-*A*B', 'kid-literal-star', '-*A*B', MORE],
    ['Keyword = K|Weapon|Steel,*Dirk', 'kid-plain-and-star-terms', 'Steel,*Dirk', FEWER],
    ['Keyword = 0001E711|Weapon', 'kid-form-id-as-keyword', '0001E711', undefined],
    ['FormList = K|Weapon', 'kid-other-key', 'FormList', undefined],
    ['Keyword = K|Weapon||||50', 'kid-extra-fields', '50', MORE],
    ['Keyword = K|Weapon|0x0A000800', 'kid-unportable-form-id', '0x0A000800', undefined],
    ['Keyword = K|Weapon|World.ESP', 'kid-no-effect', 'World.ESP', FEWER],
  ])('reads %s', (line, ...finding) => expect(found('A_KID.ini', line)).toEqual([finding]));
});

describe('SPID', () => {
  it.each([
    'Keyword = K | Mira , -Sentry , Person+Steel | Watch , -Folk , World.esp | 5/10 , 14(50/100) , w3(2) | M/-F/-U | 1 | 50!',
    'Spell = 0x822 - World.esp|*Mi',
    'GlobalLinkedFinalDeathOutfit = Some|Other|1|50',
    'DeathItem = Stew|||||1-3|10 ;rarely',
    'Keyword = 0001E711',
    'Form = Watch',
    'ExclusiveGroup = One|Flames,Watch,-K',
  ])('finds nothing in %s', (line) => expect(found('A_DISTR.ini', line)).toEqual([]));

  it.each([
    ['keyword = K', 'spid-unknown-key', 'keyword', DROPPED],
    ['GlobalKeyword = K', 'spid-unknown-key', 'GlobalKeyword', DROPPED],
    ['Keyword = |Mira', 'spid-nothing-to-give', '', DROPPED],
    ['Perk = Flames', 'spid-nothing-to-give', 'Flames', DROPPED],
    ['Form = Speed', 'spid-nothing-to-give', 'Speed', DROPPED],
    ['Keyword = K|||||||50', 'spid-extra-fields', '50', DROPPED],
    ['LinkedKeyword = K|Steel|||50', 'spid-extra-fields', '50', DROPPED],
    ['LinkedKeyword = K', 'spid-empty-term', 'K', DROPPED],
    ['Keyword = K|Mira,', 'spid-empty-term', '', DROPPED],
    ['Keyword = K|||5/', 'spid-not-a-number', '5/', DROPPED],
    ['Keyword = K|||F', 'spid-not-a-number', 'F', DROPPED],
    ['Item = Stew|||||some', 'spid-not-a-number', 'some', DROPPED],
    ['Keyword = K||Person', 'spid-unusable-filter-form', 'Person', DROPPED],
    ['Keyword = K||Folk+0x8FF~World.esp', 'spid-unusable-filter-form', '0x8FF~World.esp', DROPPED],
    ['Keyword = K||||F,U', 'spid-unknown-trait', 'F,U', MORE],
    ['Keyword = K||||M/F', 'spid-repeated-trait', 'M', 'matches other'],
    ['Keyword = K|-00013746', 'spid-term-never-matches', '-00013746', MORE],
    ['Keyword = K|World.esp', 'spid-term-never-matches', 'World.esp', FEWER],
    ['Keyword = K|-*Mi', 'spid-term-never-matches', '-*Mi', MORE],
    ['Keyword = K|Person+-Mira', 'spid-term-never-matches', '-Mira', 'matches nothing.'],
    ['Keyword = K|Guard - Night', 'spid-dash-in-name', 'Guard - Night', FEWER],
    ['Keyword = K||My - Mod.esp', 'spid-dash-in-name', 'My - Mod.esp', DROPPED],
    ['Keyword = K|Mira ;her', 'spid-comment-in-value', ';her', undefined],
    ['ExclusiveGroup = One|NONE', 'spid-empty-exclusive-group', 'One|NONE', DROPPED],
    ['Keyword = K|A+B,C+D', 'spid-several-groups', 'A+B,C+D', FEWER],
    ['Keyword = K||*Folk', 'spid-literal-star', '*Folk', FEWER],
    ['Spell = Flames|||||50', 'spid-unused-count', '50', MORE],
    ['Keyword = 01DE500B', 'spid-form-id-as-keyword', '01DE500B', undefined],
    ['Keyword = K|||18(5)', 'spid-no-effect', '18(5)', MORE],
  ])('reads %s', (line, ...finding) => expect(found('A_DISTR.ini', line)).toEqual([finding]));
});

describe('files', () => {
  const LINE = 'Keyword = K|Weapon';

  it.each([
    ['A_kid.ini', LINE, ['kid-file-name-case']],
    ['A_DISTR.INI', LINE, ['spid-file-name-case']],
    ['SKSE/A_KID.ini', LINE, ['kid-file-in-subfolder']],
    ['A_KID.ini', Buffer.from(`\ufeff${LINE}`, 'utf16le'), ['kid-utf-16']],
    ['A_KID.ini', `\ufeff${LINE}\r${LINE}`, []],
    ['A_KID.ini', `[Swords]\n${LINE}`, ['kid-below-section']],
    ['my_kids.ini', '[General]\ncount = 2', []],
    ['SKSE/Plugins/Tool_KID.ini', '[Log]\nverbose = 1', []],
  ])('%s', (path, content, codes) => expect(check({ [path]: content }).map(({ code }) => code)).toEqual(codes));

  it('notes a plugin that does not load once', () => {
    const found = check({ 'A_KID.ini': 'Keyword = K|Weapon|0x800~Other.esp,other.esp' }, ['World.esp']);
    expect(found).toMatchObject([{ code: 'kid-plugin-not-loaded', severity: 'info' }]);
  });

  it("leaves a Fallout 4 mod's files unchecked", () => {
    const { diagnostics, coverage } = validate(setOf({ 'A.esp': buildFallout4Plugin([]), 'A_DISTR.ini': 'Other = 1' }));
    expect([diagnostics, coverage.unchecked]).toMatchObject([[], [{ path: 'A_DISTR.ini' }]]);
  });

  it('counts as a use of each form and plugin that a line names', () => {
    const uses = usesBySubject(
      setOf({ ...WORLD, 'A_KID.ini': 'Keyword = Steel|Weapon', 'A_DISTR.ini': 'Keyword = K|-Steel|World.esp' }),
    );
    expect(uses.get(subjectOf('form', '0x800~World.esp'))!.map(({ role }) => role)).toEqual([
      'SPID exclusion',
      'KID gives',
    ]);
    expect(uses.get(subjectOf('plugin', 'world.esp'))).toMatchObject([{ path: 'A_DISTR.ini', column: 20 }]);
  });
});
