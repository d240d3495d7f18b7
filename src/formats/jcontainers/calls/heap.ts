import { LoadstoneError } from '../../../core/diagnostics/errors.ts';
import { isContainer, KeyedMap, type Container, type ContainerKind, type Value } from '../model/containers.ts';
import { foldCase } from '../model/text.ts';
import { GraceQueue } from './grace-queue.ts';
import { MAX_OBJECTS, MAX_VALUES } from './limits.ts';
import { NO_ORIGIN, type Origin } from './origin.ts';

/** The clock counts whole microseconds, so that a hundred waits of 0.1 make exactly ten seconds. */
export const SECOND = 1_000_000;
export const GRACE = 10 * SECOND;
const SHORT_GRACE = 2 * SECOND;

export interface Life {
  readonly container: Container;
  /** Counts up as containers are made. */
  readonly serial: number;
  origin: Origin;
  /** 0 until a script has been given it. */
  id: number;
  /** How many slots of containers hold it. */
  holders: number;
  retains: number;
  tag: string;
  /** When its grace ends. Infinite while it has an owner. */
  expiry: number;
  /** When today's plugin would stop keeping it, since that does not restart a grace that is still running. */
  pluginExpiry: number;
}

export interface Grave {
  readonly kind: ContainerKind;
  readonly origin: Origin;
  readonly diedAt: number;
}

/** What the heaps of all domains share, so that no two objects have one identifier, and the limits hold for them all. */
export class Ledger {
  nextId = 1;
  objects = 0;
  values = 0;
  /** What is running. */
  origin = NO_ORIGIN;
}

/** The living containers, who owns them, and the clock that destroys those that nobody owns. */
export class Heap {
  readonly jdb: KeyedMap;
  readonly ledger: Ledger;
  now: number;
  readonly #lives = new Map<Container, Life>();
  readonly #byId = new Map<number, Life>();
  readonly #byTag = new Map<string, Set<Life>>();
  #graves = new Map<number, Grave>();
  readonly #graces = new GraceQueue<Life>();
  readonly #shortGraces = new GraceQueue<Life>();
  /** Past their grace, but still held by a Lua module. */
  readonly #reprieved = new Set<Life>();
  #serial = 0;

  constructor(ledger: Ledger, now: number, jdb = new KeyedMap('JMap')) {
    this.jdb = jdb;
    this.ledger = ledger;
    this.now = now;
    this.own(jdb);
  }

  lives(): IterableIterator<Life> {
    return this.#lives.values();
  }

  lifeOf(container: Container): Life {
    return this.#lives.get(container)!;
  }

  find(id: number): Life | undefined {
    return this.#byId.get(id);
  }

  graveOf(id: number): Grave | undefined {
    return this.#graves.get(id);
  }

  identify(container: Container, id?: number): number {
    const life = this.lifeOf(container);
    if (life.id === 0) this.#byId.set((life.id = id ?? this.ledger.nextId++), life);
    return life.id;
  }

  /** Takes in a new container with the new ones that it holds. Nobody owns it yet, so its grace starts. */
  adopt<Made extends Container>(container: Made): Made {
    this.#startGrace(this.register(container), GRACE);
    return container;
  }

  /** As `adopt`, without a grace. A container that is already alive is left as it is. */
  register(root: Container): Life {
    const known = this.#lives.get(root);
    if (known) return known;
    const pending = [this.#bear(root)];
    for (const { container } of pending) {
      this.#countValues(container.values.length);
      for (const value of container.values) {
        if (!isContainer(value)) continue;
        let life = this.#lives.get(value);
        if (!life) pending.push((life = this.#bear(value)));
        life.holders++;
        life.expiry = Infinity;
      }
    }
    return pending[0]!;
  }

  /** A slot has been given this value. */
  own(value: Value): void {
    this.#countValues(1);
    if (!isContainer(value)) return;
    const life = this.register(value);
    life.holders++;
    life.expiry = Infinity;
  }

  /** A slot has lost this value. */
  disown(value: Value | undefined): void {
    if (value !== undefined) this.ledger.values--;
    if (!isContainer(value)) return;
    const life = this.lifeOf(value);
    life.holders--;
    this.#startGrace(life, GRACE);
  }

  /** An empty tag keeps the one that it has. */
  retain(life: Life, tag: string, times = 1): void {
    life.retains += times;
    if (times > 0) life.expiry = Infinity;
    life.pluginExpiry = Math.min(life.pluginExpiry, this.now + SHORT_GRACE);
    if (tag === '') return;
    this.#byTag.get(foldCase(life.tag))?.delete(life);
    life.tag = tag;
    this.#byTag.set(foldCase(tag), (this.#byTag.get(foldCase(tag)) ?? new Set<Life>()).add(life));
  }

  /** False if there is no retain to undo. */
  release(life: Life, times = 1): boolean {
    if (life.retains === 0) return false;
    life.retains -= times;
    this.#startGrace(life, GRACE);
    return true;
  }

  tagged(tag: string): ReadonlySet<Life> {
    return this.#byTag.get(foldCase(tag)) ?? new Set();
  }

  shortenGrace(life: Life): void {
    if (life.expiry === Infinity || life.expiry <= this.now + SHORT_GRACE) return;
    life.expiry = this.now + SHORT_GRACE;
    this.#shortGraces.add(life, life.expiry);
  }

  /** For loading a save. Call it in order of `remaining`. */
  resumeGrace(life: Life, remaining: number): void {
    this.#startGrace(life, remaining);
  }

  /** After a reload: what the run knew of each object, which the save lacks. */
  remember(earlier: Heap): void {
    this.#graves = earlier.#graves;
    for (const [id, { container, origin }] of earlier.#byId) {
      const life = this.#byId.get(id);
      if (life) life.origin = origin;
      else this.#graves.set(id, { kind: container.kind, origin, diedAt: this.now });
    }
  }

  /** Lets time pass. A destroyed container's children start their own grace at the moment that it goes. */
  advance(duration: number, heldByLua: ReadonlySet<Container>): void {
    for (const life of this.#reprieved) {
      if (heldByLua.has(life.container)) continue;
      this.#reprieved.delete(life);
      if (life.expiry <= this.now) this.#startGrace(life, GRACE);
    }
    const end = this.now + duration;
    for (;;) {
      const queue = this.#shortGraces.due < this.#graces.due ? this.#shortGraces : this.#graces;
      if (queue.due > end) break;
      this.now = queue.due;
      const life = queue.take();
      // An entry is stale if the object has found an owner since, or has another grace by now.
      if (life.expiry !== this.now) continue;
      if (heldByLua.has(life.container)) this.#reprieved.add(life);
      else this.#destroy(life);
    }
    this.now = end;
  }

  #bear(container: Container): Life {
    if (this.ledger.objects++ >= MAX_OBJECTS) {
      throw new LoadstoneError('limit-exceeded', `More than ${MAX_OBJECTS} containers would be alive at once.`);
    }
    const life: Life = {
      container,
      serial: this.#serial++,
      origin: this.ledger.origin,
      id: 0,
      holders: 0,
      retains: 0,
      tag: '',
      expiry: Infinity,
      pluginExpiry: 0,
    };
    this.#lives.set(container, life);
    return life;
  }

  checkRoomFor(values: number): void {
    if (this.ledger.values + values <= MAX_VALUES) return;
    throw new LoadstoneError('limit-exceeded', `The containers would hold more than ${MAX_VALUES} values at once.`);
  }

  #countValues(added: number): void {
    this.checkRoomFor(added);
    this.ledger.values += added;
  }

  #startGrace(life: Life, duration: number): void {
    if (life.holders > 0 || life.retains > 0) return;
    life.expiry = this.now + duration;
    if (life.pluginExpiry <= this.now) life.pluginExpiry = life.expiry;
    this.#graces.add(life, life.expiry);
  }

  #destroy(life: Life): void {
    const { container, id, origin } = life;
    this.ledger.objects--;
    life.expiry = Infinity;
    this.#lives.delete(container);
    this.#byTag.get(foldCase(life.tag))?.delete(life);
    if (this.#byId.delete(id)) this.#graves.set(id, { kind: container.kind, origin, diedAt: this.now });
    for (const value of container.values) this.disown(value);
  }
}
