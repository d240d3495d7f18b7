import type { Revision } from '../../../src/registry/packs/schemas.ts';
import { createStore, useStore } from '../ui/store.ts';
import type { ModList } from './mod-list.ts';

/** No pack has this name. */
export const NEW_PACK = '';

export interface Edit {
  readonly list: ModList;
  /** What it started from, unless the pack is new. */
  readonly base?: Revision;
}

const unsaved = createStore<ReadonlyMap<string, Edit>>(new Map());

/** An edit outlives its view and its revision, so that neither a look at a conflict nor a fix loses it. Undefined discards it. */
export function useUnsavedEdit(pack: string): [Edit | undefined, (edit: Edit | undefined) => void] {
  const set = (edit: Edit | undefined): void => {
    const others = [...unsaved.get()].filter(([other]) => other !== pack);
    unsaved.set(new Map(edit ? [...others, [pack, edit]] : others));
  };
  return [useStore(unsaved).get(pack), set];
}

addEventListener('beforeunload', (event) => {
  if (unsaved.get().size > 0) event.preventDefault();
});
