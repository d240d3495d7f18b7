import type { NameFault } from '../../core/behavior/judge.ts';
import { closest, didYouMean } from '../../core/diagnostics/suggest.ts';

/** Names compared for one source. Past it, findings carry their rule's general hint. */
const MAX_COMPARISONS = 1_000_000;

/** What one search of the plugins' forms counts as. */
const CATALOG_SEARCH = 20_000;

/** "Did you mean" within a budget, so that thousands of mistakes among thousands of names take linear time. */
export class Suggestions {
  #left = MAX_COMPARISONS;

  closest(written: string, candidates: readonly string[]): string | undefined {
    return this.#spend(candidates.length) ? closest(written, candidates) : undefined;
  }

  didYouMean(written: string, candidates: readonly string[]): string | undefined {
    return this.#spend(candidates.length) ? didYouMean(written, candidates) : undefined;
  }

  /** A name's hint takes a search only where nothing is known of what was meant. */
  forName({ known, related, hint }: NameFault, names: { readonly size: number }): string | undefined {
    return known || related.length > 0 || this.#spend(names.size) ? hint() : undefined;
  }

  fromCatalog(search: () => string | undefined): string | undefined {
    return this.#spend(CATALOG_SEARCH) ? search() : undefined;
  }

  #spend(comparisons: number): boolean {
    if (comparisons > this.#left) return false;
    this.#left -= comparisons;
    return true;
  }
}
