import { parseIdentifier, type FormKey } from '../../core/forms/identifier.ts';
import type { RaceVersion } from '../../core/forms/races.ts';
import { entriesOf, type Entry } from './entry.ts';

/** A race that a plugin at hand defines or points to. */
export interface Race {
  readonly key: FormKey;
  readonly id: string;
  /** Its last record. Undefined if the race is absent: not at hand, or deleted. */
  record: RaceVersion | undefined;
  template: Race | undefined;
  addsTo: Race | undefined;
  /** The races that add to it, by load order and then FormID. */
  readonly additions: Race[];
}

/** Every race of a source, linked. */
export class RaceBook {
  /** Every record, in load order and then by FormID. */
  readonly records: readonly RaceVersion[];
  readonly #versions = new Map<FormKey, RaceVersion[]>();
  readonly #races = new Map<FormKey, Race>();

  constructor(records: readonly RaceVersion[]) {
    this.records = records;
    for (const record of records) {
      const versions = this.#versions.get(record.key);
      if (versions) versions.push(record);
      else this.#versions.set(record.key, [record]);
    }
    for (const record of records) {
      if (record.deleted || this.versionsOf(record.key).at(-1) !== record) continue;
      const race = this.#add(record.id, record.key);
      race.record = record;
      race.template = record.template === undefined ? undefined : this.#add(record.template);
      race.addsTo = record.addsTo === undefined ? undefined : this.#add(record.addsTo);
      race.addsTo?.additions.push(race);
    }
  }

  race(key: FormKey): Race | undefined {
    return this.#races.get(key);
  }

  races(): Race[] {
    return [...this.#races.values()];
  }

  /** In load order. */
  versionsOf(key: FormKey): readonly RaceVersion[] {
    return this.#versions.get(key) ?? [];
  }

  #add(id: string, key = parseIdentifier(id).key): Race {
    let race = this.#races.get(key);
    if (!race) {
      race = { key, id, record: undefined, template: undefined, addsTo: undefined, additions: [] };
      this.#races.set(key, race);
    }
    return race;
  }
}

/** The race, its template, that race's template and so on, each once. */
export function templateChainOf(race: Race): Race[] {
  const chain = new Set<Race>();
  for (let next: Race | undefined = race; next && !chain.has(next); next = next.template) chain.add(next);
  return [...chain];
}

/** These races, each followed by what adds to it. No race comes twice, so circles end. */
export function withAdditions(races: readonly Race[]): Race[] {
  const taken = new Set<Race>();
  const pending = races.toReversed();
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (taken.has(next)) continue;
    taken.add(next);
    for (const addition of next.additions.toReversed()) pending.push(addition);
  }
  return [...taken];
}

/** The races whose own entries make up a race's list, in its order. A template replaces a race's own. */
export function contributorsTo(race: Race): Race[] {
  const chain = templateChainOf(race).reverse();
  return withAdditions(chain.flatMap((link) => (link.template ? link.additions : [link])));
}

export function ownEntriesOf({ record }: Race): readonly Entry[] {
  return record ? entriesOf(record) : [];
}

/** Every entry that the game considers for an actor of this race. */
export function listOfRace(race: Race): Entry[] {
  return contributorsTo(race).flatMap(ownEntriesOf);
}
