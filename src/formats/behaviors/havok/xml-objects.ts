import type { LineIndex } from '../../../core/diagnostics/positions.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import { corrupt } from '../damage.ts';
import { memberOf, parseWholeXml, type XmlElement } from '../xml.ts';
import { ENUMS, type Member } from './members.ts';
import { ReadBudget, type HavokObject } from './objects.ts';

interface XmlFile {
  readonly lines: LineIndex;
  readonly budget: ReadBudget;
  readonly byName: ReadonlyMap<string, HavokObject>;
}

/** Every object of an `hkpackfile`. */
export function xmlObjects(text: string, lines: LineIndex): HavokObject[] {
  const top = parseWholeXml(text).find(({ tag }) => tag === 'hkpackfile');
  const data = top?.children.find(({ attributes }) => attributes.name === '__data__');
  if (!data) throw corrupt('it has no data section', top?.start ?? 0);
  const byName = new Map<string, HavokObject>();
  const file = { lines, budget: new ReadBudget(text.length), byName };
  return data.children.map((element) => {
    const object = new XmlObject(file, element);
    byName.set(element.attributes.name ?? '', object);
    return object;
  });
}

/** A word may be written with or without its sign. NaN for anything but a whole number. */
export function integerIn(text: string | undefined): number {
  return /^-?\d{1,10}$/.test(text?.trim() ?? '') ? Number(text) | 0 : NaN;
}

class XmlObject implements HavokObject {
  readonly className: string;
  readonly offset: number;
  readonly #file: XmlFile;
  readonly #element: XmlElement;

  constructor(file: XmlFile, element: XmlElement) {
    this.#file = file;
    this.#element = element;
    this.className = element.attributes.class ?? '';
    this.offset = element.start;
  }

  integer(member: Member): number {
    return integerIn(this.text(member));
  }

  float(member: Member): number {
    return Math.fround(parseFloat(this.text(member)));
  }

  choice(member: keyof typeof ENUMS): number {
    return ENUMS[member].indexOf(this.text(member).trim());
  }

  text(member: Member): string {
    return this.#file.budget.holdText(this.#member(member)?.text ?? '');
  }

  texts(member: Member): string[] {
    return this.#items(member).map(({ text }) => text);
  }

  lines(member: Member): number[] {
    return this.#items(member).map((item) => this.#file.lines.rangeOf(item).line);
  }

  object(member: Member): HavokObject | undefined {
    return this.objects(member)[0];
  }

  objects(member: Member): HavokObject[] {
    const pointers = this.#member(member);
    return (pointers?.text.match(/\S+/g) ?? []).flatMap((name) => {
      const object = this.#file.byName.get(name);
      if (object || name === 'null') return object ?? [];
      throw corrupt(`the pointer ${quote(name)} leads to no object`, pointers!.start);
    });
  }

  structs(member: Member): HavokObject[] {
    return this.#items(member).map((item) => new XmlObject(this.#file, item));
  }

  #items(member: Member): readonly XmlElement[] {
    const items = this.#member(member)?.children ?? [];
    this.#file.budget.holdItems(items.length);
    return items;
  }

  #member(member: Member): XmlElement | undefined {
    const found = memberOf(this.#element, member.slice(member.indexOf('.') + 1));
    this.#file.budget.spend(this.#element.children.length + (found ? found.end - found.start : 0), this.offset);
    return found;
  }
}
