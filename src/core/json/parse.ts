import { quote } from '../diagnostics/wording.ts';
import type { JsonMember, JsonNode, JsonString } from './nodes.ts';
import { Scanner, type JsonProblem } from './scanner.ts';

export const MAX_JSON_DEPTH = 2048;

export interface ParsedJson {
  /** Undefined if the text is too broken to tell what was meant. */
  readonly root: JsonNode | undefined;
  /** Empty if, and only if, the text is strict JSON within the depth limit. */
  readonly problems: readonly JsonProblem[];
}

type OpenContainer =
  | { readonly closer: ']'; readonly start: number; readonly items: JsonNode[] }
  | { readonly closer: '}'; readonly start: number; readonly members: JsonMember[]; key?: JsonString };

/**
 * Reads JSON with its order, repeats, number spelling and positions. It reads on past comments, stray commas and the
 * like, so that one pass finds every mistake, and it keeps its own stack, so that no input overflows the real one.
 */
export function parseJson(text: string): ParsedJson {
  return parse(text, { openers: [], offset: 0, atCloser: false }, Infinity);
}

/** A place up to which a text is known to be valid: the start of a value, or the bracket that ends one. */
export interface Resumption {
  /** Where the containers around that value start. */
  readonly openers: readonly number[];
  readonly offset: number;
  readonly atCloser: boolean;
}

/** Once it has a problem, it reads no further than `limit`. */
export function problemsFrom(text: string, resumption: Resumption, limit: number): readonly JsonProblem[] {
  return parse(text, resumption, limit).problems;
}

function parse(text: string, resumption: Resumption, limit: number): ParsedJson {
  const scanner = new Scanner(text);
  scanner.offset = resumption.offset;
  if (scanner.peek() === '') {
    scanner.report('syntax', 0, 0, 'The file is empty.', 'Put JSON in it, or remove it.');
    return { root: undefined, problems: scanner.problems };
  }
  const root = readRoot(scanner, resumption, limit);
  if (root && scanner.peek() !== '') {
    const { offset } = scanner;
    scanner.report('syntax', offset, offset + 1, 'There is more after the JSON ends.', 'Look for an extra } or ].');
  }
  return { root, problems: scanner.problems };
}

function openAt({ text }: Scanner, start: number): OpenContainer {
  return text[start] === '[' ? { closer: ']', start, items: [] } : { closer: '}', start, members: [] };
}

function readRoot(scanner: Scanner, { openers, offset, atCloser }: Resumption, limit: number): JsonNode | undefined {
  const open = openers.map((start) => openAt(scanner, start));
  for (;;) {
    if (scanner.offset > limit && scanner.problems.length > 0) return undefined;
    const next = scanner.peek();
    const start = scanner.offset;
    let node: JsonNode | undefined;
    if (atCloser && start === offset) node = { kind: 'array', items: [], start, end: ++scanner.offset };
    else if (next === '[' || next === '{') {
      if (open.length === MAX_JSON_DEPTH) {
        scanner.report('too-deep', start, start + 1, `Nesting is deeper than ${MAX_JSON_DEPTH}.`, 'Flatten the data.');
        return undefined;
      }
      scanner.offset++;
      open.push(openAt(scanner, start));
    } else if (!(node = scanner.scalar())) return unexpected(scanner, 'a value', open.at(-1));

    for (;;) {
      const container = open.at(-1);
      if (!container) return node;
      if (node && container.closer === ']') container.items.push(node);
      else if (node && container.closer === '}') container.members.push({ key: container.key!, value: node });
      if (node && !readSeparator(scanner, container, node)) return undefined;
      if (scanner.peek() !== container.closer) {
        if (container.closer === '}' && !(container.key = readKey(scanner, container))) return undefined;
        break;
      }
      open.pop();
      const end = ++scanner.offset;
      node =
        container.closer === ']'
          ? { kind: 'array', items: container.items, start: container.start, end }
          : { kind: 'object', members: container.members, start: container.start, end };
    }
  }
}

function readSeparator(scanner: Scanner, container: OpenContainer, previous: JsonNode): boolean {
  const next = scanner.peek();
  const at = scanner.offset;
  if (next === container.closer) return true;
  if (next === ',') {
    scanner.offset++;
    if (scanner.peek() === container.closer) {
      scanner.report(
        'trailing-comma',
        at,
        at + 1,
        `A comma stands before the closing ${container.closer}.`,
        'Remove it.',
      );
    } else if (container.closer === '}' && previous.end === at && previous.kind === 'number') {
      return !reportDecimalComma(scanner, previous.start, at);
    }
    return true;
  }
  if (!/["{[\w-]/.test(next)) return unexpected(scanner, `a comma or ${container.closer}`, container) ?? false;
  scanner.report('syntax', previous.end - 1, previous.end, 'A comma is missing after this value.', 'Add the comma.');
  return true;
}

const DECIMAL_DIGITS = /\d+(?=\s*[,}])/y;

/** `"speed": 1,5` is how much of Europe writes a number. */
function reportDecimalComma(scanner: Scanner, start: number, comma: number): boolean {
  DECIMAL_DIGITS.lastIndex = comma + 1;
  const digits = DECIMAL_DIGITS.exec(scanner.text)?.[0];
  if (digits === undefined) return false;
  const hint = `Write ${scanner.text.slice(start, comma)}.${digits}`;
  scanner.report('syntax', start, DECIMAL_DIGITS.lastIndex, 'JSON numbers have a decimal point, not a comma.', hint);
  return true;
}

function readKey(scanner: Scanner, container: OpenContainer): JsonString | undefined {
  const key = scanner.key();
  if (!key) return unexpected(scanner, 'a key', container);
  if (scanner.peek() !== ':') return unexpected(scanner, 'a colon', container);
  scanner.offset++;
  return key;
}

function unexpected(scanner: Scanner, wanted: string, container: OpenContainer | undefined): undefined {
  const next = scanner.peek();
  if (next === '' && container) {
    const { start, closer } = container;
    scanner.report(
      'syntax',
      start,
      start + 1,
      `This ${scanner.text[start]} is never closed.`,
      `Add the missing ${closer}.`,
    );
  } else {
    const { offset } = scanner;
    const hint = 'Check the commas, quotes and brackets just before this.';
    scanner.report('syntax', offset, offset + 1, `Expected ${wanted}, but found ${quote(next)}.`, hint);
  }
  return undefined;
}
