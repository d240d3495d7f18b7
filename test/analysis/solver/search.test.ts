import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Contest } from '../../../src/analysis/solver/contest.ts';
import { coverOf } from '../../../src/analysis/solver/cover.ts';
import { findWorld } from '../../../src/analysis/solver/search.ts';

const familyOf = (name, exclusive, size) => {
  const family = { name, exclusive };
  return { family, facts: Array.from({ length: size }, (_, index) => ({ family, text: `${name}${index}` })) };
};
const testOf = ({ family }, anyOf, noneOf = []) => ({ family, anyOf: new Set(anyOf), noneOf: new Set(noneOf) });
const rulesOf = (lists) => lists.map((tests, rank) => ({ tests, rank, priority: rank }));
const OPEN = { given: [], absent: [] };

const holds = (tests, facts) =>
  tests.every(
    ({ anyOf, noneOf }) =>
      (anyOf.size === 0 || facts.some((fact) => anyOf.has(fact))) && !facts.some((fact) => noneOf.has(fact)),
  );

describe('findWorld', () => {
  const sorts = [familyOf('a', true, 3), familyOf('b', true, 2), familyOf('c', false, 3), familyOf('d', false, 2)];
  const choicesOf = ({ family, facts }) =>
    family.exclusive
      ? [[], ...facts.map((fact) => [fact])]
      : facts.reduce((sets, fact) => sets.flatMap((set) => [set, [...set, fact]]), [[]]);
  const worlds = sorts.reduce((all, sort) => all.flatMap((w) => choicesOf(sort).map((c) => [...w, ...c])), [[]]);
  const anyTest = fc.constantFrom(...sorts).chain((sort) => {
    const some = fc.subarray(sort.facts, { maxLength: 2 });
    return fc.tuple(some, some).map(([anyOf, noneOf]) => testOf(sort, anyOf, noneOf));
  });
  const anyRules = fc.array(fc.array(anyTest, { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 25 });

  it('agrees with trying every world, and its covers have nothing to spare', () => {
    const seen = { found: 0, none: 0, joint: 0 };
    fc.assert(
      fc.property(anyRules, (lists) => {
        const rules = rulesOf(lists);
        const contest = new Contest(OPEN, rules);
        for (const rule of rules) {
          const wins = (facts, rivals) => holds(rule.tests, facts) && !rivals.some(({ tests }) => holds(tests, facts));
          const escapes = (rivals) => worlds.some((facts) => wins(facts, rivals));
          const stronger = rules.slice(0, rule.rank);
          const answer = findWorld(contest, rule);
          seen[answer.status]++;
          expect(answer.status).toBe(escapes(stronger) ? 'found' : 'none');
          if (answer.status === 'found') {
            expect(wins([...answer.world.facts], stronger)).toBe(true);
            for (const { family } of sorts.slice(0, 2)) expect(answer.world.of(family).length).toBeLessThan(2);
            continue;
          }
          const cover = coverOf(rule, [contest], answer.rivals);
          expect(escapes(cover)).toBe(false);
          if (cover.every((rival) => !escapes([rival]))) continue;
          seen.joint++;
          for (const rival of cover) expect(escapes(cover.filter((other) => other !== rival))).toBe(true);
        }
      }),
      { numRuns: 300 },
    );
    expect(Math.min(...Object.values(seen))).toBeGreaterThan(20);
  });

  it('jumps back over choices that a failure does not depend on', () => {
    const free = Array.from({ length: 40 }, (_, index) => familyOf(`free${index}`, false, 2));
    const tag = familyOf('tag', false, 3);
    const rules = rulesOf([
      ...free.map((sort) => [testOf(sort, [], sort.facts)]),
      [testOf(tag, [], tag.facts)],
      [testOf(tag, tag.facts)],
      [],
    ]);
    const answer = findWorld(new Contest(OPEN, rules), rules.at(-1), { steps: 20_000 });
    expect(answer).toEqual({ status: 'none', rivals: new Set([rules[40], rules[41]]) });
  });

  it.each([1, 2])('gets past 1,500 rivals that each leave %i ways out, in linear steps', (ways) => {
    const tags = familyOf('tag', false, 1500 * ways);
    const exclusion = (_, index) => [testOf(tags, [], tags.facts.slice(index * ways, (index + 1) * ways))];
    const rules = rulesOf([...Array.from({ length: 1500 }, exclusion), []]);
    expect(findWorld(new Contest(OPEN, rules), rules.at(-1), { steps: 30_000 }).world.facts.size).toBe(1500);
  });

  it('says undecided, not none, when the budget ends', () => {
    const pigeons = Array.from({ length: 6 }, (_, index) => familyOf(`pigeon${index}`, true, 5));
    const shared = pigeons.flatMap((a, index) =>
      pigeons.slice(0, index).flatMap((b) => a.facts.map((hole, n) => [testOf(a, [hole]), testOf(b, [b.facts[n]])])),
    );
    const rules = rulesOf([...shared, pigeons.map((pigeon) => testOf(pigeon, pigeon.facts))]);
    const contest = new Contest(OPEN, rules);
    expect(findWorld(contest, rules.at(-1), { steps: 500 }).status).toBe('undecided');
    expect(findWorld(contest, rules.at(-1)).status).toBe('none');
  });

  it('keeps to the setting', () => {
    const [sort] = sorts;
    const [rule] = rulesOf([[testOf(sort, [sort.facts[0]])]]);
    const statusIn = (setting) => findWorld(new Contest({ ...OPEN, ...setting }, [rule]), rule).status;
    expect(statusIn({})).toBe('found');
    expect(statusIn({ absent: [sort.family] })).toBe('none');
    expect(statusIn({ given: [testOf(sort, [sort.facts[1]])] })).toBe('none');
  });
});
