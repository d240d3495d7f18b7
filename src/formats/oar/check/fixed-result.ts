// Conditions whose result cannot vary, each judged alone. A submod whose own list cannot pass is a dead submod.
import { not } from '../../../analysis/solver/formula.ts';
import { shortestFloat32 } from '../../../core/json/float32.ts';
import { ANY_FLOAT, whole, type Domain } from '../../../core/snapshot/fields.ts';
import type { LinkedCondition } from '../conditions/link.ts';
import { compares, partsOf, resultWithin, viewOf, type Reading, type Test } from '../conditions/tests.ts';
import { Formulas, neverHolds } from '../conflicts/formulas.ts';

/** The largest AND, OR or XOR, written out, whose conditions are judged together. */
export const MAX_JUDGED_TESTS = 100;
const JUDGING_BUDGET = 2000;

const containers = new WeakMap<LinkedCondition, boolean | undefined>();

/** A container whose children's results are fixed is left out: they are reported. */
export function fixedResultOf(linked: LinkedCondition): boolean | undefined {
  if (linked.condition.type!.test) return resultOf(linked.test);
  if (!containers.has(linked)) containers.set(linked, resultOfContainer(linked));
  return containers.get(linked);
}

function resultOfContainer({ condition, test, children }: LinkedCondition): boolean | undefined {
  const enabled = children.filter((child) => !child.condition.disabled);
  if (enabled.length === 0) return test.kind === 'constant' ? test.value : undefined;
  if (!['AND', 'OR', 'XOR'].includes(condition.type!.name) || enabled.length < 2) return undefined;
  if (!readsFactTwice(test) || enabled.some(holdsFixed)) return undefined;
  const formula = new Formulas([], [test]).of(test);
  const budget = { steps: JUDGING_BUDGET };
  return neverHolds(formula, budget) ? false : neverHolds(not(formula), budget) ? true : undefined;
}

/** Only then can its conditions settle each other. False also for one that is too large. */
function readsFactTwice(test: Test): boolean {
  const tests = [test];
  for (const each of tests) {
    if (tests.length + partsOf(each).length > MAX_JUDGED_TESTS) return false;
    tests.push(...partsOf(each));
  }
  const facts = tests.flatMap((each) => ('fact' in each ? each.fact : each.kind === 'compare' ? each.left.fact : []));
  return new Set(facts).size < facts.length;
}

/** What is fixed within it is reported there, or rests on what is installed. */
function holdsFixed(linked: LinkedCondition): boolean {
  const { condition, test, children } = linked;
  if (condition.disabled) return false;
  if (test.kind === 'constant' || children.some(holdsFixed)) return true;
  return condition.type !== undefined && fixedResultOf(linked) !== undefined;
}

function resultOf(test: Test): boolean | undefined {
  switch (test.kind) {
    case 'constant':
      return test.value;
    case 'not': {
      const result = resultOf(test.part);
      return result === undefined ? undefined : !result;
    }
    case 'all':
      return test.parts.some((part) => resultOf(part) === false) ? false : undefined;
    case 'compare': {
      const { left, comparison, right } = test;
      if (typeof right !== 'number') {
        return right.fact === left.fact && !right.cut && !right.absolute ? compares(0, comparison, 0) : undefined;
      }
      const { min, max, whole: isWhole } = domainOf(left);
      if (isWhole && !Number.isInteger(right) && (comparison === '==' || comparison === '!='))
        return comparison === '!=';
      return resultWithin(min, max, comparison, right);
    }
    default:
      return undefined;
  }
}

function domainOf(reading: Reading): Domain {
  const { min, max, whole: isWhole } = reading.fact.field as Domain;
  return { min: reading.absolute ? 0 : viewOf(reading, min), max: viewOf(reading, max), whole: isWhole };
}

/** A clause that starts with a colon, or nothing. */
export function whyFixed({ condition, test, children }: LinkedCondition): string {
  const { name, test: isLeaf } = condition.type!;
  if (!isLeaf) {
    if (children.some((child) => !child.condition.disabled)) return ': its conditions together allow no other result';
    return children.length > 0 ? ': all of its conditions are disabled' : ': it holds no conditions';
  }
  if (name === 'IsAttackTypeKeyword') return ': OAR matches this keyword only if it is given as a form';
  if (name === 'Random') return ': every draw between its bounds gives that';
  const inner = test.kind === 'not' ? test.part : test;
  if (inner.kind !== 'compare' || typeof inner.right !== 'number') return '';
  const { min, max, whole: isWhole } = domainOf(inner.left);
  const from = min > (isWhole ? whole().min : viewOf({}, ANY_FLOAT.min)) ? ` from ${shortestFloat32(min)}` : '';
  const to = max < (isWhole ? whole().max : viewOf({}, ANY_FLOAT.max)) ? ` to ${shortestFloat32(max)}` : '';
  return `: what it reads is a ${isWhole ? 'whole ' : ''}number${from}${to}`;
}
