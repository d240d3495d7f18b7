import { ARRAY_FUNCTIONS } from './array.ts';
import { FORM_DB_FUNCTIONS } from './form-db.ts';
import { JDB_FUNCTIONS } from './jdb.ts';
import { LIFETIME_FUNCTIONS } from './lifetimes.ts';
import { MAP_FUNCTIONS } from './maps.ts';
import type { JcFunction } from './signature.ts';
import { VALUE_FUNCTIONS } from './value.ts';

/** The one table that drives the calls, the argument checks and the reference. */
export const FUNCTIONS: readonly JcFunction[] = [
  ...LIFETIME_FUNCTIONS,
  ...VALUE_FUNCTIONS,
  ...ARRAY_FUNCTIONS,
  ...MAP_FUNCTIONS,
  ...JDB_FUNCTIONS,
  ...FORM_DB_FUNCTIONS,
];

const BY_NAME = new Map(FUNCTIONS.map((entry) => [entry.name.toLowerCase(), entry]));

/** Papyrus ignores letter case. */
export function functionNamed(name: string): JcFunction | undefined {
  return BY_NAME.get(name.toLowerCase());
}
