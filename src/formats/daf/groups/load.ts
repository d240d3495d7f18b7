import { Reporter } from '../../../core/diagnostics/reporter.ts';
import type { Diagnostic } from '../../../core/diagnostics/schemas.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import type { FormCatalog } from '../../../core/forms/catalog.ts';
import type { FormIdentifier } from '../../../core/forms/identifier.ts';
import type { FilterValue, FormGroup } from '../config.ts';
import { FORM_RULES, formProblems, type FormContext } from '../form-check.ts';
import type { DafFile } from '../layout.ts';
import { groupDocumentOf, type GroupDocument } from './document.ts';
import { GROUP_RULES } from './rule-table.ts';

export interface LoadedGroup extends FormGroup {
  readonly document: GroupDocument;
  /** What depends on the source's plugins. */
  readonly reporter: Reporter;
  /** A plugin that some of its lines need, and the load order lacks. */
  readonly lackedPlugin: string | undefined;
  /** Of a group that is left empty by its own faults, and not by the load order: the first of them. */
  readonly firstFault: Diagnostic | undefined;
}

export function loadGroup(
  { file, place }: DafFile,
  groupNames: ReadonlySet<string>,
  context: FormContext,
): LoadedGroup {
  const document = groupDocumentOf(file);
  const reporter = new Reporter(document.reporter.lines);
  const values = new Map<string, FilterValue>();
  let lackedPlugin: string | undefined;
  for (const line of document.lines) {
    const { form } = line;
    let resolves = true;
    for (const { rule, message, hint } of formProblems(form, undefined, context)) {
      if (rule.severity !== 'error') {
        reporter.add(rule, line, message, hint);
        continue;
      }
      resolves = false;
      const optional = rule === FORM_RULES['daf-form-plugin-not-loaded'];
      if (optional && form.kind === 'local') lackedPlugin ??= form.plugin;
      const dropped = GROUP_RULES[optional ? 'daf-group-plugin-not-loaded' : 'daf-group-line-dropped'];
      reporter.add(dropped, line, `${message} DAF drops the line.`, hint);
    }
    if (!resolves) continue;
    const value = filterValueOf(form, context.catalog);
    if (value.unlinked && form.text !== place.name && groupNames.has(form.text)) {
      const message = `A group cannot hold another. DAF drops ${quote(form.text)}, unless a form has that EditorID.`;
      reporter.add(GROUP_RULES['daf-group-line-dropped'], line, message, "Name both groups in the preset's filter.");
    }
    if (!values.has(value.key)) values.set(value.key, value);
  }
  const faults = values.size > 0 || lackedPlugin ? [] : [...document.reporter.of(file), ...reporter.of(file)];
  const firstFault = faults.find(({ effect }) => effect !== undefined);
  return { file, name: place.name, values, document, reporter, lackedPlugin, firstFault };
}

export function filterValueOf(form: FormIdentifier, catalog: FormCatalog): FilterValue {
  const key = catalog.keyOf(form);
  return { key, text: form.text, form, unlinked: form.kind === 'editor' && key === form.key };
}
