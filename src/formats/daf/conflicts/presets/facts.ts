import { NO_FACTS, type Fact, type Family } from '../../../../analysis/solver/rule.ts';
import type { FormCatalog } from '../../../../core/forms/catalog.ts';
import { FORM_TYPES } from '../../../../core/forms/form-types.ts';
import { PLAYER } from '../../../../core/forms/identifier.ts';
import type { FormRecord } from '../../../../core/forms/records.ts';
import type { FilterEntry, FilterValue } from '../../config.ts';
import { FILTER_NAMES, FILTERS, type FilterName } from '../../presets/filters.ts';

/** One family of facts for each of DAF's filters. */
export const FAMILIES = Object.fromEntries(
  FILTER_NAMES.map((name) => [name, { name, exclusive: !FILTERS[name].many }]),
) as Readonly<Record<FilterName, Family>>;

export const TYPE_FACTS: ReadonlyMap<string, Fact> = new Map(
  FORM_TYPES.map(({ signature }) => [signature, { family: FAMILIES.form_types, text: signature }]),
);

/** How much is known of a form: its record, or only the one name that a filter gives it. */
export type Naming = 'record' | 'editor-id' | 'form-id';

/** A fact of any family but `form_types`. */
export interface FormFact extends Fact {
  readonly key: string;
  readonly naming: Naming;
  readonly record: FormRecord | undefined;
}

export function formOf(fact: Fact): FormFact {
  return fact as FormFact;
}

export function isPlayer(fact: Fact): boolean {
  return formOf(fact).key === PLAYER.key;
}

/** The player's usual EditorID. The game makes the player itself, so no plugin links the two. */
export function isPlayerRef(fact: Fact): boolean {
  return formOf(fact).naming === 'editor-id' && fact.text.toLowerCase() === 'playerref';
}

/** An EditorID and a FormID that no plugin links count as two forms, but may be one in the game. */
export function mayBeSame(a: Fact, b: Fact): boolean {
  const [byName, byId] = formOf(a).naming === 'editor-id' ? [formOf(a), formOf(b)] : [formOf(b), formOf(a)];
  if (byName.naming !== 'editor-id' || byId.naming !== 'form-id') return false;
  return isPlayer(byId) === isPlayerRef(byName);
}

/** The facts that a pack's filters name, each made once. */
export class FactTable {
  readonly player: Fact;
  /** The forms that a plugin shows to be references. A filter sees only their base records. */
  readonly references = new Set<Fact>();
  readonly #catalog: FormCatalog;
  readonly #facts = new Map(Object.values(FAMILIES).map((family) => [family, new Map<string, FormFact>()]));
  readonly #namings = new Map(Object.values(FAMILIES).map((family) => [family, new Set<Naming>()]));
  readonly #unlinked = new Map<string, string>();
  readonly #sets = new Map<string, Set<Fact>>();

  constructor(catalog: FormCatalog) {
    this.#catalog = catalog;
    const player = { key: PLAYER.key, text: PLAYER.text, form: PLAYER, unlinked: false };
    this.player = this.#factOf(FAMILIES.actors, player);
  }

  /** By `FormCatalog.keyOf`. */
  of(family: Family): ReadonlyMap<string, FormFact> {
    return this.#facts.get(family)!;
  }

  uses(family: Family, naming: Naming): boolean {
    return this.#namings.get(family)!.has(naming);
  }

  /** Lists that name the same groups and forms share one set. */
  setOf(family: Family, entries: readonly FilterEntry[]): ReadonlySet<Fact> {
    if (entries.length === 0) return NO_FACTS;
    const names = entries.map(({ group, values }) => (group ? [group.name] : values.keys().next().value));
    const key = family.name + JSON.stringify(names);
    let facts = this.#sets.get(key);
    if (!facts) {
      this.#sets.set(key, (facts = new Set()));
      for (const { values } of entries) for (const value of values.values()) facts.add(this.#factOf(family, value));
    }
    return facts;
  }

  /**
   * Of forms that no filter and no plugin tells apart, one can stand for all, which shrinks a group of thousands to a
   * few. Call it after the last `setOf`.
   */
  dropLookalikes(): void {
    const memberships = new Map<Fact, Set<Fact>[]>();
    const numbers = new Map<Set<Fact>, number>();
    for (const facts of this.#sets.values()) {
      numbers.set(facts, numbers.size);
      for (const fact of facts) {
        if (fact.family !== FAMILIES.forms || formOf(fact).record) continue;
        const sets = memberships.get(fact);
        if (sets) sets.push(facts);
        else memberships.set(fact, [facts]);
      }
    }
    const seen = new Set<string>();
    for (const [fact, sets] of memberships) {
      const likeness = formOf(fact).naming + sets.map((facts) => numbers.get(facts)).join();
      if (seen.has(likeness)) for (const facts of sets) facts.delete(fact);
      seen.add(likeness);
    }
  }

  /** As the filters spell them, each once. */
  get unlinkedEditorIds(): string[] {
    return [...this.#unlinked.values()];
  }

  #factOf(family: Family, { key, text, form, unlinked }: FilterValue): Fact {
    if (!form) return TYPE_FACTS.get(key)!;
    const facts = this.#facts.get(family)!;
    let fact = facts.get(key);
    if (!fact) {
      const found = this.#catalog.lookup(form);
      const record = found.status === 'found' ? found.record : undefined;
      const naming = record ? 'record' : unlinked ? 'editor-id' : 'form-id';
      facts.set(key, (fact = { family, text, key, naming, record }));
      this.#namings.get(family)!.add(naming);
      if (naming === 'editor-id' && !this.#unlinked.has(key)) this.#unlinked.set(key, text);
      if (family === FAMILIES.forms && record?.base !== undefined) this.references.add(fact);
    }
    return fact;
  }
}
