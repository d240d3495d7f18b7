// Comparisons of the world's numbers, as formulas.
import { all, any, FALSE, not, TRUE, type Formula } from '../../../analysis/solver/formula.ts';
import { compareAt, comparing, nextFloat, sharedCuts, type Quantity } from '../../../analysis/solver/quantity.ts';
import type { Comparison } from '../../../core/forms/records.ts';
import { compares, MIRRORED, viewOf, type Reading, type Test } from '../conditions/tests.ts';
import type { Unknowns } from './unknowns.ts';

export type NumberTest = Extract<Test, { kind: 'compare' }>;

type Pairing = NumberTest & { readonly right: Reading };

/** All at once, since a comparison of two quantities is made at the cuts that the others make. */
export function translateComparisons(tests: readonly NumberTest[], unknowns: Unknowns): Map<Test, Formula> {
  const formulas = new Map<Test, Formula>();
  const quantityOf = ({ fact }: Reading): Quantity => unknowns.of(fact).quantity!;
  const byStates = (reading: Reading, comparison: Comparison, other: Reading): Formula => {
    const unknown = unknowns.of(reading.fact);
    const inState = (state: number): Formula =>
      all([
        unknown.isIn((value) => value === state),
        compareWith(unknowns, other, MIRRORED[comparison], viewOf(reading, state)),
      ]);
    return any(unknown.states!.map(inState));
  };
  const [viewed, plain]: [Pairing[], Pairing[]] = [[], []];
  for (const test of tests) {
    const { left, comparison, right } = test;
    if (typeof right === 'number') formulas.set(test, compareWith(unknowns, left, comparison, right));
    else if (!quantityOf(left)) formulas.set(test, byStates(left, comparison, right));
    else if (!quantityOf(right)) formulas.set(test, byStates(right, MIRRORED[comparison], left));
    else if (isViewed(left) || isViewed(right)) viewed.push(test as Pairing);
    else if (left.fact === right.fact) formulas.set(test, compares(0, comparison, 0) ? TRUE : FALSE);
    else plain.push(test as Pairing);
  }
  for (const test of viewed) formulas.set(test, compareViews(unknowns, test));

  const partners = new Map<Quantity, Set<Quantity>>();
  for (const [a, b] of plain.map(({ left, right }) => [quantityOf(left), quantityOf(right)] as const)) {
    partners.set(a, (partners.get(a) ?? new Set()).add(b)).set(b, (partners.get(b) ?? new Set()).add(a));
  }
  const cutsOf = new Map<Quantity, number[]>();
  for (const start of partners.keys()) {
    if (cutsOf.has(start)) continue;
    const linked = new Set([start]);
    for (const quantity of linked) for (const partner of partners.get(quantity)!) linked.add(partner);
    // Only the ends of a chain of comparisons can have a single partner.
    const inner = [...linked].filter((quantity) => partners.get(quantity)!.size > 1).length;
    const cuts = sharedCuts([...linked], Math.min(linked.size, inner + 2));
    for (const quantity of linked) cutsOf.set(quantity, cuts);
  }
  for (const test of plain) {
    const [left, right] = [quantityOf(test.left), quantityOf(test.right)];
    formulas.set(test, compareAt(cutsOf.get(left)!, left, test.comparison, right));
  }
  return formulas;
}

export function compareWith(unknowns: Unknowns, reading: Reading, comparison: Comparison, value: number): Formula {
  const unknown = unknowns.of(reading.fact);
  const { quantity } = unknown;
  if (!quantity) return unknown.isIn((state) => compares(viewOf(reading, state), comparison, value));
  if (!isViewed(reading)) return quantity.is(comparison, value);
  const beyond = (strictly: '>' | '>='): Formula => {
    const least = leastFloat((number) => compares(viewOf({ ...reading, absolute: false }, number), strictly, value));
    return any([quantity.is('>=', least), reading.absolute ? quantity.is('<=', -least) : FALSE]);
  };
  return comparing(
    comparison,
    () => not(beyond('>=')),
    () => beyond('>'),
  );
}

function isViewed({ degrees, absolute, cut }: Reading): boolean {
  return Boolean(degrees) || Boolean(absolute) || Boolean(cut);
}

/**
 * Two quantities in different units have no cells in common. They are compared at sample values, and kept to worlds
 * in which the samples tell: where one lies between them, or both are equal to it.
 */
function compareViews(unknowns: Unknowns, { left, comparison, right }: Pairing): Formula {
  const sides = [left, right].map(({ fact }) => unknowns.of(fact));
  const samples = new Set(
    [left, right].flatMap((reading, side) =>
      sharedCuts([sides[side]!.quantity!], 2).map((cut) => viewOf(reading, cut)),
    ),
  );
  const at = (first: Comparison, second: Comparison): Formula =>
    any(
      [...samples]
        .filter(Number.isFinite)
        .map((sample) =>
          all([compareWith(unknowns, left, first, sample), compareWith(unknowns, right, second, sample)]),
        ),
    );
  const [below, above] = [at('<', '>='), at('>=', '<')];
  const told = any([below, above, at('==', '==')]);
  for (const { family } of sides) family.implies = all([family.implies ?? TRUE, told]);
  return comparing(
    comparison,
    () => below,
    () => above,
  );
}

/** Of those that pass, where every greater one does too. Infinity if none does. */
function leastFloat(passes: (number: number) => boolean): number {
  let [low, high] = [nextFloat(-Infinity, 1), nextFloat(Infinity, -1)];
  if (passes(low) || !passes(high)) return passes(low) ? low : Infinity;
  for (let middle; (middle = Math.fround((low + high) / 2)) !== low && middle !== high;) {
    if (passes(middle)) high = middle;
    else low = middle;
  }
  return high;
}
