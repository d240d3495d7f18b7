import type { DistributedKeyword } from '../../../core/forms/distribution.ts';
import type { FormKey } from '../../../core/forms/identifier.ts';
import type { FormRecord } from '../../../core/forms/records.ts';
import type { FormFinder } from '../linking/form-finder.ts';
import type { Doubt, Verdict } from './verdict.ts';

/** Something about a record that may be unknown. A test that it could satisfy is then undecided in place of false. */
export type Gap =
  | 'name'
  | 'model'
  | 'plugins'
  /** Which keywords it has. */
  | 'keywords'
  /** The EditorID of one of its keywords, or of its template. */
  | 'editorIds'
  /** Which keywords its magic effects have, and their EditorIDs. */
  | 'effectKeywords'
  | 'effectEditorIds'
  /** The EditorID of a form that it points to. */
  | 'linkEditorIds'
  /** Whether it points to some form of a plugin that is not at hand. */
  | 'foreignLinks'
  | 'actorValues'
  | 'archetypes'
  /** Whether it points to some form of this type. */
  | `links to ${string}`;

export interface HeldKeyword {
  readonly verdict: Verdict;
  /** Folded. */
  readonly editorId: string | undefined;
}

export interface Gain extends DistributedKeyword, HeldKeyword {}

/** What a subject is drawn from. */
export interface Surroundings {
  readonly finder: FormFinder;
  gainsOf(record: FormRecord): readonly Gain[];
  /** What a race that is not at hand may gain. */
  possibleRaceGains(): readonly Gain[];
}

/** A record as filters see it. Texts are folded. */
export class Subject {
  readonly record: FormRecord;
  name: string | undefined;
  model: string | undefined;
  /** Its own and its template's, as are `plugins`. */
  readonly editorIds: string[] = [];
  readonly plugins: string[] = [];
  /** Itself, and the forms that it points to. */
  readonly forms = new Set<FormKey>();
  /** Its record's keywords, which cannot be given to it again. */
  readonly own = new Set<FormKey>();
  /** Those, and its race's. */
  readonly keywords = new Map<FormKey, HeldKeyword>();
  readonly effectKeywords = new Set<FormKey>();
  readonly gaps = new Map<Gap, Doubt>();
  /** What traits test. */
  readonly numbers = new Map<string, number | Doubt>();
  /** Why any other number is unknown. */
  otherNumbers: Doubt = 'unread-field';

  constructor(record: FormRecord) {
    this.record = record;
    this.addIdentity(record.key, record.editorId);
  }

  addIdentity(key: FormKey, editorId: string | undefined): void {
    this.forms.add(key);
    this.plugins.push(key.slice(key.indexOf('~') + 1));
    if (editorId) this.editorIds.push(fold(editorId));
  }

  /** Gives their keys. */
  addKeywords(keywords: readonly string[], finder: FormFinder): FormKey[] {
    return keywords.map((keyword) => {
      const { key, record, foreign } = finder.link(keyword);
      this.keywords.set(key, { verdict: true, editorId: record?.editorId && fold(record.editorId) });
      if (foreign) this.lacks('foreign', 'editorIds');
      return key;
    });
  }

  addLinks(forms: readonly string[] | undefined, finder: FormFinder): void {
    for (const form of forms ?? []) {
      const { key, foreign } = finder.link(form);
      this.forms.add(key);
      if (foreign) this.lacks('foreign', 'linkEditorIds');
    }
  }

  lacks(doubt: Doubt, ...gaps: Gap[]): void {
    for (const gap of gaps) if (!this.gaps.has(gap)) this.gaps.set(gap, doubt);
  }

  numberOf(fact: string): number | Doubt {
    if (!fact.startsWith('slot ')) return this.numbers.get(fact) ?? this.otherNumbers;
    const slots = this.numberOf('slots');
    return typeof slots === 'number' ? (slots >>> (Number(fact.slice(5)) - 30)) & 1 : slots;
  }
}

/** Stands for a run of letters beyond ASCII. */
export const NON_ASCII = '\x80';

/** Without case. Two texts that differ in their ASCII letters differ in any encoding, so only those are kept. */
export function fold(text: string): string {
  return text.replace(/[\x80-\uffff]+/g, NON_ASCII).toLowerCase();
}

export function foldModelPath(path: string): string {
  return fold(path).replace(/[/\\]+/g, '\\');
}

export function linksTo(types: readonly string[]): Gap[] {
  return types.map((type) => `links to ${type}` as const);
}
