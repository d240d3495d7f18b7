import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { LoadstoneError } from '../../diagnostics/errors.ts';
import type { Span } from '../../diagnostics/positions.ts';

/** Names are in lower case: installers are written by hand, and mod managers forgive their case. */
export interface Element {
  readonly name: string;
  readonly attributes: ReadonlyMap<string, string>;
  readonly children: readonly Element[];
  readonly text: string;
  /** Its opening tag. */
  readonly span: Span;
}

type ParsedNode = Record<string | symbol, unknown>;

const ATTRIBUTES = ':@';
const TEXT = '#text';
const CDATA = '#cdata';
const PLACE = XMLParser.getMetaDataSymbol() as symbol;

// Entities that a document declares are never expanded, so none can read a file or fill the memory.
const parser = new XMLParser({
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: '@',
  removeNSPrefix: true,
  parseTagValue: false,
  processEntities: false,
  ignoreDeclaration: true,
  ignorePiTags: true,
  cdataPropName: CDATA,
  captureMetaData: true,
});

export function invalidInstaller(reason: string, line?: number): LoadstoneError {
  const place = line === undefined ? '' : `, line ${line}`;
  return new LoadstoneError('installer-invalid', `fomod/ModuleConfig.xml${place}: ${reason}`);
}

/** The top element. Lines must end in a bare line feed, or the parser's offsets are not the text's. */
export function parseXml(written: string): Element {
  // Mod managers forgive a declaration that is misplaced or misspelt. Blanks keep every other offset as it is.
  const text = written.replace(/<\?xml\b[^<>]{0,200}>/i, (declaration) => declaration.replace(/./g, ' '));
  if (/<!ENTITY/.test(text)) throw invalidInstaller('It declares XML entities, which an installer may not do.');
  const verdict = XMLValidator.validate(text);
  if (verdict !== true)
    throw invalidInstaller(`This is not valid XML. ${verdict.err.msg.slice(0, 200)}`, verdict.err.line);
  let nodes: ParsedNode[];
  try {
    nodes = parser.parse(text) as ParsedNode[];
  } catch (error) {
    throw invalidInstaller(`This is not valid XML. ${(error as Error).message.slice(0, 200)}`);
  }
  const [top] = elementsOf(nodes, text);
  if (!top) throw invalidInstaller('It is empty.');
  return top;
}

export function childrenOf(element: Element | undefined, name: string): Element[] {
  return element?.children.filter((child) => child.name === name) ?? [];
}

export function childOf(element: Element | undefined, name: string): Element | undefined {
  return element?.children.find((child) => child.name === name);
}

function elementsOf(nodes: readonly ParsedNode[], source: string): Element[] {
  return nodes.flatMap((node) => {
    const name = Object.keys(node).find((key) => key !== ATTRIBUTES);
    if (name === undefined || name === TEXT || name === CDATA) return [];
    const content = node[name] as ParsedNode[];
    const attributes = Object.entries((node[ATTRIBUTES] ?? {}) as Record<string, string>);
    const start = (node[PLACE] as { startIndex?: number } | undefined)?.startIndex ?? 0;
    return {
      name: name.toLowerCase(),
      attributes: new Map(attributes.map(([key, value]) => [key.slice(1).toLowerCase(), unescape(value)])),
      children: elementsOf(content, source),
      text: content.map(textOf).join(''),
      span: { start, end: source.indexOf('>', start) + 1 },
    };
  });
}

function textOf(node: ParsedNode): string {
  const literal = (node[CDATA] as ParsedNode[] | undefined)?.[0]?.[TEXT];
  if (typeof literal === 'string') return literal;
  return typeof node[TEXT] === 'string' ? unescape(node[TEXT]) : '';
}

const NAMED_CHARACTERS: Readonly<Record<string, string>> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

function unescape(text: string): string {
  return text.replace(
    /&(?:(amp|lt|gt|quot|apos)|#(x[\da-fA-F]{1,6}|\d{1,7}));/g,
    (written, name?: string, number?: string) => {
      if (name) return NAMED_CHARACTERS[name]!;
      const code = Number(`0${number}`);
      return code > 0 && code <= 0x10ffff ? String.fromCodePoint(code).toWellFormed() : written;
    },
  );
}
