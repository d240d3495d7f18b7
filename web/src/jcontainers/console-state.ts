import type { Source } from '../source/source.ts';
import { createStore } from '../ui/store.ts';

/** One result of a function that only the game can answer, as it was typed. */
export interface Answer {
  readonly call: string;
  readonly text: string;
}

interface ConsoleState {
  /** What the user has written that is no script of a source. */
  readonly papyrus?: string;
  readonly lua?: string;
  /** The changed scripts of each source, by path. */
  readonly edits: Readonly<Record<string, Readonly<Record<string, string>>>>;
  readonly save?: string;
  readonly answers: readonly Answer[];
}

/** It lasts for as long as the tab is open. */
export const consoleStore = createStore<ConsoleState>({ edits: {}, answers: [] });

export function changeConsole(changes: Partial<ConsoleState>): void {
  consoleStore.set({ ...consoleStore.get(), ...changes });
}

export function keyOfSource(source: Source | undefined): string {
  return JSON.stringify([
    source?.mod,
    source?.version,
    source?.pack,
    source?.revision,
    source?.files?.map(({ path }) => path),
  ]);
}

/** The source with these scripts laid over it. */
export function withScripts(source: Source | undefined, scripts: Readonly<Record<string, string>>): Source | undefined {
  if (Object.keys(scripts).length === 0) return source;
  const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1).toLowerCase();
  let files = source?.files ?? [];
  for (const [path, content] of Object.entries(scripts)) {
    // An installer has its scripts under other paths than those that it gives them.
    const exact = files.filter((file) => file.path.toLowerCase() === path.toLowerCase());
    const replaced = exact.length > 0 ? exact : files.filter((file) => nameOf(file.path) === nameOf(path));
    const paths = replaced.length > 0 && source?.files ? replaced.map((file) => file.path) : [path];
    files = [...files.filter((file) => !paths.includes(file.path)), ...paths.map((each) => ({ path: each, content }))];
  }
  return { root: '.', ...source, files };
}
