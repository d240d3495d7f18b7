import type { Pack } from '../../../src/registry/projects/schemas.ts';
import { packUrl } from '../shell/links.ts';

/** A pack at the revision that is on show. */
export interface OpenPack {
  readonly listing: Pack;
  /** As the API takes it, also as a source. */
  readonly ref: { readonly pack: string; readonly revision: number };
  /** A link within the pack, which stays on an older revision if one is on show. */
  url(tab?: string, query?: object): string;
}

export function openPack(listing: Pack, chosen: number | undefined): OpenPack {
  return {
    listing,
    ref: { pack: listing.slug, revision: chosen ?? listing.latestRevision },
    url: (tab, query) => packUrl(listing.slug, tab, { revision: chosen, ...query }),
  };
}
