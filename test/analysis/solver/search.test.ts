import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Arena } from '../../../src/analysis/solver/arena.ts';
import { coverOf } from '../../../src/analysis/solver/cover.ts';
import { all, any, exactlyOne, holding, not, oneOf, OPAQUE, TRUE } from '../../../src/analysis/solver/formula.ts';
import { compareAt, Quantity, sharedCuts } from '../../../src/analysis/solver/quantity.ts';
import { solve } from '../../../src/analysis/solver/search.ts';

const familyOf = (name, exclusive, size) => {
  const family = { name, exclusive };
  return { family, atoms: Array.from({ length: size }, (_, index) => ({ family, text: `${name}${index}` })) };
};
const some = ({ family }, atoms) => oneOf(family, new Set(atoms));
const contendersOf = (conditions) => conditions.map((condition, rank) => ({ condition, rank, tier: rank }));
const OPEN = { given: TRUE, absent: [] };

const COMPARE = {
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};
const anyComparison = fc.constantFrom(...Object.keys(COMPARE));

describe('against trying every world', () => {
  const [colour, tag] = [familyOf('colour', true, 3), familyOf('tag', false, 3)];
  const mystery = { family: OPAQUE, text: 'mystery' };
  tag.atoms[0].implies = not(holding(colour.atoms[0]));
  colour.family.implies = not(all([holding(tag.atoms[1]), holding(tag.atoms[2])]));

  const subsets = (atoms) => atoms.reduce((sets, atom) => sets.flatMap((set) => [set, [...set, atom]]), [[]]);
  const worlds = [[], ...colour.atoms.map((atom) => [atom])]
    .flatMap((held) => subsets([...tag.atoms, mystery]).map((more) => [...held, ...more]))
    .filter((held) => !(held.includes(tag.atoms[0]) && held.includes(colour.atoms[0])))
    .filter((held) => !(held[0]?.family === colour.family && tag.atoms.slice(1).every((atom) => held.includes(atom))))
    .flatMap((held) => [-2, -1, -0.5, 0, 0.25, 0.5, 1].flatMap((x) => [1, 2, 3].map((n) => ({ held, x, n }))));

  // Each condition is made twice: as a formula, and as a plain function of a world.
  const { condition: anyCondition } = fc.letrec((tie) => ({
    condition: fc.oneof({ maxDepth: 3, withCrossShrink: true }, tie('test'), tie('not'), tie('list'), tie('list')),
    test: fc.oneof(
      ...[colour, tag, tag, { family: OPAQUE, atoms: [mystery] }].map((sort) =>
        fc.subarray(sort.atoms, { minLength: 1, maxLength: Math.min(2, sort.atoms.length) }).map((atoms) => ({
          formula: () => some(sort, atoms),
          passes: ({ held }) => atoms.some((atom) => held.includes(atom)),
        })),
      ),
      ...Object.entries({ x: [-1, 0, 0.5], n: [0, 1, 1.5, 2] }).map(([name, values]) =>
        fc.tuple(anyComparison, fc.constantFrom(...values)).map(([comparison, value]) => ({
          formula: (quantities) => quantities[name].is(comparison, value),
          passes: (world) => COMPARE[comparison](world[name], value),
        })),
      ),
    ),
    not: tie('condition').map((part) => ({ formula: (q) => not(part.formula(q)), passes: (w) => !part.passes(w) })),
    list: fc
      .tuple(
        fc.constantFrom(all, all, all, any, exactlyOne),
        fc.array(tie('condition'), { minLength: 2, maxLength: 3 }),
      )
      .map(([join, parts]) => ({
        formula: (quantities) => join(parts.map((part) => part.formula(quantities))),
        passes(world) {
          const count = parts.filter((part) => part.passes(world)).length;
          return join === all ? count === parts.length : join === any ? count > 0 : count === 1;
        },
      })),
  }));

  it('finds a world exactly where there is one, and its covers have nothing to spare', () => {
    const seen = { found: 0, none: 0, joint: 0, sure: 0, unsure: 0 };
    fc.assert(
      fc.property(fc.array(anyCondition, { minLength: 3, maxLength: 9 }), (conditions) => {
        const quantities = { x: new Quantity('x'), n: new Quantity('n', { whole: true, min: 1, rest: 1 }) };
        const contenders = contendersOf(conditions.map(({ formula }) => formula(quantities)));
        const arena = new Arena(OPEN, contenders);
        const worldOf = ({ assignment }) => ({
          held: [...assignment.atoms],
          x: Math.fround(quantities.x.valueIn(assignment)),
          n: quantities.n.valueIn(assignment),
        });
        for (const contender of contenders) {
          const wins = (world, rivals) =>
            conditions[contender.rank].passes(world) && !rivals.some(({ rank }) => conditions[rank].passes(world));
          const escapes = (rivals) => worlds.some((world) => wins(world, rivals));
          const stronger = contenders.slice(0, contender.rank);
          const solution = solve(arena, contender);
          seen[solution.status]++;
          expect(solution.status).toBe(escapes(stronger) ? 'found' : 'none');
          if (solution.status === 'found') {
            expect(wins(worldOf(solution), stronger)).toBe(true);
            expect(solution.assignment.of(colour.family).length).toBeLessThan(2);
            const sure = solve(arena, { ...contender, surely: true });
            seen[sure.status === 'found' ? 'sure' : 'unsure']++;
            if (sure.status !== 'found') continue;
            const world = worldOf(sure);
            expect([wins(world, stronger), wins({ ...world, held: [...world.held, mystery] }, stronger)]).toEqual([
              true,
              true,
            ]);
            continue;
          }
          const cover = coverOf(contender, [arena], solution.rivals);
          expect(escapes(cover)).toBe(false);
          if (cover.every((rival) => !escapes([rival]))) continue;
          seen.joint++;
          for (const rival of cover) expect(escapes(cover.filter((other) => other !== rival))).toBe(true);
        }
      }),
      { numRuns: 250 },
    );
    expect(Math.min(...Object.values(seen))).toBeGreaterThan(3);
  });

  it('compares quantities with each other', () => {
    const names = ['a', 'b', 'n'];
    const floats = [-3, -2, -1, 0, 0.3, 0.6, 1, 1.3, 1.6, 2, 2.3, 2.6, 3, 3.3, 3.6, 4, 5, 6].map(Math.fround);
    const worlds = floats.flatMap((a) => floats.flatMap((b) => [1, 2, 3, 4, 5].map((n) => ({ a, b, n }))));
    const anyTest = fc.tuple(fc.constantFrom(...names), anyComparison, fc.constantFrom(...names, ...names, 0, 1, 2));
    const seen = { found: 0, none: 0 };
    fc.assert(
      fc.property(fc.array(anyTest, { minLength: 2, maxLength: 5 }), (tests) => {
        const of = {
          a: new Quantity('a'),
          b: new Quantity('b'),
          n: new Quantity('n', { whole: true, min: 1, rest: 1 }),
        };
        for (const [left, comparison, right] of tests) if (!of[right]) of[left].is(comparison, right);
        const cuts = sharedCuts(Object.values(of), 3);
        const parts = tests.map(([left, comparison, right]) =>
          of[right] ? compareAt(cuts, of[left], comparison, of[right]) : of[left].is(comparison, right),
        );
        const passes = (world) => tests.every(([left, is, right]) => COMPARE[is](world[left], world[right] ?? right));
        const solution = solve(new Arena(OPEN, []), { condition: all(parts), tier: 0 });
        seen[solution.status]++;
        expect(solution.status).toBe(worlds.some(passes) ? 'found' : 'none');
        if (solution.status !== 'found') return;
        const values = names.map((name) => [name, Math.fround(of[name].valueIn(solution.assignment))]);
        expect(passes(Object.fromEntries(values))).toBe(true);
      }),
      { numRuns: 100 },
    );
    expect(Math.min(...Object.values(seen))).toBeGreaterThan(10);
  });
});

describe('solve', () => {
  it('knows that no float lies between two neighbours, and gives round values', () => {
    const x = new Quantity('x');
    const valueOf = (...parts) => {
      const solution = solve(new Arena(OPEN, []), { condition: all(parts), tier: 0 });
      return solution.status === 'found' ? x.valueIn(solution.assignment) : solution.status;
    };
    expect(valueOf(x.is('>', 1), x.is('<', 1 + 2 ** -23))).toBe('none');
    expect(valueOf(x.is('>', Math.fround(0.3)), x.is('<', 0.5))).toBe(0.4);
    expect(valueOf(x.is('==', Math.fround(-0.7)))).toBe(-0.7);
    expect(valueOf(x.is('>', 40))).toBe(41);
  });

  it('jumps back over choices that a failure does not depend on', () => {
    const free = Array.from({ length: 40 }, (_, index) => familyOf(`free${index}`, false, 2));
    const tag = familyOf('tag', false, 3);
    const contenders = contendersOf([
      ...free.map((sort) => not(some(sort, sort.atoms))),
      not(some(tag, tag.atoms)),
      some(tag, tag.atoms),
      TRUE,
    ]);
    const solution = solve(new Arena(OPEN, contenders), contenders.at(-1), { steps: 20_000 });
    expect(solution).toEqual({ status: 'none', rivals: new Set([contenders[40], contenders[41]]) });
  });

  it.each([1, 2])('gets past 1,500 rivals that each leave %i ways out, in linear steps', (ways) => {
    const tags = familyOf('tag', false, 1500 * ways);
    const exclusion = (_, index) => not(some(tags, tags.atoms.slice(index * ways, (index + 1) * ways)));
    const contenders = contendersOf([...Array.from({ length: 1500 }, exclusion), TRUE]);
    expect(solve(new Arena(OPEN, contenders), contenders.at(-1), { steps: 30_000 }).assignment.atoms.size).toBe(1500);
  });

  it('says undecided, not none, when the budget ends', () => {
    const pigeons = Array.from({ length: 6 }, (_, index) => familyOf(`pigeon${index}`, true, 5));
    const shared = pigeons.flatMap((a, index) =>
      pigeons.slice(0, index).flatMap((b) => a.atoms.map((hole, n) => all([holding(hole), holding(b.atoms[n])]))),
    );
    const contenders = contendersOf([...shared, all(pigeons.map((pigeon) => some(pigeon, pigeon.atoms)))]);
    const arena = new Arena(OPEN, contenders);
    expect(solve(arena, contenders.at(-1), { steps: 500 }).status).toBe('undecided');
    expect(solve(arena, contenders.at(-1)).status).toBe('none');
  });

  it('keeps to the setting', () => {
    const { family, atoms } = familyOf('a', true, 2);
    const [contender] = contendersOf([holding(atoms[0])]);
    const statusIn = (setting) => solve(new Arena({ ...OPEN, ...setting }, [contender]), contender).status;
    expect(statusIn({})).toBe('found');
    expect(statusIn({ absent: [family] })).toBe('none');
    expect(statusIn({ given: holding(atoms[1]) })).toBe('none');
  });
});
