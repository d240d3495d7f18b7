import type { Finding, InvolvedFile } from './finding.ts';
import { idOf } from './identity.ts';
import type { Certainty } from './kinds.ts';

/** The findings of one kind, at positions that depend on the set alone, so that a cursor works on any server. */
export interface Table {
  /** Those that its findings can have. */
  readonly certainties: readonly Certainty[];
  /** Between them, the rows hold each finding of this certainty once. They may hold others. Undefined past the last. */
  row(index: number, certainty: Certainty): Row | undefined;
  find(id: string): Finding | undefined;
}

/** Candidates. Their parties are cheap to ask for; whether they are findings may take the solver. */
export interface Row {
  readonly length: number;
  partiesAt(column: number): readonly InvolvedFile[];
  findingAt(column: number): Finding | undefined;
}

/** For findings that are few enough to keep. It reads only as far as it is asked to. */
export function listedTable(findings: Iterable<Finding>, certainties: readonly Certainty[]): Table {
  const source = findings[Symbol.iterator]();
  const listed: Finding[] = [];
  let failure: { readonly error: unknown } | undefined;
  let byId: ReadonlyMap<string, Finding> | undefined;
  const at = (index: number): Finding | undefined => {
    while (listed.length <= index) {
      // A generator that has thrown says that it is done, which would pass for a complete list.
      if (failure) throw failure.error;
      try {
        const next = source.next();
        if (next.done) break;
        listed.push(next.value);
      } catch (error) {
        failure = { error };
      }
    }
    return listed[index];
  };
  return {
    certainties,
    row(index) {
      const finding = at(index);
      return finding && { length: 1, partiesAt: () => finding.parties, findingAt: () => finding };
    },
    find(id) {
      at(Infinity);
      return (byId ??= new Map(listed.map((finding) => [idOf(finding), finding]))).get(id);
    },
  };
}
