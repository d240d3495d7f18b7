import type { Diagnostic } from '../../../src/core/diagnostics/schemas.ts';
import { LIST_SLUG } from '../../../src/local/protocol.ts';
import type { Pin } from '../../../src/registry/schemas.ts';
import { withQuery } from '../api/http.ts';
import { IS_LOCAL } from '../local/is-local.ts';

export function modUrl(mod: string, tab = '', query: object = {}): string {
  if (IS_LOCAL) return packUrl(LIST_SLUG, '/mods', { mod, ...query });
  return withQuery(`/app/mods/${encodeURIComponent(mod)}${tab}`, query);
}

export function packUrl(pack: string, tab = '', query: object = {}): string {
  return withQuery(`/app/packs/${encodeURIComponent(pack)}${tab}`, query);
}

/** Of a problem that a patch brings about in a mod that it requires. */
export function problemUrl({ mod, path, line }: Diagnostic, requires: readonly Pin[] = []): string {
  return modUrl(mod!, '', { version: requires.find((pin) => pin.mod === mod)?.version, file: path, line });
}
