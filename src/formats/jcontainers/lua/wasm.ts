import wasmoon from 'wasmoon-lua5.1';

/** An address in the engine's memory. */
export type Pointer = number;

/** The part of Lua 5.1's C API that is used here. The library's wrappers cost more than a whole warm call may. */
export interface Wasm {
  readonly HEAPU8: Uint8Array;
  readonly HEAPU32: Uint32Array;
  addFunction(callback: (...args: number[]) => number | void, signature: string): Pointer;
  _malloc(size: number): Pointer;
  _realloc(block: Pointer, size: number): Pointer;
  _free(block: Pointer): void;
  _lua_newstate(allocator: Pointer, data: Pointer): Pointer;
  _luaL_openlibs(state: Pointer): void;
  _luaL_loadbuffer(state: Pointer, code: Pointer, size: number, name: Pointer): number;
  _luaL_where(state: Pointer, level: number): void;
  _lua_sethook(state: Pointer, hook: Pointer, mask: number, count: number): void;
  _lua_pcall(state: Pointer, argumentCount: number, resultCount: number, handler: number): number;
  _lua_error(state: Pointer): number;
  _lua_gc(state: Pointer, what: number, data: number): number;
  _lua_gettop(state: Pointer): number;
  _lua_settop(state: Pointer, index: number): void;
  _lua_remove(state: Pointer, index: number): void;
  _lua_concat(state: Pointer, count: number): void;
  _lua_type(state: Pointer, index: number): number;
  _lua_toboolean(state: Pointer, index: number): number;
  _lua_tonumber(state: Pointer, index: number): number;
  _lua_tolstring(state: Pointer, index: number, length: Pointer): Pointer;
  _lua_touserdata(state: Pointer, index: number): Pointer;
  _lua_pushnil(state: Pointer): void;
  _lua_pushboolean(state: Pointer, value: number): void;
  _lua_pushnumber(state: Pointer, value: number): void;
  _lua_pushlstring(state: Pointer, text: Pointer, length: number): void;
  _lua_pushvalue(state: Pointer, index: number): void;
  _lua_pushcclosure(state: Pointer, callback: Pointer, upvalueCount: number): void;
  _lua_newuserdata(state: Pointer, size: number): Pointer;
  _lua_createtable(state: Pointer, arraySize: number, recordSize: number): void;
  _lua_setmetatable(state: Pointer, index: number): number;
  _lua_rawset(state: Pointer, index: number): void;
  _lua_rawgeti(state: Pointer, index: number, key: number): void;
  _lua_rawseti(state: Pointer, index: number, key: number): void;
}

export const REGISTRY = -10000;
export const FIRST_UPVALUE = -10003;
export const COUNT_HOOK = 8;
export const COLLECT_GARBAGE = 2;
export const LUA_TYPES = { nil: 0, boolean: 1, number: 3, string: 4, userdata: 7 } as const;

export async function loadWasm(): Promise<Wasm> {
  const api: { readonly module: unknown } = await wasmoon.LuaApi.initialize();
  return api.module as Wasm;
}

/** Copies bytes in for the length of a call. They end with a NUL, as C's strings do. */
export function withBytes<Result>(wasm: Wasm, bytes: Uint8Array, use: (pointer: Pointer) => Result): Result {
  const pointer = wasm._malloc(bytes.length + 1);
  wasm.HEAPU8.set(bytes, pointer);
  wasm.HEAPU8[pointer + bytes.length] = 0;
  const result = use(pointer);
  wasm._free(pointer);
  return result;
}
