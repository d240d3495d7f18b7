import { startOf } from '../../../core/diagnostics/wording.ts';
import { entriesOf, isContainer, spellKey, type Container, type Value } from '../model/containers.ts';
import { scalarJson, typeOf } from '../model/values.ts';
import type { Run } from './run.ts';
import { PLAIN } from './save.ts';

export const MAX_JDB_ROWS = 5000;
const MAX_ROWS_PER_CONTAINER = 200;
const MAX_TEXT_LENGTH = 500;

export interface JdbRow {
  parent: number | null;
  key: string;
  type: string;
  value?: unknown;
  count?: number;
  object?: number;
  sameAs?: number;
}

/** Each domain's JDB, level by level, so that a cut takes the deepest values first. */
export function jdbRows(run: Run): JdbRow[] {
  const rows: JdbRow[] = [];
  const positions = new Map<Container, number>();
  const pending: [container: Container, idOf: (container: Container) => number][] = [];
  const add = (parent: number | null, key: string, value: Value, idOf: (container: Container) => number): void => {
    const row = { parent, key: startOf(key, MAX_TEXT_LENGTH) };
    if (!isContainer(value)) {
      const json = scalarJson(value);
      rows.push({
        ...row,
        type: typeOf(value),
        value: typeof json === 'string' ? startOf(json, MAX_TEXT_LENGTH) : json,
      });
      return;
    }
    const sameAs = positions.get(value);
    if (sameAs === undefined) {
      positions.set(value, rows.length);
      pending.push([value, idOf]);
    }
    rows.push({ ...row, type: value.kind, count: value.values.length, object: idOf(value) || undefined, sameAs });
  };
  for (const [name, heap] of run.heaps())
    add(null, name === PLAIN ? 'JDB' : name, heap.jdb, (held) => heap.lifeOf(held).id);
  for (const [container, idOf] of pending) {
    const room = Math.min(MAX_ROWS_PER_CONTAINER, MAX_JDB_ROWS - rows.length);
    if (room === 0) break;
    for (const [key, value] of entriesOf(container, run.order, 0, room)) {
      add(positions.get(container)!, spellKey(key), value, idOf);
    }
  }
  return rows;
}
