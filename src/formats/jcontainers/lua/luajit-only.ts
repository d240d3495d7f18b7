import type { Node } from 'luaparse';
import { findSyntaxError, MAX_CHECKED_LUA_BYTES } from './syntax.ts';

/** Syntax that the game's LuaJIT has, and Lua 5.1 lacks. */
export interface LuaJitSyntax {
  /** For a message, such as `goto`. */
  readonly name: string;
  readonly offset: number;
}

/** The first such syntax in code that Lua 5.1 refused. With `error`, LuaJIT refuses the code too, for that reason. */
export function findLuaJitSyntax(code: string): (LuaJitSyntax & { readonly error?: string }) | undefined {
  if (code.length > MAX_CHECKED_LUA_BYTES) return undefined;
  let first: LuaJitSyntax | undefined;
  const error = findSyntaxError(code, (node, offset) => {
    const name = first ? undefined : nameIfLuaJitOnly(node);
    if (name) first = { name, offset };
  });
  if (!first || error === 'unchecked') return undefined;
  return error ? { name: first.name, offset: error.offset, error: error.message } : first;
}

function nameIfLuaJitOnly(node: Node): string | undefined {
  if (node.type === 'GotoStatement' || node.type === 'LabelStatement') return 'goto and its labels';
  if (node.type === 'NumericLiteral' && /[li]$/i.test(node.raw)) return '64-bit and imaginary numbers';
  return node.type === 'Identifier' && /[^ -~]/.test(node.name) ? 'names with letters outside A to Z' : undefined;
}
