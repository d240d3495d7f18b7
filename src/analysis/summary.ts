import { perSet, type ConfigSet } from '../core/config-set.ts';
import { kindNamed, kindNames, tableOf } from './kinds.ts';
import { modPairsOf, tallyOf } from './list.ts';
import { Reviews, type RecordedReview } from './reviews.ts';
import { allowance, Scan, sectionsFor } from './scan.ts';
import type { ConflictSummary } from './schemas.ts';

/** How many candidates of one kind and certainty a summary looks at. Past it, its counts are lower bounds. */
export const MAX_COUNTED = 50_000;

/** How long it looks at one kind and certainty. */
export const MAX_COUNT_MS = 5000;

export const MAX_LISTED_PAIRS = 1000;

const UNLINKED_EXAMPLES = 20;

type KindCount = Omit<ConflictSummary['byKind'][number], 'reviewed'>;
type PairCount = ConflictSummary['byPair'][number];

const COLUMNS = { error: 'errors', warning: 'warnings', info: 'infos' } as const;

export function summarizeConflicts(
  set: ConfigSet,
  query: { readonly reviews?: readonly RecordedReview[] } = {},
): ConflictSummary {
  const reviews = new Reviews(query.reviews);
  const { byKind, byPair } = countsOf(set);
  const { presets, unlinkedEditorIds: unlinked } = tallyOf(set);
  return {
    mods: set.tree.layers.length,
    presets,
    byKind: byKind.map((count) => ({ ...count, reviewed: [...reviews.findingsIn(set, count.kind)].length })),
    byPair: byPair.slice(0, MAX_LISTED_PAIRS),
    pairs: byPair.length,
    unlinkedEditorIds: unlinked.length,
    unlinkedExamples: unlinked.slice(0, UNLINKED_EXAMPLES),
  };
}

const countsOf = perSet((set): { byKind: KindCount[]; byPair: PairCount[] } => {
  const layerOf = new Map(set.tree.layers.map(({ mod }, layer) => [mod, layer]));
  const pairs = new Map<string, PairCount>();
  const byKind = kindNames().map((kind) => {
    const { severity, title, meaning } = kindNamed(kind);
    const count = { kind, severity, title, meaning, total: 0, certain: 0, possible: 0, undecided: 0, exact: true };
    for (const section of sectionsFor({ kind })) {
      const scan = new Scan([section], () => tableOf(set, kind));
      for (const finding of scan.findings(allowance(MAX_COUNT_MS, MAX_COUNTED))) {
        count.total++;
        count[finding.certainty]++;
        for (const mods of kindNamed(kind).deliberate ? [] : modPairsOf(finding)) {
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
  const exact = byKind.every((count) => count.exact || kindNamed(count.kind).deliberate);
  const byPair = Array.from(pairs.values(), (pair) => ({ ...pair, exact }));
  return { byKind, byPair: byPair.sort((a, b) => b.errors - a.errors || b.warnings - a.warnings || b.infos - a.infos) };
});
