import { LRUCache } from 'lru-cache';
import type { ConfigSet } from '../core/config-set.ts';
import type { Certainty, Finder, Finding } from '../core/conflicts/finding.ts';
import type { Row, Table } from '../core/conflicts/table.ts';
import { idOf } from './identity.ts';

/** How many findings of one listed kind are kept. Later ones are still listed, but found again for each page. */
export const MAX_KEPT_FINDINGS = 100_000;

const MAX_REMEMBERED = 10_000;

/** For findings that a generator gives one after another. It reads only as far as it is asked to. */
export class ListedTable implements Table {
  readonly certainties: readonly Certainty[];
  readonly #findings: () => Iterable<Finding>;
  readonly #certainFirst: boolean;
  readonly #kept: Finding[] = [];
  readonly #byId = new Map<string, Finding>();
  #indexed = 0;
  /** Those past the kept ones that a page has lately shown. */
  #shown: LRUCache<string, Finding> | undefined;
  #reader: { readonly source: Iterator<Finding>; index: number; finding: Finding | undefined } | undefined;
  #length = Infinity;

  /** @param certainFirst No certain finding follows a less certain one. */
  constructor(findings: () => Iterable<Finding>, certainties: readonly Certainty[], certainFirst = false) {
    this.certainties = certainties;
    this.#findings = findings;
    this.#certainFirst = certainFirst;
  }

  row(index: number, certainty: Certainty): Row | undefined {
    const finding = this.#at(index);
    if (!finding || (this.#certainFirst && certainty === 'certain' && finding.certainty !== 'certain'))
      return undefined;
    const findingAt = (): Finding => {
      if (index >= MAX_KEPT_FINDINGS)
        (this.#shown ??= new LRUCache({ max: MAX_REMEMBERED })).set(idOf(finding), finding);
      return finding;
    };
    return { length: 1, partiesAt: () => finding.parties, findingAt };
  }

  find(id: string): Finding | undefined {
    for (; !this.#byId.has(id) && this.#indexed < MAX_KEPT_FINDINGS; this.#indexed++) {
      const finding = this.#at(this.#indexed);
      if (!finding) break;
      this.#byId.set(idOf(finding), finding);
    }
    return this.#byId.get(id) ?? this.#shown?.get(id);
  }

  findsAll(): boolean {
    return this.#length <= MAX_KEPT_FINDINGS || (this.#length === Infinity && !this.#at(MAX_KEPT_FINDINGS));
  }

  #at(index: number): Finding | undefined {
    if (index < this.#kept.length || index >= this.#length) return this.#kept[index];
    const reader =
      this.#reader && this.#reader.index <= index
        ? this.#reader
        : { source: this.#findings()[Symbol.iterator](), index: -1, finding: undefined };
    // A generator that has thrown says that it is done, which would pass for a complete list.
    this.#reader = undefined;
    while (reader.index < index) {
      const next = reader.source.next();
      if (next.done) {
        this.#length = reader.index + 1;
        return undefined;
      }
      reader.finding = next.value;
      if (++reader.index === this.#kept.length && reader.index < MAX_KEPT_FINDINGS) this.#kept.push(next.value);
    }
    this.#reader = reader;
    return reader.finding;
  }
}

/** The `table` of a kind whose findings a generator gives. */
export function listed(finder: Finder, { certainFirst } = { certainFirst: true }): (set: ConfigSet) => Table {
  return (set) => new ListedTable(() => finder(set), ['certain', 'possible'], certainFirst);
}
