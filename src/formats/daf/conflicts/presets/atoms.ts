import {
  all,
  NO_ATOMS,
  not,
  oneOf,
  TRUE,
  type Atom,
  type Family,
  type Formula,
} from '../../../../analysis/solver/formula.ts';
import type { FormCatalog } from '../../../../core/forms/catalog.ts';
import { FORM_TYPES } from '../../../../core/forms/form-types.ts';
import { PLAYER } from '../../../../core/forms/identifier.ts';
import type { FormRecord } from '../../../../core/forms/records.ts';
import type { FilterEntry, FilterValue } from '../../config.ts';
import { FILTER_NAMES, FILTERS, type FilterName } from '../../presets/filters.ts';

/** One family of atoms for each of DAF's filters. */
export const FAMILIES = Object.fromEntries(
  FILTER_NAMES.map((name) => [name, { name, exclusive: !FILTERS[name].many }]),
) as Readonly<Record<FilterName, Family>>;

/** A filter. It passes if `anyOf` is empty or one of it holds, and none of `noneOf` holds. */
export interface FilterTest {
  readonly family: Family;
  readonly anyOf: ReadonlySet<Atom>;
  readonly noneOf: ReadonlySet<Atom>;
}

export function formulaOf(tests: readonly FilterTest[]): Formula {
  return all(
    tests.flatMap(({ family, anyOf, noneOf }) => [
      anyOf.size > 0 ? oneOf(family, anyOf) : TRUE,
      not(oneOf(family, noneOf)),
    ]),
  );
}

export const TYPE_ATOMS: ReadonlyMap<string, Atom> = new Map(
  FORM_TYPES.map(({ signature }) => [signature, { family: FAMILIES.form_types, text: signature }]),
);

/** How much is known of a form: its record, or only the one name that a filter gives it. */
export type Naming = 'record' | 'editor-id' | 'form-id';

/** An atom of any family but `form_types`. */
export interface FormAtom extends Atom {
  readonly key: string;
  readonly naming: Naming;
  readonly record: FormRecord | undefined;
}

export function formOf(atom: Atom): FormAtom {
  return atom as FormAtom;
}

export function isPlayer(atom: Atom): boolean {
  return formOf(atom).key === PLAYER.key;
}

/** The player's usual EditorID. The game makes the player itself, so no plugin links the two. */
export function isPlayerRef(atom: Atom): boolean {
  return formOf(atom).naming === 'editor-id' && atom.text.toLowerCase() === 'playerref';
}

/** An EditorID and a FormID that no plugin links count as two forms, but may be one in the game. */
export function mayBeSame(a: Atom, b: Atom): boolean {
  const [byName, byId] = formOf(a).naming === 'editor-id' ? [formOf(a), formOf(b)] : [formOf(b), formOf(a)];
  if (byName.naming !== 'editor-id' || byId.naming !== 'form-id') return false;
  return isPlayer(byId) === isPlayerRef(byName);
}

/** The atoms that a pack's filters name, each made once. */
export class AtomTable {
  readonly player: Atom;
  /** The forms that a plugin shows to be references. A filter sees only their base records. */
  readonly references = new Set<Atom>();
  readonly #catalog: FormCatalog;
  readonly #atoms = new Map(Object.values(FAMILIES).map((family) => [family, new Map<string, FormAtom>()]));
  readonly #namings = new Map(Object.values(FAMILIES).map((family) => [family, new Set<Naming>()]));
  readonly #unlinked = new Map<string, string>();
  readonly #sets = new Map<string, Set<Atom>>();

  constructor(catalog: FormCatalog) {
    this.#catalog = catalog;
    const player = { key: PLAYER.key, text: PLAYER.text, form: PLAYER, unlinked: false };
    this.player = this.#atomOf(FAMILIES.actors, player);
  }

  /** By `FormCatalog.keyOf`. */
  of(family: Family): ReadonlyMap<string, FormAtom> {
    return this.#atoms.get(family)!;
  }

  uses(family: Family, naming: Naming): boolean {
    return this.#namings.get(family)!.has(naming);
  }

  /** Lists that name the same groups and forms share one set. */
  setOf(family: Family, entries: readonly FilterEntry[]): ReadonlySet<Atom> {
    if (entries.length === 0) return NO_ATOMS;
    const names = entries.map(({ group, values }) => (group ? [group.name] : values.keys().next().value));
    const key = family.name + JSON.stringify(names);
    let atoms = this.#sets.get(key);
    if (!atoms) {
      this.#sets.set(key, (atoms = new Set()));
      for (const { values } of entries) for (const value of values.values()) atoms.add(this.#atomOf(family, value));
    }
    return atoms;
  }

  /**
   * Of forms that no filter and no plugin tells apart, one can stand for all, which shrinks a group of thousands to a
   * few. Call it after the last `setOf`.
   */
  dropLookalikes(): void {
    const memberships = new Map<Atom, Set<Atom>[]>();
    const numbers = new Map<Set<Atom>, number>();
    for (const atoms of this.#sets.values()) {
      numbers.set(atoms, numbers.size);
      for (const atom of atoms) {
        if (atom.family !== FAMILIES.forms || formOf(atom).record) continue;
        const sets = memberships.get(atom);
        if (sets) sets.push(atoms);
        else memberships.set(atom, [atoms]);
      }
    }
    const seen = new Set<string>();
    for (const [atom, sets] of memberships) {
      const likeness = formOf(atom).naming + sets.map((atoms) => numbers.get(atoms)).join();
      if (seen.has(likeness)) for (const atoms of sets) atoms.delete(atom);
      seen.add(likeness);
    }
  }

  /** As the filters spell them, each once. */
  get unlinkedEditorIds(): string[] {
    return [...this.#unlinked.values()];
  }

  #atomOf(family: Family, { key, text, form, unlinked }: FilterValue): Atom {
    if (!form) return TYPE_ATOMS.get(key)!;
    const atoms = this.#atoms.get(family)!;
    let atom = atoms.get(key);
    if (!atom) {
      const found = this.#catalog.lookup(form);
      const record = found.status === 'found' ? found.record : undefined;
      const naming = record ? 'record' : unlinked ? 'editor-id' : 'form-id';
      atoms.set(key, (atom = { family, text, key, naming, record }));
      this.#namings.get(family)!.add(naming);
      if (naming === 'editor-id' && !this.#unlinked.has(key)) this.#unlinked.set(key, text);
      if (family === FAMILIES.forms && record?.base !== undefined) this.references.add(atom);
    }
    return atom;
  }
}
