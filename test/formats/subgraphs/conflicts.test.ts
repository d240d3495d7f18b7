import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { ConfigSet } from '../../../src/core/config-set.ts';
import type { Finder } from '../../../src/core/conflicts/finding.ts';
import { listRaces, listSubgraphEntries } from '../../../src/formats/subgraphs/answers.ts';
import { raceOverrides, subgraphOverrides, subgraphTies } from '../../../src/formats/subgraphs/conflicts/finders.ts';
import type { SubgraphEntry } from '../../../src/formats/subgraphs/schemas.ts';
import { packOf } from '../../support/files.ts';
import type { EntrySpec, RecordSpec } from '../../support/plugin-builder.ts';
import { additive, base, FEMALE, HUMAN, HURT, races, resolve, RIFLE, SCOPE } from './races.ts';

const found = (finder: Finder, set: ConfigSet) =>
  Array.from(finder(set), ({ certainty, parties, describe }) => ({
    certainty,
    mods: parties.map(({ mod }) => mod),
    ...describe(),
  }));

const pack = (one: Buffer, two: Buffer, own: EntrySpec[] = []) =>
  packOf({ base: { 'Base.esm': base(own) }, one: { 'One.esp': one }, two: { 'Two.esp': two } });

describe('pairs of entries', () => {
  const [lady, hurt] = [additive({ actor: [FEMALE], paths: ['Lady'] }), additive({ actor: [HURT], paths: ['Hurt'] })];

  test('a tie that needs both keywords is possible', () => {
    expect(found(subgraphTies, pack(lady, hurt))).toEqual([
      {
        certainty: 'possible',
        mods: ['one', 'two'],
        message:
          'One.esp (entry 1 of "Added") and Two.esp (entry 1 of "Added") match equally well on the race "Human", so which animations play is undetermined.',
        witness: {
          race: HUMAN,
          role: 'weapon',
          perspective: 'third',
          actorKeywords: [FEMALE, HURT],
          targetKeywords: [],
        },
        example:
          'The race "Human" in the weapon role, seen in the third person, where the actor has "Female" and "Hurt".',
        assumptions: ['Some actor has "Female" and "Hurt" together.'],
      },
    ]);
  });

  test('there is no tie where a stronger entry always wins', () => {
    expect(found(subgraphTies, pack(lady, hurt, [{ actor: [0x800, 0x801] }]))).toEqual([]);
  });

  test('an override by more of the same keywords is certain', () => {
    expect(found(subgraphOverrides, pack(lady, additive({ actor: [FEMALE], target: [RIFLE] })))).toMatchObject([
      {
        certainty: 'certain',
        mods: ['two', 'one'],
        message:
          'Two.esp (entry 1 of "Added") wins over One.esp (entry 1 of "Added") on the race "Human", having more target keywords.',
      },
    ]);
  });

  test("a finding's subject survives an unrelated entry", () => {
    const subjects = (one: Buffer) => Array.from(subgraphTies(pack(one, hurt)), ({ subject }) => subject);
    expect(subjects(additive({ role: 'idle' }, { actor: [FEMALE], paths: ['Lady'] }))).toEqual(subjects(lady));
  });

  const entry = fc.record({
    role: fc.constantFrom<'weapon' | 'mt'>('weapon', 'weapon', 'mt'),
    actor: fc.subarray([FEMALE, HURT, '0x804~Base.esm']),
    target: fc.subarray([RIFLE, SCOPE]),
    paths: fc.constantFrom(['a'], ['b'], ['c'], ['d']),
  });
  const link = fc.constantFrom(HUMAN, HUMAN, '0x800~P0.esp', '0x800~P1.esp', '0x801~P2.esp');
  const race = fc.record({
    addsTo: fc.option(link, { nil: undefined, freq: 4 }),
    template: fc.oneof(fc.constant(undefined), fc.constant(undefined), link),
    entries: fc.array(entry, { maxLength: 3 }),
  });

  /** Every pair in every race's list, put to the resolver. */
  function byResolving(set: ConfigSet) {
    const pairs = new Set<string>();
    const nameOf = ({ race, number }: SubgraphEntry) => `${race}#${number}`;
    for (const { id } of listRaces(set, { limit: 100 }).items) {
      const { items } = listSubgraphEntries(set, { race: id, limit: 100 });
      for (const [a, b] of items.flatMap((a) => items.map((b) => [a, b] as const))) {
        if (a.mod === b.mod || a.role !== b.role || a.paths[0] === b.paths[0]) continue;
        const actorKeywords = [...new Set([...a.actorKeywords, ...b.actorKeywords])];
        const targetKeywords = [...new Set([...a.targetKeywords, ...b.targetKeywords])];
        const { candidates } = resolve(set, { race: id, role: a.role!, actorKeywords, targetKeywords });
        const isBest = (entry: SubgraphEntry) =>
          candidates.find((c) => nameOf(c) === nameOf(entry))!.outcome !== 'outranked';
        if (!isBest(a) || (isBest(b) && a.mod! > b.mod!)) continue;
        const certain =
          actorKeywords.length === a.actorKeywords.length &&
          (a.role === 'mt' || targetKeywords.length === a.targetKeywords.length);
        pairs.add(`${isBest(b) ? 'tie' : 'override'} ${certain} ${a.mod} ${b.mod}|${nameOf(a)} ${nameOf(b)}`);
      }
    }
    return [...pairs].map((pair) => pair.split('|')[0]).sort();
  }

  test('are exactly those that the resolver shows, each once, and their witnesses replay', () => {
    let seen = 0;
    fc.assert(
      fc.property(fc.array(fc.tuple(race, race), { minLength: 2, maxLength: 4 }), (plugins) => {
        const set = packOf(
          Object.fromEntries(plugins.map((specs, at) => [`m${at}`, { [`P${at}.esp`]: races(...specs) }])),
        );
        const [ties, overrides] = [found(subgraphTies, set), found(subgraphOverrides, set)];
        const listed = [
          ...ties.map(({ certainty, mods }) => `tie ${certainty === 'certain'} ${mods.toSorted().join(' ')}`),
          ...overrides.map(({ certainty, mods }) => `override ${certainty === 'certain'} ${mods.join(' ')}`),
        ];
        expect(listed.sort()).toEqual(byResolving(set));
        for (const { witness, mods } of ties) {
          expect(resolve(set, witness).tied.map(({ mod }) => mod)).toEqual(expect.arrayContaining(mods));
        }
        for (const { witness, mods } of overrides) {
          const { candidates } = resolve(set, witness);
          expect(candidates.some(({ mod, outcome }) => mod === mods[0] && /chosen|alike|tied/.test(outcome))).toBe(
            true,
          );
          expect(candidates.some(({ mod, outcome }) => mod === mods[1] && outcome === 'outranked')).toBe(true);
        }
        seen += listed.length;
      }),
      { numRuns: 200 },
    );
    expect(seen).toBeGreaterThan(200);
  });
});

describe('race-override', () => {
  const override = (spec: Partial<RecordSpec>) => races({ id: HUMAN, editorId: 'Human', ...spec });
  const [any, lady, hurt] = [{ paths: ['Any'] }, { actor: [FEMALE] }, { actor: [HURT], role: 'mt' as const }];

  test("names the last plugin first, and shows the loser's lost entry", () => {
    const set = pack(override({ entries: [any, { role: 5 }, lady] }), override({ entries: [hurt, any] }));
    expect(found(raceOverrides, set)).toMatchObject([
      {
        certainty: 'certain',
        mods: ['two', 'one'],
        message:
          'Two.esp and One.esp both override the race "Human", and only the last counts. Compared with One.esp, Two.esp adds 1 entry and drops 2 entries.',
        witness: { race: HUMAN, role: 'weapon', perspective: 'third', actorKeywords: [FEMALE], targetKeywords: [] },
      },
    ]);
  });

  test("shows the winner's entry if none is lost, and nothing if only links differ", () => {
    const witnesses = (two: Partial<RecordSpec>) =>
      found(raceOverrides, pack(override({ entries: [any] }), override(two))).map(({ witness }) => witness?.role);
    expect(witnesses({ entries: [any, hurt] })).toEqual(['mt']);
    expect(witnesses({ entries: [any], template: '0x1~Other.esm' })).toEqual([undefined]);
  });

  test('needs two mods whose sets of entries differ', () => {
    expect(found(raceOverrides, pack(override({ entries: [any, lady] }), override({ entries: [lady, any] })))).toEqual(
      [],
    );
    expect(found(raceOverrides, pack(override({ entries: [lady] }), additive(hurt), [any]))).toEqual([]);
    const together = { 'A.esp': override({ entries: [lady] }), 'B.esp': override({ entries: [hurt] }) };
    expect(found(raceOverrides, packOf({ together }))).toEqual([]);
  });
});
