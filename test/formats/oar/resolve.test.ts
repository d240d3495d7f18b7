import '../../../src/formats/index.ts';
import { describe, expect, it } from 'vitest';
import { CONDITION_TYPES } from '../../../src/formats/oar/conditions/table.ts';
import { answersFor } from '../../../src/formats/questions.ts';
import { exampleFiles } from '../../support/examples.ts';
import { packOf, setOf } from '../../support/files.ts';
import { buildPlugin } from '../../support/plugin-builder.ts';
import { ANIMATION, ANIMATIONS, DAR, darFolder, form, holding, is, not, OAR, submod, than } from './submods.ts';

const resolve = async (files, snapshot = {}, more = {}) =>
  (await answersFor(setOf(files))).resolveAnimation({ animation: ANIMATION, snapshot, ...more });

const TRUTHS = { ok: true, none: false, incomplete: undefined };
const truthOf = async (condition, snapshot, files = {}) =>
  TRUTHS[(await resolve({ ...submod('S', 1, [condition]), ...files }, snapshot)).status];
const outcomesOf = ({ candidates }) =>
  candidates.map(({ submod, outcome }) => `${submod.split('/').at(-1)} ${outcome}`);

const PLAYER = '0x14~Skyrim.esm';
const LYDIA = '0xA2C94~Skyrim.esm';
const SNEAKING = is('IsSneaking');
const FEMALE = is('IsFemale');
const target = (type, ...children) => ({ ...holding('TARGET', ...children), 'Target type': { value: type } });

describe('the ranking', () => {
  const files = { ...submod('High', 9, [SNEAKING]), ...darFolder(5, 'IsFemale()'), ...submod('Low', -1) };

  it.each([
    [{ sneaking: true }, 'ok', ['High won', '5 unknown', 'Low outranked']],
    [{ sneaking: false, female: true }, 'ok', ['High failed', '5 won', 'Low outranked']],
    [{ sneaking: false, female: false }, 'ok', ['High failed', '5 failed', 'Low won']],
    [{ female: true }, 'incomplete', ['High unknown', '5 unknown', 'Low outranked']],
  ])('%j is %s', async (actor, status, outcomes) => {
    const answer = await resolve(files, { actor });
    expect([answer.status, outcomesOf(answer)]).toEqual([status, outcomes]);
    expect(answer.missing.map(({ pointer }) => pointer)).toEqual(status === 'ok' ? [] : ['/actor/sneaking']);
  });

  it('leaves a tie without a winner', async () => {
    const answer = await resolve({ ...submod('b', 5), ...submod('A', 5), ...submod('C', 4) });
    expect(answer).toMatchObject({ status: 'undetermined', winner: null });
    expect(outcomesOf(answer)).toEqual(['A tied', 'b tied', 'C outranked']);
  });

  it('names the innermost condition that failed, and its line, also in a preset', async () => {
    const preset = { name: 'P', conditions: [FEMALE, is('Level', than('>=', 10))] };
    const files = {
      ...submod('S', 1, [holding('AND', is('PRESET', { Preset: 'P' }))]),
      ...darFolder(0, '; why\nIsFemale() AND\nIsLevelLessThan(2)'),
    };
    const { candidates } = await resolve(
      { ...files, [`${OAR}/M/config.json`]: { name: 'M', conditionPresets: [preset] } },
      { actor: { female: true, level: 3, sneaking: false } },
    );
    expect(candidates.map(({ reason }) => reason)).toEqual([
      "Level >= 10 fails (line 11 of the mod's config.json).",
      'Level < 2 fails (IsLevelLessThan, line 3 of _conditions.txt).',
    ]);
  });

  it('says which submods are left out, and which path may have been meant', async () => {
    const files = { ...submod('Off', 1, [], { disabled: true }), ...submod('Bad', 1.5), ...submod('On', 1) };
    expect((await resolve(files)).leftOut.map(({ reason }) => reason)).toEqual([
      'It is disabled.',
      'Bad/config.json, line 3: "priority" is not written as a whole number, so OAR drops the submod.',
    ]);
    expect(await resolve(files, {}, { animation: 'A' })).toMatchObject({ status: 'none', similar: [ANIMATION] });
    expect((await resolve(files, {}, { animation: `Data\\${ANIMATION.toUpperCase()}` })).status).toBe('ok');
  });

  it("gives a submod to the mod that supplies its deciding file, or a plugin folder's last file", async () => {
    const folder = `${ANIMATIONS}/DynamicAnimationReplacer/Skyrim.esm/00000007`;
    const pack = packOf({
      author: { ...submod('S', -1), [`${folder}/a.hkx`]: '' },
      tweak: { [`${OAR}/M/S/user.json`]: { priority: 3 }, [`${folder}/b.hkx`]: '' },
    });
    const { candidates } = (await answersFor(pack)).resolveAnimation({ animation: ANIMATION });
    expect(candidates).toMatchObject([
      { mod: 'tweak', priority: 3 },
      { mod: 'tweak', priority: 0, submod: folder },
    ]);
  });
});

describe('a condition', () => {
  const effect = (active) => is('HasMagicEffect', { 'Magic effect': form('800'), 'Active effects only': active });
  const hammer = is('IsEquippedHasKeyword', { Keyword: { form: form('6D930', 'Skyrim.esm') } });
  const variable = (graphVariableType) =>
    is('CompareValues', { 'Value A': { graphVariable: 'x', graphVariableType }, 'Value B': { value: 1 } });
  const addOn = { condition: 'Ledge', requiredPlugin: 'Acme', Height: 2 };
  const stated = (holds) => ({ conditions: [{ key: 'Acme: Ledge {"Height":2}', holds }] });
  const absent = { installed: [{ key: 'Acme', holds: false }] };
  const slot = is('IsWornInSlot', { Slot: { form: form('900') } });
  const angle = is('WindAngleDifference', { ...than('>', 90), Degrees: true, Absolute: true });
  const draw = (value, more = {}) =>
    is('Random', { 'Maximum random value': { value: 1 }, ...than('<=', value), ...more });

  it.each([
    [holding('AND', is('IsRunning'), SNEAKING), { actor: { sneaking: false } }, false],
    [holding('OR', is('IsRunning'), SNEAKING), { actor: { sneaking: true } }, true],
    [holding('XOR', FEMALE, FEMALE, SNEAKING), { actor: { female: true } }, undefined],
    [holding('XOR', FEMALE, { ...FEMALE, disabled: true }), { actor: { female: true } }, true],
    [holding('OR', { ...FEMALE, disabled: true }), {}, true],
    [holding('OR', { ...FEMALE, disabled: true }, is('Gone', { disabled: true })), {}, false],
    [not(is('Gone', { essential: 2 })), {}, true],
    [
      holding('PLAYER', SNEAKING),
      { actor: { base: '0x7~Skyrim.esm', sneaking: true }, player: { sneaking: false } },
      true,
    ],
    [holding('PLAYER', SNEAKING), { actor: { id: LYDIA, sneaking: true }, player: { sneaking: false } }, false],
    [holding('PLAYER', SNEAKING), { player: { sneaking: true } }, undefined],
    [is('IsActorBase', { 'Actor base': form('7', 'Skyrim.esm') }), { actor: { id: LYDIA } }, false],
    [is('IsActorBase', { 'Actor base': form('800') }), { actor: { id: LYDIA } }, undefined],
    [is('IsActorBase', { 'Actor base': form('800') }), { actor: { id: PLAYER } }, false],
    [
      target(1, not(SNEAKING), is('FallDistance', than('==', 0))),
      { actor: { targets: [{ type: 1, exists: false }] } },
      true,
    ],
    [target(1, is('Level', than('<', 5))), { actor: { targets: [{ type: 1, exists: false }] } }, false],
    [target(1, FEMALE), { others: [{ who: 'actor/target1', facts: { female: true } }] }, true],
    [target(0, FEMALE), { actor: { targets: [{ type: 0, exists: true, found: false }] } }, false],
    [
      target(6, FEMALE),
      {
        actor: {
          targets: [
            { type: 0, exists: false },
            { type: 1, exists: true },
          ],
        },
        others: [{ who: 'actor/target1', facts: { female: true } }],
      },
      true,
    ],
    [
      not(is('CurrentTarget', { Base: true, Form: form('800') })),
      { actor: { targets: [{ type: 0, exists: false }] } },
      true,
    ],
    [is('CurrentTargetDistance', than('<', -100)), { actor: { targets: [{ type: 0, distance: 50 }] } }, true],
    [is('IsRiding', { Mount: form('800') }), { actor: { mounted: false } }, false],
    [
      is('IsRiding', { Mount: form('800') }),
      { others: [{ who: 'actor/mount', facts: { base: '0x800~Pack.esp' } }] },
      true,
    ],
    [is('IsEquippedLeftType', { Type: { value: 0.9 } }), { actor: { leftHand: { form: null } } }, true],
    [hammer, { actor: { rightHand: { type: 10 } } }, true],
    [hammer, { actor: { rightHand: { type: 6 } } }, false],
    [hammer, { actor: { rightHand: { type: 1 } } }, undefined],
    [effect(false), { actor: { activeEffects: ['0x800~Pack.esp'] } }, true],
    [effect(false), { actor: { activeEffects: [] } }, undefined],
    [effect(true), { actor: { effects: [] } }, false],
    [is('IsInFaction', { Faction: form('800') }), { actor: { factions: [{ form: '0x800~pack.esp' }] } }, true],
    [
      is('IsInFaction', { Faction: form('800') }),
      { actor: { factions: [{ form: '0x800~Pack.esp', rank: -2 }] } },
      false,
    ],
    [is('FactionRank', { Faction: form('800'), ...than('<', 1) }), { actor: { factions: [] } }, true],
    [is('FactionRank', than('<', 1)), { actor: { factions: [] } }, false],
    [is('InventoryCountHasKeyword', than('==', 0)), {}, true],
    [is('IsInSpecifiedScene'), { actor: { scene: null } }, true],
    [is('HasSpell', { Spell: form('1800', 'Light.esl') }), { actor: { spells: ['0x800~Light.esl'] } }, false],
    [variable('Int'), { actor: { graph: [{ name: 'X', type: 0, value: 1 }] } }, true],
    [variable('Float'), { actor: { graph: [{ name: 'X', type: 1, value: 1 }] } }, false],
    [variable('Float'), { actor: { graph: [] } }, undefined],
    [variable('Float'), { actor: { graphComplete: true } }, false],
    [angle, { actor: { windAngle: -1.6 } }, true],
    [angle, { actor: { windAngle: 1.5 } }, false],
    [slot, { globals: [{ form: '0x900~Pack.esp', value: 2.5 }], actor: { slots: [2] } }, true],
    [slot, { actor: { slots: [2] } }, undefined],
    [draw(1), {}, true],
    [draw(0.5), { actor: { draws: [{ key: `${OAR}/M/S#1`, value: 0.5 }] } }, true],
    [draw(0.5, { State: { scope: 'Reference' } }), { actor: { draws: [{ key: 'reference', value: 0.6 }] } }, false],
    [addOn, {}, undefined],
    [addOn, { actor: stated(true) }, true],
    [not(addOn), { actor: stated(false) }, true],
    [not(addOn), absent, false],
    [{ ...addOn, essential: 1 }, absent, true],
    [is('IsFemale', { requiredVersion: '3.0.2' }), { actor: { female: false } }, false],
    [is('IsFemale', { requiredVersion: '3.0.2.1' }), { actor: { female: false } }, undefined],
    [is('IsEquippedShout', { Shout: form('800') }), { actor: { shout: '0x800~Pack.esp' } }, false],
    [is('isequippedshout', { Shout: form('800') }), { actor: { shout: '0x800~Pack.esp' } }, true],
    [is('IsReplacerEnabled', { 'Replacer mod name': 'M', 'Submod name': 'S' }), {}, true],
    [is('IsReplacerEnabled', { 'Replacer mod name': 'm' }), {}, false],
  ])('%j in %j is %s', async (condition, snapshot, truth) => expect(await truthOf(condition, snapshot)).toBe(truth));

  /** As a client would: each example goes where its pointer says. */
  function withExamples(snapshot, missing) {
    for (const { pointer, example } of missing) {
      const steps = pointer.split('/').slice(1);
      const holder = steps
        .slice(0, -1)
        .reduce((at, step, depth) => (at[step] ??= steps[depth + 1] === '-' ? [] : {}), snapshot);
      holder[steps.at(-1) === '-' ? holder.length : steps.at(-1)] = example;
    }
    return snapshot;
  }

  const FAIL_ON_EXAMPLES = ['CurrentCastingType', 'CurrentDeliveryType', 'IsInScene'];
  const SAMPLES = {
    form: form('800'),
    keyword: { form: form('801') },
    numeric: { value: 1 },
    text: 'x',
    comparison: '>=',
    multi: [FEMALE],
  };

  it.each(CONDITION_TYPES.filter(({ name }) => !['PRESET', 'IsReplacerEnabled'].includes(name)))(
    '$name asks for its facts, and is decided once the examples are given',
    async ({ name, components }) => {
      const given = Object.fromEntries(components.map(({ key, type }) => [key, SAMPLES[type]]));
      const special = {
        Random: { 'Minimum random value': { value: 0 } },
        CompareValues: { 'Value A': { form: form('900') } },
      }[name];
      // In capitals, so that IsEquippedShout is not redirected.
      const files = submod('S', 1, [holding('MOUNT', is(name.toUpperCase(), { ...given, ...special }))]);
      let [snapshot, answer] = [{ others: [{ who: 'actor/mount' }] }, undefined];
      const statuses = [];
      do {
        answer = await resolve(files, (snapshot = withExamples(snapshot, answer?.missing ?? [])));
        statuses.push(answer.status);
      } while (answer.status === 'incomplete' && statuses.length < 5);
      expect([statuses[0], statuses.at(-1)]).toEqual(['incomplete', FAIL_ON_EXAMPLES.includes(name) ? 'none' : 'ok']);
    },
  );

  it('takes keywords and record types from the plugins at hand', async () => {
    const plugin = buildPlugin([
      { type: 'KYWD', id: 0x800, editorId: 'Curved' },
      { type: 'WEAP', id: 0x801, editorId: 'Sabre', keywords: [0x800] },
    ]);
    const files = { 'Pack.esp': plugin };
    const curved = is('IsEquippedHasKeyword', { Keyword: { editorID: 'curved' } });
    expect(await truthOf(curved, { actor: { rightHand: { form: 'Sabre' } } }, files)).toBe(true);
    expect(await truthOf(curved, { actor: { rightHand: { form: 'Sabre', keywords: [] } } }, files)).toBe(false);
    expect(await truthOf(not(is('HasSpell', { Spell: form('801') })), {}, files)).toBe(true);
    expect(await truthOf(is('FactionRank', { Faction: form('801'), ...than('==', -2) }), {}, files)).toBe(true);
  });

  it('counts the keywords that a distributor gives, and names the line', async () => {
    const files = {
      'Pack.esp': buildPlugin([{ type: 'WEAP', id: 0x801, editorId: 'Sabre' }]),
      'Blades_KID.ini': '; Sabres\nKeyword = Curved|Weapon|Sabre\nKeyword = Lucky|Weapon|Sabre|NONE|50',
    };
    const holds = (editorID) =>
      resolve(
        { ...files, ...submod('S', 1, [is('IsEquippedHasKeyword', { Keyword: { editorID } })]) },
        { actor: { rightHand: { form: 'Sabre' } } },
      );
    const curved = await holds('Curved');
    expect(curved.status).toBe('ok');
    expect(curved.fromPlugins.map(({ message }) => message)).toContain(
      'Sabre gains the keyword Curved from Blades_KID.ini, line 2.',
    );
    expect(await holds('Lucky')).toMatchObject({
      status: 'none',
      assumptions: [expect.stringContaining('Blades_KID.ini, line 3')],
    });
  });

  it('says that it takes an EditorID and a FormID for different forms', async () => {
    const files = submod('S', 1, [is('HasKeyword', { Keyword: { editorID: 'Vampire' } })]);
    const answer = await resolve(files, { actor: { keywords: ['0xA82BB~Skyrim.esm'] } });
    expect(answer).toMatchObject({
      status: 'none',
      assumptions: [expect.stringContaining('No plugin at hand links them')],
    });
  });
});

describe('a line of _conditions.txt', () => {
  it.each([
    ['IsSneaking() AND\r\nIsSneaking() OR\r\nIsFemale()', false],
    ['IsSneaking() OR\n; a note FOR\n\nIsFemale() OR', true],
    ['IsSneaking() OR IsFemale()', false],
    ['IsSneaking() OR\t\nIsFemale()', false],
    ['NOTIsSneaking', false],
    ['NOT IsSneaking AND\nIsFemale', true],
    ['NOT IsFlying()', false],
    ['\uFEFF; a note\nIsFemale()', false],
    ['IsLevelLessThan( 12.5f )', true],
    ['Level(12)', true],
    ['IsRace(Skyrim.esm|13746)', true],
    ['NOT IsRace("Odd (1).esp" | 0x800)', true],
    ['CurrentGameTimeLessThan(24)', false],
    ['Random(1)', true],
  ])('%j is %s', async (text, truth) => {
    const actor = { female: true, sneaking: text === 'NOTIsSneaking', level: 12, race: '0x13746~Skyrim.esm' };
    expect(TRUTHS[(await resolve(darFolder(1, text), { actor })).status]).toBe(truth);
  });

  it('takes the priority from the start of the folder name, or from a user.json', async () => {
    const files = {
      ...darFolder('7-2', ''),
      ...darFolder('old', ''),
      [`${DAR}/old/user.json`]: { priority: 3 },
      ...darFolder('-', ''),
    };
    expect((await resolve(files)).candidates.map(({ priority }) => priority)).toEqual([7, 3]);
  });
});

describe("a submod's files", () => {
  const path = `data\\${OAR}/M/S/a.hkx`.replaceAll('/', '\\');
  const off = (...projects) => ({
    ...submod('S', 2, [], {
      replacementAnimDatas: projects.map((projectName) => ({ projectName, path, disabled: true })),
    }),
    ...submod('Next', 1),
  });

  it('can be disabled one by one, in each project', async () => {
    expect(outcomesOf(await resolve(off('DefaultMale', 'DefaultFemale')))).toEqual(['S failed', 'Next won']);
    expect(outcomesOf(await resolve(off('defaultmale', 'FirstPerson')))).toEqual(['S won', 'Next outranked']);
    expect((await resolve(off('DefaultMale'))).missing).toMatchObject([{ pointer: '/actor/femaleProject' }]);
    expect(outcomesOf(await resolve(off('DefaultMale'), { actor: { femaleProject: true } }))[0]).toBe('S won');
  });

  it.each([
    ['Shared', `${OAR}/M/Shared/a.hkx`],
    ['Shared/Deep', `${OAR}/M/Shared/Deep/a.hkx`],
    ['../N/Sub', `${OAR}/N/Sub/a.hkx`],
    ['..\\N\\Sub', undefined],
    ['Shared\\Deep', undefined],
  ])('come from overrideAnimationsFolder %s', async (overrideAnimationsFolder, file) => {
    const others = Object.fromEntries(
      ['M/Shared', 'M/Shared/Deep', 'N/Sub'].map((folder) => [`${OAR}/${folder}/a.hkx`, '']),
    );
    expect((await resolve({ ...submod('S', 1, [], { overrideAnimationsFolder }), ...others })).winner?.file).toBe(file);
  });

  it('give the chances of their variants', async () => {
    const variants = [
      { filename: 'c.hkx', playOnce: true },
      { filename: 'b.hkx', weight: 3 },
      { filename: 'd.hkx', disabled: true },
    ];
    const replacementAnimDatas = [{ projectName: 'DefaultMale', path: path.replace('a.hkx', '_variants_a'), variants }];
    const files = Object.fromEntries([...'abcd'].map((name) => [`${OAR}/M/S/_variants_a/${name}.hkx`, '']));
    const { winner, assumptions } = await resolve({ ...submod('S', 1, [], { replacementAnimDatas }), ...files });
    expect(winner.file).toBe(`${OAR}/M/S/_variants_a`);
    expect(winner.variants.map(({ file, chance }) => [file.at(-5), chance])).toEqual([
      ['c', null],
      ['b', 0.75],
      ['d', 0],
      ['a', 0.25],
    ]);
    expect(assumptions).toEqual([expect.stringContaining("DefaultMale's")]);
  });
});

describe('the examples', async () => {
  const answers = await answersFor(
    packOf({ wanderer: exampleFiles('wanderer-idles'), proud: { ...exampleFiles('proud-stance'), ...submod('S', 1) } }),
  );
  const animation = `${ANIMATIONS}/mt_idle.hkx`;

  it('are listed, the most contested first, and searched', () => {
    expect(answers.replacedAnimations().items).toEqual([
      { animation, submods: 4, mods: ['wanderer', 'proud'] },
      { animation: ANIMATION, submods: 1, mods: ['proud'] },
    ]);
    expect(answers.replacedAnimations({ query: 'IDLE character' }).total).toBe(1);
    expect(answers.replacedAnimations({ mod: 'wanderer' }).total).toBe(1);
  });

  it('offer a snapshot to fill in, and show each condition with its result', () => {
    const { snapshot } = answers.animationFacts({ animation });
    expect(snapshot).toEqual({
      actor: {
        actorValues: [{ id: 24, percentage: 0 }],
        base: '0x7~Skyrim.esm',
        level: 1,
        race: null,
        inCombat: false,
        weaponDrawn: false,
        interior: false,
      },
    });
    const { candidates } = answers.resolveAnimation({
      animation,
      snapshot: { actor: { level: 30 } },
      trace: true,
      traceOnly: [`${OAR}/Proud Stance/Veterans`],
    });
    expect(candidates.flatMap(({ trace }) => trace?.conditions ?? [])).toMatchObject([
      { depth: 0, text: 'Level >= 20', result: 'passed', found: '30', line: 6 },
      { depth: 0, text: 'OR', result: 'unknown' },
      { depth: 1, text: 'IsRace 0x13746~Skyrim.esm', result: 'unknown' },
      { depth: 1, text: 'IsRace 0x13747~Skyrim.esm', result: 'unknown' },
    ]);
  });
});
