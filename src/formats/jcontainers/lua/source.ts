import { LineIndex } from '../../../core/diagnostics/positions.ts';
import { asBuffer } from '../../../core/files/text.ts';
import type { Notes } from '../calls/notes.ts';
import { Chunk } from './engine.ts';
import { findLuaJitSyntax } from './luajit-only.ts';

/** Long strings and comments, other comments, and quoted strings. A long one that is never closed takes the rest. */
const LEXEMES = /(?:--)?\[(=*)\[[^]*?(?:\]\1\]|$)|--.*|(["'])(?:\\z\s*|\\\r\n|\\[^]|(?!\2)[^\\\n])*\2/g;
const ESCAPE = /\\(?:x([\da-fA-F]{2})|u\{([\da-fA-F]{1,6})\}|z\s*|([^]))/g;
const KNOWN_TO_LUA_5_1 = /[abfnrtv\\"'\d\r\n]/;
const BYTECODE = '\x1b';

/**
 * Prepares LuaJIT's source for Lua 5.1, which would silently misread the escapes that only LuaJIT has, and refuses
 * a `[[` inside another. Gives a message instead if LuaJIT would refuse it.
 */
export function chunkOf(name: string, bytes: Uint8Array, notes: Notes, prefix = ''): Chunk | string {
  let code = asBuffer(bytes).toString('latin1');
  code = code.replace(/^\xef\xbb\xbf/, '').replace(/^#.*/, '');
  if (code.startsWith(BYTECODE)) return `${name}: compiled Lua cannot be loaded`;
  let invalid: string | undefined;
  const respell = (escape: string, hex?: string, codePoint?: string, other?: string): string => {
    if (other !== undefined) {
      if (!KNOWN_TO_LUA_5_1.test(other)) invalid ??= escape;
      return escape;
    }
    const number = parseInt(hex ?? codePoint ?? '0', 16);
    if (number > 0x10ffff) invalid ??= escape;
    const spelled = hex ? [number] : codePoint && !invalid ? [...Buffer.from(String.fromCodePoint(number))] : [];
    return spelled.map((byte) => `\\${String(byte).padStart(3, '0')}`).join('');
  };
  if (/\\|\[\[/.test(code)) {
    code = code.replace(LEXEMES, (lexeme, level?: string, quote?: string) =>
      quote ? lexeme.replace(ESCAPE, respell) : level === '' ? withSafeBrackets(lexeme) : lexeme,
    );
  }
  if (invalid) return `${name}: invalid escape sequence ${invalid}`;
  const whole = prefix + code;
  return new Chunk(`=${name}`, Buffer.from(whole, 'latin1'), () => explainRefusal(name, whole, notes));
}

/** Gives a `[[` string or comment that holds another `[[` brackets that nothing inside can close. */
function withSafeBrackets(lexeme: string): string {
  const start = lexeme.indexOf('[[');
  const inside = lexeme.slice(start + 2, -2);
  if (!inside.includes('[[') || !lexeme.endsWith(']]')) return lexeme;
  const longest = (inside.match(/=+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 0);
  const level = '='.repeat(longest + 1);
  return `${lexeme.slice(0, start)}[${level}[${inside}]${level}]`;
}

function explainRefusal(name: string, code: string, notes: Notes): string | undefined {
  const found = findLuaJitSyntax(code);
  if (!found) return undefined;
  const place = `${name}:${new LineIndex(code).rangeOf({ start: found.offset, end: found.offset }).line}`;
  if (found.error !== undefined) return `${place}: ${Buffer.from(found.error, 'latin1').toString()}`;
  // Said apart from the error, which a script can catch.
  notes.pluginDiffers(`The game’s LuaJIT can read ${place}, so a failure there is only Loadstone’s.`);
  return `${place}: Loadstone runs Lua 5.1, which lacks LuaJIT’s ${found.name}`;
}
