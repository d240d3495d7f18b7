import {
  isContainer,
  KeyedMap,
  mapKindFor,
  takesKey,
  type Container,
  type Key,
  type Value,
} from '../model/containers.ts';
import type { LoadOrder } from '../model/load-order.ts';
import { cutPath, stepAt, type Step } from './steps.ts';

/** Why a path reaches nothing. `explainMiss` puts it into words. */
export class Miss {
  readonly path: string;
  readonly step: Step;
  /** What the path had reached before that step. */
  readonly holder: Value;
  /** The step was read as an operator. */
  readonly operator: boolean;

  constructor(path: string, step: Step, holder: Value, operator = false) {
    this.path = path;
    this.step = step;
    this.holder = holder;
    this.operator = operator;
  }
}

/** Follows a path in which `@` is an ordinary character. The empty path is the container itself. */
export function follow(root: Container, wholePath: string): Value | Miss {
  const path = cutPath(wholePath);
  let value: Value = root;
  for (let at = 0; at < path.length;) {
    const step = stepAt(path, at);
    const next: Value | undefined = take(value, step);
    if (next === undefined) return new Miss(path, step, value);
    value = next;
    at = step.end;
  }
  return value;
}

/** What `hasPath` and `solvedValueType` see: as `follow`, but the empty path fails. */
export function lookUp(root: Container, path: string): Value | Miss {
  return path === '' ? new Miss(path, { key: undefined, start: 0, end: 0 }, root) : follow(root, path);
}

export function take(holder: Value, { key }: Step): Value | undefined {
  return key !== undefined && isContainer(holder) ? holder.get(key) : undefined;
}

/** The one change that carries a setter out. `value` is wrapped in whatever maps had to be created. */
export interface Assignment {
  readonly container: Container;
  readonly key: Key;
  readonly value: Value;
}

/** Works out what a setter does, and changes nothing, so that one that fails midway leaves no trace. */
export function planAssignment(
  root: Container,
  wholePath: string,
  value: Value,
  createMissingKeys: boolean,
  order: LoadOrder,
): Assignment | Miss {
  const path = cutPath(wholePath);
  if (path === '') return new Miss(path, { key: undefined, start: 0, end: 0 }, root);
  let holder: Value = root;
  let step = stepAt(path, 0);
  let next = take(holder, step);
  while (next !== undefined && step.end < path.length) {
    holder = next;
    step = stepAt(path, step.end);
    next = take(holder, step);
  }
  const { key } = step;
  if (key === undefined || !isContainer(holder)) return new Miss(path, step, holder);
  const exists = (key: Key): boolean => typeof key !== 'object' || order.loads(key.plugin);
  const creatable = createMissingKeys && holder.kind !== 'JArray' && takesKey(holder, key) && exists(key);
  if (next === undefined && !creatable) return new Miss(path, step, holder);

  const missing: Key[] = [];
  for (let link = step; link.end < path.length;) {
    link = stepAt(path, link.end);
    if (link.key === undefined || !exists(link.key)) return new Miss(path, { ...link, key: undefined }, holder);
    missing.push(link.key);
  }
  const wrapped = missing.reduceRight<Value>((inner, key) => new KeyedMap(mapKindFor(key), [key], [inner]), value);
  return { container: holder, key, value: wrapped };
}
