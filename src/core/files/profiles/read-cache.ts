import { statSync } from 'node:fs';
import { readCached, stampOf, writeCached } from '../disk-cache.ts';
import { reading } from '../folder.ts';
import type { ModFile } from '../mod-file.ts';

/** FAT keeps times to two seconds, so a newer file could be written again and keep its stamp. */
const SETTLED_MS = 2000;

type Entries = Map<string, { readonly stamp: string; readonly files: readonly ModFile[] }>;

/** What was read of a list's files in the last run and in this one, by their sizes and times. */
export class ReadCache {
  readonly #name: string;
  readonly #earlier: Entries;
  readonly #current: Entries = new Map();
  #grown = false;

  /** @param list Tells the list from others, as the place of its modlist.txt does. */
  constructor(list: string) {
    this.#name = `files of ${list}`;
    this.#earlier = readCached<Entries>(this.#name) ?? (new Map() as Entries);
  }

  /** What `read` gave for this file, which is called only if the file may have changed since. */
  filesOf(folder: string, path: string, read: () => readonly ModFile[]): readonly ModFile[] {
    // Unlike a joined path, this tells a mod's file from the same file in a mod whose folder holds that mod.
    const place = `${folder}//${path}`;
    // Before the reading, so that a change in the middle of it shows the next time.
    const stats = reading(`${folder}/${path}`, () => statSync(`${folder}/${path}`));
    const stamp = stampOf(stats);
    let entry = this.#current.get(place) ?? this.#earlier.get(place);
    if (entry?.stamp !== stamp) {
      const isSettled = Date.now() - stats.mtimeMs > SETTLED_MS;
      entry = { stamp, files: read() };
      if (!isSettled) return entry.files;
      this.#grown = true;
    }
    this.#current.set(place, entry);
    return entry.files;
  }

  /** Keeps the files that were asked for, and no others. */
  save(): void {
    if (this.#grown || this.#current.size !== this.#earlier.size) writeCached(this.#name, this.#current);
    this.#earlier.clear();
  }
}
