import { didYouMean } from '../../../../core/diagnostics/suggest.ts';
import { quote } from '../../../../core/diagnostics/wording.ts';
import { ARRAY_FUNCTIONS } from './array.ts';
import { ATOMIC_FUNCTIONS } from './atomic.ts';
import { FORM_DB_FUNCTIONS } from './form-db.ts';
import { JDB_FUNCTIONS } from './jdb.ts';
import { LIFETIME_FUNCTIONS } from './lifetimes.ts';
import { LUA_FUNCTIONS } from './lua.ts';
import { MAP_FUNCTIONS } from './maps.ts';
import { PLUGIN_FUNCTIONS } from './plugin.ts';
import type { JcFunction } from './signature.ts';
import { STRING_FUNCTIONS } from './strings.ts';
import { VALUE_FUNCTIONS } from './value.ts';

/** The one table that drives the calls, the argument checks and the reference. */
export const FUNCTIONS: readonly JcFunction[] = [
  ...LIFETIME_FUNCTIONS,
  ...VALUE_FUNCTIONS,
  ...ARRAY_FUNCTIONS,
  ...MAP_FUNCTIONS,
  ...JDB_FUNCTIONS,
  ...FORM_DB_FUNCTIONS,
  ...PLUGIN_FUNCTIONS,
  ...LUA_FUNCTIONS,
  ...STRING_FUNCTIONS,
  ...ATOMIC_FUNCTIONS,
];

/** What the plugin has and Loadstone lacks, with the reason. */
const UNSUPPORTED = new Map([
  ['jarray.addfromformlist', 'Only the game knows what a FormList holds. Add its forms with JArray.addForm.'],
]);

const BY_NAME = new Map(FUNCTIONS.map((entry) => [entry.name.toLowerCase(), entry]));

/** Papyrus ignores letter case. */
export function functionNamed(name: string): JcFunction | undefined {
  return BY_NAME.get(name.toLowerCase());
}

const SCRIPTS = new Set(FUNCTIONS.map(({ name }) => name.slice(0, name.indexOf('.')).toLowerCase()));

/** `JMap`, `JDB` and their kin. */
export function isPluginScript(name: string): boolean {
  return SCRIPTS.has(name.toLowerCase());
}

/** A domain's script spells `JMap.setInt` as `JMap_setInt`. Gives the first, or undefined if the name is not of that shape. */
export function plainSpelling(name: string): string | undefined {
  const bar = name.indexOf('_');
  return bar > 0 && isPluginScript(name.slice(0, bar)) ? `${name.slice(0, bar)}.${name.slice(bar + 1)}` : undefined;
}

/** For a name that `functionNamed` does not know. */
export function explainUnknown(name: string): string {
  const reason = UNSUPPORTED.get(name.toLowerCase());
  if (reason) return `JContainers has ${quote(name)}, but Loadstone does not support it. ${reason}`;
  const hint = didYouMean(
    name,
    FUNCTIONS.map((entry) => entry.name),
  );
  return `There is no function ${quote(name)}. ${hint ?? 'GET /jc/functions lists them.'}`;
}

export function isUnsupported(name: string): boolean {
  return UNSUPPORTED.has(name.toLowerCase());
}
