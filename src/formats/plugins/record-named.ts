import { LoadstoneError } from '../../core/diagnostics/errors.ts';
import { quote } from '../../core/diagnostics/wording.ts';
import type { FormRecord } from '../../core/forms/records.ts';
import type { PluginCatalog } from './catalog.ts';

/** The record that a person asks for, or an error that says why there is none. */
export function recordNamed(catalog: PluginCatalog, text: string): FormRecord {
  const form = catalog.identify(text);
  const found = catalog.lookup(form);
  if (found.status !== 'found') {
    const cause =
      found.status === 'missing'
        ? `${found.plugin} ${found.deleted ? 'deletes' : 'has no form'} ${quote(text)}.`
        : `No plugin at hand has the form ${quote(text)}.`;
    const meant = catalog.suggest(form);
    throw new LoadstoneError('form-not-found', meant === undefined ? cause : `${cause} Did you mean ${quote(meant)}?`);
  }
  return found.record;
}
