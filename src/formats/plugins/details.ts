import { Column } from './columns.ts';
import { signature, type Fields } from './fields.ts';
import type { Sections } from './index-file.ts';
import { MAX_DETAIL_BYTES } from './limits.ts';

/** A field's position here is its code in an index, so this list may only grow at its end. */
export const DETAIL_FIELDS = [
  ...['FULL', 'MODL', 'EITM', 'EFID', 'DATA', 'DNAM', 'CNAM', 'TNAM', 'BOD2', 'BODT', 'ENIT', 'LNAM'],
  ...['ACBS', 'SNAM', 'ZNAM', 'VTCK', 'DOFT', 'WNAM', 'SPLO', 'PRKR'],
] as const;

export type DetailField = (typeof DETAIL_FIELDS)[number];

/** A kept field's length fits one byte. A text that fills it may have been cut. */
export const MAX_KEPT_BYTES = 255;

const NAMED = { FULL: MAX_KEPT_BYTES };
const MODELLED = { ...NAMED, MODL: MAX_KEPT_BYTES };

/** For each of Skyrim's types that a distributor can test, how many bytes of each field's start are kept. */
const KEPT: Record<string, Partial<Record<DetailField, number>>> = {
  WEAP: { ...MODELLED, EITM: 4, CNAM: 4, DATA: 10, DNAM: 1 },
  ARMO: { ...NAMED, EITM: 4, TNAM: 4, BOD2: 8, BODT: 12, DATA: 8, DNAM: 4 },
  AMMO: { ...MODELLED, DATA: 12 },
  ALCH: { ...MODELLED, ENIT: 8, EFID: 4 },
  INGR: { ...MODELLED, EFID: 4 },
  SCRL: { ...MODELLED, EFID: 4 },
  SPEL: { ...NAMED, EFID: 4 },
  ENCH: { ...NAMED, EFID: 4 },
  BOOK: { ...MODELLED, DATA: 8 },
  RACE: { ...NAMED, DATA: 36 },
  FLST: { LNAM: 4 },
  NPC_: { ...NAMED, ACBS: 20, SNAM: 5, CNAM: 4, ZNAM: 4, VTCK: 4, DOFT: 4, WNAM: 4, SPLO: 4, PRKR: 4 },
  MGEF: NAMED,
  LCTN: NAMED,
  ...Object.fromEntries(['SLGM', 'FURN', 'MISC', 'KEYM', 'ACTI', 'FLOR', 'TACT'].map((type) => [type, MODELLED])),
};

type KeptFields = ReadonlyMap<number, { readonly code: number; readonly bytes: number }>;

const KEPT_BY_TYPE = new Map<number, KeptFields>(
  Object.entries(KEPT).map(([type, fields]) => [
    signature(type),
    new Map(
      Object.entries(fields).map(([field, bytes]) => [
        signature(field),
        { code: DETAIL_FIELDS.indexOf(field as DetailField), bytes },
      ]),
    ),
  ]),
);

/** Copies the fields that distributors' filters read, each as a code, a length and its first bytes. */
export class DetailsBuilder {
  readonly #bytes = new Column(Uint8Array);
  readonly #starts = new Column(Uint32Array);
  readonly #rows = new Column(Uint32Array);
  #kept: KeptFields | undefined;

  /** Starts a record, and says whether any of its fields are wanted. */
  begin(type: number, row: number): boolean {
    this.#kept = KEPT_BY_TYPE.get(type);
    if (!this.#kept || this.#bytes.length + this.#rows.length * 8 > MAX_DETAIL_BYTES) return false;
    this.#rows.push(row);
    this.#starts.push(this.#bytes.length);
    return true;
  }

  read({ type, bytes, start, size }: Fields): void {
    const kept = this.#kept!.get(type);
    if (!kept) return;
    const length = Math.min(size, kept.bytes);
    this.#bytes.push(kept.code);
    this.#bytes.push(length);
    this.#bytes.append(bytes, start, start + length);
  }

  sections(): Sections {
    return { details: this.#bytes.values, detailStarts: this.#starts.values, detailRows: this.#rows.values };
  }
}
