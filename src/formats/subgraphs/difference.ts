import { countOf, listOf } from '../../core/diagnostics/wording.ts';
import { parseIdentifier } from '../../core/forms/identifier.ts';
import type { RaceVersion } from '../../core/forms/races.ts';
import { entriesOf, identityOf, type Entry } from './entry.ts';

export interface Difference {
  readonly removed: readonly Entry[];
  readonly added: readonly Entry[];
  readonly template: boolean;
  readonly addsTo: boolean;
}

/** How two versions of a race differ in subgraph data, if they do. The order of entries does not count. */
export function differenceOf(before: RaceVersion, after: RaceVersion): Difference | undefined {
  const [removed, added] = [onlyIn(before, after), onlyIn(after, before)];
  const template = linkOf(before, 'template') !== linkOf(after, 'template');
  const addsTo = linkOf(before, 'addsTo') !== linkOf(after, 'addsTo');
  return removed.length + added.length > 0 || template || addsTo ? { removed, added, template, addsTo } : undefined;
}

/** `adds 1 entry and changes the template`. */
export function describeDifference({ removed, added, template, addsTo }: Difference): string {
  const changes = [
    added.length > 0 && `adds ${countOf(added.length, 'entry', 'entries')}`,
    removed.length > 0 && `drops ${countOf(removed.length, 'entry', 'entries')}`,
    template && 'changes the template',
    addsTo && 'changes which race is added to',
  ];
  return listOf(changes.filter((change) => change !== false));
}

const identities = new WeakMap<RaceVersion, ReadonlySet<string>>();

function onlyIn(record: RaceVersion, other: RaceVersion): Entry[] {
  const held = identities.get(other) ?? new Set(entriesOf(other).map(identityOf));
  identities.set(other, held);
  return entriesOf(record).filter((entry) => !held.has(identityOf(entry)));
}

function linkOf(record: RaceVersion, link: 'template' | 'addsTo'): string | undefined {
  const form = record.deleted ? undefined : record[link];
  return form === undefined ? undefined : parseIdentifier(form).key;
}
