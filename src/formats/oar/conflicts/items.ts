import type { FormCatalog, RecordGroup } from '../../../core/forms/catalog.ts';
import type { ItemType, KeywordDistribution } from '../../../core/forms/distribution.ts';
import { parseIdentifier, type FormKey } from '../../../core/forms/identifier.ts';

/** Keywords, of which one will do. */
type Choice = readonly FormKey[];

/** Which keywords are found together on the items of one type. */
export class Items {
  readonly #type: ItemType;
  readonly #distribution: KeywordDistribution;
  readonly #groups: readonly { readonly group: RecordGroup; readonly own: Choice }[];
  readonly #answers = new Map<string, boolean>();

  constructor(type: ItemType, catalog: FormCatalog, distribution: KeywordDistribution) {
    this.#type = type;
    this.#distribution = distribution;
    this.#groups = catalog.groupsOf(type).map((group) => ({ group, own: keysOf(group.keywords) }));
  }

  /** Whether one certainly has a keyword of each choice. */
  someHas(...choices: Choice[]): boolean {
    const question = JSON.stringify(choices);
    return this.#answers.get(question) ?? this.#answers.set(question, this.#search(choices)).get(question)!;
  }

  /** The cheapest ways first: the last has the distributors' lines tried on every item. */
  #search(choices: readonly Choice[]): boolean {
    const distribution = this.#distribution;
    const unmetBy = (keys: Choice): Choice[] => choices.filter((choice) => !choice.some((key) => keys.includes(key)));
    if (this.#groups.length === 0) return false;
    if (this.#groups.some(({ own }) => unmetBy(own).length === 0)) return true;

    const takers = new Map(choices.flat().map((key) => [key, distribution.takersOf(this.#type, key)]));
    for (const record of [...takers.values()].flatMap((records) => records ?? [])) {
      const gains = distribution.keywordsOf(record).flatMap(({ key, certain }) => (certain ? key : []));
      if (unmetBy([...keysOf(record.keywords), ...gains]).length === 0) return true;
    }

    for (const { group, own } of this.#groups) {
      if (!unmetBy(own).every((choice) => choice.some((key) => !takers.get(key)))) continue;
      for (const gains of distribution.certainGainsAmong(group))
        if (unmetBy([...own, ...gains]).length === 0) return true;
    }
    return false;
  }
}

function keysOf(keywords: readonly string[] = []): FormKey[] {
  return keywords.map((text) => parseIdentifier(text).key);
}
