import fc from 'fast-check';
import { expect, it } from 'vitest';
import { simulate } from '../../../../src/formats/daf/answers/simulate.ts';
import { DAF, setOf } from '../../../support/files.ts';

const subsets = (names: string[]): string[][] =>
  names.reduce<string[][]>((all, name) => all.flatMap((some) => [some, [...some, name]]), [[]]);

/** For each filter, the values that presets may name, and every state that a world can be in. */
const FACTS = {
  forms: { named: ['Axe', 'Bow'], states: [['Axe'], ['Bow'], ['Cup']] },
  keywords: { named: ['Old', 'Red'], states: subsets(['Old', 'Red']) },
  locations: { named: ['Inn', 'Mine'], states: [['Inn'], ['Mine'], []] },
  conditions: { named: ['Tall', 'Wise'], states: subsets(['Tall', 'Wise']) },
};
type Name = keyof typeof FACTS;
type State = Record<Name, string[]>;
const NAMES = Object.keys(FACTS) as Name[];
const WORLDS = NAMES.reduce<State[]>(
  (worlds, name) => worlds.flatMap((world) => FACTS[name].states.map((state) => ({ ...world, [name]: state }))),
  [{} as State],
);

const filter = (name: Name) =>
  fc.oneof(fc.constant([]), fc.subarray(FACTS[name].named.flatMap((value) => [value, `!${value}`])));
const preset = fc.record({
  priority: fc.nat(2),
  forms: filter('forms'),
  keywords: filter('keywords'),
  locations: filter('locations'),
  conditions: filter('conditions'),
});

function passes(entries: string[], state: string[]) {
  const includes = entries.filter((entry) => !entry.startsWith('!'));
  return (
    (includes.length === 0 || includes.some((entry) => state.includes(entry))) &&
    !state.some((value) => entries.includes(`!${value}`))
  );
}

it('is incomplete exactly when the worlds that fit the snapshot have different winners', () => {
  const seen = new Set<string>();
  const known = fc.subarray(['forms', 'keywords', 'locations', 'Tall', 'Wise']);
  fc.assert(
    fc.property(
      fc.array(preset, { minLength: 1, maxLength: 4 }),
      fc.constantFrom(...WORLDS),
      known,
      (presets, real, facts) => {
        const pathOf = (at: number) => `${DAF}/animData/M/p${at}.json`;
        const set = setOf(
          Object.fromEntries(presets.map((keys, at) => [pathOf(at), { events: [6], animations: ['A'], ...keys }])),
        );
        const given = <Value>(name: string, value: Value) => (facts.includes(name) ? value : undefined);
        const perks = FACTS.conditions.named
          .filter((perk) => facts.includes(perk))
          .map((form) => ({ form, passes: real.conditions.includes(form) }));
        const snapshot = {
          form: { editorId: given('forms', real.forms[0]), keywords: given('keywords', real.keywords) },
          actor: { location: given('locations', real.locations[0] ?? null), perks },
        };

        const fitting = WORLDS.filter(
          (world) =>
            NAMES.every((name) => !facts.includes(name) || world[name] === real[name]) &&
            perks.every((perk) => world.conditions.includes(perk.form) === perk.passes),
        );
        const ranked = presets
          .map((keys, at) => ({ ...keys, path: pathOf(at) }))
          .sort((a, b) => a.priority - b.priority);
        const winners = new Set(
          fitting.map((world) => ranked.find((keys) => NAMES.every((name) => passes(keys[name], world[name])))?.path),
        );

        const { status, winner, missing } = simulate(set, { event: 6, snapshot });
        seen.add(status);
        const [only] = winners;
        expect([status, winner?.path]).toEqual(
          winners.size > 1 ? ['incomplete', undefined] : [only ? 'ok' : 'none', only],
        );
        expect(missing.length > 0).toBe(winners.size > 1);
      },
    ),
    { numRuns: 600 },
  );
  expect(seen.size).toBe(3);
});
