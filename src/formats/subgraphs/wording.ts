import { listOf, quote } from '../../core/diagnostics/wording.ts';
import { editorIdOf, type FormCatalog } from '../../core/forms/catalog.ts';
import type { RaceVersion } from '../../core/forms/races.ts';
import type { Entry, KeywordSets } from './entry.ts';
import type { Race } from './race-book.ts';

export function nameOfRecord({ id, editorId }: Pick<RaceVersion, 'id' | 'editorId'>): string {
  return editorId === undefined ? id : quote(editorId);
}

export function nameOfRace({ id, record }: Race): string {
  return record ? nameOfRecord(record) : id;
}

/** `entry 3 of "HandyRace"`, numbered as the record stores them. */
export function nameOfEntry({ number, holder }: Entry): string {
  return `entry ${number} of ${nameOfRecord(holder)}`;
}

export function namesOfKeywords(catalog: FormCatalog, forms: Iterable<string>): string {
  return listOf(Array.from(forms, (id) => nameOfRecord({ id, editorId: editorIdOf(catalog, id) })));
}

/** `the actor has "Female" and the target has "AnimsRifle"`. Empty without keywords. */
export function describeKeywords(catalog: FormCatalog, { actor, target }: KeywordSets, verb = 'has'): string {
  return Object.entries({ actor, target })
    .filter(([, keywords]) => keywords.size > 0)
    .map(([side, keywords]) => `the ${side} ${verb} ${namesOfKeywords(catalog, keywords.values())}`)
    .join(', and ');
}

/** Paths keep their backslashes single, as the Creation Kit shows them. */
export function quotePath(path: string): string {
  return quote(path).replaceAll('\\\\', '\\');
}

export function sentence(clause: string): string {
  return `${clause.charAt(0).toUpperCase()}${clause.slice(1)}.`;
}
