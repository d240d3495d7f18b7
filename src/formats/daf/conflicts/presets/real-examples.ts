import { Assignment } from '../../../../analysis/solver/assignment.ts';
import type { Atom } from '../../../../analysis/solver/formula.ts';
import { parseIdentifier } from '../../../../core/forms/identifier.ts';
import type { FormRecord } from '../../../../core/forms/records.ts';
import { FAMILIES, formOf, TYPE_ATOMS } from './atoms.ts';
import { FORM, type EventPart } from './event-parts.ts';
import type { Doubt, Example } from './example.ts';
import type { PresetModel } from './model.ts';
import { EXAMPLE_TYPES } from './settings.ts';

/** The items or the actors of the plugins at hand. Of those that no filter tells apart, one stands for all. */
export class RealExamples {
  readonly #model: PresetModel;
  readonly #part: EventPart;
  readonly #named = new Map<string, Example>();
  readonly #keywords = new Map<string, { readonly atom: Atom | undefined; readonly atHand: boolean }>();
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
    for (const record of types.length > 0 ? catalog.records(types) : []) {
      if (named.has(record.key)) continue;
      const keywords = catalog.keywordsOf(record)?.map((text) => this.#keywordOf(text));
      const tested = keywords?.flatMap(({ atom }) => (atom ? [formOf(atom).key] : [])).sort();
      const likeness = JSON.stringify([record.type, tested, keywords?.every(({ atHand }) => atHand)]);
      const other = kinds.get(likeness);
      if (!other || (record.editorId && !other.record!.editorId)) kinds.set(likeness, this.#draw(record));
    }
    const all = [...kinds.values()];
    for (const { record } of named.values()) if (record) all.push(this.exampleOf(record));
    const byAtom = new Map<Atom, Example[]>();
    for (const example of all) {
      for (const atom of example.known.atoms) {
        const examples = byAtom.get(atom);
        if (examples) examples.push(example);
        else byAtom.set(atom, [example]);
      }
    }
    return { all, byAtom };
  }

  #draw(record: FormRecord): Example {
    const { catalog, atoms, distributed } = this.#model;
    const { identity, type, tags: family } = this.#part;
    const keywords = family ? catalog.keywordsOf(record) : [];
    const held = [
      atoms.of(identity!).get(record.key),
      type && TYPE_ATOMS.get(record.type),
      ...(keywords ?? []).map((text) => this.#keywordOf(text).atom),
    ];
    const doubts: Doubt[] = [];
    if (family && (!keywords || distributed.has(family))) doubts.push({ family, covers: () => true });
    else if (family && keywords!.some((text) => !this.#keywordOf(text).atHand)) {
      doubts.push({ family, naming: 'editor-id', covers: (atom) => formOf(atom).naming === 'editor-id' });
    }
    const known = new Assignment(new Set(held.filter((atom) => atom !== undefined)));
    return { known, doubts, record, otherKeywords: keywords?.filter((text) => !this.#keywordOf(text).atom) };
  }

  #keywordOf(text: string): { readonly atom: Atom | undefined; readonly atHand: boolean } {
    let keyword = this.#keywords.get(text);
    if (!keyword) {
      const { catalog, atoms } = this.#model;
      const form = parseIdentifier(text);
      keyword = { atom: atoms.of(this.#part.tags!).get(form.key), atHand: catalog.lookup(form).status === 'found' };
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
