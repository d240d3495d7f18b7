import { CERTAINTIES, type Certainty, type Finding } from '../core/conflicts/finding.ts';
import { isInFocus, type Focus, type Table } from '../core/conflicts/table.ts';
import { kindNamed, listedKinds } from './kinds.ts';
import type { ConflictFilter } from './schemas.ts';

/** The findings of one kind and certainty. A list is a run of sections. */
export interface Section {
  readonly kind: string;
  readonly certainty: Certainty;
}

export type Position = readonly [section: number, row: number, column: number];

/** How much a scan may do before it stops and says where. It always takes at least one step. */
export interface Allowance {
  /** How many more candidates it may decide. */
  candidates: number;
  /** By `performance.now()`. */
  readonly until: number;
}

export function allowance(milliseconds: number, candidates = Infinity): Allowance {
  return { candidates, until: performance.now() + milliseconds };
}

/** By severity, then certainty, then kind. */
export function sectionsFor(filter: Pick<ConflictFilter, 'kind' | 'severity' | 'certainty'>): Section[] {
  const kinds = listedKinds(filter.kind);
  return (filter.severity ? [filter.severity] : ['error', 'warning', 'info']).flatMap((severity) =>
    (filter.certainty ? [filter.certainty] : CERTAINTIES).flatMap((certainty) =>
      kinds.filter((kind) => kindNamed(kind).severity === severity).map((kind) => ({ kind, certainty })),
    ),
  );
}

/** A walk through sections that can stop anywhere, and go on from its `position` in another process. */
export class Scan {
  /** Of the finding last given or, once the scan has stopped, of the next candidate. */
  position: Position;
  finished = false;
  /** True of a group whose rows need not be solved. */
  skips: (group: string, section: Section) => boolean = () => false;
  readonly #sections: readonly Section[];
  readonly #tableOf: (kind: string) => Table;
  readonly #focus: Focus;

  constructor(
    sections: readonly Section[],
    tableOf: (kind: string) => Table,
    focus: Focus = {},
    from: Position = [0, 0, 0],
  ) {
    this.#sections = sections;
    this.#tableOf = tableOf;
    this.#focus = focus;
    this.position = from;
  }

  *findings(allowed: Allowance): Generator<Finding> {
    let [section, index, column] = this.position;
    let moved = false;
    const mustStop = (): boolean => {
      this.position = [section, index, column];
      return moved && (allowed.candidates <= 0 || performance.now() > allowed.until);
    };
    for (; section < this.#sections.length; section++, index = 0, column = 0) {
      const { kind, certainty } = this.#sections[section]!;
      const table = this.#tableOf(kind);
      if (!table.certainties.includes(certainty)) continue;
      for (let row; (row = table.row(index, certainty, this.#focus)); index++, column = 0, moved = true) {
        if (mustStop()) return;
        for (; column < row.length; column++, moved = true) {
          if (row.group !== undefined && this.skips(row.group, this.#sections[section]!)) break;
          if (!isInFocus(this.#focus, row.partiesAt(column))) continue;
          if (mustStop()) return;
          allowed.candidates--;
          const finding = row.findingAt(column);
          if (finding?.certainty === certainty) yield finding;
        }
      }
    }
    this.finished = true;
  }
}
