import type { Span } from '../../../core/diagnostics/positions.ts';

/** A stretch of a line, with the text that the distributor sees there. */
export interface Token extends Span {
  readonly text: string;
}

export function slice({ text, start }: Token, from: number, to = text.length): Token {
  return { text: text.slice(from, to), start: start + from, end: start + to };
}

export function split(token: Token, separator: string): Token[] {
  let start = token.start;
  return token.text.split(separator).map((text) => {
    const part = { text, start, end: start + text.length };
    start = part.end + separator.length;
    return part;
  });
}

/** Only of ASCII white space: to the game, a no-break space is part of the text. */
export function trim(token: Token): Token {
  const { text } = token;
  let [from, to] = [0, text.length];
  while (from < to && isSpace(text.charCodeAt(from))) from++;
  while (to > from && isSpace(text.charCodeAt(to - 1))) to--;
  return to - from === text.length ? token : slice(token, from, to);
}

function isSpace(code: number): boolean {
  return code === 32 || (code >= 9 && code <= 13);
}

export function isSet(field: Token | undefined): field is Token {
  return field !== undefined && !/^(?:none)?$/i.test(field.text);
}

/** The number that a text starts with, as C reads it. */
export function leadingNumber(text: string): number | undefined {
  const hex = /^\s*0x[\da-f]+/i.exec(text);
  const number = hex ? Number(hex[0]) : parseFloat(text);
  return Number.isNaN(number) ? undefined : number;
}

export function leadingInteger(text: string): number | undefined {
  const number = parseInt(text, 10);
  return Number.isNaN(number) ? undefined : number;
}
