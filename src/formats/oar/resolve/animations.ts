// The animations that a source replaces.
import { perSet, type ConfigSet } from '../../../core/config-set.ts';
import { closest } from '../../../core/diagnostics/suggest.ts';
import { foldPath } from '../../../core/files/mod-file.ts';
import { pageFrom, type Page } from '../../../core/paging.ts';
import { nameOf } from '../layout.ts';
import { oarOf } from '../load.ts';
import type { AnimationsRequest, ReplacedAnimation } from './schemas.ts';

const MAX_LISTED = 10;

export function originalPathOf(written: string): string {
  return foldPath(written.trim())
    .replace(/[\\/]+/g, '/')
    .replace(/^(?:\.?\/)?(?:data\/)?/, '');
}

/** The most contested first. */
const rankedOf = perSet((set) =>
  [...oarOf(set).contenders].sort(([a, first], [b, second]) => second.length - first.length || (a < b ? -1 : 1)),
);

export function listAnimations(
  set: ConfigSet,
  { query = '', mod, ...paging }: AnimationsRequest,
): Page<ReplacedAnimation> {
  const words = originalPathOf(query).split(/\s+/);
  const found = rankedOf(set).filter(
    ([animation, contenders]) =>
      words.every((word) => animation.includes(word)) &&
      (mod === undefined || contenders.some(({ submod }) => submod.mod === mod)),
  );
  const page = pageFrom(found, paging);
  const items = page.items.map(([animation, contenders]) => ({
    animation,
    submods: contenders.length,
    mods: [...new Set(contenders.flatMap(({ submod }) => submod.mod ?? []))].slice(0, MAX_LISTED),
  }));
  return { ...page, items };
}

const byNameOf = perSet((set) => {
  const byName = new Map<string, string[]>();
  for (const [path] of rankedOf(set)) if (!byName.get(nameOf(path))?.push(path)) byName.set(nameOf(path), [path]);
  return byName;
});

/** Those with the same file name, or else with one that is spelled almost alike. */
export function similarTo(set: ConfigSet, animation: string): string[] {
  const byName = byNameOf(set);
  const name = nameOf(animation).replace(/(?:\.hkx)?$/, '.hkx');
  return (byName.get(name) ?? byName.get(closest(name, byName.keys()) ?? '') ?? []).slice(0, MAX_LISTED);
}
