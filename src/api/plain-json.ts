/** Thrown at anything but plain JSON, valid or not. */
export const UNUSUAL = new Error('The text is not plain JSON.');

// Each on its own, so that V8 takes it for a constant.
const TAB = 0x09;
const LINE_FEED = 0x0a;
const RETURN = 0x0d;
const SPACE = 0x20;
const QUOTE = 0x22;
const COMMA = 0x2c;
const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;
const NINE = 0x39;
const BACKSLASH = 0x5c;
const TILDE = 0x7e;

const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?/i;
const LONGEST_NUMBER = 40;
/** So many digits, and their power of ten, are exact in a double. Dividing then rounds just as parsing would. */
const EXACT_DIGITS = 15;
const LONGEST_RECENT_STRING = 64;
const RECENT_STRINGS = 1024;

/** By hash. Making a string costs more than comparing one, and a request repeats the names of the last. */
const recentStrings = Array<string>(RECENT_STRINGS).fill('');

/** A position in JSON whose strings are ASCII, without escapes. */
export class PlainJson {
  readonly bytes: Buffer;
  at = 0;
  /** As `checkShape` counts them. */
  values = 0;

  constructor(bytes: Buffer) {
    this.bytes = bytes;
  }

  /** The next byte that is not white space. */
  peek(): number | undefined {
    let byte = this.bytes[this.at];
    while (byte! <= SPACE && isSpace(byte!)) byte = this.bytes[++this.at];
    return byte;
  }

  skips(byte: number): boolean {
    if (this.peek() !== byte) return false;
    this.at++;
    return true;
  }

  expect(byte: number): void {
    if (!this.skips(byte)) throw UNUSUAL;
  }

  /** Whether the object or array that begins here has anything in it. */
  opens(opening: number, closing: number): boolean {
    this.expect(opening);
    this.values++;
    return !this.skips(closing);
  }

  continues(closing: number): boolean {
    const byte = this.peek();
    this.at++;
    if (byte === closing) return false;
    if (byte !== COMMA) throw UNUSUAL;
    this.values++;
    return true;
  }

  scalar(): string | number | boolean | null {
    const byte = this.peek();
    if (byte === QUOTE) return this.#string();
    if (byte === MINUS || isDigit(byte)) return this.#number();
    if (this.#skipsWord('true')) return true;
    if (this.#skipsWord('false')) return false;
    if (this.#skipsWord('null')) return null;
    throw UNUSUAL;
  }

  #skipsWord(word: string): boolean {
    if (!spells(this.bytes, this.at, word)) return false;
    this.at += word.length;
    return true;
  }

  #string(): string {
    const { bytes } = this;
    const start = this.at + 1;
    let end = start;
    let hash = 0;
    for (let byte = bytes[end]!; byte !== QUOTE; byte = bytes[++end]!) {
      if (!(byte >= SPACE && byte <= TILDE) || byte === BACKSLASH) throw UNUSUAL;
      hash = (hash * 31 + byte) % RECENT_STRINGS;
    }
    this.at = end + 1;
    const recent = recentStrings[hash]!;
    if (recent.length === end - start && spells(bytes, start, recent)) return recent;
    const text = bytes.toString('latin1', start, end);
    if (text.length <= LONGEST_RECENT_STRING) recentStrings[hash] = text;
    return text;
  }

  #number(): number {
    const { bytes } = this;
    const isNegative = bytes[this.at] === MINUS;
    const start = isNegative ? this.at + 1 : this.at;
    let at = start;
    let digits = 0;
    let scale = 1;
    while (isDigit(bytes[at])) digits = digits * 10 + bytes[at++]! - ZERO;
    if (at === start || (bytes[start] === ZERO && at > start + 1)) throw UNUSUAL;
    if (bytes[at] === POINT && isDigit(bytes[at + 1])) {
      for (at++; isDigit(bytes[at]); scale *= 10) digits = digits * 10 + bytes[at++]! - ZERO;
    }
    if (at - start > EXACT_DIGITS || isExponent(bytes[at])) return this.#longNumber();
    this.at = at;
    return (isNegative ? -digits : digits) / scale;
  }

  /** What is left of an even longer one is then found where a comma should be. */
  #longNumber(): number {
    const [text] = NUMBER.exec(this.bytes.toString('latin1', this.at, this.at + LONGEST_NUMBER))!;
    this.at += text.length;
    return Number(text);
  }
}

function isSpace(byte: number): boolean {
  return byte === SPACE || byte === LINE_FEED || byte === RETURN || byte === TAB;
}

function isDigit(byte: number | undefined): boolean {
  return byte! >= ZERO && byte! <= NINE;
}

function isExponent(byte: number | undefined): boolean {
  return byte === 0x65 || byte === 0x45;
}

function spells(bytes: Buffer, start: number, text: string): boolean {
  for (let at = 0; at < text.length; at++) if (bytes[start + at] !== text.charCodeAt(at)) return false;
  return true;
}
