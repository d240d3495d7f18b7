import type { Span } from '../../../core/diagnostics/positions.ts';
import { Reporter } from '../../../core/diagnostics/reporter.ts';
import type { Rule } from '../../../core/diagnostics/rule.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import type { FileTree, TreeFile } from '../../../core/files/tree.ts';
import type { FormIdentifier } from '../../../core/forms/identifier.ts';
import type { BreakCause, FormGroup } from '../config.ts';
import { FORM_RULES, formProblems, type FormContext } from '../form-check.ts';
import type { Suggestions } from '../suggestions.ts';
import type { PresetDocument } from './document.ts';

/** Causes kept for one broken preset. Its diagnostics have the rest. */
export const MAX_CAUSES = 20;

/** What the rest of a source is to one preset. */
export interface Surroundings extends FormContext {
  readonly tree: FileTree;
  readonly suggestions: Suggestions;
}

export interface Refusal extends Omit<BreakCause, 'diagnostic'> {
  readonly rule: Rule;
  readonly span: Span;
  /** What is wrong, without what the game does about it. */
  readonly message: string;
  readonly hint?: () => string | undefined;
}

/** Collects what other files bring about in one preset: its findings, and among them why it does not load. */
export class Refusals {
  readonly reporter: Reporter;
  readonly causes: BreakCause[] = [];
  readonly #file: TreeFile;
  readonly #surroundings: Surroundings;

  constructor(file: TreeFile, document: PresetDocument, surroundings: Surroundings) {
    this.reporter = new Reporter(document.reporter.lines);
    this.#file = file;
    this.#surroundings = surroundings;
  }

  add({ rule, span, message, hint, ...cause }: Refusal): void {
    const whole = `${message} DAF refuses the preset.`;
    if (this.causes.length === MAX_CAUSES) return this.reporter.add(rule, span, whole, hint);
    const advice = hint?.();
    const alone = new Reporter(this.reporter.lines);
    for (const reporter of [alone, this.reporter]) reporter.add(rule, span, whole, advice);
    this.causes.push({ ...cause, diagnostic: alone.of(this.#file)[0]! });
  }

  /** Whether the identifier resolves to one of these record types, as far as can be told. */
  checkForm(form: FormIdentifier, span: Span, types: readonly string[] | undefined): boolean {
    const { suggestions, catalog, tree } = this.#surroundings;
    let resolves = true;
    for (const { rule, message, hint } of formProblems(form, types, this.#surroundings)) {
      if (rule.severity !== 'error') {
        this.reporter.add(rule, span, message, hint);
        continue;
      }
      resolves = false;
      if (rule === FORM_RULES['daf-form-plugin-not-loaded'] && form.kind === 'local') {
        this.add({ kind: 'missing-plugin', rule, span, message, culprit: undefined, plugin: form.plugin });
        continue;
      }
      const found = catalog.lookup(form);
      if (found.status === 'unknown') this.add({ kind: 'bad-form', rule, span, message, hint, culprit: undefined });
      else {
        const culprit = tree.get(found.status === 'found' ? found.record.plugin : found.plugin);
        this.add({ kind: 'bad-form', rule, span, message, hint: () => suggestions.fromCatalog(hint), culprit });
      }
    }
    return resolves;
  }
}

export function describeGroup({ name, file }: FormGroup, preset: TreeFile): string {
  return `The form group ${quote(name)}${fromOtherMod(file, preset)}`;
}

/** `, from the mod "x",` where the preset's own mod does not supply the file. */
export function fromOtherMod(file: TreeFile, preset: TreeFile): string {
  return file.mod !== null && file.mod !== preset.mod ? `, from the mod ${quote(file.mod)},` : '';
}
