import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { conflictChanges } from '../../src/analysis/changes.ts';
import { fixConflict } from '../../src/analysis/fix.ts';
import { snapshotSchema } from '../../src/core/snapshot/schemas.ts';
import { simulate } from '../../src/formats/daf/answers/simulate.ts';
import { DAF, packOf } from '../support/files.ts';
import { buildPlugin } from '../support/plugin-builder.ts';
import { findingsOf, presetPath } from './packs.ts';

const id = (number: number) => `0x${number.toString(16)}~Pack.esp`;
const PLAYER = '0x14~Skyrim.esm';

/** What filters may name. Some are EditorIDs, which no plugin links. */
const NAMES = {
  forms: [id(0x800), id(0x801), 'Unlinked', id(0x803), id(0x804)],
  form_types: ['WEAP', 'MGEF', 'REFR'],
  keywords: [id(0x830), id(0x831), 'Distributed'],
  actors: [PLAYER, 'LydiaRef'],
  actor_keywords: [id(0x840)],
  locations: [id(0x820)],
  conditions: [id(0x850), id(0x851)],
};
const GROUPS = { Blades: [id(0x800), id(0x803), id(0x804)] };
const EVENTS = [5, 6, 10, 27, 'Custom'];

const PLUGIN = buildPlugin([
  { type: 'KYWD', id: 0x830, editorId: 'Sharp' },
  { type: 'KYWD', id: 0x831, editorId: 'Heavy' },
  { type: 'KYWD', id: 0x840, editorId: 'Tall' },
  { type: 'WEAP', id: 0x800, editorId: 'Sword', keywords: [0x830, 0x831] },
  { type: 'ARMO', id: 0x801 },
  { type: 'MISC', id: 0x802, editorId: 'Shard', keywords: [0x830] },
  { type: 'MGEF', id: 0x803, editorId: 'Burn' },
  { type: 'WEAP', id: 0x804, editorId: 'Club', keywords: [0x831] },
  { type: 'NPC_', id: 0x810, keywords: [0x840] },
  { type: 'ACHR', id: 0x811, editorId: 'GiantRef', base: 0x810 },
  { type: 'LCTN', id: 0x820, editorId: 'Town' },
  { type: 'PERK', id: 0x850, conditions: [] },
  { type: 'PERK', id: 0x851, conditions: [{ function: 80 }] },
]);
const SURROUNDINGS = [
  {},
  { 'Pack.esp': PLUGIN },
  { 'Pack.esp': PLUGIN, 'Pack_KID.ini': 'Keyword = Distributed|Weapon\nKeyword = Distributed|Armor|||50' },
];

const listOf = (names: string[]) =>
  fc.array(fc.tuple(fc.constantFrom('', '', '!'), fc.constantFrom(...names)), { minLength: 1, maxLength: 2 });
const anyFilter = fc
  .constantFrom(...Object.keys(NAMES), 'forms', 'keywords', 'form_types')
  .chain((key) => listOf([...NAMES[key], ...(key === 'forms' ? ['Blades'] : [])]).map((list) => [key, list]));
const anyPreset = fc
  .record({
    mod: fc.constantFrom('a', 'b', 'c'),
    priority: fc.integer({ min: 0, max: 2 }),
    events: fc.oneof(
      { arbitrary: fc.subarray([5, 6, 10, 27], { minLength: 1, maxLength: 3 }), weight: 5 },
      { arbitrary: fc.constant('Custom'), weight: 1 },
    ),
    filters: fc.array(anyFilter, { maxLength: 3 }),
  })
  .map(({ filters, ...rest }) => ({
    ...rest,
    filters: Object.fromEntries(filters.map(([key, list]) => [key, list.map((parts) => parts.join(''))])),
  }));
const anyPresets = fc.array(anyPreset, { minLength: 2, maxLength: 8, size: 'max' });
const anySurroundings = fc.constantFrom(...SURROUNDINGS.keys());

const pathOf = (presets, index) => presetPath(presets[index].mod, `p${index}`);

function setFrom(presets, surroundings: number, last = {}) {
  const base = { [`${DAF}/formGroups/Blades.txt`]: GROUPS.Blades.join('\n'), ...SURROUNDINGS[surroundings] };
  const mods = { base, a: {}, b: {}, c: {}, last };
  presets.forEach(({ mod, filters, ...keys }, index) => {
    mods[mod][pathOf(presets, index)] = { ...keys, animations: ['Take'], ...filters };
  });
  return packOf(mods);
}

const one = (names) => [...names, 'other'].map((name) => [name]);
const many = (names) => names.reduce((sets, name) => sets.flatMap((set) => [set, [...set, name]]), [[]]);
const product = (choices) =>
  Object.entries(choices).reduce(
    (worlds, [key, options]) => worlds.flatMap((world) => options.map((option) => ({ ...world, [key]: option }))),
    [{}],
  );

/** Every world of an event, straight from DAF's event table. */
function worldsOf(event) {
  const actor = {
    actors: event === 10 ? [[PLAYER]] : one(NAMES.actors),
    actor_keywords: many(NAMES.actor_keywords),
    locations: one(NAMES.locations),
    conditions: many(NAMES.conditions),
  };
  const types = event === 27 ? [['MGEF']] : one(['WEAP', 'MGEF']);
  const withForm = product({ ...actor, forms: one(NAMES.forms), form_types: types, keywords: many(NAMES.keywords) });
  const withoutForm = product({ ...actor, forms: [[]], form_types: [[]], keywords: [[]] });
  return event === 10 ? withoutForm : event === 'Custom' ? [...withForm, ...withoutForm] : withForm;
}
const WORLDS = new Map(EVENTS.map((event) => [event, worldsOf(event)]));

function matcherOf({ filters }) {
  const expand = (list) => list.flatMap((name) => GROUPS[name] ?? name);
  const tests = Object.entries<string[]>(filters).map(([key, list]) => ({
    key,
    include: expand(list.filter((name) => name[0] !== '!')),
    exclude: expand(list.filter((name) => name[0] === '!').map((name) => name.slice(1))),
  }));
  return (world) =>
    tests.every(
      ({ key, include, exclude }) =>
        (include.length === 0 || include.some((name) => world[key].includes(name))) &&
        !exclude.some((name) => world[key].includes(name)),
    );
}

function bruteForce(presets) {
  const matchers = presets.map(matcherOf);
  const outcomes = new Map<string, number[]>();
  for (const [event, worlds] of WORLDS) {
    const listening = [...presets.keys()].filter((index) => [presets[index].events].flat().includes(event));
    for (const world of worlds) {
      const matching = listening.filter((index) => matchers[index](world));
      outcomes.set(matching.join(), matching);
    }
  }
  const found = { 'preset-tie': new Set(), 'preset-override': new Set() };
  const dead = new Set([...presets.keys()].map((index) => pathOf(presets, index)));
  for (const matching of outcomes.values()) {
    const best = Math.min(...matching.map((index) => presets[index].priority));
    for (const first of matching.filter((index) => presets[index].priority === best)) {
      dead.delete(pathOf(presets, first));
      for (const second of matching) {
        const pair = [pathOf(presets, first), pathOf(presets, second)];
        if (presets[second].priority === best && pair[0] < pair[1]) found['preset-tie'].add(pair.join(' > '));
        if (presets[second].priority > best && presets[second].mod !== presets[first].mod) {
          found['preset-override'].add(pair.join(' > '));
        }
      }
    }
  }
  const pathSets = [...outcomes.values()].map((matching) => matching.map((index) => pathOf(presets, index)));
  return { expected: { ...found, 'preset-dead': dead }, pathSets };
}

const ITEMS = [
  { forms: [id(0x800)], form_types: ['WEAP'], keywords: [id(0x830), id(0x831)] },
  { forms: [id(0x801)], form_types: ['ARMO'], keywords: [] },
  { forms: [id(0x802)], form_types: ['MISC'], keywords: [id(0x830)] },
  { forms: [id(0x803)], form_types: ['MGEF'], keywords: [] },
  { forms: [id(0x804)], form_types: ['WEAP'], keywords: [id(0x831)] },
];

/** The pairs that show on an item of the plugin's, used by nobody in particular. */
function shownByRealItems(presets) {
  const actor = { actors: [], actor_keywords: [], locations: [], conditions: [id(0x850)] };
  const pairs = new Set();
  for (const item of ITEMS) {
    for (const event of item.form_types[0] === 'MGEF' ? [27, 'Custom'] : [5, 6, 'Custom']) {
      const matching = [...presets.keys()].filter(
        (index) => [presets[index].events].flat().includes(event) && matcherOf(presets[index])({ ...actor, ...item }),
      );
      const best = Math.min(...matching.map((index) => presets[index].priority));
      for (const first of matching.filter((index) => presets[index].priority === best)) {
        for (const second of matching) pairs.add([first, second].map((index) => pathOf(presets, index)).join());
      }
    }
  }
  return pairs;
}

const pathsOf = (files) => files.map(({ path }) => path);

describe('the preset kinds', () => {
  it('agree with brute force over every world, and every witness replays', () => {
    const seen = new Set();
    fc.assert(
      fc.property(anyPresets, anySurroundings, (presets, surroundings) => {
        const set = setFrom(presets, surroundings);
        const { expected, pathSets } = bruteForce(presets);
        const real = surroundings === 1 ? shownByRealItems(presets) : new Set();
        for (const [kind, pairs] of Object.entries(expected)) {
          const items = findingsOf(set, kind);
          expect(items.map(({ parties }) => pathsOf(parties).join(' > ')).sort()).toEqual([...pairs].sort());
          for (const { certainty, assumptions, parties, witness, shadowedBy } of items) {
            seen.add(`${kind} ${certainty}`);
            expect(certainty).toBe(assumptions.length === 0 ? 'certain' : 'possible');
            expect(assumptions.join()).not.toMatch(/like those in the example|undefined/);
            if (kind === 'preset-dead') {
              const where = pathSets.filter((paths) => paths.includes(parties[0].path));
              expect(where.every((paths) => pathsOf(shadowedBy).some((path) => paths.includes(path)))).toBe(true);
              expect(shadowedBy.length === 0).toBe(where.length === 0);
              continue;
            }
            if (real.has(pathsOf(parties).join())) expect(certainty).toBe('certain');
            const replay = simulate(set, { ...witness, snapshot: snapshotSchema.parse(witness.snapshot) });
            const [first, second] = parties.map(({ path }) => replay.candidates.find((other) => other.path === path));
            expect(replay.status).toBe('ok');
            expect(replay.candidates.map(({ outcome }) => outcome)).not.toContain('unknown');
            expect(['won', 'tied']).toContain(first.outcome);
            expect(second.outcome).toBe(kind === 'preset-tie' ? 'tied' : 'outranked');
          }
        }
      }),
      { numRuns: Number(process.env.EXACTNESS_RUNS ?? 250) },
    );
    expect(seen.size).toBeGreaterThanOrEqual(5);
  }, 600_000);

  it('differ between two packs exactly as their whole lists do', () => {
    const change = fc.tuple(fc.nat(), anyPreset, fc.boolean());
    fc.assert(
      fc.property(anyPresets, change, anySurroundings, (presets, [at, other, onlyPriority], surroundings) => {
        const index = at % (presets.length + 1);
        const next = onlyPriority ? { ...other, ...presets[index], priority: other.priority } : other;
        const [before, after] = [presets, presets.toSpliced(index, 1, next)].map((list) => setFrom(list, surroundings));
        for (const kind of ['preset-tie', 'preset-override', 'preset-dead'] as const) {
          const [older, newer] = [before, after].map((set) => new Map(findingsOf(set, kind).map((f) => [f.id, f])));
          const only = (these, those) => [...these.keys()].filter((key) => !those.has(key)).sort();
          const stateOf = ({ certainty, fingerprint }) => certainty + fingerprint;
          const changed = [...newer.values()].filter((f) => older.has(f.id) && stateOf(older.get(f.id)) !== stateOf(f));
          const idsOf = (list) => list.map((finding) => finding.id).sort();
          const changes = conflictChanges(before, after, { kind, limit: 1000 });
          expect(idsOf(changes.appeared)).toEqual(only(newer, older));
          expect(idsOf(changes.vanished)).toEqual(only(older, newer));
          expect(idsOf(changes.changed)).toEqual(idsOf(changed));
        }
      }),
      { numRuns: 150 },
    );
  }, 60_000);

  it('are settled by their fixes, once those are installed last', () => {
    let fixes = 0;
    fc.assert(
      fc.property(anyPresets, anySurroundings, (presets, surroundings) => {
        const set = setFrom(presets, surroundings);
        for (const { id, kind, fix } of findingsOf(set).slice(0, 4)) {
          for (const { path } of fix.winners) {
            const { files, witness } = fixConflict(set, { id, winner: path });
            const mod = Object.fromEntries(files.map((file) => [file.path, Buffer.from(file.base64, 'base64')]));
            const fixed = setFrom(presets, surroundings, mod);
            expect(findingsOf(fixed, kind).map((finding) => finding.id)).not.toContain(id);
            const { outcome } = simulate(fixed, witness).candidates.find((candidate) => candidate.path === path);
            expect(outcome).toBe('won');
            fixes++;
          }
        }
      }),
      { numRuns: 60 },
    );
    expect(fixes).toBeGreaterThan(50);
  }, 60_000);
});
