import type { Span } from '../../../core/diagnostics/positions.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import { MAX_NAME_LENGTH, MAX_NESTING } from '../limits.ts';
import type { Dialect, Word } from './tree.ts';
import { FALLOUT_KEYWORDS, KEYWORDS, LITERAL_WORDS, TYPE_WORDS } from './words.ts';

export interface SyntaxProblem extends Span {
  readonly message: string;
  readonly hint: string | undefined;
  /** The script may be right: it is past a limit of Loadstone's. */
  readonly isLimit: boolean;
}

export class Refusal extends Error {
  readonly problem: SyntaxProblem;

  constructor(problem: SyntaxProblem) {
    super(problem.message);
    this.problem = problem;
  }
}

const COMMON = [...KEYWORDS, ...TYPE_WORDS, ...LITERAL_WORDS];
const RESERVED: Readonly<Record<Dialect, ReadonlyMap<string, string>>> = {
  skyrim: new Map(COMMON.map((word) => [word, word])),
  fallout4: new Map([...COMMON, ...FALLOUT_KEYWORDS].map((word) => [word, word])),
};

const SYMBOLS = new Map([...'()[].,=+-*/%<>!'].map((symbol) => [symbol.charCodeAt(0), symbol]));
const BEFORE_EQUALS = new Map(
  ['==', '!=', '<=', '>=', '+=', '-=', '*=', '/=', '%='].map((pair) => [pair.charCodeAt(0), pair]),
);
const ESCAPES: Readonly<Record<string, string>> = { n: '\n', t: '\t', '\\': '\\', '"': '"' };
const NUMBER = /0x[\da-f]+|\d+(?:\.\d+)?/iy;
const REST_OF_LINE = /[^\r\n]*/y;
const PLAIN_TEXT = /[^"\\\r\n]*/y;

const STRAY_HINTS: readonly (readonly [characters: string, hint: string])[] = [
  ["'“”„‘’", 'Put text between straight double quotes: "like this".'],
  ['&|^~', 'Write && for "and" and || for "or". Bit operations are functions of Math.'],
  ['}', 'It closes no documentation. Blocks end with a word, such as EndIf.'],
  ['#', 'A comment starts with a semicolon.'],
  [
    '\u00a0\u200b\u3000\ufeff',
    'It looks like a blank or like nothing, and often comes with pasted text. Type the line again.',
  ],
];

const [TAB, LINE_FEED, FORM_FEED, RETURN, BLANK] = [9, 10, 12, 13, 32];
const [QUOTE, SLASH, COLON, SEMICOLON, EQUALS, BACKSLASH, BRACE] = [34, 47, 58, 59, 61, 92, 123];

const isDigit = (code: number): boolean => code >= 48 && code <= 57;
const isLetter = (code: number): boolean => ((code | 32) >= 97 && (code | 32) <= 122) || code === 95;

/** Reads one token ahead of the parser. A token's kind is its symbol, its keyword in lower case, or a word in `<>`. */
export class Scanner {
  readonly text: string;
  readonly dialect: Dialect;
  kind = '';
  start = 0;
  end = 0;
  /** Where the token before this one ended. */
  previousEnd = 0;
  /** Of a name or keyword. */
  word: Word = { text: '', key: '' };
  /** Of a number or string. */
  value: number | string = 0;
  #depth = 0;
  readonly #words = new Map<string, Word & { readonly kind: string }>();

  constructor(text: string, dialect: Dialect) {
    this.text = text;
    this.dialect = dialect;
    this.next();
  }

  next(): void {
    const { text } = this;
    this.previousEnd = this.end;
    const start = (this.start = this.#skipBlanks(this.end));
    if (start >= text.length) return this.#become('<end>', start);
    const code = text.charCodeAt(start);
    if (isLetter(code)) return this.#readWord(start);
    if (code === LINE_FEED || code === RETURN) return this.#become('<line end>', start + 1);
    const symbol = SYMBOLS.get(code);
    if (symbol) {
      const pair = text.charCodeAt(start + 1) === EQUALS ? BEFORE_EQUALS.get(code) : undefined;
      return this.#become(pair ?? symbol, start + (pair ? 2 : 1));
    }
    if (isDigit(code)) return this.#readNumber(start);
    if (code === QUOTE) return this.#readString(start);
    if (text.startsWith('&&', start)) return this.#become('&&', start + 2);
    if (text.startsWith('||', start)) return this.#become('||', start + 2);
    if (code !== BRACE) this.#refuseCharacter(start);
    const close = text.indexOf('}', start);
    if (close < 0) this.refuse('This documentation is never closed.', 'End it with }.', { start, end: start + 1 });
    this.#become('<documentation>', close + 1);
  }

  /** A method, since TypeScript would take `kind` to stay as it was across `next`. */
  at(kind: string): boolean {
    return this.kind === kind;
  }

  take(kind: string): boolean {
    if (this.kind !== kind) return false;
    this.next();
    return true;
  }

  /** Whether the tokens after this one are of these kinds. */
  isFollowedBy(first: string, second?: string): boolean {
    const { kind, start, end, previousEnd, word, value } = this;
    this.next();
    const follows = this.take(first) && (second === undefined || this.at(second));
    this.#become(kind, end);
    this.start = start;
    this.previousEnd = previousEnd;
    this.word = word;
    this.value = value;
    return follows;
  }

  expect(kind: string, wanted?: string, hint?: string): void {
    if (!this.take(kind)) this.unexpected(wanted ?? quote(kind), hint);
  }

  name(wanted: string): Word {
    const { word } = this;
    if (this.take('<name>')) return word;
    const isReserved = /^[a-z]/.test(this.kind);
    this.unexpected(wanted, isReserved ? `${word.text} is a reserved word, so it cannot be a name.` : undefined);
  }

  atLineEnd(): boolean {
    return this.kind === '<line end>' || this.kind === '<end>';
  }

  /** Passes the end of this line, and any empty lines. */
  endLine(hint?: string): void {
    if (!this.atLineEnd()) this.unexpected('the end of the line', hint);
    this.skipEmptyLines();
  }

  skipEmptyLines(): void {
    while (this.kind === '<line end>') this.next();
  }

  /** Whatever walks the tree recurses as deep as it is. */
  descend(): void {
    if (++this.#depth > MAX_NESTING) this.#exceed(`Blocks or expressions lie more than ${MAX_NESTING} deep here.`);
  }

  ascend(levels = 1): void {
    this.#depth -= levels;
  }

  unexpected(wanted: string, hint?: string): never {
    const { kind, start, end } = this;
    if (kind === '<documentation>') {
      const advice = 'Make it a comment: start each line with a semicolon, or put it between ;/ and /;.';
      this.refuse('Documentation in braces may only follow the header of a script, property or function.', advice);
    }
    const found =
      kind === '<end>'
        ? 'the text ends'
        : kind === '<line end>'
          ? 'the line ends'
          : `found ${quote(this.text.slice(start, end))}`;
    const span = this.atLineEnd() ? { start, end: start } : { start, end };
    this.refuse(`Expected ${wanted}, but ${found}.`, hint, span);
  }

  refuse(message: string, hint?: string, { start, end }: Span = this): never {
    throw new Refusal({ start, end, message, hint, isLimit: false });
  }

  #exceed(message: string, { start, end }: Span = this): never {
    throw new Refusal({ start, end, message, hint: undefined, isLimit: true });
  }

  #become(kind: string, end: number): void {
    this.kind = kind;
    this.end = end;
  }

  /** Passes blanks, comments, and line ends that a backslash joins. */
  #skipBlanks(from: number): number {
    const { text } = this;
    let joiner = -1;
    for (let at = from; ;) {
      const code = at < text.length ? text.charCodeAt(at) : -1;
      if (code === BLANK || code === TAB || code === FORM_FEED) at++;
      else if (code === SEMICOLON) at = this.#skipComment(at);
      else if (joiner < 0) {
        if (code !== BACKSLASH) return at;
        joiner = at++;
      } else if (code === LINE_FEED || code === RETURN) {
        at += code === RETURN && text.charCodeAt(at + 1) === LINE_FEED ? 2 : 1;
        joiner = -1;
      } else if (code < 0) return at;
      else {
        const span = { start: joiner, end: joiner + 1 };
        this.refuse(
          'A backslash joins the next line, so only a comment may follow it.',
          'Remove it, or break the line here.',
          span,
        );
      }
    }
  }

  #skipComment(start: number): number {
    const { text } = this;
    if (text.charCodeAt(start + 1) !== SLASH) return endOf(REST_OF_LINE, text, start);
    const close = text.indexOf('/;', start + 2);
    if (close >= 0) return close + 2;
    const hint = 'End it with /;. For a comment of one line, put a blank after the semicolon.';
    this.refuse('This comment is never closed.', hint, { start, end: start + 2 });
  }

  #readWord(start: number): void {
    const { text } = this;
    let end = start + 1;
    for (; end < text.length; end++) {
      const code = text.charCodeAt(end);
      if (isLetter(code) || isDigit(code)) continue;
      if (code !== COLON || this.dialect === 'skyrim' || !isLetter(text.charCodeAt(end + 1))) break;
    }
    if (end - start > MAX_NAME_LENGTH)
      this.#exceed(`This name has more than ${MAX_NAME_LENGTH} characters.`, { start, end });
    const written = text.slice(start, end);
    let word = this.#words.get(written);
    if (!word) {
      const key = written.toLowerCase();
      this.#words.set(written, (word = { text: written, key, kind: RESERVED[this.dialect].get(key) ?? '<name>' }));
    }
    this.word = word;
    this.#become(word.kind, end);
  }

  #readNumber(start: number): void {
    const end = endOf(NUMBER, this.text, start);
    const written = this.text.slice(start, end);
    const isFloat = written.includes('.');
    this.value = isFloat ? Math.fround(Number(written)) : wrapInt(written);
    this.#become(isFloat ? '<float>' : '<int>', end);
  }

  #readString(start: number): void {
    const { text } = this;
    let value = '';
    for (let at = start + 1; ;) {
      const stop = endOf(PLAIN_TEXT, text, at);
      value += text.slice(at, stop);
      if (text[stop] === '"') {
        this.value = value;
        return this.#become('<string>', stop + 1);
      }
      if (text[stop] !== '\\')
        this.refuse('This string is not closed on its line.', 'End it with ".', { start, end: stop });
      const escaped = ESCAPES[text.charAt(stop + 1)];
      if (escaped === undefined) {
        const hint = 'Write a backslash as \\\\. In a path, / does as well.';
        this.refuse('In a string, a backslash may only start \\n, \\t, \\\\ or \\".', hint, {
          start: stop,
          end: stop + 1,
        });
      }
      value += escaped;
      at = stop + 2;
    }
  }

  #refuseCharacter(start: number): never {
    const point = this.text.codePointAt(start)!;
    const character = String.fromCodePoint(point);
    const name =
      point > BLANK && point < 127 ? quote(character) : `U+${point.toString(16).toUpperCase().padStart(4, '0')}`;
    const hint = STRAY_HINTS.find(([characters]) => characters.includes(character))?.[1];
    this.refuse(`The character ${name} may only stand in a string or comment.`, hint, {
      start,
      end: start + character.length,
    });
  }
}

function endOf(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from;
  pattern.test(text);
  return pattern.lastIndex;
}

/** Decimal or hex digits as 32 signed bits. In both bases, only the last 32 digits can touch those. */
export function wrapInt(digits: string): number {
  if (digits.length < 16) return Number(digits) | 0;
  const isHex = /^0x/i.test(digits);
  return Number(BigInt.asIntN(32, BigInt((isHex ? '0x' : '') + digits.slice(isHex ? 2 : 0).slice(-32))));
}
