import type { Atom, Bound, Family, Formula } from './formula.ts';

/** The atoms that hold. No other does, and a quantity with no bound among them is at rest. */
export class Assignment {
  readonly atoms = new Set<Atom>();
  /** How many tests it has been put to, which is what a search pays for. */
  tested = 0;
  readonly #byFamily = new Map<Family, Atom[]>();

  constructor(atoms: Iterable<Atom> = []) {
    for (const atom of atoms) this.add(atom);
  }

  add(atom: Atom): void {
    this.atoms.add(atom);
    const siblings = this.#byFamily.get(atom.family);
    if (siblings) siblings.push(atom);
    else this.#byFamily.set(atom.family, [atom]);
  }

  /** Takes back the last `add`. */
  undo(atom: Atom): void {
    this.atoms.delete(atom);
    this.#byFamily.get(atom.family)!.pop();
  }

  of(family: Family): readonly Atom[] {
    return this.#byFamily.get(family) ?? [];
  }

  /** One of these atoms that holds, or a bound that goes as far as one of them. */
  oneOf(family: Family, atoms: ReadonlySet<Atom>): Atom | undefined {
    const held = atoms.size > 0 ? this.#byFamily.get(family) : undefined;
    if (!held) return undefined;
    // Each bound that is added goes further than the last.
    if (family.numeric) return held.length > 0 && reachesOneOf(held.at(-1)!, atoms) ? held.at(-1) : undefined;
    if (held.length <= atoms.size) return held.find((atom) => atoms.has(atom));
    for (const atom of atoms) if (this.atoms.has(atom)) return atom;
    return undefined;
  }

  satisfies(formula: Formula): boolean {
    switch (formula.op) {
      case 'oneOf':
        this.tested++;
        return this.oneOf(formula.family, formula.atoms) !== undefined;
      case 'not':
        return !this.satisfies(formula.part);
      case 'all':
        for (const part of formula.parts) if (!this.satisfies(part)) return false;
        return true;
      case 'any':
        for (const part of formula.parts) if (this.satisfies(part)) return true;
        return false;
      case 'exactlyOne':
        return formula.parts.filter((part) => this.satisfies(part)).length === 1;
    }
  }
}

export function reachesOneOf(atom: Atom, bounds: ReadonlySet<Atom>): boolean {
  const { side, value } = atom as Bound;
  for (const bound of bounds as ReadonlySet<Bound>) {
    if (bound.side === side && value * side >= bound.value * side) return true;
  }
  return false;
}
