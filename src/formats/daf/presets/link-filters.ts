import { listOf, quote } from '../../../core/diagnostics/wording.ts';
import type { TreeFile } from '../../../core/files/tree.ts';
import type { Filter, FilterEntry, FilterValue } from '../config.ts';
import { FORM_RULES, formProblems } from '../form-check.ts';
import { filterValueOf, type LoadedGroup } from '../groups/load.ts';
import { FILTERS, type FilterName } from './filters.ts';
import type { WrittenFilter, WrittenItem } from './read-filter.ts';
import { describeGroup, type Refusals, type Surroundings } from './refusals.ts';
import { PRESET_RULES } from './rule-table.ts';

/** Turns what filters say into the forms that they mean. A group's name is tried before an identifier. */
export class FilterLinker {
  readonly #groups: ReadonlyMap<string, LoadedGroup>;
  readonly #surroundings: Surroundings;
  /** By filter and group: its first form of a type that does not fit, or null. */
  readonly #misfits = new Map<string, FilterValue | null>();

  constructor(groups: ReadonlyMap<string, LoadedGroup>, surroundings: Surroundings) {
    this.#groups = groups;
    this.#surroundings = surroundings;
  }

  link({ name, span, items }: WrittenFilter, preset: TreeFile, refusals: Refusals): Filter {
    const include: FilterEntry[] = [];
    const exclude: FilterEntry[] = [];
    for (const item of items) {
      const group = groupNamedBy(item, this.#groups);
      const values = group
        ? this.#valuesOfGroup(name, item, group, preset, refusals)
        : this.#valuesOf(name, item, refusals);
      if (values) (item.excluded ? exclude : include).push({ text: item.text, span: item.span, group, values });
    }
    return { name, span, include, exclude };
  }

  #valuesOf(
    name: FilterName,
    { text, span, form }: WrittenItem,
    refusals: Refusals,
  ): FilterEntry['values'] | undefined {
    if (form && !refusals.checkForm(form, span, FILTERS[name].types)) return undefined;
    const value = form ? filterValueOf(form, this.#surroundings.catalog) : { key: text, text, form, unlinked: false };
    return new Map([[value.key, value]]);
  }

  #valuesOfGroup(
    name: FilterName,
    { span }: WrittenItem,
    group: LoadedGroup,
    preset: TreeFile,
    refusals: Refusals,
  ): FilterEntry['values'] | undefined {
    const { values, file: culprit, lackedPlugin: plugin } = group;
    const subject = describeGroup(group, preset);
    if (values.size === 0) {
      const why = plugin ? ` without ${quote(plugin)}, which is not in the load order` : '';
      const { firstFault: origin } = group;
      const message = `${subject} has no form that resolves${why}.`;
      refusals.add({
        kind: 'empty-group',
        rule: PRESET_RULES['daf-preset-empty-group'],
        span,
        message,
        hint: () => origin && `In the group's file: ${origin.hint}`,
        culprit,
        origin,
        ...(plugin && { plugin }),
      });
      return undefined;
    }
    const misfit = this.#misfitOf(name, group);
    if (!misfit) return values;
    const message = `${subject} holds ${quote(misfit.text)}, which is not a record of type ${listOf(FILTERS[name].types!, 'or')}.`;
    refusals.add({ kind: 'bad-form', rule: PRESET_RULES['daf-preset-group-wrong-type'], span, message, culprit });
    return undefined;
  }

  #misfitOf(name: FilterName, group: LoadedGroup): FilterValue | null {
    const { types } = FILTERS[name];
    if (!types || this.#surroundings.catalog.isEmpty) return null;
    const key = `${name}/${group.name}`;
    let misfit = this.#misfits.get(key);
    if (misfit === undefined) {
      const wrongType = ({ form }: FilterValue): boolean =>
        formProblems(form!, types, this.#surroundings).some(({ rule }) => rule === FORM_RULES['daf-form-wrong-type']);
      this.#misfits.set(key, (misfit = [...group.values.values()].find(wrongType) ?? null));
    }
    return misfit;
  }
}

export function groupNamedBy<Group>(item: WrittenItem, groups: ReadonlyMap<string, Group>): Group | undefined {
  return item.form && !item.numeric ? groups.get(item.text) : undefined;
}
