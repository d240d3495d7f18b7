import type { Assignment } from './assignment.ts';
import { needsOf, type Atom, type Family, type Formula, type OneOf } from './formula.ts';

/** Of the contenders whose condition passes, those of the lowest tier win. */
export interface Contender {
  readonly tier: number;
  /** Its own position among all contenders, strongest first. */
  readonly rank: number;
  /** The most selective test first: the contender is indexed by the first that it needs. */
  readonly condition: Formula;
}

/** What holds throughout an arena. */
export interface Setting {
  readonly given: Formula;
  /** No atom of these families holds. */
  readonly absent: readonly Family[];
}

/** Lists of contenders, each in order of rank. One contender may be in several. */
export type Buckets<C> = readonly (readonly C[])[];

/** Contenders that compete in one setting, indexed so that no question has to look at them all. */
export class Arena<C extends Contender> {
  readonly setting: Setting;
  /** In order of rank. */
  readonly contenders: readonly C[];
  #open: readonly C[] | undefined;
  #anchored: ReadonlyMap<Atom, Buckets<C>> | undefined;
  #including: ReadonlyMap<Atom, Buckets<C>> | undefined;
  #includingAny: Map<ReadonlySet<Atom>, Buckets<C>> | undefined;
  #without: Map<string, readonly C[]> | undefined;

  constructor(setting: Setting, contenders: readonly C[]) {
    this.setting = setting;
    this.contenders = contenders;
  }

  /** The contenders that can pass where no atom holds. */
  get open(): readonly C[] {
    return (this.#open ??= this.contenders.filter(({ condition }) => needsOf(condition).length === 0));
  }

  /** Every contender that passes is `open`, or is anchored on an atom that holds. */
  anchoredOn(atom: Atom): Buckets<C> {
    this.#anchored ??= indexBy(this.contenders, ({ condition }) => needsOf(condition).slice(0, 1));
    return this.#anchored.get(atom) ?? [];
  }

  has(contender: C): boolean {
    return this.contenders[positionOf(this.contenders, contender.rank)] === contender;
  }

  /** The first contenders, up to `most`, whose rank is at least `from` and below `to`. */
  between(from: number, to: number, most: number): C[] {
    const start = positionOf(this.contenders, from);
    return this.contenders.slice(start, Math.min(start + most, positionOf(this.contenders, to)));
  }

  /** The contenders of a tier below this one that pass, in order of rank. */
  passing(assignment: Assignment, tier: number): C[] {
    const found = new Set<C>();
    for (const contenders of [this.open, ...[...assignment.atoms].flatMap((atom) => this.anchoredOn(atom))]) {
      for (const contender of contenders) {
        if (contender.tier >= tier) break;
        if (assignment.satisfies(contender.condition)) found.add(contender);
      }
    }
    return [...found].sort((a, b) => a.rank - b.rank);
  }

  /** The contenders that ask for one of these atoms. */
  including(atoms: ReadonlySet<Atom>): Buckets<C> {
    this.#includingAny ??= new Map();
    let buckets = this.#includingAny.get(atoms);
    if (!buckets) {
      const index = (this.#including ??= indexBy(this.contenders, ({ condition }) => needsOf(condition)));
      buckets = [...new Set([...atoms].flatMap((atom) => index.get(atom) ?? []))];
      this.#includingAny.set(atoms, buckets);
    }
    return buckets;
  }

  /** The contenders that ask for no atom of these families. */
  without(families: readonly Family[]): readonly C[] {
    const key = families.map(({ name }) => name).join();
    this.#without ??= new Map();
    let contenders = this.#without.get(key);
    if (!contenders) {
      contenders = this.contenders.filter(
        (contender) => !needsOf(contender.condition).some(({ family }) => families.includes(family)),
      );
      this.#without.set(key, contenders);
    }
    return contenders;
  }

  /** Ways to narrow down the contenders that can pass together with this one. Each way holds them all. */
  neighbourhoods(contender: C): Buckets<C>[] {
    const exclusive = needsOf(contender.condition).filter(({ family }) => family.exclusive);
    return [
      [this.contenders],
      ...exclusive.map(({ family, atoms }) => [this.without([family]), ...this.including(atoms)]),
    ];
  }
}

/** The contenders of the smallest neighbourhood whose rank is at least `from` and below `to`. There may be repeats. */
export function narrowest<C extends Contender>(neighbourhoods: readonly Buckets<C>[], from: number, to: number): C[] {
  const sizes = neighbourhoods.map((buckets) =>
    buckets.reduce((sum, contenders) => sum + positionOf(contenders, to) - positionOf(contenders, from), 0),
  );
  const buckets = neighbourhoods[sizes.indexOf(Math.min(...sizes))]!;
  return buckets.flatMap((contenders) => contenders.slice(positionOf(contenders, from), positionOf(contenders, to)));
}

function positionOf(contenders: readonly Contender[], rank: number): number {
  let low = 0;
  let high = contenders.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (contenders[middle]!.rank < rank) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Contenders that share a set of atoms share a bucket, so a large set costs its size once. */
function indexBy<C extends Contender>(
  contenders: readonly C[],
  testsOf: (contender: C) => readonly OneOf[],
): Map<Atom, C[][]> {
  const bySet = new Map<ReadonlySet<Atom>, C[]>();
  const byAtom = new Map<Atom, C[][]>();
  for (const contender of contenders) {
    for (const { atoms } of testsOf(contender)) {
      let bucket = bySet.get(atoms);
      if (!bucket) {
        bySet.set(atoms, (bucket = []));
        for (const atom of atoms) {
          const buckets = byAtom.get(atom);
          if (buckets) buckets.push(bucket);
          else byAtom.set(atom, [bucket]);
        }
      }
      bucket.push(contender);
    }
  }
  return byAtom;
}
