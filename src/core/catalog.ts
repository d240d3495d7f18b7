import type { ConfigSet } from './config-set.ts';
import { knownFormats } from './format.ts';
import type { FormCatalog } from './forms/catalog.ts';
import { NO_DISTRIBUTION, type KeywordDistribution } from './forms/distribution.ts';

/** What the plugins at hand say about forms. */
export function catalogOf(set: ConfigSet): FormCatalog {
  return knownFormats().find((format) => format.catalog !== undefined)!.catalog!(set);
}

/** The keywords that the source's files add to those forms. Its first answer reads every such file. */
export function distributionOf(set: ConfigSet): KeywordDistribution {
  const format = knownFormats().find((known) => known.distribution !== undefined);
  return format?.distribution?.(set) ?? NO_DISTRIBUTION;
}
