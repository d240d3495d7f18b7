import { closest } from '../../../core/diagnostics/suggest.ts';
import { parseIdentifier } from '../../../core/forms/identifier.ts';
import { isImpliedPlugin } from '../../../core/forms/load-order.ts';
import type { RaceVersion } from '../../../core/forms/races.ts';
import { entriesOf, foldGamePath } from '../entry.ts';
import { endOfLinks } from '../links.ts';
import { nameOfEntry, nameOfRecord, quotePath, sentence } from '../wording.ts';
import { liveRecords, overriddenBy, type RuleContext } from './context.ts';

/** As they are spelled, by folded path. */
type Behaviors = Map<string, string>;

/** The game supports only the graphs that it ships as subgraphs of a race's project. */
export function knownBehaviors({ book, report }: RuleContext): void {
  const sourceOf = endOfLinks((race) => race.addsTo ?? race.template);
  const shipped = shippedByProject(book.records);
  const used = new Map<RaceVersion, Behaviors>();
  for (const record of liveRecords(book)) {
    const linked = record.addsTo === undefined ? undefined : book.race(parseIdentifier(record.addsTo).key);
    const base = record.addsTo === undefined ? overriddenBy(record, book) : linked && sourceOf(linked)?.record;
    if (!base || base.entries.length === 0) continue;
    const behaviors = used.get(base) ?? addBehaviors(new Map(), base);
    used.set(base, behaviors);
    const ofProject = shipped.get(projectOf(base));
    const reported = new Set<string>();
    for (const entry of entriesOf(record)) {
      const { behavior } = entry.data;
      const folded = foldGamePath(behavior);
      if (behaviors.has(folded) || ofProject?.has(folded) || reported.has(folded)) continue;
      reported.add(folded);
      const fault = `${nameOfEntry(entry)} uses the behaviour graph ${quotePath(behavior)}, which no entry of ${nameOfRecord(base)} in ${base.plugin ?? 'the draft'} does`;
      report(record, 'subgraph-unknown-behavior', `${sentence(fault)} The game may not play it properly.`, () => {
        const meant = closest(folded, behaviors.keys());
        return meant === undefined ? undefined : `Did you mean ${quotePath(behaviors.get(meant)!)}?`;
      });
    }
  }
}

function shippedByProject(records: readonly RaceVersion[]): Map<string, Behaviors> {
  const shipped = new Map<string, Behaviors>();
  for (const record of records) {
    const project = projectOf(record);
    if (!project || !isImpliedPlugin(record.plugin ?? '')) continue;
    shipped.set(project, addBehaviors(shipped.get(project) ?? new Map<string, string>(), record));
  }
  return shipped;
}

function projectOf({ project }: RaceVersion): string {
  return foldGamePath(project.male ?? project.female ?? '');
}

function addBehaviors(behaviors: Behaviors, { entries }: RaceVersion): Behaviors {
  for (const { behavior } of entries) behaviors.set(foldGamePath(behavior), behavior);
  return behaviors;
}
