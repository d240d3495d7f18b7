import { remembered } from '../../../../analysis/remembered.ts';
import { Assignment } from '../../../../analysis/solver/assignment.ts';
import type { Atom } from '../../../../analysis/solver/formula.ts';
import type { RecordGroup } from '../../../../core/forms/catalog.ts';
import { nameableAmong, type DistributedKeyword } from '../../../../core/forms/distribution.ts';
import { parseIdentifier } from '../../../../core/forms/identifier.ts';
import type { FormRecord } from '../../../../core/forms/records.ts';
import { FAMILIES, formOf, TYPE_ATOMS, type FormAtom, type Naming } from './atoms.ts';
import { FORM, type EventPart } from './event-parts.ts';
import type { Doubt, Example } from './example.ts';
import type { PresetModel } from './model.ts';
import { EXAMPLE_TYPES } from './settings.ts';

interface Keyword {
  readonly atom: FormAtom | undefined;
  /** The other kind of name that filters may know it by, where no plugin at hand links the two. */
  readonly alias: Naming | undefined;
}

interface RecordKeywords {
  /** False if those of the record itself cannot be known. */
  readonly complete: boolean;
  /** Its own, and those that a distributor surely gives it. */
  readonly held: readonly string[];
  /** Those that a distributor may give it. */
  readonly open: readonly string[];
  readonly gains: readonly DistributedKeyword[];
  readonly aliases: readonly Naming[];
}

/** Records that no filter tells apart until the distributors have run, which is slow to work out for them all. */
interface Lot {
  /** Those that one of them has, or may be given. */
  readonly atoms: ReadonlySet<Atom>;
  readonly examples: Iterable<Example>;
}

/** The items or the actors of the plugins at hand. Of those that no filter tells apart, one stands for all. */
export class RealExamples {
  readonly #model: PresetModel;
  readonly #part: EventPart;
  readonly #named = new Map<string, Example>();
  readonly #keywords = new Map<string, Keyword>();
  readonly #companions = new Map<ReadonlySet<Atom>, ReadonlySet<Atom>>();
  #index: { readonly all: readonly Lot[]; readonly byAtom: ReadonlyMap<Atom, readonly Lot[]> } | undefined;

  constructor(model: PresetModel, part: EventPart) {
    this.#model = model;
    this.#part = part;
  }

  /** Of a form that a filter names, and a plugin defines. */
  exampleOf(record: FormRecord): Example {
    let example = this.#named.get(record.key);
    if (!example) this.#named.set(record.key, (example = this.#draw(record)));
    return example;
  }

  /** Those that have, or may be given, an atom of each of these sets. With none given, all. */
  *having(choices: readonly ReadonlySet<Atom>[]): Generator<Example> {
    for (const { atoms, examples } of this.#lotsWith(choices[0])) {
      if (choices.every((wanted) => [...wanted].some((atom) => atoms.has(atom)))) yield* examples;
    }
  }

  /** Every atom that a record can have beside one of these. */
  companionsOf(atoms: ReadonlySet<Atom>): ReadonlySet<Atom> {
    let companions = this.#companions.get(atoms);
    if (!companions) {
      companions = new Set([...this.#lotsWith(atoms)].flatMap((lot) => [...lot.atoms]));
      this.#companions.set(atoms, companions);
    }
    return companions;
  }

  #lotsWith(atoms: ReadonlySet<Atom> | undefined): Iterable<Lot> {
    const { all, byAtom } = (this.#index ??= this.#survey());
    return atoms ? new Set([...atoms].flatMap((atom) => byAtom.get(atom) ?? [])) : all;
  }

  #survey(): { all: Lot[]; byAtom: Map<Atom, Lot[]> } {
    const { atoms } = this.#model;
    const types = this.#part === FORM ? EXAMPLE_TYPES : atoms.of(FAMILIES.actor_keywords).size > 0 ? ['ACHR'] : [];
    const all = types.flatMap((type) => this.#lotsOf(type));
    for (const { record } of atoms.of(this.#part.identity!).values()) {
      const example = record && this.exampleOf(record);
      if (example)
        all.push({ atoms: new Set([...example.known.atoms, ...(example.gains?.keys() ?? [])]), examples: [example] });
    }
    const byAtom = new Map<Atom, Lot[]>();
    for (const lot of all) for (const atom of lot.atoms) if (!byAtom.get(atom)?.push(lot)) byAtom.set(atom, [lot]);
    return { all, byAtom };
  }

  #lotsOf(type: string): Lot[] {
    const { atoms, catalog, distribution } = this.#model;
    const alike = new Map<string, RecordGroup[]>();
    for (const group of catalog.groupsOf(type)) {
      const likeness = this.#likenessOf(this.#keywordsAmong(group.keywords, []));
      if (!alike.get(likeness)?.push(group)) alike.set(likeness, [group]);
    }
    const asks = alike.size > 0 && atoms.of(this.#part.tags!).size > 0;
    const offered = [...new Set(nameableAmong(asks ? distribution.offeredTo(type) : []).map(({ keyword }) => keyword))];
    const atomsOf = (texts: readonly string[]): Atom[] => texts.flatMap((text) => this.#keywordOf(text).atom ?? []);
    const tested = atomsOf(offered);
    const common = [...tested, ...(this.#part.type ? [TYPE_ATOMS.get(type)!] : [])];
    return Array.from(alike, ([likeness, groups]) => ({
      atoms: new Set([...atomsOf(groups[0]!.keywords ?? []), ...common]),
      examples: remembered(this.#examplesAmong(groups, tested.length > 0 ? undefined : likeness)),
    }));
  }

  /**
   * One for each way in which distributors set these records apart, with an EditorID if one has it.
   * @param best The likeness after which no other is needed: where no filter names what is gained, it only adds doubts.
   */
  *#examplesAmong(groups: readonly RecordGroup[], best: string | undefined): Generator<Example> {
    const named = this.#model.atoms.of(this.#part.identity!);
    const likenesses = new Map<string, string>();
    /** Null once it has its example. */
    const standIns = new Map<string, FormRecord | null>();
    for (const group of groups) {
      for (const record of group.records()) {
        if (named.has(record.key)) continue;
        // Most records gain the very keywords of an earlier one.
        const spelling = this.#gainsOf(record)
          .map(({ key, keyword, certain }) => `${key} ${keyword} ${certain}`)
          .join('\t');
        let likeness = likenesses.get(spelling);
        if (likeness === undefined) likenesses.set(spelling, (likeness = this.#likenessOf(this.#keywordsOf(record))));
        if (!standIns.has(likeness)) standIns.set(likeness, record);
        if (!record.editorId || standIns.get(likeness) === null) continue;
        standIns.set(likeness, null);
        yield this.#draw(record);
        if (likeness === best) return;
      }
    }
    for (const record of standIns.values()) if (record) yield this.#draw(record);
  }

  /** Equal for records of one type that no filter tells apart. */
  #likenessOf({ complete, held, open, aliases }: RecordKeywords): string {
    const tested = (texts: readonly string[]): string[] =>
      texts.flatMap((text) => this.#keywordOf(text).atom?.key ?? []).sort();
    return JSON.stringify([complete, tested(held), tested(open), aliases]);
  }

  /** Nothing is distributed unless some filter asks for a keyword. */
  #gainsOf(record: FormRecord): readonly DistributedKeyword[] {
    const { atoms, distribution } = this.#model;
    return atoms.of(this.#part.tags!).size > 0 ? distribution.keywordsOf(record) : [];
  }

  #draw(record: FormRecord): Example {
    const { atoms, distribution } = this.#model;
    const { identity, type, tags: family } = this.#part;
    const keywords = family && this.#keywordsOf(record);
    const held = [
      atoms.of(identity!).get(record.key),
      type && TYPE_ATOMS.get(record.type),
      ...(keywords?.held ?? []).map((text) => this.#keywordOf(text).atom),
    ];
    const known = new Assignment(new Set(held.filter((atom) => atom !== undefined)));
    if (!family) return { known, doubts: [], record, otherKeywords: [] };

    const gains = new Map<Atom, DistributedKeyword>();
    for (const gain of keywords?.gains ?? []) {
      const { atom } = this.#keywordOf(gain.keyword);
      if (atom) gains.set(atom, gain);
    }
    const doubts: Doubt[] = [];
    if (!keywords?.complete || distribution.unreadFiles.length > 0) doubts.push({ family, covers: () => true });
    else {
      for (const naming of keywords.aliases)
        doubts.push({ family, naming, covers: (atom) => formOf(atom).naming === naming });
      if ([...gains.values()].some(({ certain }) => !certain))
        doubts.push({ family, covers: (atom) => gains.has(atom) });
    }
    return {
      known,
      doubts,
      record,
      gains,
      otherKeywords: keywords?.held.filter((text) => !this.#keywordOf(text).atom),
    };
  }

  #keywordsOf(record: FormRecord): RecordKeywords {
    return this.#keywordsAmong(this.#model.catalog.keywordsOf(record), nameableAmong(this.#gainsOf(record)));
  }

  #keywordsAmong(own: readonly string[] | undefined, gains: readonly DistributedKeyword[]): RecordKeywords {
    const texts = (wanted: boolean): string[] =>
      gains.filter(({ certain }) => certain === wanted).map(({ keyword }) => keyword);
    const [held, open] = [[...(own ?? []), ...texts(true)], texts(false)];
    const aliases = new Set([...held, ...open].flatMap((text) => this.#keywordOf(text).alias ?? []));
    return { complete: own !== undefined, held, open, gains, aliases: [...aliases].sort() };
  }

  #keywordOf(text: string): Keyword {
    let keyword = this.#keywords.get(text);
    if (!keyword) {
      const { catalog, atoms } = this.#model;
      const form = parseIdentifier(text);
      const alias = form.kind === 'editor' ? 'form-id' : 'editor-id';
      const isLinked = catalog.lookup(form).status === 'found';
      keyword = { atom: atoms.of(this.#part.tags!).get(catalog.keyOf(form)), alias: isLinked ? undefined : alias };
      this.#keywords.set(text, keyword);
    }
    return keyword;
  }
}

const surveys = new WeakMap<PresetModel, Map<EventPart, RealExamples>>();

/** For a part that has an identity. */
export function realExamplesOf(model: PresetModel, part: EventPart): RealExamples {
  let byPart = surveys.get(model);
  if (!byPart) surveys.set(model, (byPart = new Map<EventPart, RealExamples>()));
  let parts = byPart.get(part);
  if (!parts) byPart.set(part, (parts = new RealExamples(model, part)));
  return parts;
}
