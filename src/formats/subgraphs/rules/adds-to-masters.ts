import { countOf } from '../../../core/diagnostics/wording.ts';
import { describeDifference, differenceOf } from '../difference.ts';
import { nameOfRecord } from '../wording.ts';
import { liveRecords, overriddenBy, type RuleContext } from './context.ts';

const CONSEQUENCE = 'Any other mod that overrides this race will undo that, or be undone.';

/** An override replaces a race whole, so two mods that each edit its entries cannot both work. */
export function addsToMasters({ book, report }: RuleContext): void {
  for (const record of liveRecords(book)) {
    if (!record.overrides) continue;
    const original = overriddenBy(record, book);
    const difference = original && differenceOf(original, record);
    const race = `the race ${nameOfRecord(record)}`;
    if (difference) {
      const message = `This changes ${race} of ${original.plugin}: it ${describeDifference(difference)}. ${CONSEQUENCE}`;
      report(record, 'subgraph-edits-master-race', message);
    } else if (!original && record.entries.length > 0) {
      const entries = countOf(record.entries.length, 'entry', 'entries');
      // Any override carries the race's entries along, so most have changed none.
      const message = `This overrides ${race} of a master that is not at hand, so Loadstone cannot tell whether its ${entries} changed.`;
      report(record, 'subgraph-overrides-master-race', message);
    }
  }
}
