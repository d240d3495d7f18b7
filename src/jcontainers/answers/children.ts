import { keyFor } from '../documents/members.ts';
import { entriesOf, isContainer, spellKey, type Container, type Key } from '../model/containers.ts';
import { scalarJson, typeOf, type ReadType, type Value } from '../model/values.ts';
import { follow, Miss } from '../paths/follow.ts';
import { getCall, readFile, readTypeFor, solveCall, statement } from '../paths/papyrus.ts';
import { explainMiss } from '../paths/reasons.ts';
import { cutPath, isReachable, isTooLong, spellStep } from '../paths/steps.ts';
import type { Children, ChildrenRequest } from '../schemas.ts';
import { boundsOf, type PageRequest } from './page.ts';
import type { Subject } from './subject.ts';

/** A longer key or string is cut in a list of children. Solving its path gives all of a string. */
export const MAX_PREVIEW_LENGTH = 1024;

const KINDS = { JArray: 'array', JMap: 'map', JFormMap: 'form-map', JIntMap: 'int-map' } as const;

/** How a script gets to a value. */
interface Route {
  /** Null past a key that no path can reach. */
  readonly path: string | null;
  readonly read: (type: ReadType) => string;
}

export function childrenOf(subject: Subject, request: Omit<ChildrenRequest, 'document'> & PageRequest): Children {
  const { root, order } = subject;
  const file = readFile(subject.file.path);
  const byPath = (path: string): Route => ({ path, read: (type) => solveCall(file, path, type) });
  const below = (route: Route, container: Container, key: Key): Route => {
    const path = route.path !== null && isReachable(key) ? route.path + spellStep(key) : null;
    if (path !== null && !isTooLong(path)) return byPath(path);
    const shown = typeof key === 'string' ? preview(key) : key;
    return { path: null, read: (type) => getCall(route.read('object'), container, shown, type) };
  };

  let route = byPath(cutPath(request.path ?? ''));
  let value = follow(root, route.path!);
  for (const name of request.keys ?? []) {
    if (value instanceof Miss) break;
    const key = isContainer(value) ? keyFor(value.kind === 'JArray' ? 'JIntMap' : value.kind, name) : undefined;
    const child: Value | undefined = key === undefined ? undefined : (value as Container).get(key);
    if (child === undefined) {
      const [reached, step] = [route.path ?? '', spellStep(key ?? name)];
      const span = { start: reached.length, end: reached.length + step.length };
      value = new Miss(reached + step, { key: key ?? name, ...span }, value);
    } else [route, value] = [below(route, value as Container, key!), child];
  }

  const none = { items: [], total: 0, nextCursor: null };
  if (value instanceof Miss) return { found: false, type: 'absent', reason: explainMiss(value, order), ...none };
  if (!isContainer(value)) return { found: true, ...summaryOf(value), ...none };
  const container = value;
  const total = container.values.length;
  const { from, to, nextCursor } = boundsOf(request, total);
  const items = entriesOf(container, order, from, to).map(([key, child]) => {
    const { path, read } = below(route, container, key);
    const type = readTypeFor(child);
    const name = spellKey(key);
    const json = isContainer(child) ? undefined : scalarJson(child);
    const truncated = [name, json].some((text) => typeof text === 'string' && text.length > MAX_PREVIEW_LENGTH);
    return {
      key: preview(name),
      path,
      ...summaryOf(child),
      ...(json !== undefined && { value: typeof json === 'string' ? preview(json) : json }),
      ...(truncated && { truncated }),
      papyrus: statement(type, read(type)).slice(0, 8 * MAX_PREVIEW_LENGTH),
    };
  });
  return { found: true, ...summaryOf(container), items, total, nextCursor };
}

function summaryOf(value: Value): Pick<Children, 'type' | 'container' | 'count'> {
  return {
    type: typeOf(value),
    ...(isContainer(value) && { container: KINDS[value.kind], count: value.values.length }),
  };
}

function preview(text: string): string {
  return text.slice(0, MAX_PREVIEW_LENGTH);
}
