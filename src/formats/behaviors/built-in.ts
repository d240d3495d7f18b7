import type { BehaviorName, NameKind, VariableType } from '../../core/behavior/names.ts';
import { BOOLEANS, EVENTS, FLOATS, INTEGERS, OTHER_VARIABLES } from './skyrim-name-table.ts';

const TABLES: Record<NameKind, readonly (readonly [table: string, type: VariableType])[]> = {
  event: [[EVENTS, undefined]],
  variable: [
    [BOOLEANS, 0],
    [INTEGERS, 1],
    [FLOATS, 2],
    [OTHER_VARIABLES, null],
  ],
};

const lists: Partial<Record<NameKind, ReadonlyMap<string, BehaviorName>>> = {};

/** The unmodded game's names, by name in lower case. */
export function builtInNames(kind: NameKind): ReadonlyMap<string, BehaviorName> {
  return (lists[kind] ??= readTables(kind));
}

function readTables(kind: NameKind): Map<string, BehaviorName> {
  const names = new Map<string, BehaviorName>();
  for (const [table, type] of TABLES[kind]) {
    for (const name of table.replaceAll('\n', '').split('|').slice(0, -1)) {
      names.set(name.toLowerCase(), { name, type, definedBy: [], builtIn: true });
    }
  }
  return names;
}
