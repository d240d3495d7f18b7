import { countOf } from '../../../core/diagnostics/wording.ts';
import { entriesOf, type Entry } from '../entry.ts';
import { nameOfEntry } from '../wording.ts';
import { liveRecords, overriddenBy, type RuleContext } from './context.ts';

/**
 * The Creation Kit generates data for each behaviour graph with its paths. An entry that repeats a master's needs
 * none, and one in an override is taken to repeat it unless the master shows otherwise.
 */
export function shipsAnimationData({ book, hasAnimationData, report }: RuleContext): void {
  const pluginsWith = new Map<string, Set<string>>();
  const presumedOld = new Set<string>();
  const records = liveRecords(book);
  for (const record of records) {
    const unverifiable = record.overrides && !overriddenBy(record, book);
    for (const { animations } of entriesOf(record)) {
      if (unverifiable) presumedOld.add(animations);
      if (record.plugin === null) continue;
      pluginsWith.set(animations, (pluginsWith.get(animations) ?? new Set<string>()).add(record.plugin.toLowerCase()));
    }
  }
  const added = new Map<string, Entry[]>();
  for (const record of records) {
    if (record.plugin === null) continue;
    const entries = added.get(record.plugin) ?? [];
    added.set(record.plugin, entries);
    const masters = [...record.masters];
    for (const entry of entriesOf(record)) {
      const holders = pluginsWith.get(entry.animations)!;
      if (!presumedOld.has(entry.animations) && !masters.some((master) => holders.has(master))) entries.push(entry);
    }
  }
  for (const [plugin, entries] of added) {
    const [first] = entries;
    if (!first || hasAnimationData(plugin)) continue;
    const message =
      `The plugin has ${countOf(entries.length, 'new subgraph entry', 'new subgraph entries')}, starting with ` +
      `${nameOfEntry(first)}, but its mod has nothing under Meshes/AnimTextData. ` +
      'The game needs that data for movement speeds, aiming and furniture.';
    report(first.holder, 'subgraph-animation-data-missing', message);
  }
}
