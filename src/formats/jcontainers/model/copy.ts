import type { Budget } from './budget.ts';
import { isContainer, JArray, KeyedMap, type Container } from './containers.ts';

export function shallowCopy(container: Container, budget: Budget): Container {
  budget.spend(container.values.length + 1);
  const values = container.values.slice();
  return container.kind === 'JArray'
    ? new JArray(values)
    : new KeyedMap(container.kind, container.keys.slice(), values);
}

/** The copy shares containers, and has cycles, wherever the original does. */
export function deepCopy(root: Container, budget: Budget): Container {
  const copies = new Map([[root, shallowCopy(root, budget)]]);
  for (const { values } of copies.values()) {
    for (let slot = 0; slot < values.length; slot++) {
      const child = values[slot];
      if (!isContainer(child)) continue;
      let copy = copies.get(child);
      if (!copy) copies.set(child, (copy = shallowCopy(child, budget)));
      values[slot] = copy;
    }
  }
  return copies.get(root)!;
}

/** The roots, and every container that they hold at any depth. */
export function reachableFrom(roots: Iterable<Container>): Set<Container> {
  const reached = new Set(roots);
  for (const { values } of reached) for (const value of values) if (isContainer(value)) reached.add(value);
  return reached;
}
