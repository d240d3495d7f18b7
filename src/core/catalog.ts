import type { ConfigSet } from './config-set.ts';
import { knownFormats } from './format.ts';
import type { FormCatalog } from './forms/catalog.ts';

/** What the plugins at hand say about forms. */
export function catalogOf(set: ConfigSet): FormCatalog {
  return knownFormats().find((format) => format.catalog !== undefined)!.catalog!(set);
}
