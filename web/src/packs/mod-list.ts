import type { Revision } from '../../../src/registry/packs/schemas.ts';
import { linesOf } from '../ui/words.ts';

export interface ListedMod {
  readonly mod: string;
  readonly version: string;
  readonly yanked?: boolean;
  readonly takenDown?: boolean;
}

export interface ModList {
  readonly mods: readonly ListedMod[];
  /** One a line. */
  readonly plugins: string;
  /** The pack's mods that are private to others are to be removed. */
  readonly dropsHidden?: boolean;
}

export function listOf({ mods, plugins }: Pick<Revision, 'mods' | 'plugins'>): ModList {
  return { mods, plugins: plugins?.join('\n') ?? '' };
}

export function pluginsOf({ plugins }: ModList): string[] {
  const lines = linesOf(plugins).filter((line) => !line.startsWith('#'));
  // As in the game's plugins.txt: where any line has a star, those without one are turned off.
  const starred = lines.filter((line) => line.startsWith('*')).map((line) => line.slice(1));
  return starred.length > 0 ? starred : lines;
}

export function requestOf(list: ModList): { mods: ListedMod[]; plugins: string[] | undefined } {
  const plugins = pluginsOf(list);
  return {
    mods: list.mods.map(({ mod, version }) => ({ mod, version })),
    plugins: plugins.length > 0 ? plugins : undefined,
  };
}

export function isReordered(one: ModList, other: ModList): boolean {
  const shared = (own: ModList, { mods }: ModList): string => {
    const names = new Set(mods.map(({ mod }) => mod));
    return own.mods.flatMap(({ mod }) => (names.has(mod) ? mod : [])).join();
  };
  return shared(one, other) !== shared(other, one);
}
