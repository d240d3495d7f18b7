import type { ConfigSet } from '../config-set.ts';
import type { Severity } from '../diagnostics/schemas.ts';
import type { Finding, InvolvedFile } from './finding.ts';
import type { Focus, Table } from './table.ts';

/** What a finding does to a player: it stops the game, silently does nothing, leaves a tie, or is only worth a look. */
export const HARMS = ['stops', 'silent', 'ties', 'other'] as const;

export type Harm = (typeof HARMS)[number];

/** A kind of conflict: how it is named, found and settled. Nothing outside its format has a special case for it. */
export interface ConflictKind {
  /** Reviews are stored under ids that start with it. */
  readonly name: string;
  readonly severity: Severity;
  /** Among findings of one severity and certainty, a lower number is listed first. */
  readonly order: number;
  /** A heading, in the plural. */
  readonly title: string;
  /** For one finding. */
  readonly label: string;
  readonly meaning: string;
  /** What a curator can do about it, unless the finding has better advice. */
  readonly advice: string;
  /**
   * Its groups take in findings of any certainty, and of every kind that says this too. One that `leads` speaks for the
   * group. All its findings are listed to gather them, so they must be cheap.
   */
  readonly sharesGroups?: 'leads' | 'follows';
  /** Of a finding or a group with these parties. If left out: `silent` for an error, and else `other`. */
  readonly harm?: (parties: readonly InvolvedFile[]) => Harm;
  /** It is how things are meant to work, so it is listed and compared only when it is asked for. */
  readonly deliberate?: true;
  /**
   * What an id is made of, if not the parties in order and the subject. `pair`: the keys of its two parties, so that one
   * can be looked up among millions without a search. `unordered`: the parties in any order. `subject`: that alone.
   */
  readonly identity?: 'pair' | 'unordered' | 'subject';
  /** Called once for a set, and kept with all that it has solved. */
  table(set: ConfigSet): Table;
  /** For a kind that can run to millions: the candidates that a change can reach, in the order to look at them. */
  suspects?(before: ConfigSet, after: ConfigSet): readonly Focus[];
  /** The override mod that lets one of the finding's `winners` win. Undefined if there is none. */
  fix?(set: ConfigSet, finding: Finding, winner: InvolvedFile): Fix | undefined;
}

/** Files that settle a finding when they are installed last. */
export interface Fix {
  /** The set with them. */
  readonly fixed: ConfigSet;
  readonly message: string;
  readonly edits: readonly { readonly file: InvolvedFile; readonly from: number; readonly to: number }[];
  readonly files: readonly { readonly path: string; readonly bytes: Uint8Array }[];
  /** A world in which the winner now plays. */
  readonly witness: Record<string, unknown> | undefined;
}
