import { quote } from '../../../core/diagnostics/wording.ts';
import type { FormCatalog } from '../../../core/forms/catalog.ts';
import { parseIdentifier } from '../../../core/forms/identifier.ts';
import { entriesOf } from '../entry.ts';
import { nameOfEntry, nameOfRecord, sentence } from '../wording.ts';
import { liveRecords, type RuleContext } from './context.ts';

/** Links must lead to races, and keywords be keywords. A form in a plugin that is not at hand stays unknown. */
export function formsExist({ book, catalog, report }: RuleContext): void {
  const hint = (form: string, type: string) => () => {
    const meant = catalog.suggest(parseIdentifier(form), [type]);
    return meant === undefined ? undefined : `Did you mean ${quote(meant)}?`;
  };
  for (const record of liveRecords(book)) {
    for (const [verb, form] of [
      ['adds to', record.addsTo],
      ['has the template', record.template],
    ] as const) {
      if (form === undefined) continue;
      const target = parseIdentifier(form);
      if (book.race(target.key)?.record) continue;
      const isUnknownName = target.kind === 'editor' && catalog.lookup(target).status === 'unknown';
      const fault = isUnknownName ? 'no plugin at hand has that EditorID' : faultOf(catalog, form, 'RACE');
      if (!fault) continue;
      const message = `The race ${nameOfRecord(record)} ${verb} ${form}, but ${fault}.`;
      report(record, 'subgraph-link-broken', message, hint(form, 'RACE'));
    }
    for (const entry of entriesOf(record)) {
      for (const form of [...entry.actor.values(), ...entry.target.values()]) {
        const fault = faultOf(catalog, form, 'KYWD');
        if (!fault) continue;
        const message = sentence(`${nameOfEntry(entry)} needs the keyword ${form}, but ${fault}`);
        report(record, 'subgraph-keyword-broken', message, hint(form, 'KYWD'));
      }
    }
  }
}

function faultOf(catalog: FormCatalog, form: string, type: string): string | undefined {
  const found = catalog.lookup(parseIdentifier(form));
  if (found.status === 'missing') return `${found.plugin} ${found.deleted ? 'deletes it' : 'has no such form'}`;
  return found.status === 'found' && found.record.type !== type ? `that is a ${found.record.type} record` : undefined;
}
