import { Assignment } from '../../../../analysis/solver/assignment.ts';
import type { Atom } from '../../../../analysis/solver/formula.ts';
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

/** The items or the actors of the plugins at hand. Of those that no filter tells apart, one stands for all. */
export class RealExamples {
  readonly #model: PresetModel;
  readonly #part: EventPart;
  readonly #named = new Map<string, Example>();
  readonly #keywords = new Map<string, Keyword>();
  readonly #companions = new Map<ReadonlySet<Atom>, ReadonlySet<Atom>>();
  #index: { readonly all: readonly Example[]; readonly byAtom: ReadonlyMap<Atom, readonly Example[]> } | undefined;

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

  /** Those that have one of these atoms. With none given, all. */
  *having(atoms: Iterable<Atom> | undefined): Generator<Example> {
    const { all, byAtom } = (this.#index ??= this.#survey());
    if (!atoms) yield* all;
    for (const atom of atoms ?? []) yield* byAtom.get(atom) ?? [];
  }

  /** Every atom of every record that has one of these. */
  companionsOf(atoms: ReadonlySet<Atom>): ReadonlySet<Atom> {
    let companions = this.#companions.get(atoms);
    if (!companions) {
      companions = new Set([...this.having(atoms)].flatMap(({ known }) => [...known.atoms]));
      this.#companions.set(atoms, companions);
    }
    return companions;
  }

  #survey(): { all: Example[]; byAtom: Map<Atom, Example[]> } {
    const { catalog, atoms } = this.#model;
    const named = atoms.of(this.#part.identity!);
    const types = this.#part === FORM ? EXAMPLE_TYPES : atoms.of(FAMILIES.actor_keywords).size > 0 ? ['ACHR'] : [];
    const kinds = new Map<string, Example>();
    const likenesses = new Map<string, string>();
    for (const record of types.length > 0 ? catalog.records(types) : []) {
      if (named.has(record.key)) continue;
      // Most records have the very keywords of an earlier one.
      const gains = this.#gainsOf(record).map(({ key, keyword, certain }) => `${key} ${keyword} ${certain}`);
      const spelling = `${record.type}\n${catalog.keywordsOf(record)?.join('\t')}\n${gains.join('\t')}`;
      let likeness = likenesses.get(spelling);
      if (likeness === undefined) likenesses.set(spelling, (likeness = this.#likenessOf(record)));
      const other = kinds.get(likeness);
      if (!other || (record.editorId && !other.record!.editorId)) kinds.set(likeness, this.#draw(record));
    }
    const all = [...kinds.values()];
    for (const { record } of named.values()) if (record) all.push(this.exampleOf(record));
    const byAtom = new Map<Atom, Example[]>();
    for (const example of all) {
      for (const atom of new Set([...example.known.atoms, ...(example.gains?.keys() ?? [])])) {
        const examples = byAtom.get(atom);
        if (examples) examples.push(example);
        else byAtom.set(atom, [example]);
      }
    }
    return { all, byAtom };
  }

  /** Equal for records that no filter tells apart. */
  #likenessOf(record: FormRecord): string {
    const { complete, held, open, aliases } = this.#keywordsOf(record);
    const tested = (texts: readonly string[]): string[] =>
      texts.flatMap((text) => this.#keywordOf(text).atom?.key ?? []).sort();
    return JSON.stringify([record.type, complete, tested(held), tested(open), aliases]);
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
    const own = this.#model.catalog.keywordsOf(record);
    const gains = nameableAmong(this.#gainsOf(record));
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
