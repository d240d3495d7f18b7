import { countOf } from '../../../core/diagnostics/wording.ts';
import { formKey } from '../../../core/forms/identifier.ts';
import { isGameMaster } from '../../../core/forms/load-order.ts';
import { endOfLinks } from '../links.ts';
import { ownEntriesOf, type Race, type RaceBook } from '../race-book.ts';
import { nameOfRace } from '../wording.ts';
import type { RuleContext } from './context.ts';

/** The playable humans take their entries from it, which cannot be seen without the game's master. */
const HUMAN_TEMPLATE = formKey('Fallout4.esm', 0x166729);

/** Only the player is seen in the first person, but may get the entries through a template or an addition. */
export function firstPersonIsPlayable({ book, report }: RuleContext): void {
  const usable = new Set(book.races().filter((race) => !race.addsTo && mayBePlayed(race, book)));
  for (const race of usable) {
    if (race.template) usable.add(race.template);
    for (const addition of race.additions) usable.add(addition);
  }
  const baseOf = endOfLinks((race) => race.addsTo);
  for (const race of book.races()) {
    const base = baseOf(race);
    const entries = ownEntriesOf(race).filter(({ data }) => data.perspective === 'first');
    if (!race.record || !base || entries.length === 0 || usable.has(race)) continue;
    const count = countOf(entries.length, 'first-person entry', 'first-person entries');
    const which = entries.length === 1 ? `number ${entries[0]!.number}` : `from number ${entries[0]!.number}`;
    const subject = base === race ? 'it' : `${nameOfRace(base)}, which it adds to,`;
    const message =
      `The race ${nameOfRace(race)} has ${count} (${which}), but ${subject} is not playable, ` +
      "nor a playable race's template. Only the player is seen in the first person.";
    report(race.record, 'subgraph-first-person', message);
  }
}

function mayBePlayed({ key, record }: Race, book: RaceBook): boolean {
  if (record?.playable !== false || key === HUMAN_TEMPLATE) return true;
  // The player gets these entries by wearing the armor.
  if (record.editorId === 'PowerArmorRace') return true;
  return book
    .versionsOf(key)
    .some(
      ({ plugin, entries }) => isGameMaster(plugin ?? '') && entries.some((entry) => entry.perspective === 'first'),
    );
}
