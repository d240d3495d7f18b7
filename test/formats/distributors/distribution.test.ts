import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { ConfigSet } from '../../../src/core/config-set.ts';
import { FIXED_MASTERS } from '../../../src/core/forms/identifier.ts';
import { describeForm } from '../../../src/formats/plugins/answers.ts';
import { filesOf, setOf } from '../../support/files.ts';
import { buildPlugin } from '../../support/plugin-builder.ts';
import { link, localized } from '../../support/record-fields.ts';
import { gainsOf, receiversOf, WORLD } from './world.ts';

const kid = (...lines: string[]) => ({
  'A_KID.ini': lines.map((line) => (line.includes(' = ') ? line : `Keyword = ${line}`)).join('\n'),
});
const spid = (...lines: string[]) => ({ 'A_DISTR.ini': kid(...lines)['A_KID.ini'] });
const GAME = Object.fromEntries(FIXED_MASTERS.map((name) => [name, buildPlugin([])]));

describe('KID', () => {
  it.each([
    ['Weapon|long blade,Knife', 'Sword Knife'],
    ['Weapon|Long', ''],
    ['Weapon|*blade,*dirk', 'Sword Knife'],
    ['Weapon|*\xe9p\xe9e', 'Knife?'],
    ['Weapon|Edged,-*ste', 'Knife'],
    ['Weapon|Edged+-Steel,HotBow+*bow', 'Knife HotBow'],
    ['Weapon|Meshes/weapons/long.nif', 'Sword'],
    ['Weapon|*long.nif', 'Sword'],
    ['Weapon|World.esp', 'Sword Knife HotBow'],
    ['Weapon|Outer', 'Sword HotBow'],
    ['Weapon|Burning', 'HotBow'],
    ['Weapon|Fiery', 'HotBow?'],
    ['Weapon|OneHanded|Bow', 'HotBow?'],
    ['Weapon|-Speed', ''],
    ['Weapon|0x0A000800|E', 'HotBow?'],
    ['Weapon|0x01000810~World.esp', 'Sword?'],
    ['Weapon||W(9.1),D(7)', 'Sword'],
    ['Weapon||W(1)', ''],
    ['Weapon||Bow,OneHandDagger,-E', 'Knife'],
    ['Weapon||T', 'HotBow'],
    ['Armor||HEAVY', 'Boots OldHat?'],
    ['Armor||30', 'OldHat'],
    ['Armor||AR(12.5),37', 'Boots'],
    ['Ammo|Flight|B,D(5/10)', 'Quarrel'],
    ['Potion|Burn|F,-P', 'Stew'],
    ['Book|Flames|S', 'Tome'],
    ['Book|OneHanded', 'Tome? Manual'],
    ['Book|Fiery', 'Tome?'],
    ['Spell||H', 'Flames?'],
    ['Location|Town', 'Town Inn?'],
  ])('%s gives to %j', (line, receivers) => expect(receiversOf(kid(`K|${line}`))).toBe(receivers));

  it('hands out to magic effects first', () => {
    expect(receiversOf(kid('K|Weapon|Hot', 'Hot|Magic Effect|Burn'))).toBe('HotBow?');
  });

  it('drops what names a plugin that does not load', () => {
    const receivers = (filters: string) =>
      receiversOf({ ...kid(`K|Weapon|${filters}`), 'Off.esp': buildPlugin([]) }, ['World.esp']);
    expect(
      ['Sword,0x800~Gone.esp', 'Sword,-0x800~Gone.esp', 'Sword,-Gone.esp,-Knife', 'Sword,-Off.esp'].map(receivers),
    ).toEqual(['Sword', '', 'Sword', 'Sword?']);
  });
});

describe('SPID', () => {
  it.each([
    ['sentry', 'Guard Recruit Bandit? GuardRef'],
    ['Guard', 'Guard Recruit Bandit? GuardRef'],
    ['Person,-Guard', 'Thief Bandit?'],
    ['Folk', 'Bandit?'],
    ['|Watch', 'Guard Recruit GuardRef'],
    ['|Outer', 'Guard Recruit GuardRef'],
    ['|Folk+Flames', 'Thief'],
    ['|Urchin', 'Urchin Bandit?'],
    ['Mira|Town', 'Thief? Bandit?'],
    ['||10', 'Guard Thief? Recruit GuardRef'],
    ['|||F', 'Thief Bandit?'],
    ['|||C', 'Urchin Bandit?'],
    ['|||U/-T', 'Thief?'],
    ['||14(50)|U', 'Thief?'],
  ])('%s gives to %j', (line, receivers) => expect(receiversOf(spid(`K|${line}`))).toBe(receivers));

  it('sees what KID gives a race, and not what is given at death', () => {
    expect(receiversOf({ ...kid('Young|Race|*Child'), ...spid('K|Young|Urchin', 'DeathKeyword = K') })).toBe(
      'Urchin Bandit?',
    );
  });

  it('gives the player nothing', () => {
    const set = setOf({ 'Skyrim.esm': buildPlugin([{ type: 'NPC_', id: 7, editorId: 'Player' }]), ...spid('K') });
    expect(gainsOf(set, 'Player')).toBe('');
  });

  it('lets linked keywords follow a parent of the same file, one level deep', () => {
    const set = setOf({
      ...WORLD,
      ...spid(
        'Form = A|Sentry',
        'LinkedKeyword = B|A',
        'LinkedKeyword = C|B',
        'Item = Stew|Sentry',
        'LinkedKeyword = D|Stew||50',
      ),
      'B_DISTR.ini': 'LinkedKeyword = E|A\nGlobalLinkedKeyword = F|Stew',
    });
    expect([gainsOf(set, 'Guard'), gainsOf(set, 'Thief')]).toEqual(['A B D? F', '']);
  });

  it('waits for a keyword only in the same letter case', () => {
    const gains = (...lines: string[]) => gainsOf(setOf({ ...WORLD, ...spid(...lines) }), 'Guard');
    expect([gains('B|First', 'First'), gains('B|first', 'First'), gains('First', 'B|first')]).toEqual([
      'B First',
      'First',
      'B First',
    ]);
  });
});

describe('order', () => {
  it.each([
    [['A|Weapon|B', 'B|Weapon|A'], ''],
    [['A|Weapon|B', 'B|Weapon|A', 'B|Weapon'], 'A? B'],
    [['A|Weapon|-B', 'B|Weapon|-A'], 'A? B?'],
    [['A|Weapon|-A'], 'A'],
    [['A|Weapon|*Late', 'Later|Weapon'], 'A? Later'],
    [['ExclusiveGroup = G|A,B', 'B|Weapon', 'A|Weapon'], 'B'],
    [['ExclusiveGroup = G|A,B', 'B|Weapon|||50', 'A|Weapon'], 'A? B?'],
    [['ExclusiveGroup = G|A,B', 'B|Weapon|Steel', 'A|Weapon'], 'A? B?'],
    [['ExclusiveGroup = G|A,C', 'C|Weapon|B', 'B|Weapon|A', 'A|Weapon'], 'A B'],
    [['ExclusiveGroup = G|A', 'ExclusiveGroup = G|Steel', 'A|Weapon'], ''],
    [['ExclusiveGroup = G|A,Steel', 'ExclusiveGroup = G|-Steel', 'A|Weapon'], 'A'],
    [['ExclusiveGroup = G|A,B', 'Keyword = A|Weapon', 'FormList = B|Weapon'], 'B'],
  ])('%j gives %j', (lines, gains) => expect(gainsOf(setOf({ ...WORLD, ...kid(...lines) }), 'Sword')).toBe(gains));

  it('lets a * term wait for a keyword where no other can hold its text', () => {
    expect(gainsOf(setOf({ ...GAME, ...WORLD, ...kid('A|Weapon|*Late', 'Later|Weapon') }), 'Sword')).toBe('A Later');
  });

  it('takes files in byte order', () => {
    const set = setOf({ ...WORLD, 'a_KID.ini': 'Keyword = K|Weapon', 'Z_KID.ini': '\nKeyword = k|Weapon' });
    expect(describeForm(set, 'Sword').distributedKeywords).toEqual([
      { keyword: 'k', mod: null, path: 'Z_KID.ini', line: 2, certain: true },
    ]);
  });

  it('follows a chain as long as a large file', () => {
    const chain = Array.from({ length: 20_000 }, (_, at) => `K${at + 1}|Weapon|K${at}`).reverse();
    const gains = gainsOf(setOf({ ...WORLD, ...kid(...chain, 'K0|Weapon') }), 'Sword');
    expect([gains.split(' ').length, gains.includes('?')]).toEqual([20_001, false]);
  });
});

describe('what the source does not hold', () => {
  const lines = kid(
    'Word|Weapon|Other',
    'Part|Weapon|*Other',
    'Has|Weapon|0x1E711',
    'Lacks|Weapon|0x1E712',
    '0x1E713|Weapon',
  );

  it('leaves names undecided where a keyword lies in an absent plugin', () => {
    const plugin = buildPlugin([{ type: 'WEAP', id: 0x800, editorId: 'Axe', keywords: ['0x1E711~Skyrim.esm'] }]);
    expect(gainsOf(setOf({ 'A.esp': plugin, ...lines }), 'Axe')).toBe('0x1E713~Skyrim.esm Has Part? Word?');
  });

  it('leaves a name undecided in a localized plugin, unless there is none', () => {
    const plugin = buildPlugin([
      { type: 'WEAP', id: 0x800, editorId: 'Axe', fields: [link('FULL', 5)] },
      { type: 'WEAP', id: 0x801, editorId: 'Nameless' },
    ]);
    const set = setOf({ 'A.esp': localized(plugin), ...kid('K|Weapon|Other') });
    expect([gainsOf(set, 'Axe'), gainsOf(set, 'Nameless')]).toEqual(['K?', '']);
  });

  it('leaves undecided what an index of version 1 lacks', () => {
    const index = readFileSync(new URL('../../fixtures/index-v1/Arms.esp.index', import.meta.url));
    const files = filesOf(
      kid('Id|Weapon|IronSword', 'Name|Weapon|Other', 'Own|Weapon|Sharp', 'Trait|Weapon||Bow', 'Type|Armor'),
    );
    const set = new ConfigSet([
      { mod: 'stored', files: [{ path: 'Arms.esp', sha256: '0'.repeat(64), size: 1, index }, ...files] },
    ]);
    expect(gainsOf(set, 'IronSword')).toBe('Id Name? Own Trait?');
  });
});
