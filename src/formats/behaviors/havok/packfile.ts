import { decodeWindows1252 } from '../../../core/files/text.ts';
import { corrupt } from '../damage.ts';
import { HAVOK_GAMES, ITEM_BYTES, OFFSETS, type HavokGame, type Member } from './members.ts';
import { ReadBudget, type HavokObject } from './objects.ts';
import type { Window } from './window.ts';

const HEADER_BYTES = 64;
const MAX_SECTIONS = 16;
const PADDING = 0xffffffff;

/** Offsets in the file. The section's objects end where its local fixups start. */
interface Section {
  readonly start: number;
  readonly local: number;
  readonly global: number;
  readonly virtual: number;
  readonly exports: number;
}

/** The game that plays it, or else what it was made with. */
export function gameOfPackfile(file: Window): { game: HavokGame } | { foreign: string } {
  const header = file.bytes(0, HEADER_BYTES);
  const [pointerBytes, littleEndian] = [header[16], header[17] === 1];
  const havok = header.toString('latin1', 40, 56).split('\0', 1)[0]!;
  const version = littleEndian ? header.readInt32LE(12) : 0;
  if (havok === 'hk_2010.2.0-r1' && version === 8 && pointerBytes === 4) return { game: 'skyrim-le' };
  if (havok === 'hk_2010.2.0-r1' && version === 8 && pointerBytes === 8) return { game: 'skyrim-se' };
  if (havok === 'hk_2014.1.0-r1' && version === 11 && pointerBytes === 8) return { game: 'fallout4' };
  return {
    foreign: `${havok.replace(/[^ -~]/g, '?')}, ${pointerBytes! * 8}-bit, ${littleEndian ? 'little' : 'big'}-endian`,
  };
}

/** Every object of a packfile. Members are read when they are asked for. */
export function packedObjects(file: Window, game: HavokGame): HavokObject[] {
  return [...new Packfile(file, game).objects.values()];
}

function readSections(file: Window, game: HavokGame): Section[] {
  const count = file.int32(20);
  if (count < 1 || count > MAX_SECTIONS) throw corrupt(`it claims to have ${count} sections`, 20);
  const first = HEADER_BYTES + (game === 'fallout4' ? file.bytes(62, 2).readUInt16LE() : 0);
  return Array.from({ length: count }, (_, index) => {
    const at = first + index * (game === 'fallout4' ? 64 : 48) + 20;
    const header = file.bytes(at, 28);
    const start = header.readUInt32LE(0);
    const ends = [4, 8, 12, 16, 20, 24].map((field) => start + header.readUInt32LE(field));
    if (ends.some((end, table) => end > (ends[table + 1] ?? end)))
      throw corrupt("a table lies past its section's end", at);
    if (ends[5]! > file.size)
      throw corrupt(`the file ends too early: it should have ${ends[5]} bytes or more`, file.size);
    return { start, local: ends[0]!, global: ends[1]!, virtual: ends[2]!, exports: ends[3]! };
  });
}

class Packfile {
  readonly file: Window;
  /** Of `OFFSETS`. */
  readonly column: number;
  readonly pointerBytes: number;
  readonly objects = new Map<number, PackedObject>();
  readonly #data: Section;
  readonly #budget: ReadBudget;
  /** Pointers are zero in the file. These say where each leads. */
  readonly #pointers = new Map<number, number>();

  constructor(file: Window, game: HavokGame) {
    this.file = file;
    this.column = HAVOK_GAMES.indexOf(game);
    this.pointerBytes = game === 'skyrim-le' ? 4 : 8;
    this.#budget = new ReadBudget(file.size);
    const sections = readSections(file, game);
    const data = sections[file.int32(24)];
    if (!data) throw corrupt('it has no data section', 24);
    this.#data = data;

    const { start, local, global, virtual, exports } = data;
    this.#budget.holdItems((global - local) / 8 + (exports - global) / 12);
    const tables = file.bytes(local, exports - local);
    const word = (offset: number): number => tables.readUInt32LE(offset - local);
    for (let at = local; at + 8 <= global; at += 8) {
      if (word(at) !== PADDING) this.#pointers.set(start + word(at), start + word(at + 4));
    }
    for (let at = global; at + 12 <= virtual; at += 12) {
      if (word(at) !== PADDING && sections[word(at + 4)] === data)
        this.#pointers.set(start + word(at), start + word(at + 8));
    }
    const classNames = new Map<number, string>();
    for (let at = virtual; at + 12 <= exports; at += 12) {
      if (word(at) === PADDING) continue;
      const names = sections[word(at + 4)];
      if (!names) throw corrupt("an object's class is in a section that the file lacks", at);
      const name = names.start + word(at + 8);
      if (!classNames.has(name)) classNames.set(name, this.#textIn(names, name, at));
      const offset = start + word(at);
      if (offset > local) throw corrupt("an object lies past its section's end", at);
      this.objects.set(offset, new PackedObject(this, offset, classNames.get(name)));
    }
  }

  /** `offset`, if that many bytes there belong to the objects. */
  within(offset: number, bytes: number): number {
    if (offset + bytes > this.#data.local) throw corrupt("an object runs past its section's end", offset);
    return offset;
  }

  text(pointer: number): string {
    const target = this.#pointers.get(pointer);
    return target === undefined ? '' : this.#textIn(this.#data, target, pointer);
  }

  object(pointer: number): PackedObject | undefined {
    const target = this.#pointers.get(pointer);
    if (target === undefined) return undefined;
    const object = this.objects.get(target);
    if (!object) throw corrupt('a pointer leads to no object', pointer);
    return object;
  }

  /** Where each item of an array lies. */
  items(pointer: number, itemBytes: number): number[] {
    const count = this.file.int32(this.within(pointer + this.pointerBytes, 4));
    const first = count === 0 ? undefined : this.#pointers.get(pointer);
    if (first === undefined) return [];
    if (count < 0 || first + count * itemBytes > this.#data.local) {
      throw corrupt(`an array of ${count} items runs past its section's end`, pointer);
    }
    this.#budget.spend(count * itemBytes, pointer);
    this.#budget.holdItems(count);
    const offsets: number[] = [];
    for (let item = 0; item < count; item++) offsets.push(first + item * itemBytes);
    return offsets;
  }

  #textIn(section: Section, offset: number, pointer: number): string {
    const bytes = this.file.terminated(offset, section.local);
    if (!bytes) throw corrupt("a text runs past its section's end", pointer);
    this.#budget.spend(bytes.length, pointer);
    return this.#budget.holdText(decodeWindows1252(bytes));
  }
}

class PackedObject implements HavokObject {
  readonly className: string;
  readonly offset: number;
  readonly #packfile: Packfile;

  constructor(packfile: Packfile, offset: number, className = '') {
    this.#packfile = packfile;
    this.offset = offset;
    this.className = className;
  }

  integer(member: Member): number {
    return this.#packfile.file.int32(this.#at(member, 4));
  }

  float(member: Member): number {
    return this.#packfile.file.float(this.#at(member, 4));
  }

  choice(member: Member): number {
    return this.#packfile.file.int8(this.#at(member, 1));
  }

  text(member: Member): string {
    return this.#packfile.text(this.#at(member));
  }

  texts(member: Member): string[] {
    return this.#pointersIn(member).map((pointer) => this.#packfile.text(pointer));
  }

  lines(): undefined {
    return undefined;
  }

  object(member: Member): HavokObject | undefined {
    return this.#packfile.object(this.#at(member));
  }

  objects(member: Member): HavokObject[] {
    return this.#pointersIn(member).flatMap((pointer) => this.#packfile.object(pointer) ?? []);
  }

  structs(member: keyof typeof ITEM_BYTES): HavokObject[] {
    const packfile = this.#packfile;
    const offsets = packfile.items(this.#at(member), ITEM_BYTES[member][packfile.column]!);
    return offsets.map((offset) => new PackedObject(packfile, offset));
  }

  #pointersIn(member: Member): number[] {
    return this.#packfile.items(this.#at(member), this.#packfile.pointerBytes);
  }

  #at(member: Member, bytes = this.#packfile.pointerBytes): number {
    return this.#packfile.within(this.offset + OFFSETS[member][this.#packfile.column]!, bytes);
  }
}
