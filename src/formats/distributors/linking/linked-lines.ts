import type { DistributorLine } from '../../../core/forms/distribution.ts';
import type { FormKey } from '../../../core/forms/identifier.ts';
import type { FormRecord } from '../../../core/forms/records.ts';
import type { Distributor } from '../rules.ts';
import type { GivingLine, WrittenFilter, WrittenTerm } from '../syntax/lines.ts';

/** A form that the game has, or is taken to have. */
export interface NamedForm {
  /** `foreign`: a FormID in a plugin that is not at hand. `created`: a keyword that a line makes. */
  readonly status: 'found' | 'foreign' | 'created';
  readonly key: FormKey;
  /** Its EditorID, or else its FormID. */
  readonly text: string;
  readonly editorId: string | undefined;
  /** Undefined if it is foreign. */
  readonly type: string | undefined;
  readonly record?: FormRecord;
}

/** What an identifier turns out to name. */
export type Target =
  | NamedForm
  /** `word`: no EditorID at hand. `unportable`: it depends on the player's load order. */
  | { readonly status: 'plugin' | 'word' | 'unportable' }
  /** The game finds nothing. A mistake has a cause, which is a sentence without its full stop. */
  | { readonly status: 'unresolved'; readonly cause?: string };

export interface LinkedTerm {
  readonly written: WrittenTerm;
  readonly target: Target;
}

/** Without the terms and groups that the game drops. */
export interface LinkedFilter {
  readonly field: WrittenFilter['field'];
  readonly terms: readonly LinkedTerm[];
  readonly groups: readonly (readonly LinkedTerm[])[];
}

/** A line that gives something, and that the game keeps. */
export interface LinkedLine {
  readonly place: DistributorLine;
  readonly distributor: Distributor;
  readonly written: GivingLine;
  readonly gives: NamedForm;
  readonly givesKeyword: boolean;
  readonly filters: readonly LinkedFilter[];
  readonly parents: readonly NamedForm[];
  /** The game may drop it, or give something that is no keyword. */
  readonly unsure: boolean;
}

export interface LinkedGroup {
  readonly distributor: Distributor;
  readonly name: string;
  readonly added: readonly NamedForm[];
  readonly removed: readonly NamedForm[];
}

export function isForm(target: Target): target is NamedForm {
  return 'key' in target;
}

export function formOfRecord(record: FormRecord): NamedForm {
  const { key, id, editorId, type } = record;
  return { status: 'found', key, text: editorId ?? id, editorId, type, record };
}
