import type { Span } from '../diagnostics/positions.ts';
import { quote } from '../diagnostics/wording.ts';
import type { JsonNode, JsonString } from './nodes.ts';

export type JsonProblemKind = 'syntax' | 'comment' | 'trailing-comma' | 'too-deep';

/** Something that strict JSON forbids. */
export interface JsonProblem extends Span {
  readonly kind: JsonProblemKind;
  readonly message: string;
  readonly hint: string;
}

const MAX_PROBLEMS = 200;
const STRICT_NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$/;
const WORD = /[^\s,:[\]{}"/]+/y;
const LINE_END = /[\r\n]|$/g;
const UNICODE_ESCAPE = /u[\da-fA-F]{4}/y;
const ESCAPES = new Map(
  Object.entries({ '"': '"', '\\': '\\', '/': '/', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t' }),
);
const CLOSING_QUOTES = new Map(Object.entries({ '"': '"', "'": "'", '“': '”“"', '”': '”"', '„': '“”"', '‘': '’' }));

/** Reads JSON's tokens. A slip whose meaning is plain is reported and read as it was meant. */
export class Scanner {
  readonly text: string;
  readonly problems: JsonProblem[] = [];
  offset = 0;

  constructor(text: string) {
    this.text = text;
  }

  report(kind: JsonProblemKind, start: number, end: number, message: string, hint: string): void {
    if (this.problems.length >= MAX_PROBLEMS) return;
    this.problems.push({ kind, start, end: Math.min(end, this.text.length), message, hint });
  }

  /** Moves past blanks and comments. Gives the next character, or '' at the end. */
  peek(): string {
    for (;;) {
      const next = this.text.charAt(this.offset);
      if (next === ' ' || next === '\n' || next === '\r' || next === '\t') this.offset++;
      else if (next === '/' && this.#skipComment()) continue;
      else if ((next < ' ' || next > '~') && /[\s\p{Cf}]/u.test(next)) this.#skipOddBlank();
      else return next;
    }
  }

  /** A string, number, `true`, `false` or `null`; undefined, with nothing reported, if none starts here. */
  scalar(): JsonNode | undefined {
    if (CLOSING_QUOTES.has(this.text.charAt(this.offset))) return this.#string();
    const start = this.offset;
    const word = this.#word();
    if (word === undefined) return undefined;
    const end = this.offset;
    const lowered = word.toLowerCase();
    if (lowered === 'true' || lowered === 'false' || lowered === 'null') {
      if (word !== lowered) this.report('syntax', start, end, `${quote(word)} is not JSON.`, `Write ${lowered}.`);
      return lowered === 'null'
        ? { kind: 'null', start, end }
        : { kind: 'boolean', value: lowered === 'true', start, end };
    }
    const value = Number(word);
    if (!STRICT_NUMBER.test(word)) {
      if (!Number.isFinite(value)) {
        this.report(
          'syntax',
          start,
          end,
          `${quote(word)} is not a JSON value.`,
          'If it is text, put it in double quotes.',
        );
        return { kind: 'string', value: word, start, end };
      }
      this.report('syntax', start, end, `JSON does not allow a number to be spelled ${word}.`, `Write ${value}.`);
    }
    return { kind: 'number', value, integer: !/[.eE]/.test(word), start, end };
  }

  key(): JsonString | undefined {
    if (CLOSING_QUOTES.has(this.text.charAt(this.offset))) return this.#string();
    const start = this.offset;
    const value = this.#word();
    if (value === undefined) return undefined;
    this.report('syntax', start, this.offset, 'A key needs double quotes.', `Write ${quote(value)}.`);
    return { kind: 'string', value, start, end: this.offset };
  }

  #word(): string | undefined {
    WORD.lastIndex = this.offset;
    const word = WORD.exec(this.text)?.[0];
    this.offset += word?.length ?? 0;
    return word;
  }

  #string(): JsonString {
    const { text } = this;
    const start = this.offset++;
    const opener = text.charAt(start);
    const closers = CLOSING_QUOTES.get(opener)!;
    if (opener !== '"') {
      this.report('syntax', start, start + 1, `JSON text cannot start with ${opener}.`, 'Use plain double quotes: "');
    }
    let value = '';
    let runStart = this.offset;
    for (;;) {
      const next = text.charAt(this.offset);
      if (next === '' || next === '\n' || next === '\r') {
        this.report('syntax', start, this.offset, 'This text has no closing quote.', 'End it with " on the same line.');
        return { kind: 'string', value: value + text.slice(runStart, this.offset), start, end: this.offset };
      }
      if (closers.includes(next)) {
        return { kind: 'string', value: value + text.slice(runStart, this.offset++), start, end: this.offset };
      }
      if (next === '\\') {
        value += text.slice(runStart, this.offset) + this.#escape();
        runStart = this.offset;
        continue;
      }
      if (next < ' ') {
        const [name, escaped] = [next === '\t' ? 'tab' : 'control character', JSON.stringify(next).slice(1, -1)];
        this.report(
          'syntax',
          this.offset,
          this.offset + 1,
          `Text holds a raw ${name}.`,
          `Remove it, or write ${escaped}.`,
        );
      }
      this.offset++;
    }
  }

  #escape(): string {
    const start = this.offset++;
    const simple = ESCAPES.get(this.text.charAt(this.offset));
    if (simple !== undefined) {
      this.offset++;
      return simple;
    }
    UNICODE_ESCAPE.lastIndex = this.offset;
    if (UNICODE_ESCAPE.test(this.text)) {
      this.offset += 5;
      return String.fromCharCode(parseInt(this.text.slice(start + 2, this.offset), 16));
    }
    this.report(
      'syntax',
      start,
      start + 2,
      'This backslash starts no JSON escape.',
      'For a backslash itself, write \\\\.',
    );
    return '\\';
  }

  #skipComment(): boolean {
    const start = this.offset;
    const style = this.text.charAt(start + 1);
    if (style === '/') {
      LINE_END.lastIndex = start;
      this.offset = LINE_END.exec(this.text)!.index;
    } else if (style === '*') {
      const close = this.text.indexOf('*/', start + 2);
      this.offset = close < 0 ? this.text.length : close + 2;
    } else return false;
    this.report('comment', start, this.offset, 'JSON has no comments.', 'Remove the comment.');
    return true;
  }

  #skipOddBlank(): void {
    const code = this.text.charCodeAt(this.offset).toString(16).toUpperCase().padStart(4, '0');
    const message = `The invisible character U+${code} is no blank to JSON.`;
    this.report('syntax', this.offset, ++this.offset, message, 'Replace it with a plain space.');
  }
}
