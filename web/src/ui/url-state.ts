import { useMemo } from 'react';
import { navigate, useSearch } from 'wouter/use-browser-location';
import { withQuery, type QueryValue } from '../api/http.ts';

export type UrlQuery = Readonly<Record<string, string | undefined>>;

/** A view's state is its URL's query, so that it can be bookmarked and shared. */
export function useUrlQuery(): UrlQuery {
  const search = useSearch();
  return useMemo(() => Object.fromEntries(new URLSearchParams(search)), [search]);
}

/** This view's URL, with some of its query changed. */
export function urlWith(changes: Readonly<Record<string, QueryValue>>): string {
  return withQuery(location.pathname, { ...Object.fromEntries(new URLSearchParams(location.search)), ...changes });
}

/** For what is typed or picked within a view: it adds no step to the Back button. */
export function setUrlQuery(changes: Readonly<Record<string, QueryValue>>): void {
  navigate(urlWith(changes), { replace: true });
}

export function wholeNumber(text: string | undefined): number | undefined {
  return text && /^\d{1,9}$/.test(text) ? Number(text) : undefined;
}
