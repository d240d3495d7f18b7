import { catalogOf } from '../../../core/catalog.ts';
import type { ConfigSet } from '../../../core/config-set.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import { parseIdentifier, spellForm, type LocalFormId } from '../../../core/forms/identifier.ts';
import { isLoadablePlugin } from '../../../core/forms/load-order.ts';
import { RULES } from '../rules.ts';
import { callsTo, type PlacedCall } from './calls.ts';
import { constantsOf } from './constants.ts';
import type { ReporterFor } from './report.ts';

/** The form that GetFormFromFile looks for, which ignores the top byte. Undefined if that is no plugin's name. */
export function formFromFile(id: number, plugin: string): LocalFormId | undefined {
  return isLoadablePlugin(plugin) ? (parseIdentifier(spellForm(plugin, id & 0xffffff)) as LocalFormId) : undefined;
}

/** The calls of GetFormFromFile with constants. */
export function formsNamedIn(set: ConfigSet): (PlacedCall & { readonly form: LocalFormId })[] {
  const constants = constantsOf(set);
  return callsTo(set, /^game\.getformfromfile$/).flatMap((placed) => {
    const id = constants.int(placed.call.args[0]);
    const form = id === undefined ? undefined : formFromFile(id, constants.text(placed.call.args[1]) ?? '');
    return form ? [{ ...placed, form }] : [];
  });
}

export function checkForms(set: ConfigSet, reporterFor: ReporterFor): void {
  for (const { file, call, form } of formsNamedIn(set)) {
    if (set.tree.get(form.plugin)?.layer !== file.layer) continue;
    const catalog = catalogOf(set);
    const found = catalog.lookup(form);
    if (found.status !== 'missing' || set.tree.get(found.plugin)?.layer !== file.layer) continue;
    const id = form.text.slice(0, form.text.indexOf('~'));
    const fact = found.deleted
      ? `${quote(found.plugin)} deletes the form ${id}`
      : `${quote(found.plugin)} has no form ${id}`;
    const hint = (): string | undefined => {
      const meant = catalog.suggest(form);
      return meant && `Did you mean ${meant}?`;
    };
    reporterFor(file).add(RULES['psc-missing-form'], call, `${fact}, so GetFormFromFile gives None.`, hint);
  }
}
