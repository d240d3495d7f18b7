import type { Reporter } from '../../../../core/diagnostics/reporter.ts';
import { quote } from '../../../../core/diagnostics/wording.ts';
import type { FormCatalog } from '../../../../core/forms/catalog.ts';
import { PLAYER } from '../../../../core/forms/identifier.ts';
import type { FormRecord } from '../../../../core/forms/records.ts';
import type { Filter, FilterEntry, FilterValue } from '../../config.ts';
import { MAGIC_EFFECT_TYPE, REFERENCE_TYPES, type GameEvent } from '../../events.ts';
import { FILTERS } from '../filters.ts';
import type { WrittenEvent } from '../read-events.ts';
import { survivesTest } from '../remainder.ts';
import { PRESET_RULES } from '../rule-table.ts';

type Values = FilterEntry['values'];

/** What holds for all the values of an entry. A group is summed up once, however many presets name it. */
interface Summary {
  readonly hasUnlinked: boolean;
  /** Undefined if no plugin at hand has one of the forms. */
  readonly types: ReadonlySet<string> | undefined;
  readonly reference: FormRecord | undefined;
}

/** A preset must be able to match on each of its events. Whether others always outrank it is a conflict, not a rule. */
export class CanMatch {
  readonly #catalog: FormCatalog;
  readonly #summaries = new WeakMap<Values, Summary>();

  constructor(catalog: FormCatalog) {
    this.#catalog = catalog;
  }

  check(events: readonly WrittenEvent[], filters: readonly Filter[], reporter: Reporter): void {
    const never = PRESET_RULES['daf-preset-never-matches'];
    for (const filter of filters) {
      this.#checkReferences(filter, reporter);
      if (!this.#excludesAllItIncludes(filter)) continue;
      const message = `"${filter.name}" excludes everything that it includes, so the preset never plays.`;
      reporter.add(never, filter.span, message, 'An exclusion beats an include: remove one of them.');
    }
    const types = this.#typesOf(filters.find(({ name }) => name === 'forms'));
    const typeFilter = filters.find(({ name }) => name === 'form_types');
    if (types && typeFilter && !types.some((type) => admits(typeFilter, type))) {
      const message = '"form_types" rules out every form in "forms", so the preset never plays.';
      reporter.add(never, typeFilter.span, message, 'All filters must pass: remove one of the two.');
    }
    for (const { event, span } of events) {
      const obstacle = filters.map((filter) => this.#obstacleOn(event, filter)).find(Boolean);
      if (obstacle) reporter.add(never, span, `The preset never plays on ${event.name} (${event.id}): ${obstacle}.`);
    }
  }

  #obstacleOn(event: GameEvent, filter: Filter): string | undefined {
    const { name, include } = filter;
    if (event.form === 'none' && FILTERS[name].on === 'form' && include.length > 0) {
      return `that event has no form, and "${name}" needs one`;
    }
    if (event.form === 'magic-effect') {
      const ruledOut =
        name === 'form_types'
          ? !admits(filter, MAGIC_EFFECT_TYPE)
          : name === 'forms' && this.#typesOf(filter)?.includes(MAGIC_EFFECT_TYPE) === false;
      if (ruledOut) return `its form is always a magic effect (MGEF), which "${name}" rules out`;
    }
    if (event.playerOnly && name === 'actors') {
      const maybePlayer = include.some(({ values }) => this.#summaryOf(values).hasUnlinked);
      const ruledOut = maybePlayer ? holds(filter.exclude, PLAYER.key) : !admits(filter, PLAYER.key);
      if (ruledOut) return 'its actor is always the player, whom "actors" rules out';
    }
    return undefined;
  }

  #checkReferences({ name, include, exclude }: Filter, reporter: Reporter): void {
    if (name !== 'forms' && name !== 'form_types') return;
    const rule = PRESET_RULES['daf-preset-reference-filter'];
    for (const { text, span, values, group } of [...include, ...exclude]) {
      if (name === 'form_types') {
        if (REFERENCE_TYPES.includes(text))
          reporter.add(rule, span, `No form has the type ${text} here: for a reference, DAF tests its base record.`);
        continue;
      }
      const { reference } = this.#summaryOf(values);
      if (!reference) continue;
      const subject = group ? `${quote(reference.id)} in the group ${quote(text)}` : quote(text);
      const message = `${subject} is a placed reference, and never matches: DAF tests its base record.`;
      reporter.add(rule, span, message, reference.base && `Name its base record, ${quote(reference.base)}.`);
    }
  }

  #excludesAllItIncludes({ include, exclude }: Filter): boolean {
    if (include.length === 0 || exclude.length === 0) return false;
    const survives = survivesTest(exclude);
    return !include.some(({ values }) => survives(values));
  }

  /** The record types that a `forms` filter can let through, if the plugins at hand have all that it includes. */
  #typesOf(filter: Filter | undefined): string[] | undefined {
    if (!filter || filter.include.length === 0) return undefined;
    const known = filter.include.map(({ values }) => this.#summaryOf(values).types);
    return known.every((types) => types !== undefined) ? [...new Set(known.flatMap((types) => [...types]))] : undefined;
  }

  #summaryOf(values: Values): Summary {
    let summary = this.#summaries.get(values);
    if (!summary) {
      const all = [...values.values()];
      const records = all.map((value) => this.#recordOf(value));
      summary = {
        hasUnlinked: all.some(({ unlinked }) => unlinked),
        types: records.every((record) => record !== undefined) ? new Set(records.map(({ type }) => type)) : undefined,
        reference: records.find((record) => record && REFERENCE_TYPES.includes(record.type)),
      };
      this.#summaries.set(values, summary);
    }
    return summary;
  }

  #recordOf({ form }: FilterValue): FormRecord | undefined {
    const found = form && this.#catalog.lookup(form);
    return found?.status === 'found' ? found.record : undefined;
  }
}

function holds(entries: readonly FilterEntry[], key: string): boolean {
  return entries.some(({ values }) => values.has(key));
}

function admits({ include, exclude }: Filter, key: string): boolean {
  return (include.length === 0 || holds(include, key)) && !holds(exclude, key);
}
