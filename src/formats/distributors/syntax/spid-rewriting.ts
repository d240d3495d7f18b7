// SPID rewrites each value before it reads it. Here that is done piece by piece, so that each piece keeps its place.
import { split, trim, type Token } from './tokens.ts';

/** Stands for the `~` that replaces ` - `, and is as long as that. */
const REPLACED_DASH = '\0~\0';

export function withDashReplaced(value: Token): Token {
  return value.text.includes('~') ? value : { ...value, text: value.text.replace(' - ', REPLACED_DASH) };
}

export function hasReplacedDash({ text }: Token): boolean {
  return text.includes(REPLACED_DASH);
}

/** Spaces around these two separators go. */
export function splitTrimmed(token: Token, separator: '|' | ','): Token[] {
  return split(token, separator).map(trim);
}

/** The last step for a piece: its text no longer lines up with its place. */
export function rewritten(token: Token): Token {
  return { ...token, text: token.text.replace(REPLACED_DASH, '~').replace(/\b00+([\da-f]{1,6})\b/gi, '0x$1') };
}
