import { isContainer, type Container, type Key, type Value } from '../model/containers.ts';
import { Float } from '../model/float.ts';
import { Form } from '../model/form.ts';
import { UNKNOWN_ORDER } from '../model/load-order.ts';
import { cutPath, spellStep } from '../paths/steps.ts';

const MAX_CHANGED_PATHS = 100;
/** Two documents that share their containers in different ways can make more pairs than they have values. */
const MAX_COMPARISONS = 5_000_000;

export interface Changes {
  /** Whose values differ, or that only one document has. The shallowest come first. */
  readonly paths: string[];
  /** There may be more. */
  readonly truncated: boolean;
}

/** Compares what JContainers reads, so layout, key order and a key's letter case make no difference. */
export function changesBetween(before: Container, after: Container): Changes {
  if (before.kind !== after.kind) return { paths: [''], truncated: false };
  const paths: string[] = [];
  const compared = new Map([[before, new Set([after])]]);
  const queue: [Container, Container, string][] = [[before, after, '']];
  let comparisons = 0;
  for (const [left, right, path] of queue) {
    for (const key of keysOfEither(left, right)) {
      if (++comparisons > MAX_COMPARISONS) return { paths, truncated: true };
      const [a, b] = [left.get(key), right.get(key)];
      if (isContainer(a) && isContainer(b) && a.kind === b.kind) {
        const partners = compared.get(a) ?? new Set();
        if (!partners.has(b)) queue.push([a, b, path + spellStep(key)]);
        compared.set(a, partners.add(b));
      } else if (!sameScalar(a, b)) {
        if (paths.length === MAX_CHANGED_PATHS) return { paths, truncated: true };
        paths.push(cutPath(path + spellStep(key)));
      }
    }
  }
  return { paths, truncated: false };
}

function keysOfEither(left: Container, right: Container): Iterable<Key> {
  if (left.kind === 'JArray' || right.kind === 'JArray') {
    return (left.values.length > right.values.length ? left : right).values.keys();
  }
  const [before, after] = [left.sortedKeys(UNKNOWN_ORDER).slice(), right.sortedKeys(UNKNOWN_ORDER).slice()];
  return before.concat(after.filter((key) => left.slotOf(key) < 0));
}

function sameScalar(a: Value | undefined, b: Value | undefined): boolean {
  if (a instanceof Float && b instanceof Float) return a.value === b.value;
  return a instanceof Form && b instanceof Form ? a.key === b.key : a === b;
}
