// What the page, the server and the list's thread tell each other.
import type { HealthSection } from '../analysis/health.ts';
import type { ConflictChanges } from '../analysis/schemas.ts';
import type { Diagnostic } from '../core/diagnostics/schemas.ts';
import type { InstalledFix } from '../core/files/profiles/fix-mods.ts';
import type { ProfileRequest } from '../core/files/profiles/mod-organizer.ts';

/** The open list answers the routes of a pack, and is a source, under this slug. */
export const LIST_SLUG = 'profile';

/** A Mod Organizer 2 instance or a game's Data folder, as a user names it. */
export interface ListPlace extends ProfileRequest {
  readonly path: string;
}

export interface ListName {
  readonly name: string;
  /** Of the instance, or the Data folder. */
  readonly path: string;
  /** Null for a Data folder. */
  readonly profile: string | null;
  readonly game: string | null;
}

export interface Progress {
  readonly label: string;
  readonly done: number;
  readonly total: number;
}

export interface Status {
  /** Null until one is chosen. */
  readonly list: ListName | null;
  /** Rises whenever the files change, or another list is opened. Null until they have been read. */
  readonly revision: number | null;
  /** Rises with each new `Health`. */
  readonly healthStamp: number;
  /** Null while there is nothing to do. */
  readonly progress: Progress | null;
  /** Why the list cannot be read as it is now. */
  readonly failure: string | null;
}

/** What one change on disk brought about. */
export interface ListChange {
  readonly revision: number;
  readonly at: string;
  readonly mods: Readonly<Record<'added' | 'removed' | 'changed', readonly string[]>>;
  readonly conflicts: ConflictChanges;
  /** The first few of the errors and warnings in the mods' own files, and how many there are. */
  readonly problems: Readonly<Record<'appeared' | 'vanished', { first: readonly Diagnostic[]; count: number }>>;
}

export interface Health {
  readonly sections: readonly HealthSection[];
  /** False while it is still filling in. */
  readonly finished: boolean;
  /** The titles of the kinds that had too many findings to look at them all. */
  readonly cutShort: readonly string[];
  readonly mods: number;
  readonly accepted: number;
  /** A sentence that says how many files were checked, and how many not. */
  readonly coverage: string | null;
  /** What could not be found, and so is missing from the answer. */
  readonly warnings: readonly string[];
  readonly fixes: readonly InstalledFix[];
  /** Newest first. */
  readonly changes: readonly ListChange[];
}

export interface ListedMod {
  readonly mod: string;
  readonly errors: number;
  readonly warnings: number;
}

/** A folder that can be opened, or could once. */
export interface Choice {
  readonly path: string;
  readonly name: string;
  /** Null for a Data folder. */
  readonly profiles: readonly string[] | null;
  readonly selected: string | null;
  readonly game: string | null;
  readonly failure: string | null;
}

export interface Choices {
  readonly recent: readonly Choice[];
  /** The instances in their usual place that are not among those. */
  readonly usual: readonly Choice[];
}

export interface FolderListing {
  /** Empty for the top, which lists the drives. */
  readonly path: string;
  readonly parent: string | null;
  readonly folders: readonly { readonly name: string; readonly path: string }[];
  /** Set if this folder can be opened. */
  readonly choice: Choice | null;
}

export interface ThreadSettings {
  readonly place: ListPlace;
  readonly stateFolder: string;
  readonly firstRevision: number;
}

export interface ListRequest {
  readonly method: string;
  readonly url: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly body: Uint8Array | undefined;
}

export interface ListAnswer {
  readonly status: number;
  readonly headers: Readonly<Record<string, number | string | string[] | undefined>>;
  readonly body: Uint8Array;
}

export type ToThread =
  { readonly kind: 'request'; readonly id: number; readonly request: ListRequest } | { readonly kind: 'watched' };

export type News = Partial<Pick<Status, 'revision' | 'progress' | 'failure'>> & { readonly health?: Health };

export type FromThread =
  | { readonly kind: 'answer'; readonly id: number; readonly answer: ListAnswer }
  | { readonly kind: 'news'; readonly news: News };
