// The facts that a pack's conditions read, as the solver's families and quantities.
import type { Assignment } from '../../../analysis/solver/assignment.ts';
import { holding, not, oneOf, OPAQUE, type Atom, type Family, type Formula } from '../../../analysis/solver/formula.ts';
import { Quantity } from '../../../analysis/solver/quantity.ts';
import type { FormIdentifier } from '../../../core/forms/identifier.ts';
import type { Domain } from '../../../core/snapshot/fields.ts';
import type { Fact, Subject } from '../conditions/facts.ts';

/** A form, text or number that a fact is or has. A flag's one atom has `true`, and a form that nothing names `null`. */
export type Member = FormIdentifier | string | number | true | null;

export interface FactAtom extends Atom {
  readonly unknown: Unknown;
  readonly member: Member;
  implies?: Formula;
}

/** Up to this many whole numbers are states, each with an atom of its own. */
const MOST_STATES = 64;

/** What an example has where nothing asks for anything else. Any other number is as near to 0 as it can be. */
const RESTING: Readonly<Record<string, number>> = {
  'actorValues.value': 100,
  'actorValues.base': 100,
  'actorValues.max': 100,
  'actorValues.percentage': 1,
  'factions.rank': -2,
  'casting.castingType': -1,
  'casting.delivery': -1,
  packageType: -1,
  scale: 1,
  'world.hour': 12,
};

/** Flags whose atom says that they are off. */
const USUALLY_ON = new Set(['installed.holds', 'targets.found']);

/** Flags that no file and no rule of the game decides. */
const UNMODELLED = new Set(['installed.holds', 'conditions.holds']);

/** One fact. Where no atom of it holds, it is at rest: off, empty, none of the named forms, or its resting number. */
export class Unknown {
  readonly fact: Fact;
  readonly family: Family & { implies?: Formula };
  /** For a number with many values. */
  readonly quantity: Quantity | undefined;
  /** For a number with few: all of them. */
  readonly states: readonly number[] | undefined;
  readonly #rest: number = 0;
  readonly #atoms = new Map<string, FactAtom>();

  constructor(fact: Fact) {
    const { key, name, field } = fact;
    this.fact = fact;
    if (field.kind === 'number') {
      const [min, max] = [Math.fround(field.min), Math.fround(field.max)];
      this.#rest = Math.min(Math.max(RESTING[name] ?? 0, min), max);
      if (field.whole && max - min < MOST_STATES) this.states = statesOf(field);
      else this.quantity = new Quantity(key, { whole: field.whole, min, max, rest: this.#rest });
    }
    const exclusive = field.kind === 'form' || this.states !== undefined;
    this.family = this.quantity ?? (UNMODELLED.has(name) ? OPAQUE : { name: key, exclusive });
  }

  /** Those made so far. */
  get atoms(): FactAtom[] {
    return [...this.#atoms.values()];
  }

  atom(member: Member): FactAtom {
    const text = keyOfMember(member);
    let atom = this.#atoms.get(text);
    if (!atom) this.#atoms.set(text, (atom = { family: this.family, text, unknown: this, member }));
    return atom;
  }

  /** Undefined if no condition names it. */
  named(key: string): FactAtom | undefined {
    return this.#atoms.get(key);
  }

  isOn(): Formula {
    const changed = holding(this.atom(true));
    return USUALLY_ON.has(this.fact.name) ? not(changed) : changed;
  }

  /** For a number that has `states`. */
  isIn(passes: (state: number) => boolean): Formula {
    const atRest = passes(this.#rest);
    const others = oneOf(
      this.family,
      new Set(this.states!.filter((state) => passes(state) !== atRest).map((state) => this.atom(state))),
    );
    return atRest ? not(others) : others;
  }

  heldIn(assignment: Assignment): readonly FactAtom[] {
    return this.quantity ? [] : (assignment.of(this.family) as FactAtom[]).filter(({ unknown }) => unknown === this);
  }

  numberIn(assignment: Assignment): number {
    return (
      this.quantity?.valueIn(assignment) ?? (this.heldIn(assignment)[0]?.member as number | undefined) ?? this.#rest
    );
  }
}

export class Unknowns {
  readonly #byKey = new Map<string, Unknown>();
  readonly #byQuantity = new Map<Family, Unknown>();

  of(fact: Fact): Unknown {
    let unknown = this.#byKey.get(fact.key);
    if (!unknown) {
      this.#byKey.set(fact.key, (unknown = new Unknown(fact)));
      if (unknown.quantity) this.#byQuantity.set(unknown.quantity, unknown);
    }
    return unknown;
  }

  /** By the rest of its key, such as `leftHand.type`. Undefined if no condition reads it, so that it can be anything. */
  find(subject: Subject | undefined, steps: string): Unknown | undefined {
    return this.#byKey.get(`${subject ?? ''}:${steps}`);
  }

  ownerOf(atom: Atom): Unknown {
    return this.#byQuantity.get(atom.family) ?? (atom as FactAtom).unknown;
  }

  all(): Iterable<Unknown> {
    return this.#byKey.values();
  }
}

function keyOfMember(member: Member): string {
  return member !== null && typeof member === 'object' ? member.key : String(member).toLowerCase();
}

function statesOf({ min, max }: Domain): number[] {
  return Array.from({ length: max - min + 1 }, (_, index) => min + index);
}
