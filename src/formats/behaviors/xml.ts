import { createRequire } from 'node:module';
import type * as Htmlparser from 'htmlparser2';
import type { Span } from '../../core/diagnostics/positions.ts';
import { quote } from '../../core/diagnostics/wording.ts';
import { corrupt, tooLarge } from './damage.ts';
import { MAX_XML_BYTES, MAX_XML_DEPTH } from './limits.ts';

export interface XmlElement extends Span {
  readonly tag: string;
  readonly attributes: Readonly<Record<string, string | undefined>>;
  readonly children: readonly XmlElement[];
  /** Not trimmed. Empty if it has children. */
  readonly text: string;
}

export interface XmlDocument {
  readonly elements: readonly XmlElement[];
  /** The innermost element that lacks its closing tag, and whether that is because the text ends. */
  readonly unclosed?: { readonly element: XmlElement; readonly atEnd: boolean };
}

type OpenElement = { -readonly [Key in keyof XmlElement]: XmlElement[Key] } & { children: XmlElement[] };

let htmlparser: typeof Htmlparser | undefined;

/** It reads on past a missing closing tag, as the patching tools do. No entity that a file declares is expanded. */
export function parseXml(text: string): XmlDocument {
  if (text.length > MAX_XML_BYTES) throw tooLarge('it is XML of', MAX_XML_BYTES);
  // Loaded on demand, and in step, because most mods have no XML and the rules are synchronous.
  htmlparser ??= createRequire(import.meta.url)('htmlparser2') as typeof Htmlparser;
  const top: OpenElement = { tag: '', attributes: {}, children: [], text: '', start: 0, end: 0 };
  const open = [top];
  let unclosed: XmlDocument['unclosed'];
  let atEnd = false;
  const handler: Partial<Htmlparser.Handler> = {
    onopentag(tag, attributes) {
      const start = parser.startIndex;
      if (open.length > MAX_XML_DEPTH) throw corrupt(`its elements nest more than ${MAX_XML_DEPTH} deep`, start);
      const element: OpenElement = { tag, attributes, children: [], text: '', start, end: start };
      const parent = open.at(-1)!;
      parent.children.push(element);
      parent.text = '';
      open.push(element);
    },
    ontext(part) {
      const element = open.at(-1)!;
      if (element.children.length === 0) element.text += part;
    },
    onclosetag(tag, implied) {
      // A text that ends inside an opening tag closes an element that was never opened.
      if (open.length === 1 || open.at(-1)!.tag !== tag) return;
      const element = open.pop()!;
      element.end = Math.min(Math.max(parser.endIndex + 1, element.start), text.length);
      const closesItself = !atEnd && parser.startIndex === element.start;
      if (implied && !closesItself && (!unclosed || (atEnd && !unclosed.atEnd))) unclosed = { element, atEnd };
    },
  };
  const parser = new htmlparser.Parser(handler, { xmlMode: true });
  parser.write(text);
  atEnd = true;
  parser.end();
  return { elements: top.children, unclosed };
}

/** For a file that a strict reader takes. */
export function parseWholeXml(text: string): readonly XmlElement[] {
  const { elements, unclosed } = parseXml(text);
  if (unclosed?.atEnd) throw corrupt('the file ends too early', text.length);
  if (unclosed) throw corrupt(`${quote(`<${unclosed.element.tag}>`)} is never closed`, unclosed.element.start);
  return elements;
}

/** An `hkobject`'s member. */
export function memberOf(object: XmlElement | undefined, name: string): XmlElement | undefined {
  return object?.children.find(({ attributes }) => attributes.name === name);
}
