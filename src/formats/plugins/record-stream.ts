import { constants, inflateSync } from 'node:zlib';
import { asBuffer } from '../../core/files/text.ts';
import { tooMany, Unreadable, type Damage } from './damage.ts';
import { Fields, signature, spellSignature } from './fields.ts';
import { INFLATION_ALLOWANCE, MAX_GROUP_DEPTH, MAX_INFLATION_RATIO, MAX_RECORD_BYTES } from './limits.ts';

export const DELETED = 0x20;
export const COMPRESSED = 0x40000;

const HEADER_BYTES = 24;
const [GRUP, TES3, TES4, HEDR] = ['GRUP', 'TES3', 'TES4', 'HEDR'].map(signature);

export interface RecordHeader {
  /** In the file. */
  offset: number;
  type: number;
  size: number;
  flags: number;
  formId: number;
  formVersion: number;
}

/** It must read every field, which is what checks them. Both arguments are reused after the call. */
export type RecordVisitor = (header: Readonly<RecordHeader>, fields: Fields) => void;

/** Cuts a plugin into records as it streams past. It holds at most one record. */
export class RecordStream {
  groups = 0;
  readonly #visit: RecordVisitor;
  readonly #fields = new Fields();
  readonly #header: RecordHeader = { offset: 0, type: 0, size: 0, flags: 0, formId: 0, formVersion: 0 };
  readonly #groupEnds: number[] = [];
  #topGroup = { offset: 0, label: 0 };
  #inRecord = false;
  /** Of the header or record data that comes next. */
  #offset = 0;
  /** The start of that piece, where it straddles chunks. */
  #held = Buffer.alloc(1024);
  #heldBytes = 0;
  #fileBytes = 0;
  #inflatedBytes = 0;
  #damage: Damage | undefined;

  constructor(visit: RecordVisitor) {
    this.#visit = visit;
  }

  write(chunk: Uint8Array): void {
    this.#fileBytes += chunk.length;
    if (this.#damage) return;
    try {
      this.#consume(asBuffer(chunk));
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      this.#damage = this.#here(error.kind, error.message);
    }
  }

  /** The first thing that was wrong, if any was. */
  end(): Damage | undefined {
    const cutShort = `the file ends at byte ${this.#fileBytes}`;
    // This comes first since a size past the limit is more often damage than a huge record.
    if (this.#inRecord && this.#offset + this.#header.size > this.#fileBytes && this.#damage?.kind !== 'corrupt') {
      return this.#here('corrupt', `${cutShort}, before the record does`);
    }
    if (this.#damage) return this.#damage;
    if (this.#fileBytes === 0) return this.#here('corrupt', 'the file is empty');
    if (this.#heldBytes > 0) return this.#here('corrupt', `${cutShort}, inside a header`);
    if (this.#groupEnds.length === 0) return undefined;
    const { offset, label } = this.#topGroup;
    return { kind: 'corrupt', offset, reason: `${cutShort}, before the group ${spellSignature(label)} does` };
  }

  #here(kind: Damage['kind'], reason: string): Damage {
    if (!this.#inRecord) return { kind, reason, offset: this.#offset };
    const { offset, type, formId } = this.#header;
    return { kind, reason, offset, record: { type: spellSignature(type), formId } };
  }

  #consume(chunk: Buffer): void {
    for (let at = 0; ;) {
      const wanted = this.#inRecord ? this.#header.size : HEADER_BYTES;
      if (this.#heldBytes === 0 && at + wanted <= chunk.length) {
        this.#readPiece(chunk, at);
        at += wanted;
        continue;
      }
      if (this.#held.length < wanted) {
        this.#held = Buffer.allocUnsafe(Math.min(Math.max(wanted, this.#held.length * 2), MAX_RECORD_BYTES));
      }
      const taken = Math.min(wanted - this.#heldBytes, chunk.length - at);
      chunk.copy(this.#held, this.#heldBytes, at, at + taken);
      at += taken;
      this.#heldBytes += taken;
      if (this.#heldBytes < wanted) return;
      this.#heldBytes = 0;
      this.#readPiece(this.#held, 0);
    }
  }

  #readPiece(bytes: Buffer, at: number): void {
    if (this.#inRecord) return this.#readData(bytes, at);
    const type = bytes.readInt32LE(at);
    if (this.#offset === 0) checkStart(type, bytes.readInt32LE(at + 20));
    if (type === GRUP) this.#enterGroup(bytes, at);
    else this.#enterRecord(bytes, at);
  }

  #enterGroup(bytes: Buffer, at: number): void {
    const size = bytes.readUInt32LE(at + 4);
    if (size < HEADER_BYTES) throw new Unreadable('corrupt', `a group's size, ${size}, is less than its own header`);
    if (this.#overruns(size)) throw new Unreadable('corrupt', 'a group runs past the end of the group around it');
    if (this.#groupEnds.length === MAX_GROUP_DEPTH) throw tooMany(MAX_GROUP_DEPTH, 'groups inside one another');
    if (this.#groupEnds.length === 0) this.#topGroup = { offset: this.#offset, label: bytes.readInt32LE(at + 8) };
    this.#groupEnds.push(this.#offset + size);
    this.groups++;
    this.#advance(HEADER_BYTES);
  }

  #enterRecord(bytes: Buffer, at: number): void {
    const header = this.#header;
    header.offset = this.#offset;
    header.type = bytes.readInt32LE(at);
    header.size = bytes.readUInt32LE(at + 4);
    header.flags = bytes.readInt32LE(at + 8);
    header.formId = bytes.readUInt32LE(at + 12);
    header.formVersion = bytes.readUInt16LE(at + 20);
    this.#inRecord = true;
    this.#offset += HEADER_BYTES;
    if (this.#overruns(header.size)) throw new Unreadable('corrupt', 'the record runs past the end of its group');
    if (header.size > MAX_RECORD_BYTES) throw tooMany(MAX_RECORD_BYTES, 'bytes in one record');
  }

  #readData(bytes: Buffer, at: number): void {
    const { size, flags } = this.#header;
    if (flags & COMPRESSED && !(flags & DELETED && size === 0)) {
      const inflated = this.#inflate(bytes.subarray(at, at + size));
      this.#fields.open(inflated, 0, inflated.length);
    } else {
      this.#fields.open(bytes, at, at + size);
    }
    this.#visit(this.#header, this.#fields);
    this.#inRecord = false;
    this.#advance(size);
  }

  #inflate(data: Buffer): Buffer {
    if (data.length < 4) throw new Unreadable('corrupt', 'the compressed record is too short to hold its size');
    const size = data.readUInt32LE();
    if (size > MAX_RECORD_BYTES) throw tooMany(MAX_RECORD_BYTES, 'bytes in one record, once inflated');
    this.#inflatedBytes += size;
    if (this.#inflatedBytes > INFLATION_ALLOWANCE + this.#offset * MAX_INFLATION_RATIO) {
      throw new Unreadable('too-large', `its records inflate to more than ${MAX_INFLATION_RATIO} times its size`);
    }
    let inflated: Buffer | undefined;
    try {
      // Room for one byte more lets zlib finish in a single buffer.
      const room = size + 1;
      inflated = inflateSync(data.subarray(4), {
        maxOutputLength: room,
        chunkSize: Math.max(room, constants.Z_MIN_CHUNK),
      });
    } catch (error) {
      if (!(error instanceof RangeError)) throw new Unreadable('corrupt', 'the compressed data cannot be unpacked');
    }
    if (inflated?.length === size) return inflated;
    throw new Unreadable('corrupt', `the compressed data does not unpack to the ${size} bytes that it declares`);
  }

  #overruns(size: number): boolean {
    const depth = this.#groupEnds.length;
    return depth > 0 && this.#offset + size > this.#groupEnds[depth - 1]!;
  }

  /** Steps to the next header. */
  #advance(size: number): void {
    const ends = this.#groupEnds;
    this.#offset += size;
    while (ends.length > 0 && ends[ends.length - 1] === this.#offset) ends.pop();
    if (this.#overruns(HEADER_BYTES)) throw new Unreadable('corrupt', 'a header runs past the end of its group');
  }
}

function checkStart(type: number, lastWord: number): void {
  if (type === TES3) throw new Unreadable('other-game', "it has Morrowind's header");
  if (type !== TES4) throw new Unreadable('corrupt', 'it does not start with a TES4 record, as every plugin does');
  // Oblivion's record header is four bytes shorter, so its first field starts early.
  if (lastWord === HEDR) throw new Unreadable('other-game', "it has Oblivion's header");
}
