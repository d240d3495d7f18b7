import { countOf } from '../../core/diagnostics/wording.ts';
import type { FormCatalog } from '../../core/forms/catalog.ts';
import { scoreOf, type Entry, type Keywords, type KeywordSets } from './entry.ts';
import type { SubgraphOutcome, SubgraphStatus } from './schemas.ts';
import { describeKeywords, nameOfEntry, sentence } from './wording.ts';

export interface Verdict {
  readonly entry: Entry;
  readonly outcome: SubgraphOutcome;
  /** The entry's keywords that the actor and target lack. */
  readonly lacking: KeywordSets;
}

export interface Choice {
  readonly status: SubgraphStatus;
  /** The matches with the highest score, in list order. */
  readonly best: readonly Entry[];
  readonly verdicts: readonly Verdict[];
}

/** The game's choice among the entries of one role and perspective. Load order never breaks a tie. */
export function choose(candidates: readonly Entry[], held: KeywordSets): Choice {
  const tried = candidates.map((entry) => {
    const lacking = { actor: without(entry.actor, held.actor), target: without(entry.target, held.target) };
    return { entry, lacking, score: scoreOf(lacking) === 0 ? scoreOf(entry) : -1 };
  });
  const top = tried.reduce((most, { score }) => Math.max(most, score), 0);
  const best = tried.filter(({ score }) => score === top).map(({ entry }) => entry);
  const alike = best.every(({ animations }) => animations === best[0]!.animations);
  const verdicts = tried.map(({ entry, lacking, score }): Verdict => {
    if (score < top) return { entry, lacking, outcome: score < 0 ? 'unmatched' : 'outranked' };
    return { entry, lacking, outcome: !alike ? 'tied' : entry === best[0] ? 'chosen' : 'alike' };
  });
  return { status: best.length === 0 ? 'none' : alike ? 'ok' : 'undetermined', best, verdicts };
}

export function explain({ entry, outcome, lacking }: Verdict, { best }: Choice, catalog: FormCatalog): string {
  const score = `${countOf(entry.actor.size, 'actor keyword')} and ${countOf(entry.target.size, 'target keyword')}`;
  switch (outcome) {
    case 'unmatched':
      return sentence(describeKeywords(catalog, lacking, 'lacks'));
    case 'chosen':
      return `It is the best match, with ${score}.`;
    case 'alike':
      return `It matches as well as ${nameOfEntry(best[0]!)}, and plays the same animations.`;
    case 'tied':
      return `It is one of ${best.length} best matches, each with ${score}. Which the game picks is undetermined.`;
    case 'outranked': {
      const side = best[0]!.actor.size > entry.actor.size ? 'actor' : 'target';
      const more = side === 'actor' ? 'more actor keywords' : 'as many actor keywords and more target keywords';
      return `It matches, but ${nameOfEntry(best[0]!)} has ${more}: ${best[0]![side].size} against ${entry[side].size}.`;
    }
  }
}

function without(wanted: Keywords, held: Keywords): Keywords {
  return new Map([...wanted].filter(([key]) => !held.has(key)));
}
