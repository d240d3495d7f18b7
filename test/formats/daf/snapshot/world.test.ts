import { describe, expect, it } from 'vitest';
import { parseIdentifier as id } from '../../../../src/core/forms/identifier.ts';
import { snapshotSchema, type Snapshot } from '../../../../src/core/snapshot/schemas.ts';
import { Evaluator, worldOf } from '../../../../src/formats/daf/answers/evaluate.ts';
import { hasKeyword, hasType, isForm, isInLocation } from '../../../../src/formats/daf/snapshot/identity.ts';
import { setOf } from '../../../support/files.ts';
import { buildPlugin, type ConditionSpec } from '../../../support/plugin-builder.ts';
import { resultOf, run, sourceOf } from '../variables/support.ts';

const plugin = {
  'My.esp': buildPlugin([
    { type: 'GLOB', id: 0x800, editorId: 'Speed', value: 0.1 },
    { type: 'KYWD', id: 0x801, editorId: 'Sharp' },
    { type: 'KYWD', id: 0x802, editorId: 'Blunt' },
    { type: 'WEAP', id: 0x803, editorId: 'Blade', keywords: [0x801] },
    { type: 'REFR', id: 0x804, base: 0x803 },
  ]),
};

describe('the schema', () => {
  it.each([
    { actr: {} },
    { actor: { scale: 1e39 } },
    { actor: { functions: [{ function: 77, value: 1, values: [1] }] } },
    { form: { type: 'Weapon' } },
  ])('refuses %j', (snapshot) => {
    expect(snapshotSchema.safeParse(snapshot).success).toBe(false);
  });
});

describe('an entry without its value', () => {
  it('is a missing fact', () => {
    const snapshot = { globals: [{ form: 'G' }], actor: { perks: [{ form: 'P' }], perksComplete: true } };
    const [global, perk] = [{ value: 'G' }, { value: 1, conditions: ['P'] }];
    const file = { a: { ...global, type: 2 }, b: { ...global, type: 2 }, c: { ...perk, type: 2 } };
    const evaluator = new Evaluator(sourceOf(file), { variables: 'M/f' });
    // The second time, the places of the entries are remembered.
    for (const { missing } of evaluator.evaluateAll([snapshot, snapshot].map((given) => snapshotSchema.parse(given)))) {
      expect(missing).toMatchObject([
        { pointer: '/globals/0/value', example: 1 },
        { pointer: '/actor/perks/0/passes', example: true },
      ]);
    }
  });
});

describe('Globals', () => {
  it('match by form, and the first listed counts', () => {
    const globals = [
      { form: '00000039', value: 1 },
      { form: '0x39~Skyrim.esm', value: 2 },
    ];
    expect(resultOf({ value: '39~skyrim.ESM' }, { globals })).toBe(1);
  });

  it('are found when the next snapshot lists them in another order, or not at all', () => {
    const evaluator = new Evaluator(sourceOf({ out: { value: 'A', type: 2 } }), { variables: 'M/f' });
    const [a, b] = [
      { form: 'A', value: 1 },
      { form: 'B', value: 2 },
    ];
    const snapshots = [[a, b], [b, a], [b], undefined, [a, b]].map((globals) => ({ globals }));
    expect(evaluator.evaluateAll(snapshots).map(({ writes }) => writes[0]?.value)).toEqual([
      1,
      1,
      undefined,
      undefined,
      1,
    ]);
  });

  it('link an EditorID to a FormID only through a plugin', () => {
    const [file, snapshot] = [{ ms: { value: 'Speed' } }, { globals: [{ form: '0x800~My.esp', value: 2 }] }];
    expect(run(file, snapshot, { duration: 'ms', files: plugin })).toMatchObject({
      durationMs: 2,
      assumptions: [],
      fromPlugins: [{ kind: 'identity', form: '0x800~My.esp', plugin: 'My.esp', message: 'Speed is 0x800~My.esp.' }],
    });
    expect(run(file, snapshot, { duration: 'ms' })).toMatchObject({
      status: 'incomplete',
      assumptions: [
        'No plugin at hand links "Speed" to the FormIDs it was compared with, so they are taken to be different forms.',
      ],
    });
  });

  it("take the plugin's value only on request", () => {
    const file = { out: { value: 'Speed', type: 2 } };
    expect(run(file, {}, { files: plugin }).missing).toMatchObject([{ example: { form: 'Speed', value: 0.1 } }]);
    expect(run(file, { globalsFromPlugins: true }, { files: plugin })).toMatchObject({
      writes: [{ value: 0.1 }],
      fromPlugins: [{ kind: 'global', message: 'Speed has its starting value, 0.1.' }],
    });
  });
});

describe('functions', () => {
  const snapshot = {
    globals: [{ form: 'G', value: 2.5 }],
    actor: {
      keywords: ['Vampire'],
      position: { x: 1, y: 1, z: 1 },
      scale: 1,
      functions: [
        { function: 24, value: 3 },
        { function: 59, args: ['Quest', 10], value: 1 },
        { function: 59, args: ['Quest', 20], value: 0 },
        { function: 459, args: [null], value: 40 },
      ],
    },
    target: { position: { x: 4, y: 5, z: 13 } },
  };

  it.each([
    [[24], 3],
    [[6, 89], 1],
    [[1], 13],
    [[639, 13], 1],
    [[639, 12], 0],
    [[74, 'g'], 2.5],
    [[560, 'vampire'], 1],
    [[560, 'Ghost'], ['/actor/functions/-']],
    [[59, 'quest', 20], 0],
    [[59, 'quest', 30], ['/actor/functions/-']],
    [[459], 40],
  ])('give %j as %j', (value, expected) => {
    expect(resultOf({ value }, snapshot)).toEqual(expected);
  });

  it('ask for the facts that they derive from', () => {
    expect(resultOf({ value: [1] }, { actor: { position: { x: 0, y: 0 } }, target: {} })).toEqual([
      '/target/position',
      '/actor/position/z',
    ]);
  });

  it('fail where a derived result outgrows a float', () => {
    const at = (x: number) => ({ position: { x, y: 0, z: 0 } });
    expect(resultOf({ value: [1] }, { actor: at(3e38), target: at(-3e38) })).toBe('not-finite');
  });
});

describe("a perk's record", () => {
  const big: ConditionSpec = { function: 24, operator: '>', value: 1 };
  const veteran: ConditionSpec = { function: 80, operator: '>=', value: 10 };
  const sneaking: ConditionSpec = { function: 286 };
  const results = (values: Record<number, number>) => ({
    functions: Object.entries(values).map(([number, value]) => ({ function: Number(number), value })),
  });
  const passes = (conditions: ConditionSpec[], snapshot: object, target = false) =>
    resultOf({ value: 1, conditions: ['Test'], target }, snapshot, {
      'My.esp': buildPlugin([
        { type: 'PERK', id: 0x800, editorId: 'Test', conditions },
        { type: 'GLOB', id: 0x801, editorId: 'Needed', value: 1 },
      ]),
    });

  it.each([
    [{ 24: 2, 80: 1, 286: 1 }, 1],
    [{ 24: 2, 80: 1, 286: 0 }, 0],
    [{ 80: 10, 286: 1 }, 1],
    [{ 286: 0 }, 0],
    [{ 24: 1, 80: 9 }, 0],
    [{ 80: 10 }, ['/actor/functions/-']],
    [{ 80: 9, 286: 1 }, ['/actor/scale']],
  ])('binds OR tighter than AND, and needs only what matters: %j', (values, expected) => {
    expect(passes([{ ...big, or: true }, veteran, { ...sneaking, or: true }], { actor: results(values) })).toEqual(
      expected,
    );
  });

  it('passes with no conditions, unless the snapshot says otherwise', () => {
    expect(passes([], {})).toBe(1);
    expect(passes([], { actor: { perksComplete: true } })).toBe(0);
    expect(passes([], { actor: { perks: [{ form: '0x800~My.esp', passes: false }] } })).toBe(0);
  });

  it('compares exactly, also with a Global', () => {
    expect(passes([{ function: 24 }], { actor: { scale: 1.0000001 } })).toBe(0);
    const snapshot = { actor: results({ 80: 0.1 }), globals: [{ form: 'Needed', value: 0.1 }] };
    expect(passes([{ function: 80, global: 0x801 }], snapshot)).toBe(1);
  });

  it('follows run-on and swap', () => {
    const world = { actor: { id: '00000014', scale: 1 }, target: { scale: 2 } };
    expect(passes([{ ...big, runOn: 1 }], world)).toBe(1);
    expect(passes([{ ...big, swap: true }], world)).toBe(1);
    expect(passes([{ ...big, runOn: 1, swap: true }], world)).toBe(0);
    expect(passes([{ ...big, runOn: 1 }], world, true)).toBe(0);
    expect(passes([{ ...big, operator: '!=', runOn: 1 }], { target: null })).toBe(0);
    expect(passes([{ ...big, runOn: 1 }], {})).toEqual(['/target']);
    expect(passes([{ function: 24, runOn: 2, reference: '0x14~Skyrim.esm' }], world)).toBe(1);
    expect(passes([{ function: 24, runOn: 2, reference: '0x15~Skyrim.esm' }], world)).toEqual(['/actor/perks/-']);
    expect(passes([{ ...big, runOn: 3 }], world)).toEqual(['/actor/perks/-']);
  });
});

describe("the event's form", () => {
  const bare = (snapshot: Snapshot) => worldOf(setOf({}), snapshot);

  it('needs the kind of identifier that it is asked about', () => {
    const world = bare({ form: { id: '00012EB7' } });
    expect(isForm(world, 'form', id('0x12eb7~Skyrim.esm'))).toBe(true);
    expect(isForm(world, 'form', id('0xF~Skyrim.esm'))).toBe(false);
    expect(isForm(world, 'form', id('IronSword'))).toMatchObject([{ pointer: '/form/editorId' }]);
    expect(hasType(world, 'WEAP')).toMatchObject([{ pointer: '/form/type' }]);
  });

  it('matches nothing if there is none', () => {
    const world = bare({ form: null, actor: { location: null } });
    const answers = [
      isForm(world, 'form', id('A')),
      hasType(world, 'WEAP'),
      hasKeyword(world, 'form', id('A')),
      isInLocation(world, id('A')),
    ];
    expect(answers).toEqual([false, false, false, false]);
  });

  it.each([{ id: '0x803~My.esp' }, { editorId: 'blade' }, { id: '0x804~My.esp' }])('is filled in from %j', (form) => {
    const world = worldOf(setOf(plugin), { form });
    expect([
      isForm(world, 'form', id('Blade')),
      isForm(world, 'form', id('803~my.esp')),
      isForm(world, 'form', id('Axe')),
    ]).toEqual([true, true, false]);
    expect([
      hasType(world, 'WEAP'),
      hasKeyword(world, 'form', id('Sharp')),
      hasKeyword(world, 'form', id('Blunt')),
    ]).toEqual([true, true, false]);
    expect(world.fromPlugins.map(({ kind }) => kind)).toEqual(expect.arrayContaining(['type', 'keywords']));
    expect(world.assumptions).toEqual([]);
  });

  const distributed = (content: string, form: object = { editorId: 'Blade' }) => {
    const world = worldOf(setOf({ ...plugin, 'My_KID.ini': content }), { form });
    return { has: hasKeyword(world, 'form', id('Blunt')), ...world };
  };

  it('has a keyword that a distributor gives, and names the line', () => {
    const { has, assumptions, fromPlugins } = distributed('; Clubs\nKeyword = Blunt|Weapon');
    expect([has, assumptions]).toEqual([true, []]);
    expect(fromPlugins.at(-1)!.message).toBe('Blade gets the keyword Blunt from My_KID.ini, line 2.');
  });

  it('lacks a keyword by assumption only where a distributor may give it', () => {
    expect(distributed('Keyword = Blunt|Armor')).toMatchObject({ has: false, assumptions: [] });
    expect(distributed('Keyword = Blunt|Weapon|||50')).toMatchObject({
      has: false,
      assumptions: ['Blade does not get the keyword Blunt, though My_KID.ini, line 1 may give it.'],
    });
  });

  it('does not take a keyword that was created with the digits of a FormID for that form', () => {
    const world = worldOf(setOf({ ...plugin, 'My_KID.ini': 'Keyword = 01DE500B|Weapon' }), {
      form: { editorId: 'Blade' },
    });
    expect(hasKeyword(world, 'form', id('0xDE500B~Update.esm'))).toBe(false);
  });

  it("gets nothing from a distributor beside the snapshot's own list", () => {
    expect(distributed('Keyword = Blunt|Weapon', { editorId: 'Blade', keywords: ['Sharp'] }).has).toBe(false);
  });
});
