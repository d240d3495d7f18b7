import { LoadstoneError } from '../../../core/diagnostics/errors.ts';
import { startOf } from '../../../core/diagnostics/wording.ts';
import type { Game } from '../calls/game.ts';
import { MAX_LUA_BYTES, MAX_LUA_MS } from '../calls/limits.ts';
import { isContainer, type Container, type Value } from '../model/containers.ts';
import { Float } from '../model/float.ts';
import { Form } from '../model/form.ts';
import { Chunk, Engine, Handle, ScriptError, type FromLua, type Host, type ToLua } from './engine.ts';
import { HOST_FUNCTIONS, stored, type Argument, type Returned } from './library.ts';
import { PRELUDE } from './prelude.ts';
import { chunkOf } from './source.ts';

const MAX_ERROR_LENGTH = 500;
const BINDINGS = 'local jobject = ...; local args = jobject; ';

/** An engine that has been reset, waiting for the next run in this worker. */
let idle: Engine | undefined;

/** The Lua of one run. Modules keep their state from call to call, and nothing outlasts the run. */
export class LuaSession implements Host {
  readonly #game: Game;
  readonly #engine: Engine;
  readonly #subjects = new Map<number, Form | Container>();
  readonly #containerHandles = new Map<Container, Handle>();
  readonly #formHandles = new Map<string, Handle>();
  #lastHandle = 0;
  #held: ReadonlySet<Container> | undefined;
  #seed: number | undefined;
  #timeLeft = MAX_LUA_MS;
  #deadline = Infinity;

  static async start(game: Game): Promise<LuaSession> {
    const engine = idle;
    idle = undefined;
    return new LuaSession(game, engine ?? (await Engine.create(PRELUDE, Object.keys(HOST_FUNCTIONS))));
  }

  private constructor(game: Game, engine: Engine) {
    this.#game = game;
    this.#engine = engine;
    // The same request always draws the same numbers, and a run from a later save draws others.
    this.#seed = game.heap.ledger.nextId;
    engine.host = this;
  }

  end(): void {
    if (this.#engine.reset()) idle = this.#engine;
  }

  /** The code's first result, or undefined if it fails. */
  evaluate(object: Container | null, code: string): Value | undefined {
    this.#held = undefined;
    this.#deadline = performance.now() + this.#timeLeft;
    let outcome: [FromLua, FromLua];
    try {
      const chunk = chunkOf('code', Buffer.from(code), this.#game.notes, BINDINGS);
      outcome = this.#engine.evaluate(chunk, this.#toLua(object), this.#seed);
      this.#seed = undefined;
    } catch (error) {
      if (error instanceof ScriptError) outcome = [false, error.message];
      else if (error instanceof RangeError || (error as Error).name === 'RuntimeError') {
        throw new LoadstoneError('script-limit', 'The Lua code ran out of stack, as a very long pattern can make it.');
      } else throw error;
    }
    this.tick();
    this.#timeLeft = this.#deadline - performance.now();
    const [succeeded, result] = outcome;
    if (succeeded) return stored(this.#fromLua(result));
    const cause = typeof result === 'string' ? startOf(result, MAX_ERROR_LENGTH) : 'an error without a message';
    this.#game.notes.add('jc-lua-error', `Lua failed, so the call gave its default: ${cause}.`);
    return undefined;
  }

  /** The containers that modules still hold, and so keep alive. */
  heldContainers(): ReadonlySet<Container> {
    if (this.#held) return this.#held;
    const survivors = new Set(this.#engine.survivors(this.#containerHandles.values()));
    for (const [container, handle] of this.#containerHandles) {
      if (survivors.has(handle)) continue;
      this.#containerHandles.delete(container);
      this.#subjects.delete(handle.number);
    }
    return (this.#held = new Set(this.#containerHandles.keys()));
  }

  call(name: string, args: readonly FromLua[]): ToLua[] {
    this.tick();
    const result = HOST_FUNCTIONS[name]!(this.#game, ...args.map((arg) => this.#fromLua(arg)));
    return (Array.isArray(result) ? result : [result ?? undefined]).map((value) => this.#toLua(value));
  }

  tick(): void {
    if (performance.now() <= this.#deadline) return;
    throw new LoadstoneError(
      'script-limit',
      `Lua ran for more than ${MAX_LUA_MS / 1000} seconds. Look for an endless loop.`,
    );
  }

  grow(bytes: number): void {
    if (bytes <= MAX_LUA_BYTES) return;
    throw new LoadstoneError('script-limit', `Lua needed more than ${MAX_LUA_BYTES / 2 ** 20} MiB of memory.`);
  }

  #fromLua(value: FromLua): Argument {
    if (typeof value === 'string') this.#game.budget.spend(value.length);
    return value instanceof Handle ? this.#subjects.get(value.number) : value;
  }

  #toLua(value: Returned): ToLua {
    if (value === null) return undefined;
    if (typeof value !== 'object' || value instanceof Chunk) return value;
    if (value instanceof Float) return value.value;
    if (isContainer(value) && value.kind === 'JIntMap') throw new ScriptError('Lua cannot use a JIntMap');
    let handle = value instanceof Form ? this.#formHandles.get(value.key) : this.#containerHandles.get(value);
    if (!handle) {
      handle = new Handle(++this.#lastHandle);
      this.#subjects.set(handle.number, value);
      if (value instanceof Form) this.#formHandles.set(value.key, handle);
      else this.#containerHandles.set(value, handle);
    }
    return handle;
  }
}
