import type { StoredFile } from '../files/tree.ts';

/** A part of a file that has a name, such as a preset's key or a form group's line. */
export interface FileEntry {
  readonly name: string;
  /** Its value as it is written. */
  readonly text: string;
  readonly line: number;
  /** Equal for two spellings of one value. */
  readonly meaning: string;
}

export interface EntryPair {
  readonly before: FileEntry | undefined;
  readonly after: FileEntry | undefined;
  /** Its place among the others changed, in a file where order has meaning. */
  readonly moved: boolean;
}

/** How a format compares two versions of its files. */
export interface Differ<Kind extends string = string> {
  /** What its files can be, as a diff names them. */
  readonly kinds: readonly Kind[];
  kindOf(path: string): Kind | undefined;
  /** Whether two spellings of one path mean different things. Letter case usually means nothing. */
  caseMatters?(older: string, newer: string): boolean;
  /** The entries that differ. Undefined if a side cannot be read. */
  changedEntries(kind: Kind, older: StoredFile | undefined, newer: StoredFile | undefined): EntryPair[] | undefined;
}
