import { readdir, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { z } from 'zod';
import { LoadstoneError } from '../core/diagnostics/errors.ts';
import { reading } from '../core/files/folder.ts';
import { instancesIn, isInstance, usualInstancesFolder } from '../core/files/profiles/instances.ts';
import { readInstance } from '../core/files/profiles/mod-organizer.ts';
import { dataFolderAt, locate, typedPath } from './locate.ts';
import type { Choice, Choices, FolderListing } from './protocol.ts';
import { StateFile } from './state-file.ts';

const MAX_RECENT = 12;
const BY_NAME = new Intl.Collator('en', { numeric: true });

/** The lists that can be opened with one click. */
export class Chooser {
  readonly #recent: StateFile<string>;

  constructor(stateFolder: string) {
    this.#recent = new StateFile(join(stateFolder, 'recent.json'), z.string());
  }

  choices(): Choices {
    const recent = this.#remembered();
    const parent = usualInstancesFolder();
    const usual = parent ? instancesIn(parent).filter((path) => !recent.includes(path)) : [];
    return { recent: recent.map(choiceAt), usual: usual.map(choiceAt) };
  }

  /** A folder that cannot be remembered can still be opened. */
  remember(path: string): void {
    const others = this.#remembered().filter((other) => other !== path);
    unlessRefused(() => this.#recent.write([path, ...others].slice(0, MAX_RECENT)));
  }

  forget(path: string): void {
    this.#recent.write(this.#remembered().filter((other) => other !== path));
  }

  #remembered(): string[] {
    return unlessRefused(() => this.#recent.read()) ?? [];
  }
}

/** A browser's own dialog never tells a page where a folder is. With no path, this lists the places to start from. */
export async function listFolders(typed: string | undefined): Promise<FolderListing> {
  if (!typed) {
    const drives = process.platform === 'win32' ? Array.from('ABCDEFGHIJKLMNOPQRSTUVWXYZ', (d) => `${d}:\\`) : ['/'];
    const folders = await onlyFolders([homedir(), ...drives].map((path) => ({ name: path, path })));
    return { path: '', parent: null, folders, choice: null };
  }
  const path = typedPath(typed);
  const entries = await readdir(path, { withFileTypes: true }).catch((error: unknown) =>
    reading(path, () => {
      throw error;
    }),
  );
  const names = entries.filter((entry) => !entry.isFile()).map(({ name }) => name);
  return {
    path,
    parent: dirname(path) === path ? '' : dirname(path),
    folders: await onlyFolders(names.sort(BY_NAME.compare).map((name) => ({ name, path: join(path, name) }))),
    choice: unlessRefused(() => isInstance(path) || dataFolderAt(path)) ? choiceAt(path) : null,
  };
}

async function onlyFolders<Entry extends { path: string }>(entries: readonly Entry[]): Promise<Entry[]> {
  const found = await Promise.all(entries.map(({ path }) => stat(path).catch(() => undefined)));
  return entries.filter((_, index) => found[index]?.isDirectory());
}

function choiceAt(path: string): Choice {
  const blank = { path, name: basename(path) || path, profiles: null, selected: null, game: null, failure: null };
  try {
    if (dataFolderAt(path)) {
      const { name, game } = locate({ path }).name;
      return { ...blank, name, game };
    }
    const { profiles, selected = null, gameName = null } = readInstance(path);
    return { ...blank, profiles, selected, game: gameName };
  } catch (error) {
    if (!(error instanceof LoadstoneError)) throw error;
    return { ...blank, failure: error.message };
  }
}

function unlessRefused<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof LoadstoneError) return undefined;
    throw error;
  }
}
