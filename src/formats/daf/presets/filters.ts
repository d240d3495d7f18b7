export const FILTER_NAMES = [
  'forms',
  'form_types',
  'keywords',
  'actors',
  'actor_keywords',
  'locations',
  'conditions',
] as const;

export type FilterName = (typeof FILTER_NAMES)[number];

export interface FilterFacts {
  /** Whose fact it tests. With no form, an include on the form cannot match and an exclusion cannot fire. */
  readonly on: 'form' | 'actor';
  /** Any number of its values can hold at once, as keywords do. Otherwise at most one does. */
  readonly many: boolean;
  /** The record types that its identifiers must have. Undefined: any. */
  readonly types: readonly string[] | undefined;
  /** One of its values, in a message. */
  readonly noun: string;
}

export const FILTERS: Readonly<Record<FilterName, FilterFacts>> = {
  forms: { on: 'form', many: false, types: undefined, noun: 'form' },
  form_types: { on: 'form', many: false, types: undefined, noun: 'form type' },
  keywords: { on: 'form', many: true, types: ['KYWD'], noun: 'keyword' },
  actors: { on: 'actor', many: false, types: ['ACHR'], noun: 'actor' },
  actor_keywords: { on: 'actor', many: true, types: ['KYWD'], noun: 'keyword' },
  locations: { on: 'actor', many: false, types: ['LCTN'], noun: 'location' },
  conditions: { on: 'actor', many: true, types: ['PERK'], noun: 'perk' },
};
