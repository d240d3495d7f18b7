import type { Reporter } from '../../../../core/diagnostics/reporter.ts';
import { quote } from '../../../../core/diagnostics/wording.ts';
import type { Filter, FormGroup } from '../../config.ts';
import type { Suggestions } from '../../suggestions.ts';
import { PRESET_RULES } from '../rule-table.ts';

/**
 * A group's name must be exact, or it is an EditorID. IronSword is a good EditorID beside a group IronSwords, so a loose
 * likeness counts only for a group of the preset's own mod that nothing names, and that does not hold that EditorID.
 */
export class ExactGroupNames {
  readonly #groups: ReadonlyMap<string, FormGroup>;
  readonly #byFoldedName: ReadonlyMap<string, FormGroup>;
  readonly #unusedByLayer = new Map<number, string[]>();
  readonly #suggestions: Suggestions;

  constructor(groups: ReadonlyMap<string, FormGroup>, unused: readonly FormGroup[], suggestions: Suggestions) {
    this.#groups = groups;
    this.#byFoldedName = new Map([...groups].map(([name, group]) => [name.toLowerCase(), group]));
    this.#suggestions = suggestions;
    for (const { file, name } of unused) {
      const names = this.#unusedByLayer.get(file.layer) ?? [];
      if (names.push(name) === 1) this.#unusedByLayer.set(file.layer, names);
    }
  }

  check(filters: readonly Filter[], layer: number, reporter: Reporter): void {
    for (const { text, span, group, values } of filters.flatMap(({ include, exclude }) => [...include, ...exclude])) {
      const [value] = values.values();
      if (group || !value?.unlinked) continue;
      const meant = this.#byFoldedName.get(text.toLowerCase().replace(/\.txt$/, '')) ?? this.#likeUnused(text, layer);
      if (!meant || meant.values.has(value.key)) continue;
      const message = `No form group is named exactly ${quote(text)}, so DAF looks it up as an EditorID. If no form has it, DAF refuses the preset.`;
      reporter.add(PRESET_RULES['daf-preset-group-misspelt'], span, message, `Did you mean ${quote(meant.name)}?`);
    }
  }

  #likeUnused(text: string, layer: number): FormGroup | undefined {
    const near = this.#suggestions.closest(text, this.#unusedByLayer.get(layer) ?? []);
    return near === undefined ? undefined : this.#groups.get(near);
  }
}
