import { World, type Fact } from '../../../../analysis/solver/rule.ts';
import { parseIdentifier } from '../../../../core/forms/identifier.ts';
import type { FormRecord } from '../../../../core/forms/records.ts';
import { FAMILIES, formOf, TYPE_FACTS } from './facts.ts';
import type { PresetModel } from './model.ts';
import type { Doubt, Portrait } from './portrait.ts';
import { EXAMPLE_TYPES } from './settings.ts';
import { FORM, type Thing } from './things.ts';

/** The items or the actors of the plugins at hand. Of those that no filter tells apart, one stands for all. */
export class RealThings {
  readonly #model: PresetModel;
  readonly #thing: Thing;
  readonly #named = new Map<string, Portrait>();
  readonly #keywords = new Map<string, { readonly fact: Fact | undefined; readonly atHand: boolean }>();
  readonly #companions = new Map<ReadonlySet<Fact>, ReadonlySet<Fact>>();
  #index: { readonly all: readonly Portrait[]; readonly byFact: ReadonlyMap<Fact, readonly Portrait[]> } | undefined;

  constructor(model: PresetModel, thing: Thing) {
    this.#model = model;
    this.#thing = thing;
  }

  /** Of a form that a filter names, and a plugin defines. */
  portraitOf(record: FormRecord): Portrait {
    let portrait = this.#named.get(record.key);
    if (!portrait) this.#named.set(record.key, (portrait = this.#draw(record)));
    return portrait;
  }

  /** Those that have one of these facts. With none given, all. */
  *having(facts: Iterable<Fact> | undefined): Generator<Portrait> {
    const { all, byFact } = (this.#index ??= this.#survey());
    if (!facts) yield* all;
    for (const fact of facts ?? []) yield* byFact.get(fact) ?? [];
  }

  /** Every fact of every real thing that has one of these. */
  companionsOf(facts: ReadonlySet<Fact>): ReadonlySet<Fact> {
    let companions = this.#companions.get(facts);
    if (!companions) {
      companions = new Set([...this.having(facts)].flatMap(({ known }) => [...known.facts]));
      this.#companions.set(facts, companions);
    }
    return companions;
  }

  #survey(): { all: Portrait[]; byFact: Map<Fact, Portrait[]> } {
    const { catalog, facts } = this.#model;
    const named = facts.of(this.#thing.identity!);
    const types = this.#thing === FORM ? EXAMPLE_TYPES : facts.of(FAMILIES.actor_keywords).size > 0 ? ['ACHR'] : [];
    const kinds = new Map<string, Portrait>();
    for (const record of types.length > 0 ? catalog.records(types) : []) {
      if (named.has(record.key)) continue;
      const keywords = catalog.keywordsOf(record)?.map((text) => this.#keywordOf(text));
      const tested = keywords?.flatMap(({ fact }) => (fact ? [formOf(fact).key] : [])).sort();
      const likeness = JSON.stringify([record.type, tested, keywords?.every(({ atHand }) => atHand)]);
      const other = kinds.get(likeness);
      if (!other || (record.editorId && !other.record!.editorId)) kinds.set(likeness, this.#draw(record));
    }
    const all = [...kinds.values()];
    for (const { record } of named.values()) if (record) all.push(this.portraitOf(record));
    const byFact = new Map<Fact, Portrait[]>();
    for (const portrait of all) {
      for (const fact of portrait.known.facts) {
        const portraits = byFact.get(fact);
        if (portraits) portraits.push(portrait);
        else byFact.set(fact, [portrait]);
      }
    }
    return { all, byFact };
  }

  #draw(record: FormRecord): Portrait {
    const { catalog, facts, distributed } = this.#model;
    const { identity, type, tags: family } = this.#thing;
    const keywords = family ? catalog.keywordsOf(record) : [];
    const held = [
      facts.of(identity!).get(record.key),
      type && TYPE_FACTS.get(record.type),
      ...(keywords ?? []).map((text) => this.#keywordOf(text).fact),
    ];
    const doubts: Doubt[] = [];
    if (family && (!keywords || distributed.has(family))) doubts.push({ family, covers: () => true });
    else if (family && keywords!.some((text) => !this.#keywordOf(text).atHand)) {
      doubts.push({ family, naming: 'editor-id', covers: (fact) => formOf(fact).naming === 'editor-id' });
    }
    const known = new World(new Set(held.filter((fact) => fact !== undefined)));
    return { known, doubts, record, otherKeywords: keywords?.filter((text) => !this.#keywordOf(text).fact) };
  }

  #keywordOf(text: string): { readonly fact: Fact | undefined; readonly atHand: boolean } {
    let keyword = this.#keywords.get(text);
    if (!keyword) {
      const { catalog, facts } = this.#model;
      const form = parseIdentifier(text);
      keyword = { fact: facts.of(this.#thing.tags!).get(form.key), atHand: catalog.lookup(form).status === 'found' };
      this.#keywords.set(text, keyword);
    }
    return keyword;
  }
}

const surveys = new WeakMap<PresetModel, Map<Thing, RealThings>>();

/** For a thing that has an identity. */
export function realThingsOf(model: PresetModel, thing: Thing): RealThings {
  let byThing = surveys.get(model);
  if (!byThing) surveys.set(model, (byThing = new Map<Thing, RealThings>()));
  let things = byThing.get(thing);
  if (!things) byThing.set(thing, (things = new RealThings(model, thing)));
  return things;
}
