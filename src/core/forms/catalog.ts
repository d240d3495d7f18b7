import { parseIdentifier, type FormIdentifier, type FormKey } from './identifier.ts';
import type { FormRecord } from './records.ts';

export type FormLookup =
  | { readonly status: 'found'; readonly record: FormRecord }
  /** `plugin` is at hand and lacks it, or holds its winning record, which is deleted. */
  | { readonly status: 'missing'; readonly plugin: string; readonly deleted: boolean }
  /** A plugin that is not at hand may define it. */
  | { readonly status: 'unknown' };

/** Winning records of one type, of which `FormCatalog.keywordsOf` says the same. There is at least one. */
export interface RecordGroup {
  readonly keywords: readonly string[] | undefined;
  /** In load order. Each is decoded when it is reached. */
  records(): Iterable<FormRecord>;
}

/** What the plugins of a source say about forms, the last in load order winning. */
export interface FormCatalog {
  /** No plugin is at hand, so every look-up is `unknown`. */
  readonly isEmpty: boolean;
  lookup(form: FormIdentifier): FormLookup;
  /** The key of the form itself: an EditorID that a plugin links to a FormID gives that FormID's key. */
  keyOf(form: FormIdentifier): FormKey;
  /** A record's keywords, through a reference's base and an NPC's template. Undefined if they cannot be known. */
  keywordsOf(record: FormRecord): readonly string[] | undefined;
  /** Winning records, of these types if any are given. */
  records(types?: readonly string[]): Iterable<FormRecord>;
  /** The same, sorted into groups at a fraction of the cost, for a search that can rule most of them out. */
  groupsOf(type: string): readonly RecordGroup[];
  /** For "did you mean": the spelling of a form, of one of these types, that is close to one that was not found. */
  suggest(form: FormIdentifier, types?: readonly string[]): string | undefined;
}

export const EMPTY_CATALOG: FormCatalog = {
  isEmpty: true,
  lookup: () => ({ status: 'unknown' }),
  keyOf: (form) => form.key,
  keywordsOf: () => undefined,
  records: () => [],
  groupsOf: () => [],
  suggest: () => undefined,
};

/** A form's EditorID, if the plugins at hand give it one. */
export function editorIdOf(catalog: FormCatalog, form: string): string | undefined {
  const found = catalog.lookup(parseIdentifier(form));
  return found.status === 'found' ? found.record.editorId : undefined;
}
