import type { RaceVersion } from '../../../core/forms/races.ts';
import { entriesOf, type Entry } from '../entry.ts';
import { ownEntriesOf, withAdditions } from '../race-book.ts';
import { nameOfEntry, sentence } from '../wording.ts';
import { liveRecords, type RuleContext } from './context.ts';

/** An entry must differ from those of its own plugin and its masters. Between other plugins, it is a conflict. */
export function uniqueEntries({ book, report }: RuleContext): void {
  const reported = new Set<Entry>();
  const check = (entries: readonly Entry[]): void => {
    const earlier = new Map<string, Map<string | null, Entry>>();
    for (const entry of entries) {
      if (entry.data.role === null || entry.data.perspective === null) continue;
      const byPlugin = earlier.get(entry.selector) ?? new Map<string | null, Entry>();
      earlier.set(entry.selector, byPlugin);
      const twin = [...byPlugin.values()].find(({ holder }) => isKnownTo(entry.holder, holder));
      if (!byPlugin.has(entry.holder.plugin)) byPlugin.set(entry.holder.plugin, entry);
      if (!twin || reported.has(entry)) continue;
      reported.add(entry);
      const other =
        nameOfEntry(twin) +
        (twin.holder.plugin === entry.holder.plugin ? '' : ` in ${twin.holder.plugin ?? 'the draft'}`);
      const fault =
        twin.animations === entry.animations
          ? `repeats ${other}`
          : `has the same role, perspective and keywords as ${other}, with other animations. Which plays is undetermined`;
      report(entry.holder, 'subgraph-duplicate-entry', sentence(`${nameOfEntry(entry)} ${fault}`));
    }
  };
  for (const record of liveRecords(book)) check(entriesOf(record));
  for (const race of book.races()) {
    if (race.addsTo || race.additions.length === 0) continue;
    // Leaving out its template keeps each entry to one pass, however many races share that template.
    check(withAdditions(race.template ? race.additions : [race]).flatMap(ownEntriesOf));
  }
}

function isKnownTo(record: RaceVersion, other: RaceVersion): boolean {
  if (record.plugin === other.plugin) return true;
  return other.plugin !== null && record.masters.has(other.plugin.toLowerCase());
}
