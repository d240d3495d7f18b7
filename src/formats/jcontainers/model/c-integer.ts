export interface CInteger {
  readonly value: number;
  readonly radix: 8 | 10 | 16;
  /** Where its digits stop. Whatever follows is ignored. */
  readonly end: number;
}

/** Reads as C's `strtol` does with base 0: blanks, a sign, then hex, octal or decimal digits. */
export function readCInteger(text: string, from = 0): CInteger | undefined {
  let at = from;
  while (isBlank(text.charCodeAt(at))) at++;
  const negative = text[at] === '-';
  if (negative || text[at] === '+') at++;
  let radix: CInteger['radix'] = text[at] === '0' ? 8 : 10;
  if (radix === 8 && (text[at + 1] === 'x' || text[at + 1] === 'X') && digitAt(text, at + 2) < 16) {
    radix = 16;
    at += 2;
  }
  const first = at;
  let value = 0;
  for (let digit = digitAt(text, at); digit < radix; digit = digitAt(text, ++at)) value = value * radix + digit;
  return at === first ? undefined : { value: negative ? 0 - value : value, radix, end: at };
}

export function readInt32(text: string): number | undefined {
  const value = readCInteger(text)?.value;
  return value !== undefined && (value | 0) === value ? value | 0 : undefined;
}

function isBlank(code: number): boolean {
  return code === 0x20 || (code >= 0x09 && code <= 0x0d);
}

/** 16 if there is no hex digit there. */
export function digitAt(text: string, at: number): number {
  if (at >= text.length) return 16;
  const code = text.charCodeAt(at);
  if (code >= 0x30 && code <= 0x39) return code - 0x30;
  const letter = code | 0x20;
  return letter >= 0x61 && letter <= 0x66 ? letter - 0x57 : 16;
}
