import { describe, expect, it } from 'vitest';
import { fixConflict } from '../../../../src/analysis/fix.ts';
import { getConflict, listConflicts } from '../../../../src/analysis/list.ts';
import { MAX_GROUP_SIZE } from '../../../../src/analysis/list-items.ts';
import { conflictReport } from '../../../../src/analysis/report.ts';
import { conflictLines } from '../../../../src/cli/conflict-text.ts';
import { ConfigSet } from '../../../../src/core/config-set.ts';
import { oarOf } from '../../../../src/formats/oar/load.ts';
import { resolveAnimation } from '../../../../src/formats/oar/resolve/resolve.ts';
import { brief, findingsOf } from '../../../analysis/packs.ts';
import { filesOf, packOf } from '../../../support/files.ts';
import { buildPlugin } from '../../../support/plugin-builder.ts';
import { ANIMATIONS, compare, DAR, form, is, keyword, not, OAR, submodFiles, submodPack, type } from './packs.ts';

const base = (id, plugin?) => is('IsActorBase', { 'Actor base': form(id, plugin) });
const GLOBAL = { form: form('800', 'A.esp') };
const distance = (Comparison, value) =>
  is('CurrentTargetDistance', { 'Target type': { value: 1 }, Comparison, 'Numeric value': value });

describe('a tie', () => {
  const tieOf = (set) => {
    const [tie] = findingsOf(set, 'oar-tie');
    expect(resolveAnimation(set, tie.witness).status).toBe('undetermined');
    return tie;
  };

  it.each([
    ['sneaking in combat', [is('IsSneaking')], [is('IsInCombat')]],
    ['a sword and a shield', [type(1)], [type(11, true)]],
    ["a sword, and a sword's keyword", [type(1)], [keyword('WeapTypeSword')]],
    ['a female player', [base('7')], [is('IsFemale')]],
    ['what one submod asks for itself', [type(1), keyword('Katana')], [keyword('Katana')]],
    [
      'a second way that a player can meet',
      [is('IsSprinting')],
      [is('OR', { Conditions: [is('IsSneaking'), is('IsFemale')] })],
    ],
    [
      'a distance that a Global sets',
      [distance('<', GLOBAL)],
      [distance('>', { value: 300 }), compare(GLOBAL, '<', { value: 0 })],
    ],
  ])('is certain for %s', (_, a, b) => {
    expect(tieOf(submodPack({ a, b }))).toMatchObject({ certainty: 'certain', assumptions: [] });
  });

  it.each([
    ['The actor can sprint while sneaking.', [is('IsSneaking')], [is('IsSprinting')]],
    ['hold a two-handed weapon in one hand', [type(5)], [type(11, true)]],
    ['hold a two-handed weapon in one hand', [keyword('WeapTypeGreatsword')], [type(11, true)]],
    ['another type that has the keyword WeapTypeSword', [type(2)], [keyword('WeapTypeSword')]],
    ['together: right hand keyword Katana, and right hand keyword Spear', [keyword('Katana')], [keyword('Spear')]],
    ['without the second: right hand keyword Katana', [keyword('Katana')], [type(0)]],
    ['together: base NPC 0x900~A.esp, and female', [base('900', 'A.esp')], [is('IsFemale')]],
    ['without the second: base NPC 0x900~A.esp, and female', [base('900', 'A.esp')], [not(is('IsFemale'))]],
    ['only one hand: right hand keyword Pike, and left hand type 11', [keyword('Pike')], [type(11, true)]],
    ['be the player and a child', [base('7')], [is('IsChild')]],
    ['The condition Acme: Stance passes.', [is('Stance', { requiredPlugin: 'Acme' })], []],
  ])('is possible, and says: %s', (assumption, a, b) => {
    const { certainty, assumptions } = tieOf(submodPack({ a, b }));
    expect([certainty, assumptions.join(' ')]).toEqual(['possible', expect.stringContaining(assumption)]);
  });

  it.each([
    ['0x1E711', 'certain'],
    ['0x6D931', 'possible'],
  ])('between a shield and a named weapon with the keyword %s is %s', (id, certainty) => {
    const plugin = buildPlugin([{ type: 'WEAP', id: 0x800, keywords: [`${id}~Skyrim.esm`] }]);
    const submods = { a: [is('IsEquipped', { Form: form('800', 'A.esp') })], b: [type(11, true)] };
    expect(tieOf(submodPack(submods, { plugin: { 'A.esp': plugin } })).certainty).toBe(certainty);
  });

  it.each([
    ['Keyword = Katana|Weapon|Blade\nKeyword = Elven|Weapon|Blade,Club', 'certain'],
    ['Keyword = Katana|Weapon|Blade\nKeyword = Elven|Weapon|*lad', 'certain'],
    ['Keyword = Katana|Weapon|*Bla\nKeyword = Elven|Weapon|Katana', 'certain'],
    ['Keyword = Katana|Weapon|Blade\nKeyword = Elven|Weapon|Club', 'possible'],
    ['Keyword = Katana|Weapon|*Bla\nKeyword = Elven|Weapon|*Clu', 'possible'],
    ['Keyword = Katana|Weapon|Blade\nKeyword = Elven|Weapon|Blade|NONE|50', 'possible'],
  ])('between two keywords that %j gives is %s', (lines, certainty) => {
    const plugin = buildPlugin(['Club', 'Blade'].map((editorId, at) => ({ type: 'WEAP', id: 0x800 + at, editorId })));
    const others = { items: { 'A.esp': plugin, 'a_KID.ini': lines } };
    expect(tieOf(submodPack({ a: [keyword('Katana')], b: [keyword('Elven')] }, others)).certainty).toBe(certainty);
  });

  it.each([
    ['801', 'certain'],
    ['FFF', 'possible'],
  ])('for the reference %s, beneath a submod for another base, is %s', (id, certainty) => {
    const people = [0x800, 0x802].map((id) => ({ type: 'NPC_', id }));
    const plugin = buildPlugin([...people, { type: 'ACHR', id: 0x801, base: 0x800 }]);
    const named = [is('IsForm', { Form: form(id, id === '801' ? 'A.esp' : 'Unread.esp') })];
    const submods = { a: named, b: named, above: { priority: 1, conditions: [base('802', 'A.esp')] } };
    expect(tieOf(submodPack(submods, { plugin: { 'A.esp': plugin } })).certainty).toBe(certainty);
  });

  it('is certain once a plugin has an item with both keywords', () => {
    const records = [
      { type: 'KYWD', id: 0x800, editorId: 'Katana' },
      { type: 'KYWD', id: 0x801, editorId: 'Spear' },
      { type: 'WEAP', id: 0x802, keywords: [0x800, 0x801] },
    ];
    const others = { arms: { 'A.esp': buildPlugin(records) } };
    expect(tieOf(submodPack({ a: [keyword('Katana')], b: [keyword('Spear')] }, others)).certainty).toBe('certain');
  });

  it('names its submods, paths, example and places', () => {
    const set = submodPack({
      b: { conditions: [type(1)], files: ['idle', 'run', 'walk'] },
      a: { conditions: [base('7')], files: ['idle', 'run'] },
    });
    const tie = getConflict(set, tieOf(set));
    expect(tie).toMatchObject({
      message:
        '"a/S" (a) and "b/S" (b) have priority 0, and can both pass on idle.hkx and 1 more animation. Which one plays can change each time the game starts.',
      animations: [`${ANIMATIONS}/idle.hkx`, `${ANIMATIONS}/run.hkx`],
      example: 'On idle.hkx, for the actor (the player and right hand type 1 (sword)).',
      witness: { snapshot: { actor: { base: '0x7~Skyrim.esm', rightHand: { type: 1 } } } },
    });
    expect(tie.places.map(({ mod, line }) => `${mod} ${line}`)).toEqual(['a 3', 'a 6', 'b 3', 'b 6']);
  });

  it('keeps its id when a user.json takes over, and ends its review when a preset changes', () => {
    const packWith = (conditions, patch = {}) =>
      packOf({
        a: {
          ...submodFiles('a', { conditions: [is('PRESET', { Preset: 'P' })] }),
          [`${OAR}/a/config.json`]: { name: 'a', conditionPresets: [{ name: 'P', conditions }] },
        },
        b: submodFiles('b'),
        patch,
      });
    const [first, ...others] = [
      packWith([]),
      packWith([is('IsFemale')]),
      packWith([], { [`${OAR}/b/S/user.json`]: { priority: 0 } }),
    ].map(tieOf);
    expect([first.id, first.fingerprint]).toMatchInlineSnapshot(`
      [
        "oar-tie-af5f68693948d79f5f608112",
        "v1:59f2e1659994bec229e8585cd027e0aa",
      ]
    `);
    for (const { id, fingerprint } of others)
      expect([id, fingerprint === first.fingerprint]).toEqual([first.id, false]);
  });
});

it("orders a tie's parties by their files, not their folders", () => {
  const set = packOf({
    a: {
      ...submodFiles('a'),
      [`${OAR}/a/S 2/config.json`]: { name: 'S 2', priority: 0 },
      [`${OAR}/a/S 2/idle.hkx`]: '',
    },
  });
  expect(findingsOf(set)[0].parties.map(({ path }) => path.split('/').at(-2))).toEqual(['S 2', 'S']);
});

describe('one thing that is seen in two places', () => {
  const FEMALE = is('IsFemale');
  const held = (id, left = false) => is('IsEquipped', { Form: form(id, 'A.esp'), 'Left hand': left });
  const target = (value, ...Conditions) => is('TARGET', { 'Target type': { value }, Conditions });
  const has = (value) => is('HasTarget', { 'Target type': { value } });
  const player = (...Conditions) => is('PLAYER', { Conditions });
  const level = (Comparison, value) => is('Level', { Comparison, 'Numeric value': { value } });
  const cell = (id) => is('IsParentCell', { Cell: form(id, 'A.esp') });
  const race = (id) => is('IsRace', { Race: form(id, 'A.esp') });
  const away = (type, Comparison, value) => ({ ...distance(Comparison, { value }), 'Target type': { value: type } });

  // The last list differs from the second in what lets the two be different things, or agree.
  it.each([
    ['its type', [held('800'), type(1)], [held('800', true), type(2, true)], [held('801', true), type(2, true)]],
    [
      'its keywords',
      [held('800'), keyword('K')],
      [held('800', true), not({ ...keyword('K'), 'Left hand': true })],
      [held('800', true), { ...keyword('K'), 'Left hand': true }],
    ],
    [
      "its base's sex",
      [base('900', 'A.esp'), FEMALE],
      [target(1, base('900', 'A.esp'), not(FEMALE))],
      [target(1, base('901', 'A.esp'), not(FEMALE))],
    ],
    [
      'being indoors',
      [cell('800'), is('IsInInterior')],
      [player(cell('800'), not(is('IsInInterior')))],
      [player(cell('801'), not(is('IsInInterior')))],
    ],
    [
      "the player's level",
      [player(level('>', 9))],
      [target(1, base('7'), level('<', 10))],
      [target(1, base('7'), level('<', 11))],
    ],
    ["the first target's race", [target(0, race('800'))], [target(6, race('801'))], [target(6, race('800'))]],
    ["the first target's distance", [away(0, '>', 500)], [away(6, '<', 100)], [away(6, '<', 600)]],
    ['a later target', [target(1, FEMALE)], [not(has(0)), target(6, not(FEMALE))], [target(6, not(FEMALE))]],
  ])('agrees in %s', (_, a, b, c) => {
    expect(findingsOf(submodPack({ a, b }), 'oar-tie')).toEqual([]);
    const set = submodPack({ a, b: c });
    expect(resolveAnimation(set, findingsOf(set, 'oar-tie')[0].witness).status).toBe('undetermined');
  });

  it('is not made up for a witness', () => {
    const set = submodPack({ a: [not(held('800')), type(1)], b: [not(held('800', true)), type(2, true)] });
    const { rightHand, leftHand } = findingsOf(set, 'oar-tie')[0].witness.snapshot.actor;
    expect(rightHand.form).not.toBe(leftHand.form);
  });
});

describe('many ties', () => {
  const five = { a: {}, b: { files: ['run'] }, c: {}, d: {}, e: { files: ['run'] }, f: {}, g: {} };
  const set = submodPack(five);

  it('are pairs in the list, and one item for each group where that is asked for', () => {
    expect(findingsOf(set)).toHaveLength(11);
    const { items, total } = listConflicts(set, { grouped: true });
    expect([total, ...items.map(({ group }) => group.members?.parties.map(({ mod }) => mod).join(''))]).toEqual([
      2,
      'acdfg',
      undefined,
    ]);
    expect(findingsOf(set, undefined, { group: items[0].group.key })).toHaveLength(10);
    const { nextCursor: cursor } = listConflicts(set, { grouped: true, limit: 1 });
    expect(listConflicts(set, { grouped: true, cursor }).items.map(brief)).toEqual(['oar-tie: b e']);
  });

  it('are one entry in the printed report and in Markdown', () => {
    const [item] = listConflicts(set, { grouped: true }).items;
    expect(JSON.stringify(conflictLines(item))).toContain('That makes 10 findings in 5 files.');
    const report = conflictReport(set, { format: 'markdown', title: 'x' });
    expect(report.match(/^- /gm)).toHaveLength(2);
    expect(report).toContain('loads 0 presets and 7 submods');
  });

  it('are not all solved where they run to thousands', () => {
    const crowd = submodPack({
      ...Object.fromEntries(Array.from({ length: 80 }, (_, at) => [`m${at}`, {}])),
      y: five.b,
      z: five.b,
    });
    const { items } = listConflicts(crowd, { grouped: true });
    expect(items.map(({ group }) => group.members)).toMatchObject([
      { size: MAX_GROUP_SIZE, exact: false, partyCount: 80 },
      undefined,
    ]);
  });
});

describe('a dead submod', () => {
  it('names the submods that cover it together', () => {
    const [dead] = findingsOf(
      submodPack({
        a: { priority: 2, conditions: [is('IsFemale')] },
        b: { priority: 1, conditions: [not(is('IsFemale'))] },
        c: {},
      }),
    );
    expect([brief(dead), dead.shadowedBy.map(({ mod }) => mod)]).toEqual(['oar-dead: c', ['a', 'b']]);
  });

  it('names the conditions that cannot pass together', () => {
    const [{ message, fix }] = findingsOf(submodPack({ a: [type(1), is('IsFemale'), type(2)] }));
    expect([message, fix.winners]).toEqual([
      '"a/S" (a) can never play: IsEquippedType 1 (sword), right hand (line 6) and IsEquippedType 2 (dagger), right hand (line 16) cannot pass together.',
      [],
    ]);
  });
});

it('blames the mod that breaks a submod, and groups those that it breaks', () => {
  const mod = { ...submodFiles('a'), [`${OAR}/a/T/config.json`]: { name: 'T', priority: 1 } };
  const set = packOf({ a: mod, patch: { [`${OAR}/a/config.json`]: '{' } });
  const { items } = listConflicts(set, { mod: 'patch', kind: 'oar-broken', grouped: true });
  expect(items).toMatchObject([{ animations: [], group: { members: { size: 2 } } }]);
  expect(items[0].message).toContain('(patch), which replaces the one from a.');
});

it('refuses conditions that are too many once they are written out', () => {
  let condition = is('IsFemale');
  for (let depth = 0; depth < 40; depth++) condition = is('PLAYER', { Conditions: [condition, is('IsSneaking')] });
  expect(() => findingsOf(submodPack({ a: [condition] }))).toThrow(expect.objectContaining({ code: 'work-limit' }));
});

describe('a fix', () => {
  const filesIn = ({ files }) =>
    Object.fromEntries(files.map(({ path, base64 }) => [path, Buffer.from(base64, 'base64')]));
  const fixOf = (set, winner) => fixConflict(set, { id: findingsOf(set, 'oar-tie')[0].id, winner });

  it("is the config's own bytes as a user.json, with a higher priority", () => {
    const text = (priority) =>
      Buffer.from(
        `{\r\n\t"name": "Épée", "priority": ${priority},\r\n\t"interruptible": true, "conditions": [{"condition": "IsFemale"}]}`,
        'latin1',
      );
    const set = packOf({ a: submodFiles('a'), b: { ...submodFiles('b'), [`${OAR}/b/S/config.json`]: text(0) } });
    const fix = fixOf(set, 'b');
    expect(filesIn(fix)).toEqual({ [`${OAR}/b/S/user.json`]: text(1) });
    expect([fix.effects.vanished.map(brief), fix.effects.appeared.map(brief)]).toEqual([
      ['oar-tie: a b'],
      ['oar-override: b a'],
    ]);
  });

  it.each([
    [
      '_CustomConditions/0',
      'IsActorBase("Skyrim.esm" | 7) AND\nIsEquippedRightType(1) OR\n\tIsFemale() OR\nNOT IsSneaking()\nValueLessThan("A.esp" | 800, 0.1)',
    ],
    ['Skyrim.esm/00000007', undefined],
  ])("keeps the conditions of DAR's %s", (folder, conditions) => {
    const dar = {
      [`${DAR}/${folder}/idle.hkx`]: '',
      ...(conditions && { [`${DAR}/${folder}/_conditions.txt`]: conditions }),
    };
    const set = packOf({ a: submodFiles('a'), dar });
    const fixed = new ConfigSet([...set.tree.layers, { mod: 'fix', files: filesOf(filesIn(fixOf(set, 'dar'))) }]);
    const [before, after] = [set, fixed].map((state) => oarOf(state).submods.find(({ kind }) => kind !== 'oar'));
    const spell = ({ test }) => JSON.stringify(test, (key, value) => (key === 'id' ? undefined : value));
    expect([after.priority, after.path, spell(after)]).toEqual([1, `${DAR}/${folder}/user.json`, spell(before)]);
  });

  it('stays within 32 bits', () => {
    const top = { priority: 2 ** 31 - 1 };
    expect(fixOf(submodPack({ a: { ...top, conditions: [is('IsFemale')] }, b: top }), 'a').edits).toMatchObject([
      { mod: 'b', to: 2 ** 31 - 2 },
    ]);
  });
});

it("names the folder of an actor's animations whose plugin does not load", () => {
  const [finding] = findingsOf(packOf({ a: { [`${DAR}/Gone.esp/803/idle.hkx`]: '' } }, []), 'missing-plugin');
  expect(finding.parties).toEqual([{ mod: 'a', path: `${DAR}/Gone.esp/803` }]);
  expect(finding.message).toContain('needs "Gone.esp"');
});
