import { LoadstoneError } from '../core/diagnostics/errors.ts';

export const MAX_BODY_DEPTH = 512;
export const MAX_BODY_VALUES = 500_000;

/** Before parsing, since millions of tiny values take far more memory than their text. Returns the count so far. */
export function checkShape(text: string, maxValues = MAX_BODY_VALUES, earlierValues = 0): number {
  let [depth, values] = [0, earlierValues];
  for (let at = 0; at < text.length; at++) {
    const next = text[at];
    if (next === '"') at = endOfString(text, at);
    else if (next === ']' || next === '}') depth--;
    else if (next === ',' || next === '[' || next === '{') {
      if (next !== ',' && ++depth > MAX_BODY_DEPTH) {
        throw new LoadstoneError('limit-exceeded', `The body is nested deeper than ${MAX_BODY_DEPTH} levels.`);
      }
      if (++values > maxValues) {
        throw new LoadstoneError('limit-exceeded', `The body holds more than ${maxValues} values.`);
      }
    }
  }
  return values;
}

function endOfString(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text[at - 1 - backslashes] === '\\') backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return text.length;
}
