import { parseIdentifier, type FormKey } from '../../core/forms/identifier.ts';
import type { RaceVersion, SubgraphData, SubgraphRole } from '../../core/forms/races.ts';

/** Keywords as they are spelled, by key, without repeats. */
export type Keywords = ReadonlyMap<FormKey, string>;

/** An actor's keywords, and its weapon's or furniture's. */
export interface KeywordSets {
  readonly actor: Keywords;
  readonly target: Keywords;
}

/** A subgraph entry, ready to be compared. Its `target` is empty if its role has none. */
export interface Entry extends KeywordSets {
  readonly data: SubgraphData;
  /** The record that holds it. */
  readonly holder: RaceVersion;
  /** Its place in that record, from 1. */
  readonly number: number;
  /** Equal for entries with the same role, perspective and keywords, which match together and score alike. */
  readonly selector: string;
  /** Equal for entries that are alike: the same behaviour, and the same paths in the same order. */
  readonly animations: string;
}

const NO_KEYWORDS: Keywords = new Map();
const entries = new WeakMap<RaceVersion, readonly Entry[]>();

export function hasTarget(role: SubgraphRole | null): boolean {
  return role !== 'mt' && role !== 'pipboy';
}

export function foldGamePath(path: string): string {
  return path.toLowerCase().replaceAll('\\', '/');
}

export function keywordsOf(forms: readonly string[]): Keywords {
  return forms.length === 0 ? NO_KEYWORDS : new Map(forms.map((form) => [parseIdentifier(form).key, form]));
}

/** A record's own entries. A deleted one has none. */
export function entriesOf(holder: RaceVersion): readonly Entry[] {
  let found = entries.get(holder);
  if (!found) {
    found = (holder.deleted ? [] : holder.entries).map((data, at) => {
      const actor = keywordsOf(data.actorKeywords);
      const target = hasTarget(data.role) ? keywordsOf(data.targetKeywords) : NO_KEYWORDS;
      const selector = JSON.stringify([data.role, data.perspective, sortedKeys(actor), sortedKeys(target)]);
      const animations = JSON.stringify([data.behavior, ...data.paths].map(foldGamePath));
      return { data, holder, number: at + 1, actor, target, selector, animations };
    });
    entries.set(holder, found);
  }
  return found;
}

/** Equal for entries that are alike, with the same role, perspective and stored keywords. */
export function identityOf({ selector, animations, data }: Entry): string {
  const unusedTargets = hasTarget(data.role) ? '' : sortedKeys(keywordsOf(data.targetKeywords)).join();
  return selector + animations + unusedTargets;
}

/** Higher is better: the number of actor keywords, then of target keywords. */
export function scoreOf({ actor, target }: KeywordSets): number {
  return actor.size * 2 ** 24 + target.size;
}

function sortedKeys(keywords: Keywords): FormKey[] {
  return [...keywords.keys()].sort();
}
