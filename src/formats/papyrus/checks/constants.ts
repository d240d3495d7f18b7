import { perSet, type ConfigSet } from '../../../core/config-set.ts';
import { scriptNamed } from '../source.ts';
import type { Holder, Term } from './facts.ts';

type Constant = string | number;

/** Constants that are made of constants, and scripts that extend scripts. */
const MAX_DEPTH = 50;
/** No path, key or name is longer. */
const MAX_LENGTH = 2000;

/** A literal, a sum of constants, or a variable or AutoReadOnly property that is declared with one and never assigned. */
class Constants {
  readonly #set: ConfigSet;
  readonly #held = new Map<Holder, Constant | undefined>();

  constructor(set: ConfigSet) {
    this.#set = set;
  }

  text(term: Term | undefined): string | undefined {
    return term && this.#valueOf(term, 0)?.toString();
  }

  int(term: Term | undefined): number | undefined {
    const value = term && this.#valueOf(term, 0);
    return typeof value === 'number' ? value : undefined;
  }

  /** What a text certainly starts with. */
  startOf(term: Term | undefined): string {
    const whole = this.text(term);
    if (whole !== undefined || term?.kind !== 'sum') return whole ?? '';
    const known = term.terms.findIndex((part) => this.#valueOf(part, 0) === undefined);
    const start = this.#valueOf({ kind: 'sum', terms: term.terms.slice(0, Math.max(0, known)) }, 0);
    return typeof start === 'string' ? start : '';
  }

  #valueOf(term: Term, depth: number): Constant | undefined {
    if (depth > MAX_DEPTH) return undefined;
    switch (term.kind) {
      case 'int':
      case 'string':
        return term.value;
      case 'sum':
        return this.#sumOf(term.terms, depth);
      case 'holder':
        if (!this.#held.has(term)) this.#held.set(term, this.#heldBy(term, depth));
        return this.#held.get(term);
      case 'property': {
        const script = scriptNamed(this.#set, term.script);
        const property = script?.properties.get(term.name);
        if (!property) return script?.parent && this.#valueOf({ ...term, script: script.parent.key }, depth + 1);
        const { value, isFixed, type } = property;
        return isFixed && (value?.kind === 'int' || value?.kind === 'string')
          ? asType(value.value, type.key)
          : undefined;
      }
      default:
        return undefined;
    }
  }

  #sumOf(terms: readonly Term[], depth: number): Constant | undefined {
    let sum: Constant | undefined;
    for (const term of terms) {
      const value = this.#valueOf(term, depth + 1);
      if (value === undefined) return undefined;
      if (sum === undefined) sum = value;
      else sum = typeof sum === 'number' && typeof value === 'number' ? (sum + value) | 0 : `${sum}${value}`;
      if (typeof sum === 'string' && sum.length > MAX_LENGTH) return undefined;
    }
    return sum;
  }

  #heldBy({ scope, initial, assignments, type }: Holder, depth: number): Constant | undefined {
    // The plugin may fill any other property.
    if (scope === 'property' || !initial || assignments.length > 0) return undefined;
    return asType(this.#valueOf(initial, depth + 1), type.key);
  }
}

function asType(value: Constant | undefined, type: string): Constant | undefined {
  if (type === 'string') return value?.toString();
  return type === 'int' && typeof value === 'number' ? value : undefined;
}

export const constantsOf = perSet((set) => new Constants(set));
