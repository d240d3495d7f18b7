import type { Span } from '../../../core/diagnostics/positions.ts';
import { Reporter } from '../../../core/diagnostics/reporter.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import { foldPath } from '../../../core/files/mod-file.ts';
import type { TreeFile } from '../../../core/files/tree.ts';
import { parseIdentifier, type FormIdentifier } from '../../../core/forms/identifier.ts';
import { isPluginLoaded } from '../../../core/forms/load-order.ts';
import type { JsonString } from '../../../core/json/nodes.ts';
import type { Step, VariableFileEntry } from '../config.ts';
import { formProblems } from '../form-check.ts';
import { classifyPath, variableFilePath, type DafFile } from '../layout.ts';
import type { VariableFile } from '../variables/load.ts';
import type { PresetDocument } from './document.ts';
import { BAD_VARIABLES_NAME } from './keys.ts';
import { fromOtherMod, type Refusal, type Refusals, type Surroundings } from './refusals.ts';
import { PRESET_RULES } from './rule-table.ts';
import { numberInQuotes } from './rules/sensible-timing.ts';

type Fault = Pick<Refusal, 'kind' | 'message' | 'plugin' | 'origin'>;

/** An entry while presets are still being linked to it. */
export interface NamedVariables extends VariableFileEntry {
  readonly namedBy: TreeFile[];
  readonly durations: Set<string>;
}

/** The IDLE record that an animation is, if it is not an animation event's name. */
export function idleOf(animation: string): FormIdentifier | undefined {
  return animation.includes('~') ? parseIdentifier(animation) : undefined;
}

/** Gives each animation its variable file and duration. */
export class StepLinker {
  readonly #surroundings: Surroundings;
  readonly #byName = new Map<string, NamedVariables>();
  readonly #namesByFolder = new Map<string, string[]>();
  readonly #byFileName = new Map<string, NamedVariables>();
  readonly #definitionNames = new Map<VariableFile, string[]>();
  readonly #faults = new Map<VariableFile, Fault>();

  constructor(files: readonly NamedVariables[], surroundings: Surroundings) {
    this.#surroundings = surroundings;
    for (const entry of files) {
      const { folder, name } = classifyPath(entry.file.path)!;
      this.#byName.set(foldPath(entry.name), entry);
      this.#byFileName.set(foldPath(name), entry);
      const names = this.#namesByFolder.get(foldPath(folder)) ?? [];
      if (names.push(name) === 1) this.#namesByFolder.set(foldPath(folder), names);
    }
  }

  link(preset: DafFile, { animations, variables, durations }: PresetDocument, refusals: Refusals): Step[] {
    const entries = variables.map((name) => (name.value === '' ? undefined : this.#find(preset, name, refusals)));
    const stepDurations = durations.map((duration, position) => {
      if (duration.kind === 'number') return Math.max(duration.value, 0);
      const entry = entries[position];
      if (!entry || duration.value === '') return 0;
      this.#checkDuration(preset.file, entry, duration, refusals);
      return duration.value;
    });
    return animations.map((span, position) => {
      const idle = idleOf(span.value);
      return {
        animation: span.value,
        unresolved: idle && this.#checkIdle(idle, span, refusals.reporter),
        variables: entries[position],
        variablesSpan: entries[position] && variables[position],
        duration: stepDurations[position] ?? 0,
      };
    });
  }

  /** Returns why it does not resolve. Unlike any other form, it does not keep the preset from loading. */
  #checkIdle(idle: FormIdentifier, span: Span, reporter: Reporter): string | undefined {
    let unresolved: string | undefined;
    for (const { rule, message, hint } of formProblems(idle, ['IDLE'], this.#surroundings)) {
      if (rule.severity !== 'error') reporter.add(rule, span, message, hint);
      else {
        unresolved = `${message} This animation plays nothing, though the preset loads.`;
        const advice = (): string => this.#surroundings.suggestions.fromCatalog(hint) ?? rule.fix;
        reporter.add(PRESET_RULES['daf-preset-idle-unresolved'], span, unresolved, advice);
      }
    }
    return unresolved;
  }

  #find({ file, place }: DafFile, name: JsonString, refusals: Refusals): NamedVariables | undefined {
    const badName = BAD_VARIABLES_NAME.test(name.value);
    const meant = name.value
      .slice(Math.max(...['/', '\\', ':'].map((mark) => name.value.lastIndexOf(mark))) + 1)
      .replace(/\.json$/i, '');
    const entry = this.#byName.get(foldPath(`${place.folder}/${meant}`));
    if (entry && entry.namedBy.at(-1) !== file) entry.namedBy.push(file);
    if (badName) {
      refusals.add({
        kind: 'invalid-preset',
        rule: PRESET_RULES['daf-preset-variables-name'],
        span: name,
        message: `${quote(name.value)} is not a bare file name.`,
        hint: () => (meant === '' || BAD_VARIABLES_NAME.test(meant) ? undefined : `Write ${quote(meant)}.`),
        culprit: undefined,
      });
    } else if (!entry) this.#refuseMissing(place.folder, name, refusals);
    else if (entry.refused) this.#refuseInvalid(file, entry, name, refusals);
    return entry;
  }

  #refuseMissing(folder: string, name: JsonString, refusals: Refusals): void {
    const { tree, suggestions } = this.#surroundings;
    const unread = tree.get(variableFilePath(folder, name.value));
    const ignored = unread && classifyPath(unread.path)?.misplaced === 'extension-case';
    const hint = (): string | undefined => {
      if (ignored) return `Rename it to ${quote(`${name.value}.json`)}.`;
      const elsewhere = this.#byFileName.get(foldPath(name.value));
      const near = suggestions.didYouMean(name.value, this.#namesByFolder.get(foldPath(folder)) ?? []);
      if (near !== undefined) return near;
      return (
        elsewhere &&
        `There is ${quote(`varData/${elsewhere.name}.json`)}, but a preset sees only the folder that is named like its own.`
      );
    };
    const shown = quote(`varData/${folder}/${name.value}.json`);
    const message = !unread
      ? `There is no variable file ${shown}.`
      : ignored
        ? `DAF ignores ${quote(unread.path.split('/').at(-1)!)}, because its extension is not in lower case.`
        : `The content of ${shown} is not at hand.`;
    refusals.add({
      kind: 'missing-variables',
      rule: PRESET_RULES['daf-preset-variables-missing'],
      span: name,
      message,
      hint,
      culprit: unread,
    });
  }

  #refuseInvalid(preset: TreeFile, entry: NamedVariables, span: Span, refusals: Refusals): void {
    const { loaded, file, name } = entry;
    let fault = this.#faults.get(loaded);
    if (!fault) this.#faults.set(loaded, (fault = this.#faultOf(loaded)));
    const message = `The variable file ${quote(name)}${fromOtherMod(file, preset)} ${fault.message}.`;
    refusals.add({ ...fault, rule: PRESET_RULES['daf-preset-variables-invalid'], span, message, culprit: file });
  }

  #faultOf({ diagnostics, forms }: VariableFile): Fault {
    const own = diagnostics.find(({ effect, code }) => effect === 'refused' && code !== 'daf-form-plugin-not-loaded');
    const plugin = forms
      .flatMap(({ form }) => (form.kind === 'local' ? [form.plugin] : []))
      .find((name) => !isPluginLoaded(name, this.#surroundings.loadOrder));
    return own || plugin === undefined
      ? { kind: 'invalid-variables', message: `has an error on line ${own?.line ?? 1}`, origin: own }
      : { kind: 'missing-plugin', message: `needs ${quote(plugin)}, which is not in the load order`, plugin };
  }

  #checkDuration(preset: TreeFile, entry: NamedVariables, duration: JsonString, refusals: Refusals): void {
    const { loaded, file, name } = entry;
    entry.durations.add(duration.value);
    // Of a file that cannot be parsed, nobody can say what it defines.
    if (loaded.byName.has(duration.value) || (loaded.refused && loaded.byName.size === 0)) return;
    const hint = (): string | undefined => {
      let names = this.#definitionNames.get(loaded);
      if (!names) this.#definitionNames.set(loaded, (names = [...loaded.byName.keys()]));
      return numberInQuotes(duration.value) ?? this.#surroundings.suggestions.didYouMean(duration.value, names);
    };
    const message = `The variable file ${quote(name)}${fromOtherMod(file, preset)} does not define ${quote(duration.value)}.`;
    refusals.add({
      kind: 'missing-duration',
      rule: PRESET_RULES['daf-preset-duration-missing'],
      span: duration,
      message,
      hint,
      culprit: file,
    });
  }
}
