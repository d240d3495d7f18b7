/** Facts of one sort. In an exclusive family at most one holds at a time. */
export interface Family {
  readonly name: string;
  readonly exclusive: boolean;
}

/** Something that holds in a world, or does not. Facts compare by identity. */
export interface Fact {
  readonly family: Family;
  readonly text: string;
}

/** Passes if `anyOf` is empty or one of it holds, and none of `noneOf` holds. Share the sets between equal tests. */
export interface Test {
  readonly family: Family;
  readonly anyOf: ReadonlySet<Fact>;
  readonly noneOf: ReadonlySet<Fact>;
}

/** Matches where all its tests pass. Of the rules that match, those with the lowest priority win. */
export interface Rule {
  readonly priority: number;
  /** Its own position among all rules, strongest first. */
  readonly rank: number;
  /** The most selective first: the rule is indexed by the first that has an `anyOf`. */
  readonly tests: readonly Test[];
}

export const NO_FACTS: ReadonlySet<Fact> = new Set();

/** The facts that hold. No other does. */
export class World {
  readonly facts = new Set<Fact>();
  readonly #byFamily = new Map<Family, Fact[]>();

  constructor(facts: Iterable<Fact> = []) {
    for (const fact of facts) this.add(fact);
  }

  add(fact: Fact): void {
    this.facts.add(fact);
    const siblings = this.#byFamily.get(fact.family);
    if (siblings) siblings.push(fact);
    else this.#byFamily.set(fact.family, [fact]);
  }

  /** Takes back the last `add`. */
  undo(fact: Fact): void {
    this.facts.delete(fact);
    this.#byFamily.get(fact.family)!.pop();
  }

  of(family: Family): readonly Fact[] {
    return this.#byFamily.get(family) ?? [];
  }

  /** One of these facts that holds. */
  oneOf(family: Family, facts: ReadonlySet<Fact>): Fact | undefined {
    const held = facts.size > 0 ? this.#byFamily.get(family) : undefined;
    if (!held) return undefined;
    if (held.length <= facts.size) return held.find((fact) => facts.has(fact));
    for (const fact of facts) if (this.facts.has(fact)) return fact;
    return undefined;
  }

  passes(tests: readonly Test[]): boolean {
    for (const { family, anyOf, noneOf } of tests) {
      if ((anyOf.size > 0 && !this.oneOf(family, anyOf)) || this.oneOf(family, noneOf)) return false;
    }
    return true;
  }
}
