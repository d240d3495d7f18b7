import { useMemo } from 'react';
import { LIST_SLUG } from '../../../src/local/protocol.ts';
import type { api } from '../api/api.ts';
import type { InputOf } from '../api/endpoint.ts';
import { draftStore, inputOf } from '../check/draft.ts';
import { IS_LOCAL } from '../local/is-local.ts';
import { useStatus } from '../local/local-api.ts';
import { useStore } from '../ui/store.ts';
import { useUrlQuery, wholeNumber, type UrlQuery } from '../ui/url-state.ts';

export type Source = InputOf<typeof api.sourceFile>['source'];

/** The part of a URL's query that says which files a view works on. */
export function sourceQuery({ mod, version, pack, revision, dropped }: UrlQuery): UrlQuery {
  return { mod, version, pack, revision, dropped };
}

export function useSource(): Source | undefined {
  const { mod, version, pack, revision, dropped } = useUrlQuery();
  const draft = useStore(draftStore);
  const listRevision = useStatus().data?.revision;
  return useMemo(() => {
    if (IS_LOCAL) return listRevision ? { pack: LIST_SLUG, revision: listRevision } : undefined;
    if (mod) return { mod, version };
    if (pack) return { pack, revision: wholeNumber(revision) };
    return dropped && draft
      ? { files: draft.files.map(inputOf), root: '.', codePage: draft.codePage, ...draft.choice }
      : undefined;
  }, [mod, version, pack, revision, dropped, draft, listRevision]);
}
