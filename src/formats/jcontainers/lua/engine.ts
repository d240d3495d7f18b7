import { asBuffer } from '../../../core/files/text.ts';
import {
  COLLECT_GARBAGE,
  COUNT_HOOK,
  FIRST_UPVALUE,
  loadWasm,
  LUA_TYPES,
  REGISTRY,
  withBytes,
  type Pointer,
  type Wasm,
} from './wasm.ts';

/** Stands in Lua for a container or form. Lua only ever has the number. */
export class Handle {
  readonly number: number;

  constructor(number: number) {
    this.number = number;
  }
}

/** Code that becomes a function as it is passed to Lua. If it cannot, it becomes the error's message. */
export class Chunk {
  readonly name: string;
  readonly code: Uint8Array;
  /** Gives a better message than Lua's own, if there is one. */
  readonly explainRefusal: (() => string | undefined) | undefined;

  constructor(name: string, code: Uint8Array, explainRefusal?: () => string | undefined) {
    this.name = name;
    this.code = code;
    this.explainRefusal = explainRefusal;
  }
}

/** A table, function or coroutine, which stays in Lua. */
export const OPAQUE = Symbol('opaque');

export type FromLua = undefined | boolean | number | string | Handle | typeof OPAQUE;
export type ToLua = undefined | boolean | number | string | Handle | Chunk;

/** Thrown by a host function to raise an ordinary Lua error. Anything else that is thrown ends the engine. */
export class ScriptError extends Error {}

/** What the engine calls back while Lua runs. */
export interface Host {
  call(name: string, args: readonly FromLua[]): readonly ToLua[];
  /** Called every so many instructions. */
  tick(): void;
  /** Called before Lua's memory grows to this size. */
  grow(bytes: number): void;
}

const INSTRUCTIONS_PER_TICK = 100_000;
/** Keys in Lua's registry, of what the prelude returns. */
const [EVALUATE, HANDLE_METATABLE, HANDLES] = [1, 2, 3];

/**
 * A Lua state in a WebAssembly instance of its own. `reset` puts the instance's memory back as the prelude left
 * it, which is quicker than making a new state, and leaves nothing of an earlier run, not even the random seed.
 */
export class Engine {
  host: Host | undefined;
  readonly #wasm: Wasm;
  readonly #state: Pointer;
  readonly #pristine: { readonly memory: Uint8Array; readonly size: number; readonly used: number };
  #used = 0;
  #running = false;

  /**
   * @param prelude Gets a table of the host's functions. Returns the function that `evaluate` calls, the handles'
   * metatable, and a weak table to keep the handles in.
   */
  static async create(prelude: string, hostFunctions: readonly string[]): Promise<Engine> {
    return new Engine(await loadWasm(), prelude, hostFunctions);
  }

  private constructor(wasm: Wasm, prelude: string, hostFunctions: readonly string[]) {
    this.#wasm = wasm;
    const allocate = wasm.addFunction((_, block, oldSize, size) => this.#allocate(block, oldSize, size), 'iiiii');
    const dispatch = wasm.addFunction((state) => this.#dispatch(state, hostFunctions), 'ii');
    const tick = wasm.addFunction(() => this.host?.tick(), 'vii');
    const state = (this.#state = wasm._lua_newstate(allocate, 0));
    wasm._luaL_openlibs(state);
    wasm._lua_sethook(state, tick, COUNT_HOOK, INSTRUCTIONS_PER_TICK);
    this.#push(state, new Chunk('=Loadstone', Buffer.from(prelude)));
    wasm._lua_createtable(state, 0, hostFunctions.length);
    hostFunctions.forEach((name, index) => {
      this.#push(state, name);
      this.#push(state, index);
      wasm._lua_pushcclosure(state, dispatch, 1);
      wasm._lua_rawset(state, -3);
    });
    if (wasm._lua_pcall(state, 1, 3, 0) !== 0) throw new Error(`The Lua prelude failed: ${this.#text(state, -1)}`);
    for (const key of [HANDLES, HANDLE_METATABLE, EVALUATE]) wasm._lua_rawseti(state, REGISTRY, key);
    wasm._lua_gc(state, COLLECT_GARBAGE, 0);
    let words = wasm.HEAPU32.length;
    while (wasm.HEAPU32[words - 1] === 0) words--;
    this.#pristine = { memory: wasm.HEAPU8.slice(0, words * 4), size: wasm.HEAPU8.length, used: this.#used };
  }

  /** False if it should be dropped instead: it was stopped in mid-call, or its memory has grown, which is for ever. */
  reset(): boolean {
    const { memory, size, used } = this.#pristine;
    this.host = undefined;
    if (this.#running || this.#wasm.HEAPU8.length > size) return false;
    this.#wasm.HEAPU8.set(memory);
    this.#used = used;
    return true;
  }

  /** Calls the prelude's function, which catches the script's errors itself, and gives its two results. */
  evaluate(...args: readonly ToLua[]): [FromLua, FromLua] {
    const [wasm, state] = [this.#wasm, this.#state];
    this.#running = true;
    wasm._lua_rawgeti(state, REGISTRY, EVALUATE);
    for (const arg of args) this.#push(state, arg);
    const failed = wasm._lua_pcall(state, args.length, 2, 0) !== 0;
    const results: [FromLua, FromLua] = [!failed && this.#read(state, -2), this.#read(state, -1)];
    wasm._lua_settop(state, 0);
    this.#running = false;
    return results;
  }

  /** Collects Lua's garbage, and gives those of the handles that it still holds. */
  survivors(handles: Iterable<Handle>): Handle[] {
    const [wasm, state] = [this.#wasm, this.#state];
    wasm._lua_gc(state, COLLECT_GARBAGE, 0);
    wasm._lua_rawgeti(state, REGISTRY, HANDLES);
    const held = [...handles].filter(({ number }) => {
      wasm._lua_rawgeti(state, 1, number);
      const type = wasm._lua_type(state, -1);
      wasm._lua_settop(state, 1);
      return type !== LUA_TYPES.nil;
    });
    wasm._lua_settop(state, 0);
    return held;
  }

  #allocate(block: Pointer, oldSize: number, size: number): Pointer {
    if (size > oldSize || size < 0) this.host?.grow(this.#used + (size >>> 0) - oldSize);
    this.#used += size - oldSize;
    if (size > 0) return this.#wasm._realloc(block, size);
    this.#wasm._free(block);
    return 0;
  }

  #dispatch(state: Pointer, hostFunctions: readonly string[]): number {
    const wasm = this.#wasm;
    const name = hostFunctions[wasm._lua_tonumber(state, FIRST_UPVALUE)]!;
    const args: FromLua[] = [];
    for (let index = 1, top = wasm._lua_gettop(state); index <= top; index++) args.push(this.#read(state, index));
    let results: readonly ToLua[];
    try {
      results = this.host!.call(name, args);
    } catch (error) {
      if (!(error instanceof ScriptError)) throw error;
      wasm._luaL_where(state, 1);
      this.#push(state, error.message);
      wasm._lua_concat(state, 2);
      return wasm._lua_error(state);
    }
    for (const result of results) this.#push(state, result);
    return results.length;
  }

  #read(state: Pointer, index: number): FromLua {
    const wasm = this.#wasm;
    switch (wasm._lua_type(state, index)) {
      case LUA_TYPES.nil:
        return undefined;
      case LUA_TYPES.boolean:
        return wasm._lua_toboolean(state, index) !== 0;
      case LUA_TYPES.number:
        return wasm._lua_tonumber(state, index);
      case LUA_TYPES.string:
        return this.#text(state, index);
      case LUA_TYPES.userdata:
        return new Handle(wasm.HEAPU32[wasm._lua_touserdata(state, index) / 4]!);
      default:
        return OPAQUE;
    }
  }

  /** Up to the first NUL, since the plugin takes Lua's strings as C's. */
  #text(state: Pointer, index: number): string {
    const start = this.#wasm._lua_tolstring(state, index, 0);
    const memory = asBuffer(this.#wasm.HEAPU8);
    return memory.toString('utf8', start, memory.indexOf(0, start));
  }

  #push(state: Pointer, value: ToLua): void {
    const wasm = this.#wasm;
    if (value === undefined) wasm._lua_pushnil(state);
    else if (typeof value === 'boolean') wasm._lua_pushboolean(state, Number(value));
    else if (typeof value === 'number') wasm._lua_pushnumber(state, value);
    else if (value instanceof Handle) this.#pushHandle(state, value);
    else if (typeof value === 'string') {
      const bytes = Buffer.from(value);
      withBytes(wasm, bytes, (text) => wasm._lua_pushlstring(state, text, bytes.length));
    } else this.#pushChunk(state, value);
  }

  #pushChunk(state: Pointer, chunk: Chunk): void {
    const wasm = this.#wasm;
    const status = withBytes(wasm, Buffer.from(chunk.name), (name) =>
      withBytes(wasm, chunk.code, (code) => wasm._luaL_loadbuffer(state, code, chunk.code.length, name)),
    );
    const explanation = status === 0 ? undefined : chunk.explainRefusal?.();
    if (explanation === undefined) return;
    wasm._lua_settop(state, -2);
    this.#push(state, explanation);
  }

  /** One userdata for each handle, so that `==` works without a metamethod. */
  #pushHandle(state: Pointer, { number }: Handle): void {
    const wasm = this.#wasm;
    wasm._lua_rawgeti(state, REGISTRY, HANDLES);
    wasm._lua_rawgeti(state, -1, number);
    if (wasm._lua_type(state, -1) === LUA_TYPES.nil) {
      wasm._lua_settop(state, -2);
      const userdata = wasm._lua_newuserdata(state, 4);
      wasm.HEAPU32[userdata / 4] = number;
      wasm._lua_rawgeti(state, REGISTRY, HANDLE_METATABLE);
      wasm._lua_setmetatable(state, -2);
      wasm._lua_pushvalue(state, -1);
      wasm._lua_rawseti(state, -3, number);
    }
    wasm._lua_remove(state, -2);
  }
}
