import type { Fact, Family, Rule, Test, World } from './rule.ts';

/** What holds in every world of a contest. */
export interface Setting {
  readonly given: readonly Test[];
  /** No fact of these families holds. */
  readonly absent: readonly Family[];
}

/** Lists of rules, each in order of rank. One rule may be in several. */
export type Buckets<R> = readonly (readonly R[])[];

/** Rules that compete in one setting, indexed so that no question has to look at them all. */
export class Contest<R extends Rule> {
  readonly setting: Setting;
  /** In order of rank. */
  readonly rules: readonly R[];
  /** The rules that can match where no fact holds. */
  readonly open: readonly R[];
  readonly #anchored: ReadonlyMap<Fact, Buckets<R>>;
  #including: ReadonlyMap<Fact, Buckets<R>> | undefined;
  readonly #includingAny = new Map<ReadonlySet<Fact>, Buckets<R>>();
  readonly #without = new Map<string, readonly R[]>();

  constructor(setting: Setting, rules: readonly R[]) {
    this.setting = setting;
    this.rules = rules;
    this.open = rules.filter((rule) => includesOf(rule).length === 0);
    this.#anchored = indexBy(rules, (rule) => includesOf(rule).slice(0, 1));
  }

  /** Every rule that matches in a world is `open`, or is anchored on a fact that holds there. */
  anchoredOn(fact: Fact): Buckets<R> {
    return this.#anchored.get(fact) ?? [];
  }

  has(rule: R): boolean {
    return this.rules[positionOf(this.rules, rule.rank)] === rule;
  }

  /** The rules with a priority below this one that match in a world, in order of rank. */
  matching(world: World, priority: number): R[] {
    const found = new Set<R>();
    for (const rules of [this.open, ...[...world.facts].flatMap((fact) => this.anchoredOn(fact))]) {
      for (const rule of rules) {
        if (rule.priority >= priority) break;
        if (world.passes(rule.tests)) found.add(rule);
      }
    }
    return [...found].sort((a, b) => a.rank - b.rank);
  }

  /** The rules that ask for one of these facts. */
  including(facts: ReadonlySet<Fact>): Buckets<R> {
    let buckets = this.#includingAny.get(facts);
    if (!buckets) {
      const index = (this.#including ??= indexBy(this.rules, includesOf));
      buckets = [...new Set([...facts].flatMap((fact) => index.get(fact) ?? []))];
      this.#includingAny.set(facts, buckets);
    }
    return buckets;
  }

  /** The rules that ask for no fact of these families. */
  without(families: readonly Family[]): readonly R[] {
    const key = families.map(({ name }) => name).join();
    let rules = this.#without.get(key);
    if (!rules) {
      rules = this.rules.filter((rule) => !includesOf(rule).some(({ family }) => families.includes(family)));
      this.#without.set(key, rules);
    }
    return rules;
  }

  /** Ways to narrow down the rules that can match together with this one. Each way holds them all. */
  neighbourhoods(rule: R): Buckets<R>[] {
    const exclusive = includesOf(rule).filter(({ family }) => family.exclusive);
    return [[this.rules], ...exclusive.map(({ family, anyOf }) => [this.without([family]), ...this.including(anyOf)])];
  }
}

export function includesOf(rule: Rule): Test[] {
  return rule.tests.filter(({ anyOf }) => anyOf.size > 0);
}

/** The rules of the smallest neighbourhood whose rank is at least `from` and below `to`. There may be repeats. */
export function narrowest<R extends Rule>(neighbourhoods: readonly Buckets<R>[], from: number, to: number): R[] {
  const sizes = neighbourhoods.map((buckets) =>
    buckets.reduce((sum, rules) => sum + positionOf(rules, to) - positionOf(rules, from), 0),
  );
  const buckets = neighbourhoods[sizes.indexOf(Math.min(...sizes))]!;
  return buckets.flatMap((rules) => rules.slice(positionOf(rules, from), positionOf(rules, to)));
}

function positionOf(rules: readonly Rule[], rank: number): number {
  let low = 0;
  let high = rules.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rules[middle]!.rank < rank) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Rules that share a set of facts share a bucket, so a large set costs its size once. */
function indexBy<R extends Rule>(rules: readonly R[], testsOf: (rule: R) => readonly Test[]): Map<Fact, R[][]> {
  const bySet = new Map<ReadonlySet<Fact>, R[]>();
  const byFact = new Map<Fact, R[][]>();
  for (const rule of rules) {
    for (const { anyOf } of testsOf(rule)) {
      let bucket = bySet.get(anyOf);
      if (!bucket) {
        bySet.set(anyOf, (bucket = []));
        for (const fact of anyOf) {
          const buckets = byFact.get(fact);
          if (buckets) buckets.push(bucket);
          else byFact.set(fact, [bucket]);
        }
      }
      bucket.push(rule);
    }
  }
  return byFact;
}
