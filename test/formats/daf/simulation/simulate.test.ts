import { describe, expect, it } from 'vitest';
import type { Snapshot } from '../../../../src/core/snapshot/schemas.ts';
import { simulate } from '../../../../src/formats/daf/answers/simulate.ts';
import { simulationSchema } from '../../../../src/formats/daf/simulation/schemas.ts';
import { DAF, setOf, type Contents } from '../../../support/files.ts';
import { buildPlugin } from '../../../support/plugin-builder.ts';
import { ARMS, GROUP, PRESET, presetWith, VARIABLES } from '../presets/support.ts';

/** Presets by name, all of the fired event. */
function fire(event: number, presets: Record<string, object>, snapshot: Snapshot = {}, others: Contents = {}) {
  const files = Object.entries(presets).map(([name, keys]) => [
    `${DAF}/animData/M/${name}.json`,
    { events: [event], animations: ['Take'], ...keys },
  ]);
  return simulationSchema.parse(simulate(setOf({ ...Object.fromEntries(files), ...others }), { event, snapshot }));
}

const outcomes = ({ candidates }: ReturnType<typeof fire>) => candidates.map(({ outcome }) => outcome);
const pointers = ({ missing }: ReturnType<typeof fire>) => missing.map(({ pointer }) => pointer);

describe('choosing the winner', () => {
  it('never takes the priority 2147483647', () => {
    expect(fire(6, { a: { priority: 2147483646 } }).status).toBe('ok');
    expect(fire(6, { a: { priority: 2147483647 } })).toMatchObject({
      status: 'none',
      notLoaded: [{ reason: 'DAF never plays a preset whose priority is 2147483647.' }],
    });
  });

  it('takes a preset whose IDLE does not resolve, and says that it plays nothing', () => {
    const presets = { a: { priority: 1, animations: ['0x999~Idles.esp', 'Take'] }, b: { priority: 2 } };
    expect(fire(6, presets, {}, { 'Idles.esp': buildPlugin([]) })).toMatchObject({
      winner: { path: `${DAF}/animData/M/a.json` },
      assumptions: ['Idles.esp has no form "0x999~Idles.esp". This animation plays nothing, though the preset loads.'],
    });
  });

  it('says why each other candidate lost', () => {
    const presets = {
      a: { priority: 2 },
      b: { priority: 1 },
      c: { priority: 1 },
      d: { form_types: ['ARMO', 'BOOK'] },
      e: { priority: 3, keywords: ['Heavy'] },
    };
    const answer = fire(6, presets, { form: { type: 'weap' } });
    expect(answer).toMatchObject({
      status: 'ok',
      tie: true,
      winner: { path: `${DAF}/animData/M/b.json`, priority: 1 },
      missing: [],
    });
    expect(answer.candidates.map(({ outcome, reason }) => `${outcome}: ${reason}`)).toMatchInlineSnapshot(`
      [
        "filtered: The form's type is not "ARMO" or "BOOK", as "form_types" needs.",
        "won: It matches, and no preset with a priority below 1 does.",
        "tied: It matches with the same priority as M/b.json, which is likely to load first, and so to win.",
        "outranked: It matches, but so does M/b.json, whose priority 1 beats 2.",
        "unknown: "keywords" depends on a fact that the snapshot lacks. Give the keywords (all of them) of the event's form.",
      ]
    `);
    expect(answer.assumptions).toMatchInlineSnapshot(`
      [
        "Another preset matches with the same priority. M/b.json is taken to load first, as on NTFS, but DAF does not promise that.",
      ]
    `);
  });

  it('points at the exclusion that matched', () => {
    const set = setOf({ [PRESET]: presetWith('"forms": ["!Swords"]'), [GROUP]: 'Axe\nBlade' });
    const { status, candidates } = simulate(set, { event: 1, snapshot: { form: { editorId: 'BLADE' } } });
    expect(status).toBe('none');
    expect(candidates[0]).toMatchObject({
      reason: 'The form is "Blade", which "forms" excludes through the group "Swords".',
      cause: {
        kind: 'excluded',
        filter: 'forms',
        value: 'Blade',
        group: 'Swords',
        place: { path: PRESET, line: 2, column: 11, endColumn: 20 },
      },
    });
  });

  it('asks only for the facts that could change the winner', () => {
    const presets = {
      a: { locations: ['Inn'], keywords: ['Heavy'] },
      b: { actor_keywords: ['Elf'], form_types: ['ARMO'] },
      c: { priority: 1 },
      d: { priority: 2, conditions: ['Tall'] },
      e: { priority: 3 },
    };
    const answer = fire(6, presets, { form: { type: 'WEAP' } });
    expect(answer).toMatchObject({ status: 'incomplete', winner: null, delayMs: null, steps: [] });
    expect(outcomes(answer)).toEqual(['unknown', 'filtered', 'unknown', 'unknown', 'outranked']);
    expect(pointers(answer)).toEqual(['/form/keywords', '/actor/location']);
  });

  it.each([
    ['none', { keywords: ['Heavy', '!heavy'] }],
    ['none', { form_types: ['REFR'] }],
    ['ok', { form_types: ['!ACHR'] }],
    ['ok', { conditions: ['Unlisted', 'Listed'] }],
    ['none', { conditions: ['Unlisted', '!Listed'] }],
    ['incomplete', { conditions: ['Listed', '!Unlisted'] }],
  ])('is %s for %j, with one perk known', (status, keys) => {
    expect(fire(6, { p: keys }, { actor: { perks: [{ form: 'Listed', passes: true }] } }).status).toBe(status);
  });

  it('needs the kind of identifier that the filter is written in', () => {
    expect(pointers(fire(6, { p: { forms: ['IronSword'] } }, { form: { id: '0x12EB7~Skyrim.esm' } }))).toEqual([
      '/form/editorId',
    ]);
  });

  it('names the presets that did not load', () => {
    const answer = fire(6, { p: { variables: ['gone'] }, other: { events: [7], variables: ['gone'] } });
    expect(answer).toMatchObject({ status: 'none', candidates: [], delayMs: 0 });
    expect(answer.notLoaded).toMatchObject([
      { path: PRESET, reason: 'There is no variable file "varData/M/gone.json". DAF refuses the preset.' },
    ]);
  });

  it('matches a custom event by its exact name', () => {
    const set = setOf({ [PRESET]: presetWith('"priority": 1', '"Wave"') });
    expect(simulate(set, { customEvent: 'Wave' }).status).toBe('ok');
    expect(simulate(set, { customEvent: 'wave' })).toMatchObject({
      status: 'none',
      assumptions: ['Letter case is taken to count, so "wave" is not the event "Wave".'],
    });
  });
});

describe('what the event settles', () => {
  it('gives a menu no form, and the player as its actor', () => {
    const presets = { a: { form_types: ['WEAP'] }, b: { actors: [20], form_types: ['!WEAP'] } };
    const answer = fire(10, presets, { form: { type: 'WEAP' }, actor: { id: '0x900~Other.esp' } });
    expect(outcomes(answer)).toEqual(['filtered', 'won']);
    expect(answer.assumptions).toMatchInlineSnapshot(`
      [
        "On MenuOpenInventory there is never a form, so the snapshot's "form" is not used.",
        "On MenuOpenInventory the actor is always the player, so the snapshot's name for the actor is not used.",
      ]
    `);
  });

  it('gives a magic event a magic effect', () => {
    expect(outcomes(fire(27, { a: { form_types: ['WEAP'] }, b: { form_types: ['MGEF'] } }))).toEqual([
      'filtered',
      'won',
    ]);
  });

  const swapped = { [VARIABLES]: { out: { value: 1, type: 2, target: true } } };

  it.each([
    [27, { target: {} }, 'skipped'],
    [1, {}, 'ok'],
    [6, {}, 'incomplete'],
    [6, { target: null }, 'skipped'],
  ])('on event %i with %j, a step that needs the Target is %s', (event, snapshot, status) => {
    expect(fire(event, { p: { variables: ['f'] } }, snapshot, swapped).steps[0].status).toBe(status);
  });

  it("keeps a pickup's Target, and warns unless there is a numeric delay", () => {
    const warned = (delay: boolean | number) => {
      const { steps, assumptions } = fire(
        5,
        { p: { variables: ['f'], durations: [100], delay } },
        { target: {} },
        swapped,
      );
      return [steps[0].status, assumptions.some((text) => text.includes('a pickup may remove it'))];
    };
    expect([warned(true), warned(100)]).toEqual([
      ['ok', true],
      ['ok', false],
    ]);
  });
});

describe('with plugins', () => {
  it("takes a form's type and keywords from its record, and says so", () => {
    const answer = fire(
      6,
      { p: { form_types: ['WEAP'], keywords: ['Sharp'] } },
      { form: { id: '0x802~Arms.esp' } },
      ARMS,
    );
    expect(answer.status).toBe('ok');
    expect(answer.fromPlugins.map(({ kind }) => kind)).toEqual(expect.arrayContaining(['type', 'keywords']));
  });

  it("takes a pickup's form from its Target", () => {
    expect(fire(5, { p: { forms: ['Blade'] } }, { target: { editorId: 'BladeRef' } }, ARMS).status).toBe('ok');
  });

  it('lists a lacking keyword as an assumption only where a distributor may add it', () => {
    const assumptionsWith = (files: Contents) =>
      fire(6, { p: { keywords: ['Blunt'] } }, { form: { editorId: 'Blade' } }, { ...ARMS, ...files }).assumptions;
    expect(assumptionsWith({ 'Arms_KID.ini': 'Keyword = Blunt|Armor' })).toEqual([]);
    expect(assumptionsWith({ 'Arms_KID.ini': 'Keyword = Blunt|Weapon|||50' })).toEqual([
      expect.stringMatching(/Blade.*Blunt.*KID/),
    ]);
  });

  it('judges a perk by its record', () => {
    const statusAt = (scale?: number) => fire(6, { p: { conditions: ['Tall'] } }, { actor: { scale } }, ARMS).status;
    expect([statusAt(1.2), statusAt(1), statusAt()]).toEqual(['ok', 'none', 'incomplete']);
  });

  it('lets no weaker preset draw the values of the chain', () => {
    const presets = { a: { variables: ['f'] }, b: { priority: 1, conditions: ['Lucky'] } };
    const files = { ...ARMS, [VARIABLES]: { roll: { value: [77], type: 1 } } };
    const answer = fire(6, presets, { actor: { functions: [{ function: 77, values: [12, 80] }] } }, files);
    expect(answer.steps[0].writes).toMatchObject([{ value: 12 }]);
  });
});

describe('the chain', () => {
  const files = {
    [VARIABLES]: { ms: { value: [77] }, fSpeed: { value: ['fspeed', 2], post: { divide: 2 }, type: 2 } },
    [`${DAF}/varData/M/bad.json`]: { out: { value: 0, post: { log: true }, type: 2 } },
  };
  const preset = {
    animations: ['A', 'B', 'C', 'D'],
    variables: ['f', 'bad', 'f'],
    durations: ['ms', 700, 'ms', 50],
    delay: true,
  };
  const actor = (...values: number[]) => ({
    graph: [{ name: 'fSpeed', type: 2 as const, value: 8 }],
    functions: [{ function: 77, values }],
  });

  it('carries writes and draws past a skipped step', () => {
    expect(fire(6, { preset }, { actor: actor(12, 80) }, files)).toMatchObject({
      status: 'ok',
      delayMs: 750,
      steps: [
        { animation: 'A', variables: 'M/f', status: 'ok', startMs: 0, durationMs: 12, writes: [{ value: 4 }] },
        { status: 'skipped', startMs: 12, durationMs: null, writes: [], failure: { definition: 'out' } },
        { status: 'ok', startMs: 12, durationMs: 80, writes: [{ value: 2 }] },
        { variables: null, status: 'ok', startMs: 92, durationMs: 50 },
      ],
    });
  });

  it('is incomplete from the step that lacks a fact', () => {
    const answer = fire(6, { preset }, { actor: actor(12) }, files);
    expect(answer).toMatchObject({ status: 'incomplete', winner: { priority: 0 } });
    expect(answer.steps.map(({ status, startMs }) => [status, startMs])).toEqual([
      ['ok', 0],
      ['skipped', 12],
      ['incomplete', 12],
      ['incomplete', null],
    ]);
    expect(pointers(answer)).toEqual([expect.stringMatching(/^\/actor\/functions/)]);
  });

  it('traces each step on request', () => {
    const set = setOf({ [PRESET]: presetWith('"variables": ["f"]'), [VARIABLES]: { out: { value: 2, type: 2 } } });
    expect(simulate(set, { event: 1 }).steps[0].trace).toBeUndefined();
    expect(simulate(set, { event: 1, trace: true }).steps[0].trace).toMatchObject([
      { kind: 'value', value: 2 },
      { kind: 'write' },
    ]);
  });
});
