import { withQuery } from '../api/http.ts';

export function modUrl(mod: string, tab = '', query: object = {}): string {
  return withQuery(`/app/mods/${encodeURIComponent(mod)}${tab}`, query);
}

export function packUrl(pack: string, tab = '', query: object = {}): string {
  return withQuery(`/app/packs/${encodeURIComponent(pack)}${tab}`, query);
}
