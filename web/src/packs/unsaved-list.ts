import { createStore, useStore } from '../ui/store.ts';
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
}

const unsaved = createStore<ReadonlyMap<string, ModList>>(new Map());

/** Edits to a list outlive its view, so that a look at a conflict does not lose them. Undefined discards them. */
export function useUnsavedList(key: string): [ModList | undefined, (list: ModList | undefined) => void] {
  const set = (list: ModList | undefined): void => {
    const others = [...unsaved.get()].filter(([other]) => other !== key);
    unsaved.set(new Map(list ? [...others, [key, list]] : others));
  };
  return [useStore(unsaved).get(key), set];
}

export function requestOf({ mods, plugins }: ModList): { mods: ListedMod[]; plugins: string[] | undefined } {
  const lines = linesOf(plugins).filter((line) => !line.startsWith('#'));
  // As in the game's plugins.txt: where any line has a star, those without one are turned off.
  const starred = lines.filter((line) => line.startsWith('*')).map((line) => line.slice(1));
  return {
    mods: mods.map(({ mod, version }) => ({ mod, version })),
    plugins: starred.length > 0 ? starred : lines.length > 0 ? lines : undefined,
  };
}

addEventListener('beforeunload', (event) => {
  if (unsaved.get().size > 0) event.preventDefault();
});
