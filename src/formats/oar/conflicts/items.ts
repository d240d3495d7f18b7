import type { FormCatalog, RecordGroup } from '../../../core/forms/catalog.ts';
import type { ItemType, KeywordDistribution } from '../../../core/forms/distribution.ts';
import { parseIdentifier, type FormKey } from '../../../core/forms/identifier.ts';
import type { FormRecord } from '../../../core/forms/records.ts';

/** Keywords, of which one will do. */
type Choice = readonly FormKey[];

/** Which keywords are found together on the items of one type. */
export class Items {
  readonly #type: ItemType;
  readonly #distribution: KeywordDistribution;
  readonly #groups: readonly { readonly group: RecordGroup; readonly own: Choice }[];
  readonly #takers = new Map<FormKey, ReadonlyMap<FormKey, FormRecord> | undefined>();

  constructor(type: ItemType, catalog: FormCatalog, distribution: KeywordDistribution) {
    this.#type = type;
    this.#distribution = distribution;
    this.#groups = catalog.groupsOf(type).map((group) => ({ group, own: keysOf(group.keywords) }));
  }

  /** Whether one certainly has a keyword of each choice. The last way to find out tries the lines on every item. */
  someHas(choices: readonly Choice[]): boolean {
    const distribution = this.#distribution;
    const unmetBy = (keys: Choice): Choice[] => choices.filter((choice) => !choice.some((key) => keys.includes(key)));
    if (this.#groups.length === 0) return false;
    if (this.#groups.some(({ own }) => unmetBy(own).length === 0)) return true;

    const mayGain = (choice: Choice, record?: FormRecord): boolean =>
      choice.some((key) => this.#takersOf(key)?.has(record?.key ?? '') ?? true);
    for (const record of choices.flat().flatMap((key) => [...(this.#takersOf(key)?.values() ?? [])])) {
      const own = keysOf(record.keywords);
      if (!unmetBy(own).every((choice) => mayGain(choice, record))) continue;
      const gains = distribution.keywordsOf(record).flatMap(({ key, certain }) => (certain ? key : []));
      if (unmetBy([...own, ...gains]).length === 0) return true;
    }

    for (const { group, own } of this.#groups) {
      if (!unmetBy(own).every((choice) => mayGain(choice))) continue;
      for (const gains of distribution.certainGainsAmong(group)) {
        if (unmetBy([...own, ...gains]).length === 0) return true;
      }
    }
    return false;
  }

  /** Undefined if any item may be one. */
  #takersOf(keyword: FormKey): ReadonlyMap<FormKey, FormRecord> | undefined {
    if (!this.#takers.has(keyword)) {
      const records = this.#distribution.takersOf(this.#type, keyword);
      this.#takers.set(keyword, records && new Map(records.map((record) => [record.key, record])));
    }
    return this.#takers.get(keyword);
  }
}

export function keysOf(keywords: readonly string[] = []): FormKey[] {
  return keywords.map((text) => parseIdentifier(text).key);
}
