import type { FormReading } from '../../../analysis/competitions/referee.ts';
import { catalogOf, distributionOf } from '../../../core/catalog.ts';
import type { ConfigSet } from '../../../core/config-set.ts';
import type { ItemType } from '../../../core/forms/distribution.ts';
import type { FormIdentifier, FormKey } from '../../../core/forms/identifier.ts';
import type { FormRecord } from '../../../core/forms/records.ts';
import { Items, keysOf } from './items.ts';

export type KnownRecord = Pick<FormRecord, 'type' | 'base' | 'race'>;

/** All that the certainty of a finding takes from the plugins and distributors. It notes what it is asked. */
export class Knowledge {
  readonly #set: ConfigSet;
  readonly #items: Partial<Record<ItemType, Items>> = {};
  readonly #known = new Map<string, { readonly answer: unknown; readonly reading: FormReading }>();
  readonly #noted = new Set<FormReading>();

  constructor(set: ConfigSet) {
    this.#set = set;
  }

  recordOf(form: FormIdentifier): KnownRecord | undefined {
    return this.#ask('record', form);
  }

  /**
   * Undefined if they cannot be known.
   * @param certain Leaves out those that a distributor only may give.
   */
  keywordsOf(form: FormIdentifier, certain: boolean): readonly FormKey[] | undefined {
    return this.#ask('keywords', form, certain);
  }

  /** Whether some item certainly has a keyword of each list. */
  someItemHas(type: ItemType, ...choices: (readonly FormKey[])[]): boolean {
    return this.#ask('item', type, choices);
  }

  /** What it was asked since the last call. */
  takeReadings(): FormReading[] {
    const readings = [...this.#noted];
    this.#noted.clear();
    return readings;
  }

  confirms({ question, answer }: FormReading): boolean {
    return this.#entryFor(question).reading.answer === answer;
  }

  #ask<Answer>(...question: Question): Answer {
    const { answer, reading } = this.#entryFor(JSON.stringify(question));
    this.#noted.add(reading);
    return answer as Answer;
  }

  #entryFor(question: string): { readonly answer: unknown; readonly reading: FormReading } {
    let entry = this.#known.get(question);
    if (!entry) {
      const answer = this.#answer(JSON.parse(question) as Question);
      this.#known.set(question, (entry = { answer, reading: { question, answer: JSON.stringify(answer ?? null) } }));
    }
    return entry;
  }

  #answer(question: Question): unknown {
    const [catalog, distribution] = [catalogOf(this.#set), distributionOf(this.#set)];
    if (question[0] === 'item') {
      const [, type, choices] = question;
      return (this.#items[type] ??= new Items(type, catalog, distribution)).someHas(choices);
    }
    const found = catalog.lookup(question[1]);
    if (found.status !== 'found') return undefined;
    const { record } = found;
    if (question[0] === 'record') return { type: record.type, base: record.base, race: record.race };
    const certain = question[2];
    const own = catalog.keywordsOf(record);
    if (!own || (!certain && distribution.unreadFiles.length > 0)) return undefined;
    const given = distribution.keywordsOf(record).filter((keyword) => keyword.certain || !certain);
    return [...keysOf(own), ...given.map(({ key }) => key)];
  }
}

type Question =
  | [about: 'record', form: FormIdentifier]
  | [about: 'keywords', form: FormIdentifier, certain: boolean]
  | [about: 'item', type: ItemType, choices: (readonly FormKey[])[]];
