import { MAX_JSON_DEPTH } from './parse.ts';
import type { Prefixes } from './prefixes.ts';

/** `end` follows the root; `invalid` is anything that strict JSON forbids. Neither has anything after it. */
export type Token = '{' | '[' | 'close' | 'key' | 'string' | 'number' | 'true' | 'false' | 'null' | 'end' | 'invalid';

const QUOTE = 0x22;
const PLUS = 0x2b;
const COMMA = 0x2c;
const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;
const NINE = 0x39;
const COLON = 0x3a;
const OPEN_BRACKET = 0x5b;
const BACKSLASH = 0x5c;
const CLOSE_BRACKET = 0x5d;
const LOWER_E = 0x65;
const OPEN_BRACE = 0x7b;
const CLOSE_BRACE = 0x7d;
const END_OF_TEXT = -1;

/** Up to this many digits, both the digits and their power of ten are exact doubles, and so is their quotient. */
export const EXACT_DIGITS = 15;
const POWERS_OF_TEN = Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`));
const LITERALS = ['true', 'false', 'null'] as const;

/**
 * Reads strict JSON a token at a time and builds no tree, for large documents. It only says that a text is invalid:
 * `parseJson` says why.
 */
export class JsonTokens<Known extends { readonly prefix: string } = { readonly prefix: string }> {
  /** The span of the last token. */
  start = 0;
  end = 0;
  /** Whether the last key or string was written with a backslash. */
  escaped = false;
  /** Which of the constructor's prefixes it starts with. */
  known: Known | undefined;
  /** Of the last number. */
  number = 0;
  /** Whether that number was written without `.`, `e` or `E`. */
  integer = false;

  readonly #text: string;
  readonly #closers: number[] = [];
  #closer = END_OF_TEXT;
  #string: string | undefined;
  readonly #prefixes: Prefixes<Known> | undefined;
  #after: 'opener' | 'key' | 'value' = 'opener';

  constructor(text: string, prefixes?: Prefixes<Known>) {
    this.#prefixes = prefixes;
    this.#text = text;
  }

  /** The last key or string. It is cut from the text only if it is asked for. */
  get string(): string {
    return (this.#string ??= this.#text.slice(this.start + 1, this.end - 1));
  }

  next(): Token {
    let code = this.#skipBlanks(this.end);
    if (this.#after === 'key') return code === COLON ? this.#value(this.#skipBlanks(this.start + 1)) : 'invalid';
    if (code === this.#closer) {
      if (code === END_OF_TEXT) return this.#after === 'value' ? 'end' : 'invalid';
      this.#closer = this.#closers.pop()!;
      this.#after = 'value';
      this.end = this.start + 1;
      return 'close';
    }
    if (this.#after === 'value') {
      if (code !== COMMA || this.#closer === END_OF_TEXT) return 'invalid';
      code = this.#skipBlanks(this.start + 1);
    }
    if (this.#closer !== CLOSE_BRACE) return this.#value(code);
    this.#after = 'key';
    return code === QUOTE && this.#readString() ? 'key' : 'invalid';
  }

  #skipBlanks(from: number): number {
    const text = this.#text;
    for (let at = from; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === 0x20 || code === 0x0a || code === 0x0d || code === 0x09) continue;
      this.start = at;
      return code;
    }
    this.start = text.length;
    return END_OF_TEXT;
  }

  #value(code: number): Token {
    this.#after = 'value';
    if (code === QUOTE) return this.#readString() ? 'string' : 'invalid';
    if (code === MINUS || isDigit(code)) return this.#readNumber(code === MINUS) ? 'number' : 'invalid';
    if (code === OPEN_BRACE || code === OPEN_BRACKET) {
      if (this.#closers.push(this.#closer) > MAX_JSON_DEPTH) return 'invalid';
      this.#closer = code === OPEN_BRACE ? CLOSE_BRACE : CLOSE_BRACKET;
      this.#after = 'opener';
      this.end = this.start + 1;
      return code === OPEN_BRACE ? '{' : '[';
    }
    for (const literal of LITERALS) {
      if (code !== literal.charCodeAt(0) || !this.#text.startsWith(literal, this.start)) continue;
      this.end = this.start + literal.length;
      return literal;
    }
    return 'invalid';
  }

  #readString(): boolean {
    const text = this.#text;
    let escaped = false;
    const known = (this.known = this.#prefixes?.match(text, this.start + 1));
    for (let at = this.start + 1 + (known?.prefix.length ?? 0); at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === QUOTE) {
        this.end = at + 1;
        this.escaped = escaped;
        if (escaped) return this.#unescape();
        this.#string = undefined;
        return true;
      }
      if (code < 0x20) return false;
      if (code === BACKSLASH) {
        escaped = true;
        at++;
      }
    }
    return false;
  }

  #unescape(): boolean {
    try {
      this.#string = JSON.parse(this.#text.slice(this.start, this.end)) as string;
      return true;
    } catch {
      return false;
    }
  }

  #readNumber(negative: boolean): boolean {
    const text = this.#text;
    const first = negative ? this.start + 1 : this.start;
    let at = first;
    let digits = 0;
    let code = text.charCodeAt(at);
    for (; isDigit(code); code = text.charCodeAt(++at)) digits = digits * 10 + (code - ZERO);
    const whole = at - first;
    if (whole === 0 || (whole > 1 && text.charCodeAt(first) === ZERO)) return false;
    let decimals = 0;
    if (code === POINT) {
      for (code = text.charCodeAt(++at); isDigit(code); code = text.charCodeAt(++at), decimals++) {
        digits = digits * 10 + (code - ZERO);
      }
      if (decimals === 0) return false;
    }
    const exponent = (code | 0x20) === LOWER_E;
    if (exponent) {
      code = text.charCodeAt(++at);
      if (code === PLUS || code === MINUS) code = text.charCodeAt(++at);
      if (!isDigit(code)) return false;
      while (isDigit(code)) code = text.charCodeAt(++at);
    }
    this.end = at;
    this.integer = decimals === 0 && !exponent;
    this.number =
      exponent || whole + decimals > EXACT_DIGITS
        ? Number(text.slice(this.start, at))
        : (negative ? -digits : digits) / POWERS_OF_TEN[decimals]!;
    return true;
  }
}

function isDigit(code: number): boolean {
  return code >= ZERO && code <= NINE;
}
