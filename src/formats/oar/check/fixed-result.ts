// Conditions whose result cannot vary, each judged alone. What only several rule out together is a dead submod.
import { shortestFloat32 } from '../../../core/json/float32.ts';
import { ANY_FLOAT, whole, type Domain } from '../../../core/snapshot/fields.ts';
import type { LinkedCondition } from '../conditions/link.ts';
import { compares, resultWithin, viewOf, type Reading, type Test } from '../conditions/tests.ts';

/** A container whose children's results are fixed is left out: they are reported. */
export function fixedResultOf({ condition, test, children }: LinkedCondition): boolean | undefined {
  if (condition.type!.test) return resultOf(test);
  const enabled = children.filter((child) => !child.condition.disabled);
  if (enabled.length === 0) return test.kind === 'constant' ? test.value : undefined;
  if (!hasOpposites(enabled) || !['AND', 'OR'].includes(condition.type!.name)) return undefined;
  return (condition.type!.name === 'OR') !== condition.negated;
}

function hasOpposites(children: readonly LinkedCondition[]): boolean {
  const tests = new Set(children.map(({ test }) => test));
  return children.some(({ test }) => test.kind === 'not' && tests.has(test.part));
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
    if (hasOpposites(children)) return ': it holds a condition and its opposite';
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
