import type { Certainty, Finding, InvolvedFile } from './finding.ts';

/** The findings of one kind, at positions that depend on the set alone, so that a cursor works on any server. */
export interface Table {
  /** Those that its findings can have. */
  readonly certainties: readonly Certainty[];
  /** Between them, the rows hold each finding of this certainty once. They may hold others. Undefined past the last. */
  row(index: number, certainty: Certainty, focus: Focus): Row | undefined;
  /** @param parties Those of the finding with this id in another state of the pack, which can spare a search. */
  find(id: string, parties?: readonly InvolvedFile[]): Finding | undefined;
  /** False if there are too many for `find` to be sure that one is not there. */
  findsAll?(): boolean;
}

/** The candidates that a caller cares for, told by their parties. A row may leave out the others. */
export interface Focus {
  /** True of the first party. */
  readonly first?: (file: InvolvedFile) => boolean;
  /** True of some party. */
  readonly some?: (file: InvolvedFile) => boolean;
  /** Keeps every candidate with one party, since its causes are known only once it is solved. */
  readonly orCause?: boolean;
  /** True of them together. */
  readonly all?: (parties: readonly InvolvedFile[]) => boolean;
}

export function isInFocus({ first, some, orCause, all }: Focus, parties: readonly InvolvedFile[]): boolean {
  if (orCause && parties.length === 1) return true;
  return (!first || first(parties[0]!)) && (!some || parties.some(some)) && (!all || all(parties));
}

/** Candidates. Their parties are cheap to ask for; whether they are findings may take the solver. */
export interface Row {
  readonly length: number;
  /** The key of the group that all its findings are in, where that is known without solving them. */
  readonly group?: string;
  partiesAt(column: number): readonly InvolvedFile[];
  findingAt(column: number): Finding | undefined;
}
