import { quote, startOf } from '../../../core/diagnostics/wording.ts';
import { keyFor } from '../documents/members.ts';
import { entriesOf, isContainer, spellKey, type Container, type Key, type Value } from '../model/containers.ts';
import { scalarJson, typeOf, type ReadType } from '../model/values.ts';
import { follow, Miss } from '../paths/follow.ts';
import { getCall, getNthCall, readFile, readTypeFor, solveCall, statement } from '../paths/papyrus.ts';
import { explainMiss, pathWarnings } from '../paths/reasons.ts';
import { cutPath, isReachable, isTooLong, spellStep } from '../paths/steps.ts';
import type { Children, ChildrenRequest, Reason } from '../schemas.ts';
import { missingPluginWarnings, type Subject } from './subject.ts';

/** A longer key or string is cut in a list of children. Solving its path gives all of a string. */
const MAX_PREVIEW_LENGTH = 1024;

const KINDS = { JArray: 'array', JMap: 'map', JFormMap: 'form-map', JIntMap: 'int-map' } as const;

/** How a script gets to a value. */
interface Route {
  /** Null past a key that no path can reach. */
  readonly path: string | null;
  readonly read: (type: ReadType) => string;
}

/** @param boundsOf Which of a container's values to list, given how many it has. */
export function childrenOf(
  subject: Subject,
  request: Omit<ChildrenRequest, 'document'>,
  boundsOf: (total: number) => { from: number; to: number; nextCursor: string | null },
): Children {
  const { order } = subject;
  const warnings = [...pathWarnings(request.path ?? ''), ...missingPluginWarnings(subject)];
  const none = { items: [], total: 0, nextCursor: null, warnings };
  const place = reach(subject, cutPath(request.path ?? ''), request.keys ?? []);
  if ('code' in place) return { found: false, type: 'absent', reason: place, ...none };
  const { route, value: container } = place;
  if (!isContainer(container)) return { found: true, ...summaryOf(container), ...none };
  const total = container.values.length;
  const { from, to, nextCursor } = boundsOf(total);
  const items = entriesOf(container, order, from, to).map(([key, child]) => {
    const { path, read } = routeBelow(subject, route, container, key);
    const type = readTypeFor(child);
    const name = spellKey(key);
    const json = isContainer(child) ? undefined : scalarJson(child);
    const truncated = [name, json].some((text) => typeof text === 'string' && text.length > MAX_PREVIEW_LENGTH);
    return {
      key: startOf(name, MAX_PREVIEW_LENGTH),
      path,
      ...summaryOf(child),
      ...(json !== undefined && { value: typeof json === 'string' ? startOf(json, MAX_PREVIEW_LENGTH) : json }),
      ...(truncated && { truncated }),
      papyrus: startOf(statement(type, read(type)), 8 * MAX_PREVIEW_LENGTH),
    };
  });
  return { found: true, ...summaryOf(container), items, total, nextCursor, warnings };
}

/** Follows the path, then the keys. */
function reach(subject: Subject, path: string, keys: readonly string[]): { route: Route; value: Value } | Reason {
  const start = follow(subject.root, path);
  if (start instanceof Miss) return explainMiss(start, subject.order);
  let [route, value] = [routeBy(subject, path), start];
  for (const [position, name] of keys.entries()) {
    const key = (isContainer(value) ? keyFor(value.kind === 'JArray' ? 'JIntMap' : value.kind, name) : name) ?? name;
    const child = isContainer(value) ? value.get(key) : undefined;
    if (child !== undefined) {
      [route, value] = [routeBelow(subject, route, value as Container, key), child];
      continue;
    }
    const [reached, step] = [route.path ?? '', spellStep(key)];
    const miss = new Miss(reached + step, { key, start: reached.length, end: reached.length + step.length }, value);
    if (route.path !== null) return explainMiss(miss, subject.order);
    // No path leads here, so none can be given as reached, or suggested.
    const {
      code,
      message,
      keys: listed,
    } = explainMiss(miss, subject.order, `The value of ${quote(keys[position - 1]!)}`);
    return { code, message, step, keys: listed };
  }
  return { route, value };
}

function routeBy({ file }: Subject, path: string): Route {
  return { path, read: (type) => solveCall(readFile(file.path), path, type) };
}

function routeBelow(subject: Subject, route: Route, container: Container, key: Key): Route {
  const path = route.path !== null && isReachable(key) ? route.path + spellStep(key) : null;
  if (path !== null && !isTooLong(path)) return routeBy(subject, path);
  if (container.kind === 'JArray' || (key !== '' && spellKey(key).length <= MAX_PREVIEW_LENGTH)) {
    return { path: null, read: (type) => getCall(route.read('object'), container, key, type) };
  }
  const position = container.sortedKeys(subject.order).rankOf(key);
  return { path: null, read: (type) => getNthCall(route.read('object'), container, position, type) };
}

function summaryOf(value: Value): Pick<Children, 'type' | 'container' | 'count'> {
  return {
    type: typeOf(value),
    ...(isContainer(value) && { container: KINDS[value.kind], count: value.values.length }),
  };
}
