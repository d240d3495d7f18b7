import { decodeWindows1252 } from '../../core/files/text.ts';
import { Unreadable } from './damage.ts';
import { MAX_TEXT_BYTES } from './limits.ts';

const FIELD_HEADER_BYTES = 6;

/** A signature as the number that its four bytes spell, which compares faster than text. */
export function signature(text: string): number {
  return Buffer.from(text, 'latin1').readInt32LE();
}

/** Bytes that cannot be shown become `?`. */
export function spellSignature(value: number): string {
  return String.fromCharCode(value & 0xff, (value >> 8) & 0xff, (value >> 16) & 0xff, value >>> 24).replace(
    /[^ -~]/g,
    '?',
  );
}

const XXXX = signature('XXXX');

/** A cursor over one record's fields. One is reused for every record, so that reading makes no garbage. */
export class Fields {
  bytes: Buffer = Buffer.alloc(0);
  type = 0;
  /** Where the current field's data lies in `bytes`. */
  start = 0;
  size = 0;
  #end = 0;

  open(bytes: Buffer, start: number, end: number): this {
    this.bytes = bytes;
    this.start = start;
    this.size = 0;
    this.#end = end;
    return this;
  }

  /** Moves to the next field, if there is one. */
  next(): boolean {
    let trueSize = -1;
    for (;;) {
      const at = this.start + this.size;
      if (at === this.#end) return false;
      if (at + FIELD_HEADER_BYTES > this.#end) throw new Unreadable('corrupt', 'the record ends inside a field header');
      this.type = this.bytes.readInt32LE(at);
      this.start = at + FIELD_HEADER_BYTES;
      this.size = trueSize < 0 ? this.bytes.readUInt16LE(at + 4) : trueSize;
      if (this.start + this.size > this.#end) {
        throw new Unreadable('corrupt', `the field ${spellSignature(this.type)} runs past the end of the record`);
      }
      if (this.type !== XXXX) return true;
      if (this.size < 4) throw new Unreadable('corrupt', 'the field XXXX is too short to hold a size');
      trueSize = this.u32();
    }
  }

  /** 0 if the field is too short. */
  u32(offset = 0): number {
    return offset + 4 <= this.size ? this.bytes.readUInt32LE(this.start + offset) : 0;
  }

  u16(offset = 0): number {
    return offset + 2 <= this.size ? this.bytes.readUInt16LE(this.start + offset) : 0;
  }

  /** Where the field's text ends in `bytes`. */
  textEnd(): number {
    const limit = this.start + Math.min(this.size, MAX_TEXT_BYTES);
    let end = this.start;
    while (end < limit && this.bytes[end] !== 0) end++;
    return end;
  }

  text(): string {
    return decodeWindows1252(this.bytes.subarray(this.start, this.textEnd()));
  }
}
