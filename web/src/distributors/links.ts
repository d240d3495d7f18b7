import { withQuery, type QueryValue } from '../api/http.ts';
import { sourceQuery } from '../source/source.ts';
import type { UrlQuery } from '../ui/url-state.ts';

/** One of this view's tabs, on the same source. */
export function tabUrl(tab: '' | 'why', query: UrlQuery, asked: Readonly<Record<string, QueryValue>>): string {
  return withQuery(`/app/keywords${tab && `/${tab}`}`, { ...sourceQuery(query), ...asked });
}
