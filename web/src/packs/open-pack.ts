import type { ConflictFilter } from '../../../src/analysis/schemas.ts';
import type { Pack } from '../../../src/registry/projects/schemas.ts';
import { packUrl } from '../shell/links.ts';
import { wholeNumber, type UrlQuery } from '../ui/url-state.ts';

/** The list, a finding and the grid. */
const FILTERED_TAB = /^(?:$|\/conflicts|\/grid)/;

/** A pack at the revision that is on show. */
export interface OpenPack {
  readonly listing: Pack;
  /** As the API takes it, also as a source. */
  readonly ref: { readonly pack: string; readonly revision: number };
  readonly filter: ConflictFilter;
  /** A link within the pack. It stays on an older revision if one is on show, and keeps the filter where that applies. */
  url(tab?: string, query?: object): string;
}

export function openPack(listing: Pack, currentTab: string, query: UrlQuery): OpenPack {
  const chosen = wholeNumber(query.revision);
  const { kind, mod, otherMod, certainty, group, reviewed } = FILTERED_TAB.test(currentTab) ? query : ({} as UrlQuery);
  const filter = {
    kind,
    mod,
    otherMod,
    certainty,
    group,
    reviewed: reviewed ? reviewed === 'true' : undefined,
  } as ConflictFilter;
  return {
    listing,
    ref: { pack: listing.slug, revision: chosen ?? listing.latestRevision },
    filter,
    url: (tab = '', more) =>
      packUrl(listing.slug, tab, { revision: chosen, ...(FILTERED_TAB.test(tab) && filter), ...more }),
  };
}
