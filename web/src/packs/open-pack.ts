import type { ConflictFilter } from '../../../src/analysis/schemas.ts';
import type { Pack } from '../../../src/registry/projects/schemas.ts';
import { packUrl } from '../shell/links.ts';
import { wholeNumber, type UrlQuery } from '../ui/url-state.ts';

/** The list, a finding and the grid. */
const FILTERED_TAB = /^(?:$|\/conflicts|\/grid)/;

type Listed = Pick<Pack, 'slug' | 'editable' | 'latestRevision'>;

/** A pack at the revision that is on show: one in the registry, or the list on this computer. */
export interface OpenPack<Listing extends Listed = Listed> {
  readonly listing: Listing;
  /** As the API takes it, also as a source. */
  readonly ref: { readonly pack: string; readonly revision: number };
  readonly filter: ConflictFilter;
  /** A link within the pack. It stays on an older revision if one is on show, and keeps the filter where that applies. */
  url(tab?: string, query?: object): string;
  /** Only of a Mod Organizer profile on this computer. */
  readonly installFix?: (finding: { id: string; winner: string | undefined }) => Promise<void>;
}

export function openPack<Listing extends Listed>(
  listing: Listing,
  currentTab: string,
  query: UrlQuery,
): OpenPack<Listing> {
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
