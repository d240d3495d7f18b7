import { countOf } from '../../../core/diagnostics/wording.ts';
import { parseIdentifier } from '../../../core/forms/identifier.ts';
import { foldGamePath } from '../entry.ts';
import { nameOfRecord, quotePath } from '../wording.ts';
import { liveRecords, overriddenBy, type RuleContext } from './context.ts';

const PARTS = [
  ['skeleton', 'skeleton'],
  ['project', 'behaviour graph'],
] as const;

/** A template lends its animations, which were made for its skeleton and behaviour graph. */
export function fitsTemplate({ book, report }: RuleContext): void {
  for (const record of liveRecords(book)) {
    if (record.template === undefined) continue;
    const race = `The race ${nameOfRecord(record)}`;
    if (record.entries.length > 0 && record.addsTo === undefined) {
      const entries = countOf(record.entries.length, 'entry', 'entries');
      const message = `${race} has a template, so Loadstone leaves out its own ${entries}.`;
      report(record, 'subgraph-entries-behind-template', message);
    }
    const template = book.race(parseIdentifier(record.template).key)?.record;
    // An override carries the master's body along, which may differ from its template's by design.
    if (!template || (record.overrides && !overriddenBy(record, book))) continue;
    for (const [part, noun] of PARTS) {
      const [own, lent] = [record[part], template[part]];
      const sex = (['male', 'female'] as const).find(
        (sex) => own[sex] && lent[sex] && foldGamePath(own[sex]) !== foldGamePath(lent[sex]),
      );
      if (!sex) continue;
      const message =
        `${race} has the ${sex} ${noun} ${quotePath(own[sex]!)}, but its template ${nameOfRecord(template)} has ` +
        `${quotePath(lent[sex]!)}. The template's animations may not fit.`;
      report(record, 'subgraph-template-mismatch', message);
    }
  }
}
