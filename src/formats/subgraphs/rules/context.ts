import type { FormCatalog } from '../../../core/forms/catalog.ts';
import type { RaceVersion } from '../../../core/forms/races.ts';
import type { RaceBook } from '../race-book.ts';
import type { SUBGRAPH_RULES } from './table.ts';

export interface RuleContext {
  readonly book: RaceBook;
  readonly catalog: FormCatalog;
  /** Whether the mod of this plugin has, or may have, files under Meshes/AnimTextData. */
  readonly hasAnimationData: (plugin: string) => boolean;
  /** Give a costly hint as a function. */
  readonly report: (
    record: RaceVersion,
    code: keyof typeof SUBGRAPH_RULES,
    message: string,
    hint?: string | (() => string | undefined),
  ) => void;
}

/** What a record overrides: the last version of its race in one of its plugin's masters, if any is at hand. */
export function overriddenBy(record: RaceVersion, book: RaceBook): RaceVersion | undefined {
  return book
    .versionsOf(record.key)
    .findLast(({ plugin }) => plugin !== null && plugin !== record.plugin && record.masters.has(plugin.toLowerCase()));
}

/** The records to check: those that a later plugin overrides too, since each plugin must be right by itself. */
export function liveRecords(book: RaceBook): RaceVersion[] {
  return book.records.filter(({ deleted }) => !deleted);
}
