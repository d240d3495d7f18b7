import { useEffect } from 'react';
import { sourceQuery } from '../source/source.ts';
import { createStore, useStore } from '../ui/store.ts';
import { setUrlQuery, useUrlQuery } from '../ui/url-state.ts';

const edits = createStore<Readonly<Record<string, string | undefined>>>({});

/** The text that is tried in place of a stored file. It outlives the view, and the URL says that there is one. */
export function useTrialEdit(path: string): [string | undefined, (text: string | undefined) => void] {
  const query = useUrlQuery();
  const key = JSON.stringify([sourceQuery(query), path]);
  const text = useStore(edits)[key];
  const unmarked = text !== undefined && !query.edited;
  useEffect(() => {
    if (unmarked) setUrlQuery({ edited: 1 });
  }, [unmarked]);
  const set = (changed: string | undefined): void => {
    edits.set({ ...edits.get(), [key]: changed });
    if (changed === undefined) setUrlQuery({ edited: null });
  };
  return [text, set];
}
