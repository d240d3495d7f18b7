import type { MissingFact } from '../../../core/snapshot/schemas.ts';
import type { Filter, FilterEntry, FilterValue, Preset } from '../config.ts';
import { REFERENCE_TYPES } from '../events.ts';
import { FILTERS, type FilterName } from '../presets/filters.ts';
import { survivesTest } from '../presets/remainder.ts';
import { hasKeyword, hasType, isForm, isInLocation } from '../snapshot/identity.ts';
import { perkPasses } from '../snapshot/perks.ts';
import { distinctFacts, type Truth, type World } from '../snapshot/world.ts';

/** What one question about one value costs, in the steps of `MAX_STEPS`. */
const STEPS_PER_VALUE = 2;

/** Why a preset does not match, or may not. `explain` puts it into words. */
export type Obstacle =
  | { readonly kind: 'not-included' | 'no-form' | 'contradiction'; readonly filter: Filter }
  | { readonly kind: 'excluded'; readonly filter: Filter; readonly entry: FilterEntry; readonly value: FilterValue }
  | MissingFacts;

export interface MissingFacts {
  readonly kind: 'missing-fact';
  readonly filter: Filter;
  readonly entry: FilterEntry;
  readonly value: FilterValue;
  readonly missing: readonly MissingFact[];
}

/** What the world says of the values of one entry. */
interface Answer {
  readonly matched: FilterValue | undefined;
  /** Those that it neither confirms nor denies. */
  readonly open: FilterEntry['values'];
  readonly missing: readonly MissingFact[];
}

const QUESTIONS: Record<FilterName, (world: World, value: FilterValue) => Truth> = {
  forms: (world, { form }) => isForm(world, 'form', form!),
  form_types: (world, { key }) => !REFERENCE_TYPES.includes(key) && hasType(world, key),
  keywords: (world, { form }) => hasKeyword(world, 'form', form!),
  actors: (world, { form }) => isForm(world, 'actor', form!),
  actor_keywords: (world, { form }) => hasKeyword(world, 'actor', form!),
  locations: (world, { form }) => isInLocation(world, form!),
  conditions: (world, { form }) => perkPasses(world, form!),
};

/** Matches presets against one world, with three answers: a fact is missing only if it could change the result. */
export class Matcher {
  readonly #world: World;
  /** By filter, then by a group's values or a lone value's key. A perk that draws a value is thus asked once. */
  readonly #answers = new Map<FilterName, Map<FilterEntry['values'] | string, Answer>>();

  constructor(world: World) {
    this.#world = world;
  }

  /** Undefined if the preset matches. */
  obstacleTo({ filters }: Preset): Obstacle | undefined {
    const open: MissingFacts[] = [];
    for (const filter of filters) {
      const obstacle = this.#obstacleIn(filter);
      if (obstacle?.kind === 'missing-fact') open.push(obstacle);
      else if (obstacle) return obstacle;
    }
    return open[0] && { ...open[0], missing: distinctFacts(open.flatMap(({ missing }) => missing)) };
  }

  #obstacleIn(filter: Filter): Obstacle | undefined {
    const { name, include, exclude } = filter;
    if (FILTERS[name].on === 'form' && this.#world.snapshot.form === null) {
      return include.length > 0 ? { kind: 'no-form', filter } : undefined;
    }
    const answerTo = (entry: FilterEntry): Answer => this.#answerTo(name, entry);
    let open: FilterEntry[] = [];
    if (include.length > 0 && !include.some((entry) => answerTo(entry).matched)) {
      open = include.filter((entry) => answerTo(entry).open.size > 0);
      if (open.length === 0) return { kind: 'not-included', filter };
    }
    for (const entry of exclude) {
      const { matched } = answerTo(entry);
      if (matched) return { kind: 'excluded', filter, entry, value: matched };
    }
    if (open.length > 0 && exclude.length > 0) {
      const survives = survivesTest(exclude);
      open = open.filter((entry) => survives(answerTo(entry).open));
      if (open.length === 0) return { kind: 'contradiction', filter };
    }
    open = open.concat(exclude.filter((entry) => answerTo(entry).open.size > 0));
    const [entry] = open;
    if (!entry) return undefined;
    const [value] = answerTo(entry).open.values();
    const missing = distinctFacts(open.flatMap((each) => answerTo(each).missing));
    return { kind: 'missing-fact', filter, entry, value: value!, missing };
  }

  #answerTo(name: FilterName, { group, values }: FilterEntry): Answer {
    let answers = this.#answers.get(name);
    if (!answers) this.#answers.set(name, (answers = new Map<FilterEntry['values'] | string, Answer>()));
    const key = group ? values : values.keys().next().value!;
    let answer = answers.get(key);
    if (!answer) answers.set(key, (answer = this.#ask(name, values)));
    return answer;
  }

  #ask(name: FilterName, values: FilterEntry['values']): Answer {
    const open = new Map<string, FilterValue>();
    const missing = new Set<MissingFact>();
    for (const value of values.values()) {
      this.#world.spend(STEPS_PER_VALUE);
      const truth = QUESTIONS[name](this.#world, value);
      if (truth === true) return { matched: value, open: new Map(), missing: [] };
      if (truth === false) continue;
      open.set(value.key, value);
      for (const fact of truth) missing.add(fact);
    }
    return { matched: undefined, open, missing: distinctFacts(missing) };
  }
}
