import { countBelow } from './columns.ts';
import type { Damage } from './damage.ts';
import type { PluginHeader } from './header.ts';
import { openIndexFile, type IndexFile } from './index-file.ts';
import { NameTable } from './name-table.ts';

export interface PluginTotals {
  records: number;
  groups: number;
  /** Injected records among them. */
  overrides: number;
  compressed: number;
  deleted: number;
}

/** A damaged plugin has no rows, and may have no header. */
export interface PluginSummary {
  readonly header?: PluginHeader;
  readonly damage?: Damage;
  readonly totals: Readonly<PluginTotals>;
  readonly types: readonly (readonly [signature: string, records: number])[];
}

/** A row's kind is its position in `types`, with this bit if the record is deleted. */
export const DELETED_KIND = 0x8000;

/** The slot of a FormID is its top byte: a position in the master list, or one past it for the file itself. */
export const SLOT_SIZE = 0x1000000;

/** A FormID with any top byte past the master list brought down to the file's own slot. */
export function inSlot(formId: number, ownSlot: number): number {
  return formId >>> 24 > ownSlot ? ownSlot * SLOT_SIZE + (formId & 0xffffff) : formId;
}

/**
 * What is kept of a plugin: one row for each record, in file order, read in place from columns.
 * A row's `values` are a reference's base; a Global's letter and bits; or an NPC's race, template and template flags.
 */
export class PluginIndex {
  readonly summary: PluginSummary;
  readonly formIds: Uint32Array;
  readonly names: NameTable;
  /** The row of each name. */
  readonly nameRows: Uint32Array;
  readonly #file: IndexFile<PluginSummary>;
  readonly #kinds: Uint16Array;
  readonly #byFormId: Uint32Array;
  readonly #values: Uint32Array;
  /** The row of each value. */
  readonly #valueRows: Uint32Array;
  readonly #keywords: Uint32Array;
  /** The rows that have keywords, and where each one's start. */
  readonly #keywordRows: Uint32Array;
  readonly #keywordStarts: Uint32Array;
  readonly #details: Buffer;
  readonly #detailRows: Uint32Array;
  readonly #detailStarts: Uint32Array;

  constructor(file: IndexFile<PluginSummary>) {
    this.#file = file;
    this.summary = file.summary;
    this.formIds = file.u32('formIds');
    this.names = new NameTable(file);
    this.nameRows = file.u32('nameRows');
    this.#kinds = file.u16('kinds');
    this.#byFormId = file.u32('byFormId');
    this.#values = file.u32('values');
    this.#valueRows = file.u32('valueRows');
    this.#keywords = file.u32('keywords');
    this.#keywordRows = file.u32('keywordRows');
    this.#keywordStarts = file.u32('keywordStarts');
    this.#details = file.u8('details');
    this.#detailRows = file.u32('detailRows');
    this.#detailStarts = file.u32('detailStarts');
  }

  /** Of two records with one FormID, the later. */
  rowOf(formId: number): number | undefined {
    const row = this.#byFormId[countBelow(this.formIds, formId + 1, this.#byFormId) - 1];
    return row !== undefined && this.formIds[row] === formId ? row : undefined;
  }

  /** The rows whose FormID is from `first` and below `end`, by FormID. */
  rowsBetween(first: number, end: number): Uint32Array {
    const order = this.#byFormId;
    return order.subarray(countBelow(this.formIds, first, order), countBelow(this.formIds, end, order));
  }

  /** In file order. */
  *rowsOfTypes(types: readonly string[] | undefined): Iterable<number> {
    const wanted = this.summary.types.map(([type]) => !types || types.includes(type));
    if (!wanted.includes(true)) return;
    const kinds = this.#kinds;
    for (let row = 0; row < kinds.length; row++) if (wanted[kinds[row]! & ~DELETED_KIND]) yield row;
  }

  typeAt(row: number): string {
    return this.summary.types[this.#kinds[row]! & ~DELETED_KIND]![0];
  }

  isDeleted(row: number): boolean {
    return (this.#kinds[row]! & DELETED_KIND) !== 0;
  }

  editorIdAt(row: number): string | undefined {
    const position = countBelow(this.nameRows, row);
    return this.nameRows[position] === row ? this.names.at(position) : undefined;
  }

  keywordsAt(row: number): Uint32Array {
    const list = countBelow(this.#keywordRows, row);
    if (this.#keywordRows[list] !== row) return this.#keywords.subarray(0, 0);
    return this.#keywords.subarray(this.#keywordStarts[list], this.#keywordStarts[list + 1]);
  }

  valuesAt(row: number): Uint32Array {
    return this.#values.subarray(countBelow(this.#valueRows, row), countBelow(this.#valueRows, row + 1));
  }

  /** The fields that `DetailsBuilder` kept. Undefined if it kept none of this row's, as in an index of version 1. */
  detailsAt(row: number): Buffer | undefined {
    const position = countBelow(this.#detailRows, row);
    if (this.#detailRows[position] !== row) return undefined;
    return this.#details.subarray(this.#detailStarts[position], this.#detailStarts[position + 1]);
  }

  /** A perk's or a Fallout 4 race's details, which are too varied for columns. */
  documentAt<Stored>(row: number): Stored {
    const position = countBelow(this.#file.u32('documentRows'), row);
    const starts = this.#file.u32('documentStarts');
    return JSON.parse(this.#file.u8('documents').toString('utf8', starts[position], starts[position + 1])) as Stored;
  }
}

const opened = new WeakMap<Uint8Array, PluginIndex | undefined>();

/** Takes the same time whatever the plugin's size. Undefined if this release cannot read the index. */
export function openPluginIndex(bytes: Uint8Array): PluginIndex | undefined {
  if (!opened.has(bytes)) {
    const file = openIndexFile<PluginSummary>('LSPL', bytes);
    opened.set(bytes, file && new PluginIndex(file));
  }
  return opened.get(bytes);
}
