import { LoadstoneError } from '../../../core/diagnostics/errors.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import type { FormRecord } from '../../../core/forms/records.ts';
import { recordNamed, type PluginCatalog } from '../../plugins/provides.ts';
import type { Receiver } from '../schemas.ts';

/** For a reference, its base. */
export function askedRecord(catalog: PluginCatalog, text: string): FormRecord {
  const record = recordNamed(catalog, text);
  if (record.base === undefined) return record;
  const found = catalog.lookup(catalog.identify(record.base));
  if (found.status === 'found') return found.record;
  throw new LoadstoneError(
    'form-not-found',
    `${quote(text)} is a reference to ${record.base}, which no plugin at hand has.`,
  );
}

export function describeRecord(catalog: PluginCatalog, record: FormRecord): Receiver {
  const { id, editorId, type, plugin } = record;
  return { id, editorId: editorId ?? null, name: catalog.detailsOf(record)?.name || null, type, plugin };
}
