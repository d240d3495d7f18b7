import type { Span } from '../../../core/diagnostics/positions.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import { isContainer, type Container } from '../model/containers.ts';
import { UNKNOWN_ORDER } from '../model/load-order.ts';
import { describeValue } from '../model/values.ts';
import { follow, Miss } from '../paths/follow.ts';
import { explainMiss } from '../paths/reasons.ts';
import { DOCUMENT_RULES as RULES } from '../rules.ts';
import type { Report } from './report.ts';

/** A `__reference|` string, and the slot that it fills. */
export interface Reference extends Span {
  readonly path: string;
  readonly holder: Container;
  readonly slot: number;
}

/** Fills the slots in byte order of the paths, as JContainers does. Until its turn, a slot holds none. */
export function resolveReferences(root: Container, references: readonly Reference[], report: Report): void {
  const byPath = new Map<string, Reference[]>();
  for (const reference of references) {
    const same = byPath.get(reference.path);
    if (same) same.push(reference);
    else byPath.set(reference.path, [reference]);
  }
  const asBytes = (path: string): [string, string] => [Buffer.from(path).toString('latin1'), path];
  const paths = Array.from(byPath.keys(), asBytes).sort(([a], [b]) => (a < b ? -1 : 1));
  const broken: string[] = [];
  for (const [, path] of paths) {
    const target = follow(root, path);
    if (target instanceof Miss || !isContainer(target)) broken.push(path);
    else for (const { holder, slot } of byPath.get(path)!) holder.values[slot] = target;
  }
  for (const path of broken) {
    const message = `The reference to ${quote(path)} reaches no container, so the value is none.`;
    for (const reference of byPath.get(path)!) {
      report.reporter.add(RULES['jc-broken-reference'], reference, message, () => explainBroken(root, path));
    }
  }
}

function explainBroken(root: Container, path: string): string {
  const target = follow(root, path);
  if (target instanceof Miss) return explainMiss(target, UNKNOWN_ORDER).message;
  return isContainer(target)
    ? 'It goes through another reference, which is resolved later. Give the path at which the container is written out.'
    : `It reaches ${describeValue(target)}. Only objects and lists can be shared.`;
}
