import type { ConfigSet } from '../config-set/config-set.ts';
import type { TreeFile } from '../files/tree.ts';
import type { Certainty, ConflictKind } from './kinds.ts';
import type { Conflict, ConflictPlace } from './schemas.ts';

/** A `TreeFile` is one. */
export type InvolvedFile = Pick<TreeFile, 'mod' | 'path' | 'sha256'>;

/** What a kind hands to the report: enough to count, filter and order it. The rest waits until it is shown. */
export interface Finding {
  readonly kind: ConflictKind;
  readonly certainty: Certainty;
  /** The one that prevails first. */
  readonly parties: readonly InvolvedFile[];
  /**
   * Tells apart findings that have the same kind and parties, such as two pairs of entries in the same two plugins.
   * It is part of the id, so it must not hold anything that an unrelated change would move, such as a position.
   */
  readonly subject?: string;
  describe(): Description;
}

export interface Description extends Pick<Conflict, 'message' | 'witness' | 'example' | 'changes' | 'changeCount'> {
  /** What a `possible` finding needs. */
  readonly assumptions?: readonly string[];
  /** Replaces the kind's own advice. */
  readonly advice?: string;
  readonly shadowedBy?: readonly InvolvedFile[];
  /** Files other than the parties that bring it about. A change to one of them ends a review. */
  readonly involved?: readonly InvolvedFile[];
  places?(): readonly ConflictPlace[];
}

/** Every finding of one kind, in an order that depends on the set alone. It runs at most once for a set. */
export type Finder = (set: ConfigSet) => Iterable<Finding>;
