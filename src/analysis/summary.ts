import { LRUCache } from 'lru-cache';
import { perSet, type ConfigSet } from '../core/config-set.ts';
import { filtered, filterKeyOf, modPairsOf } from './filter.ts';
import { kindNamed, kindNames } from './kinds.ts';
import { tallyOf } from './list.ts';
import { Reviews, type RecordedReview } from './reviews.ts';
import { allowance, sectionsFor } from './scan.ts';
import type { ConflictFilter, ConflictSummary } from './schemas.ts';

/** How many candidates of one kind and certainty a summary looks at. Past it, its counts are lower bounds. */
export const MAX_COUNTED = 50_000;

/** How long it looks at one kind and certainty. */
export const MAX_COUNT_MS = 5000;

export const MAX_LISTED_PAIRS = 1000;

const UNLINKED_EXAMPLES = 20;

type KindCount = Omit<ConflictSummary['byKind'][number], 'reviewed'>;
type PairCount = ConflictSummary['byPair'][number];

interface Counts {
  readonly byKind: readonly KindCount[];
  readonly byPair: PairCount[];
}

const recentCountsOf = perSet(() => new LRUCache<string, Counts>({ max: 16 }));

const COLUMNS = { error: 'errors', warning: 'warnings', info: 'infos' } as const;

/** Counts what the list would give with the same filter. With `mod`, it has all of that mod's pairs and no others. */
export function summarizeConflicts(
  set: ConfigSet,
  query: ConflictFilter & { readonly reviews?: readonly RecordedReview[] } = {},
): ConflictSummary {
  const reviews = new Reviews(query.reviews);
  const key = filterKeyOf(query);
  // Reviews change while the set does not.
  const counts = (query.reviewed === undefined && recentCountsOf(set).get(key)) || countsOf(set, query, reviews);
  recentCountsOf(set).set(key, counts);
  const { byKind, byPair } = counts;
  const reviewedOf = (kind: string): number =>
    query.reviewed === false || (query.kind ?? kind) !== kind
      ? 0
      : [...filtered(set, { ...query, kind, reviewed: true }, reviews, allowance(Infinity)).findings].length;
  const { presets, submods, unlinkedEditorIds: unlinked } = tallyOf(set);
  return {
    mods: set.tree.layers.length,
    presets,
    submods,
    byKind: byKind.map((count) => ({ ...count, reviewed: reviewedOf(count.kind) })),
    byPair: query.mod === undefined ? byPair.slice(0, MAX_LISTED_PAIRS) : byPair,
    pairs: byPair.length,
    unlinkedEditorIds: unlinked.length,
    unlinkedExamples: unlinked.slice(0, UNLINKED_EXAMPLES),
  };
}

function countsOf(set: ConfigSet, filter: ConflictFilter, reviews: Reviews): Counts {
  const isPaired = (kind: string): boolean => kind === filter.kind || !kindNamed(kind).deliberate;
  const layerOf = new Map(set.tree.layers.map(({ mod }, layer) => [mod, layer]));
  const pairs = new Map<string, PairCount>();
  const byKind = kindNames().map((kind) => {
    const { severity, title, meaning } = kindNamed(kind);
    const count = { kind, severity, title, meaning, total: 0, certain: 0, possible: 0, undecided: 0, exact: true };
    for (const section of (filter.kind ?? kind) === kind ? sectionsFor({ ...filter, kind }) : []) {
      const { scan, findings } = filtered(
        set,
        { ...filter, ...section },
        reviews,
        allowance(MAX_COUNT_MS, MAX_COUNTED),
      );
      for (const finding of findings) {
        count.total++;
        count[finding.certainty]++;
        for (const mods of isPaired(kind) ? modPairsOf(finding) : []) {
          if ([filter.mod, filter.otherMod].some((name) => name !== undefined && !mods.includes(name))) continue;
          const [mod, otherMod] = mods.sort((a, b) => layerOf.get(a)! - layerOf.get(b)!);
          const key = `${layerOf.get(mod)} ${layerOf.get(otherMod)}`;
          let pair = pairs.get(key);
          if (!pair)
            pairs.set(key, (pair = { mod, otherMod, total: 0, errors: 0, warnings: 0, infos: 0, exact: true }));
          pair.total++;
          pair[COLUMNS[severity]]++;
        }
      }
      count.exact &&= scan.finished;
    }
    return count;
  });
  const exact = byKind.every((count) => count.exact || !isPaired(count.kind));
  const byPair = Array.from(pairs.values(), (pair) => ({ ...pair, exact }));
  return { byKind, byPair: byPair.sort((a, b) => b.errors - a.errors || b.warnings - a.warnings || b.infos - a.infos) };
}
