import type { Indexer } from '../../core/files/mod-file.ts';
import { Column, sortedPositions } from './columns.ts';
import { tooMany } from './damage.ts';
import { DetailsBuilder } from './details.ts';
import { signature, spellSignature, type Fields } from './fields.ts';
import { readHeader, type PluginHeader } from './header.ts';
import { writeIndexFile } from './index-file.ts';
import {
  MAX_DOCUMENT_BYTES,
  MAX_INDEX_BYTES,
  MAX_PLUGIN_RECORDS,
  MAX_RECORD_KEYWORDS,
  MAX_RECORD_TYPES,
} from './limits.ts';
import { NameTableBuilder } from './name-table.ts';
import { PerkReader } from './perk.ts';
import { DELETED_KIND, inSlot, type PluginSummary, type PluginTotals } from './plugin-index.ts';
import { RaceReader } from './race.ts';
import { COMPRESSED, DELETED, RecordStream, type RecordHeader } from './record-stream.ts';

const [REFR, ACHR, GLOB, NPC_, PERK, RACE] = ['REFR', 'ACHR', 'GLOB', 'NPC_', 'PERK', 'RACE'].map(signature);
const [EDID, KWDA, NAME, FNAM, FLTV] = ['EDID', 'KWDA', 'NAME', 'FNAM', 'FLTV'].map(signature);
const [RNAM, TPLT, ACBS] = ['RNAM', 'TPLT', 'ACBS'].map(signature);
const PLACED_PROJECTILES = ['PMIS', 'PARW', 'PGRE', 'PBEA', 'PFLA', 'PCON', 'PBAR', 'PHZD'].map(signature);

/** For the types that have `values`, the field that each comes from. */
const VALUE_FIELDS = new Map([
  ...[REFR, ACHR, ...PLACED_PROJECTILES].map((type) => [type, [NAME]] as const),
  [GLOB, [FNAM, FLTV]],
  [NPC_, [RNAM, TPLT, ACBS]],
] as [number, number[]][]);

/** Reads a plugin into the bytes that `openPluginIndex` opens. They depend on its content alone. */
export class PluginIndexer implements Indexer {
  readonly #stream = new RecordStream((record, fields) => this.#read(record, fields));
  #header: PluginHeader | undefined;
  #ownSlot = 0;
  readonly #totals: PluginTotals = { records: 0, groups: 0, overrides: 0, compressed: 0, deleted: 0 };
  readonly #types = new Map<number, { readonly kind: number; records: number }>();
  readonly #formIds = new Column(Uint32Array);
  readonly #kinds = new Column(Uint16Array);
  readonly #names = new NameTableBuilder();
  readonly #nameRows = new Column(Uint32Array);
  readonly #keywords = new Column(Uint32Array);
  readonly #keywordRows = new Column(Uint32Array);
  readonly #keywordStarts = new Column(Uint32Array);
  readonly #values = new Column(Uint32Array);
  readonly #valueRows = new Column(Uint32Array);
  readonly #documents = new Column(Uint8Array);
  readonly #documentStarts = new Column(Uint32Array);
  readonly #documentRows = new Column(Uint32Array);
  readonly #details = new DetailsBuilder();

  write(chunk: Uint8Array): void {
    this.#stream.write(chunk);
  }

  end(): Uint8Array {
    const damage = this.#stream.end();
    const summary: PluginSummary = {
      header: this.#header,
      damage,
      totals: { ...this.#totals, groups: this.#stream.groups },
      types: damage ? [] : Array.from(this.#types, ([type, { records }]) => [spellSignature(type), records]),
    };
    if (damage) return writeIndexFile('LSPL', summary, {});
    return writeIndexFile('LSPL', summary, {
      formIds: this.#formIds.values,
      byFormId: sortedPositions(this.#formIds.values),
      kinds: this.#kinds.values,
      ...this.#names.sections(),
      nameRows: this.#nameRows.values,
      keywords: this.#keywords.values,
      keywordRows: this.#keywordRows.values,
      keywordStarts: this.#keywordStarts.values,
      values: this.#values.values,
      valueRows: this.#valueRows.values,
      documents: this.#documents.values,
      documentStarts: this.#documentStarts.values,
      documentRows: this.#documentRows.values,
      ...this.#details.sections(),
    });
  }

  #read(record: RecordHeader, fields: Fields): void {
    if (!this.#header) {
      this.#header = readHeader(record, fields);
      this.#ownSlot = this.#header.masters.length;
      return;
    }
    const kind = this.#count(record);
    if ((record.formId & 0xffffff) === 0) {
      while (fields.next());
      return;
    }
    this.#readFields(record, fields);
    this.#formIds.push(inSlot(record.formId, this.#ownSlot));
    this.#kinds.push(record.flags & DELETED ? kind | DELETED_KIND : kind);
    if (this.#byteLength() > MAX_INDEX_BYTES) throw tooMany(MAX_INDEX_BYTES, 'bytes of names and keywords to keep');
  }

  #count({ type, flags, formId }: RecordHeader): number {
    const totals = this.#totals;
    if (++totals.records > MAX_PLUGIN_RECORDS) throw tooMany(MAX_PLUGIN_RECORDS, 'records');
    if (formId >>> 24 < this.#ownSlot) totals.overrides++;
    if (flags & COMPRESSED) totals.compressed++;
    if (flags & DELETED) totals.deleted++;
    let counted = this.#types.get(type);
    if (!counted) {
      if (this.#types.size === MAX_RECORD_TYPES) throw tooMany(MAX_RECORD_TYPES, 'types of record');
      this.#types.set(type, (counted = { kind: this.#types.size, records: 0 }));
    }
    counted.records++;
    return counted.kind;
  }

  #readFields({ type, formVersion }: RecordHeader, fields: Fields): void {
    const row = this.#formIds.length;
    const valueFields = VALUE_FIELDS.get(type);
    const firstValue = this.#values.length;
    const firstKeyword = this.#keywords.length;
    for (let left = valueFields?.length ?? 0; left > 0; left--) {
      this.#values.push(0);
      this.#valueRows.push(row);
    }
    const isRace = type === RACE && this.#header?.game === 'fallout4';
    const document = type === PERK ? new PerkReader() : isRace ? new RaceReader(formVersion) : undefined;
    const detailed = this.#header?.game === 'skyrim' && this.#details.begin(type, row);
    let named = false;
    while (fields.next()) {
      if (detailed) this.#details.read(fields);
      if (fields.type === EDID) named ||= this.#addName(fields, row);
      else if (fields.type === KWDA) this.#addKeywords(fields, firstKeyword);
      else if (document) document.read(fields);
      else if (valueFields) {
        const position = valueFields.indexOf(fields.type);
        if (position >= 0) this.#values.set(firstValue + position, valueIn(fields));
      }
    }
    if (this.#keywords.length > firstKeyword) {
      this.#keywordRows.push(row);
      this.#keywordStarts.push(firstKeyword);
    }
    if (document) this.#addDocument(document.stored, row);
  }

  #addName(fields: Fields, row: number): boolean {
    const end = fields.textEnd();
    if (end === fields.start) return false;
    this.#names.add(fields.bytes, fields.start, end);
    this.#nameRows.push(row);
    return true;
  }

  #addKeywords(fields: Fields, first: number): void {
    if (this.#keywords.length - first + (fields.size >>> 2) > MAX_RECORD_KEYWORDS) {
      throw tooMany(MAX_RECORD_KEYWORDS, 'keywords on one record');
    }
    for (let at = 0; at + 4 <= fields.size; at += 4) {
      const keyword = fields.u32(at);
      if (keyword & 0xffffff) this.#keywords.push(inSlot(keyword, this.#ownSlot));
    }
  }

  #addDocument(stored: object, row: number): void {
    const json = Buffer.from(JSON.stringify(stored));
    if (this.#documents.length + json.length > MAX_DOCUMENT_BYTES) {
      throw tooMany(MAX_DOCUMENT_BYTES, 'bytes of races and perk conditions');
    }
    this.#documentRows.push(row);
    this.#documentStarts.push(this.#documents.length);
    this.#documents.append(json);
  }

  #byteLength(): number {
    const lists =
      (this.#nameRows.length + this.#keywords.length) * 4 + (this.#keywordRows.length + this.#values.length) * 8;
    return this.#formIds.length * 10 + this.#names.byteLength + lists + this.#documents.length;
  }
}

function valueIn(fields: Fields): number {
  if (fields.type === ACBS) return fields.u16(18);
  if (fields.type === FNAM) return fields.size > 0 ? fields.bytes[fields.start]! : 0;
  return fields.u32();
}
