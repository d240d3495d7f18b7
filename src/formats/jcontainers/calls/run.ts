import type { ConfigSet } from '../../../core/config-set.ts';
import { LoadstoneError } from '../../../core/diagnostics/errors.ts';
import type { LuaSession } from '../lua/session.ts';
import { Budget } from '../model/budget.ts';
import { isContainer, type Container, type Value } from '../model/containers.ts';
import type { Float } from '../model/float.ts';
import type { Form } from '../model/form.ts';
import type { LoadOrder } from '../model/load-order.ts';
import { ZEROS } from '../model/values.ts';
import { documentOf, loadOrderOf } from '../source.ts';
import { ONLY_THE_GAME, type JcFunction, type Result, type Runtime } from './functions/signature.ts';
import { GameFiles } from './game-files.ts';
import { Game } from './game.ts';
import { Heap, Ledger, SECOND } from './heap.ts';
import { reportLeaks } from './leaks.ts';
import { MAX_DOMAINS, MAX_RUN_WORK } from './limits.ts';
import { Notes } from './notes.ts';
import { objectFor } from './objects.ts';
import { NO_ORIGIN, type Origin } from './origin.ts';
import { PLAIN, readSave, writeSave, type Saved } from './save.ts';

/** A value as Papyrus passes it. An object is its identifier. */
export type Passed = number | Float | string | boolean | Form | Passed[];

/** A function, and the domain whose containers it acts on. */
export interface Callee {
  readonly entry: JcFunction;
  readonly domain: string;
}

interface Domain extends Runtime {
  readonly name: string;
  lua: LuaSession | undefined;
}

const TOO_MUCH_WORK = `The run makes, searches, reads or writes more than ${MAX_RUN_WORK} values and characters.`;
const CHARACTERS_PER_UNIT = 16;
const NOTHING_HELD: ReadonlySet<Container> = new Set();

let luaModule: Promise<{ readonly LuaSession: typeof LuaSession }> | undefined;

/**
 * JContainers in one game, on a virtual clock. It changes nothing outside itself. Lua runs in the calling thread, and a
 * single library call, such as a slow pattern, cannot be interrupted there: run other people's Lua in a worker.
 */
export class Run {
  readonly notes = new Notes();
  readonly budget: Budget;
  readonly files: GameFiles;
  readonly order: LoadOrder;
  /** By their names in lower case. */
  readonly #domains = new Map<string, Domain>();
  #ledger = new Ledger();
  #now = 0;

  constructor(set: ConfigSet, work = MAX_RUN_WORK) {
    this.budget = new Budget(work, TOO_MUCH_WORK);
    this.files = new GameFiles(set.tree);
    this.order = loadOrderOf(set);
    this.#domain(PLAIN);
  }

  /** Says what runs from now on, for diagnostics and for the containers that it makes. */
  moveTo(origin: Origin): void {
    this.notes.origin = this.#ledger.origin = origin;
  }

  /** What has to be awaited before a function can be called, if anything. */
  prepare({ entry, domain: name }: Callee): Promise<void> | undefined {
    if (!entry.needsLua || this.#domain(name).lua) return undefined;
    const domain = this.#domain(name);
    return (luaModule ??= import('../lua/session.ts')).then(async ({ LuaSession }) => {
      domain.lua = await LuaSession.start(domain.game);
    });
  }

  /** Takes an argument of the right type for every parameter. Gives null for a function with no result. */
  call({ entry, domain: name }: Callee, passed: readonly Passed[]): Passed | null | typeof ONLY_THE_GAME {
    const domain = this.#domain(name);
    const { game } = domain;
    const args = entry.parameters.map((parameter, index) => {
      const value = passed[index]!;
      this.budget.spend(sizeOf(value));
      return parameter.type === 'object' ? objectFor(game, value as number, parameter, entry) : value;
    });
    const result = invoke(domain, entry, args);
    if (entry.returns === null) return null;
    if (result === null) return 0;
    if (Array.isArray(result)) this.budget.spend(result.length);
    return isContainer(result as Value) ? game.heap.identify(result as Container) : (result as Passed);
  }

  wait(seconds: number): void {
    const duration = Math.round(seconds * SECOND);
    this.#now += duration;
    for (const { game, lua } of this.#domains.values())
      game.heap.advance(duration, lua?.heldContainers() ?? NOTHING_HELD);
  }

  /** @param scripts JSON to keep with the containers, which `load` gives back. */
  save(scripts: unknown): string {
    return writeSave({ ledger: this.#ledger, heaps: this.heaps(), scripts }, this.budget);
  }

  /** In place of all that it holds. Lua's modules start afresh, and written files stay. */
  load(save: string): Saved['scripts'] {
    const earlier = new Map(this.#domains);
    const { ledger, heaps, scripts } = readSave(save, this.order, this.notes, this.#now);
    this.endLua();
    this.#domains.clear();
    this.#ledger = ledger;
    for (const [name, heap] of heaps) {
      const known = earlier.get(name.toLowerCase());
      if (known) heap.remember(known.game.heap);
      this.#addDomain(name, heap);
    }
    return scripts;
  }

  /** By the domain's name, the plain one first. */
  heaps(): Map<string, Heap> {
    return new Map(Array.from(this.#domains.values(), ({ name, game }) => [name, game.heap]));
  }

  reportLeaks(): void {
    this.moveTo(NO_ORIGIN);
    for (const { game } of this.#domains.values()) reportLeaks(game);
  }

  /** Hands the engines on to later runs. */
  endLua(): void {
    for (const domain of this.#domains.values()) {
      domain.lua?.end();
      domain.lua = undefined;
    }
  }

  #domain(name: string): Domain {
    const known = this.#domains.get(name.toLowerCase());
    if (known) return known;
    if (this.#domains.size > MAX_DOMAINS) {
      throw new LoadstoneError('limit-exceeded', `The run uses more than ${MAX_DOMAINS} JContainers domains.`);
    }
    return this.#addDomain(name, new Heap(this.#ledger, this.#now));
  }

  #addDomain(name: string, heap: Heap): Domain {
    const { files, order, notes, budget } = this;
    const isAnothers = (id: number): boolean =>
      [...this.#domains.values()].some(
        ({ game }) => game.heap !== heap && (game.heap.find(id) ?? game.heap.graveOf(id)),
      );
    const game = new Game({ heap, files, order, notes, budget, readStored: documentOf, isAnothers });
    const domain: Domain = {
      name,
      game,
      lua: undefined,
      evaluate: (object, code) => domain.lua!.evaluate(object, code),
    };
    this.#domains.set(name.toLowerCase(), domain);
    return domain;
  }
}

function sizeOf(value: Passed): number {
  if (typeof value === 'string') return value.length / CHARACTERS_PER_UNIT;
  return Array.isArray(value) ? value.reduce<number>((size, element) => size + sizeOf(element), 0) : 0;
}

function invoke(runtime: Runtime, entry: JcFunction, args: readonly unknown[]): Result {
  const { parameters, returns } = entry;
  if (!parameters.some(({ needs }, index) => needs && args[index] === null)) return entry.run(runtime, args);
  if (entry.withoutObject !== undefined) return entry.withoutObject;
  const fallback = parameters.findIndex(
    ({ name, default: given }) => given !== undefined && /^(?:default|end|onErrorReturn)$/.test(name),
  );
  if (fallback >= 0) return args[fallback] as Value;
  if (returns === null || returns === 'bool') return false;
  return returns.endsWith('[]') ? [] : ZEROS[returns as keyof typeof ZEROS];
}
