import { createRequire } from 'node:module';
import type * as Luaparse from 'luaparse';
import { WHOLE_FILE } from '../../../core/diagnostics/positions.ts';
import { Reporter } from '../../../core/diagnostics/reporter.ts';
import { startOf } from '../../../core/diagnostics/wording.ts';
import { decodeText } from '../../../core/files/text.ts';
import { LUA_RULES } from '../rules.ts';

export const LUA_FOLDER = 'SKSE/Plugins/JCData/lua';
export const MAX_CHECKED_LUA_BYTES = 2 * 1024 * 1024;

interface LuaSyntaxError {
  readonly message: string;
  readonly offset: number;
}

// The library's typings wrongly allow only `false` for extended identifiers, which LuaJIT has.
const OPTIONS = { luaVersion: 'LuaJIT', comments: false, extendedIdentifiers: true as false } as const;

let luaparse: typeof Luaparse | undefined;

/** What LuaJIT's parser would say. `unchecked` if the code nests too deeply to tell. */
export function findSyntaxError(
  code: string,
  visit?: (node: Luaparse.Node, offset: number) => void,
): LuaSyntaxError | 'unchecked' | undefined {
  // Loaded on demand, and in step, because most mods have no Lua and the rules are synchronous.
  luaparse ??= createRequire(import.meta.url)('luaparse') as typeof Luaparse;
  try {
    // The typings also leave out the `range` that `ranges` gives each node.
    const onCreateNode = (node: Luaparse.Node): void => visit?.(node, (node as { range?: number[] }).range![0]!);
    luaparse.parse(code, visit ? { ...OPTIONS, ranges: true, onCreateNode } : OPTIONS);
    return undefined;
  } catch (error) {
    if (error instanceof RangeError) return 'unchecked';
    const { message, index } = error as { readonly message: string; readonly index?: number };
    if (!(error instanceof SyntaxError)) return { message: 'unexpected symbol', offset: 0 };
    return {
      message: startOf(message.replace(/^\[\d+:\d+\] /, ''), 200).toWellFormed(),
      offset: Math.min(index ?? 0, code.length),
    };
  }
}

export function checkLuaModule(bytes: Uint8Array): Reporter {
  const { text, encoding } = decodeText(bytes);
  const reporter = new Reporter(text);
  if (encoding === 'utf-16le' || encoding === 'utf-16be') {
    const message = 'The module is saved as UTF-16, which Lua cannot read.';
    reporter.add(LUA_RULES['jc-lua-syntax'], WHOLE_FILE, message, 'Save it as UTF-8.');
    return reporter;
  }
  const error = bytes.length > MAX_CHECKED_LUA_BYTES ? 'unchecked' : findSyntaxError(text);
  if (error === 'unchecked') {
    const message = 'The module is too large, or nests too deeply, to be checked for syntax errors.';
    reporter.add(LUA_RULES['jc-lua-unchecked'], WHOLE_FILE, message);
  } else if (error) {
    const { offset } = error;
    const token = /^(?:\w+|\S)?/.exec(text.slice(offset, offset + 100))![0];
    const message = `Lua cannot read this: ${error.message}. The module does not load.`;
    reporter.add(LUA_RULES['jc-lua-syntax'], { start: offset, end: offset + token.length }, message);
  }
  return reporter;
}
