import { asBuffer } from '../../files/text.ts';
import { Chunk } from './engine.ts';

/** Comments and long strings, which are passed over, and quoted strings. */
const LEXEMES = /(?:--)?\[(=*)\[[^]*?\]\1\]|--.*|(["'])(?:\\z\s*|\\\r\n|\\[^]|(?!\2)[^\\\n])*\2/g;
const ESCAPE = /\\(?:x([\da-fA-F]{2})|u\{([\da-fA-F]{1,6})\}|z\s*|([^]))/g;
const KNOWN_TO_LUA_5_1 = /[abfnrtv\\"'\d\r\n]/;
const BYTECODE = '\x1b';

/**
 * Prepares LuaJIT's source for Lua 5.1, which would silently misread the escapes that only LuaJIT has. Gives a message
 * instead if LuaJIT would refuse it.
 */
export function chunkOf(name: string, bytes: Uint8Array, prefix = ''): Chunk | string {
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
  if (code.includes('\\')) {
    code = code.replace(LEXEMES, (lexeme, _, quote?: string) => (quote ? lexeme.replace(ESCAPE, respell) : lexeme));
  }
  if (invalid) return `${name}: invalid escape sequence ${invalid}`;
  return new Chunk(`=${name}`, Buffer.from(prefix + code, 'latin1'));
}
