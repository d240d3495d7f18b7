import type { ConfigSet } from '../config-set.ts';
import type { Place } from '../diagnostics/schemas.ts';
import type { TreeFile } from '../files/tree.ts';

export const CERTAINTIES = ['certain', 'possible', 'undecided'] as const;

export type Certainty = (typeof CERTAINTIES)[number];

/** How many places one finding lists. */
export const MAX_PLACES = 200;

/** The path of a party that is a mod, and not one of its files. */
export const WHOLE_MOD = '';

/** A `TreeFile` is one. */
export interface InvolvedFile extends Pick<TreeFile, 'mod' | 'path' | 'sha256'> {
  /** What ids are made of in place of its path, where a file of another name can take over its part. */
  readonly standsFor?: string;
}

/** Findings that are one matter to a reader. A kind gives those of one group and certainty one after another. */
export interface FindingGroup {
  readonly key: string;
  /** A sentence that is true of them all. */
  readonly title: string;
}

/** What a kind hands to the report: enough to count, filter and order it. The rest waits until it is shown. */
export interface Finding {
  readonly kind: string;
  readonly certainty: Certainty;
  /** The one that prevails first. */
  readonly parties: readonly InvolvedFile[];
  /**
   * Tells apart findings that have the same kind and parties, such as two pairs of entries in the same two plugins.
   * It is part of the id, so it must not hold anything that an unrelated change would move, such as a position.
   */
  readonly subject?: string;
  readonly group?: FindingGroup;
  /** Files other than the parties that are to blame. The summary counts the finding between their mods. */
  causes?(): readonly InvolvedFile[];
  /** Any other files on which it rests. A change to one of them, or to a party or cause, ends a review. */
  involved?(): readonly InvolvedFile[];
  /** For a list's health: a message that is far less work than its description, if there is one. */
  brief?(): string | undefined;
  describe(): Description;
}

/** A stretch of text that brings a conflict about. */
export interface LabelledPlace extends Place {
  readonly mod: string | null;
  readonly label: string;
}

export interface Description {
  readonly message: string;
  /** A body, without its source, for the question that replays it. */
  readonly witness?: Record<string, unknown>;
  /** The witness, in words. */
  readonly example?: string;
  /** The original paths on which it holds. */
  readonly animations?: string[];
  readonly changedPaths?: string[];
  readonly changedPathsTruncated?: boolean;
  /** What a `possible` finding needs. */
  readonly assumptions?: readonly string[];
  /** Replaces the kind's own advice. */
  readonly advice?: string;
  readonly shadowedBy?: readonly InvolvedFile[];
  /** The parties that an override mod may be asked to let win. */
  readonly winners?: readonly InvolvedFile[];
  readonly places?: () => readonly LabelledPlace[];
}

/** Every finding of one kind, in an order that depends on the set alone. */
export type Finder = (set: ConfigSet) => Iterable<Finding>;

/** For a report. */
export function nameOfParty({ mod, path }: Pick<InvolvedFile, 'mod' | 'path'>): string {
  return path === WHOLE_MOD ? `all of ${mod}` : `${path} (${mod})`;
}
