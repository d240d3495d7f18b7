import { Float } from './float.ts';
import type { Form } from './form.ts';
import type { LoadOrder } from './load-order.ts';
import { SortedList } from './sorted-list.ts';
import { compareFolded, equalFolded, foldCase } from './text.ts';

/** `null` is none, and a plain number is a 32-bit int. Where a value may be absent, that is `undefined`. */
export type Value = null | number | Float | string | Form | Container;

export type MapKind = 'JMap' | 'JFormMap' | 'JIntMap';
export type ContainerKind = 'JArray' | MapKind;
export type Container = JArray | KeyedMap;

/** A JMap's string, a JFormMap's form, or the number of a JIntMap or JArray. */
export type Key = string | number | Form;

export class JArray {
  readonly kind = 'JArray';
  values: Value[];
  /** Where it starts in the text that it was read from, or -1. */
  readonly offset: number;

  constructor(values: Value[] = [], offset = -1) {
    this.values = values;
    this.offset = offset;
  }

  /** The position in `values`, or -1. A negative index counts from the end. */
  slotOf(key: Key): number {
    return typeof key === 'number' ? slotAt(key, this.values.length) : -1;
  }

  get(key: Key): Value | undefined {
    const slot = this.slotOf(key);
    return slot < 0 ? undefined : this.values[slot];
  }
}

export function slotAt(index: number, length: number): number {
  const slot = index < 0 ? index + length : index;
  return slot >= 0 && slot < length ? slot : -1;
}

/** Up to this size, looking at every key is cheaper than building an index. */
const MAX_SCANNED_KEYS = 8;

/** Each key's position, by its `identityOf`. */
export type Slots = Map<string | number, number>;

/** A JMap, JFormMap or JIntMap. Its index and its key order are built when first needed, and then kept up. */
export class KeyedMap {
  readonly kind: MapKind;
  /** In no particular order, and parallel to `values`. Change their lengths only through the methods. */
  keys: readonly Key[];
  readonly values: Value[];
  /** Where it starts in the text that it was read from, or -1. */
  readonly offset: number;
  #slots: Slots | undefined;
  /** Set by the first change. Until then, maps with the same keys may share one list. */
  #ownKeys: Key[] | undefined;
  #sorted: { readonly keys: SortedList<Key>; readonly order: LoadOrder } | undefined;

  /** The keys must be distinct. Whoever built an index to make sure of that can hand it over. */
  constructor(kind: MapKind, keys: readonly Key[] = [], values: Value[] = [], offset = -1, slots?: Slots) {
    this.#slots = keys.length > MAX_SCANNED_KEYS ? slots : undefined;
    this.kind = kind;
    this.keys = keys;
    this.values = values;
    this.offset = offset;
  }

  /** The position in `keys` and `values`, or -1. */
  slotOf(key: Key): number {
    if (mapKindFor(key) !== this.kind) return -1;
    const { keys } = this;
    if (!this.#slots) {
      if (keys.length <= MAX_SCANNED_KEYS) return keys.findIndex((other) => equalKeys(key, other));
      this.#slots = new Map();
      for (let slot = 0; slot < keys.length; slot++) this.#slots.set(identityOf(keys[slot]!), slot);
    }
    return this.#slots.get(identityOf(key)) ?? -1;
  }

  get(key: Key): Value | undefined {
    const slot = this.slotOf(key);
    return slot < 0 ? undefined : this.values[slot];
  }

  /** Gives the value that it replaces. A key keeps its first spelling. */
  set(key: Key, value: Value): Value | undefined {
    const slot = this.slotOf(key);
    if (slot >= 0) {
      const replaced = this.values[slot];
      this.values[slot] = value;
      return replaced;
    }
    this.#slots?.set(identityOf(key), this.keys.length);
    this.#keysToChange().push(key);
    this.values.push(value);
    this.#sorted?.keys.add(key);
    return undefined;
  }

  /** Gives the value that it removes. */
  delete(key: Key): Value | undefined {
    const slot = this.slotOf(key);
    if (slot < 0) return undefined;
    const removed = this.values[slot];
    const keys = this.#keysToChange();
    const [lastKey, lastValue] = [keys.pop()!, this.values.pop() as Value];
    if (slot < this.keys.length) {
      keys[slot] = lastKey;
      this.values[slot] = lastValue;
      this.#slots?.set(identityOf(lastKey), slot);
    }
    this.#slots?.delete(identityOf(key));
    this.#sorted?.keys.delete(key);
    return removed;
  }

  clear(): void {
    this.keys = this.#ownKeys = [];
    this.values.length = 0;
    this.#slots = this.#sorted = undefined;
  }

  /** How many keys `sortedKeys` has yet to sort. */
  get unsortedCount(): number {
    return this.#sorted ? 0 : this.keys.length;
  }

  /** As JContainers orders them. */
  sortedKeys(order: LoadOrder): Omit<SortedList<Key>, 'add' | 'delete'> {
    if (!this.#sorted || (this.kind === 'JFormMap' && this.#sorted.order !== order)) {
      this.#sorted = { keys: new SortedList(this.keys, (a, b) => compareKeys(a, b, order)), order };
    }
    return this.#sorted.keys;
  }

  #keysToChange(): Key[] {
    return (this.keys = this.#ownKeys ??= this.keys.slice());
  }
}

export function isContainer(value: Value | undefined): value is Container {
  return value instanceof JArray || value instanceof KeyedMap;
}

/** The kind of map that has keys like this one. */
export function mapKindFor(key: Key): MapKind {
  return typeof key === 'string' ? 'JMap' : typeof key === 'number' ? 'JIntMap' : 'JFormMap';
}

/** Whether the container has keys of this one's type. */
export function takesKey(container: Container, key: Key): boolean {
  return container.kind === 'JArray' ? typeof key === 'number' : container.kind === mapKindFor(key);
}

/** Equal for two spellings of one key. */
export function identityOf(key: Key): string | number {
  return typeof key === 'string' ? foldCase(key) : typeof key === 'number' ? key : key.key;
}

/** As a file has it. */
export function spellKey(key: Key): string {
  return typeof key === 'object' ? key.text : String(key);
}

/** A stretch of a container's keys and values, in JContainers' order. */
export function entriesOf(container: Container, order: LoadOrder, from = 0, to?: number): [Key, Value][] {
  return container.kind === 'JArray'
    ? container.values.slice(from, to).map((value, index) => [from + index, value])
    : container
        .sortedKeys(order)
        .slice(from, to)
        .map((key) => [key, container.get(key) as Value]);
}

export function equalKeys(a: Key, b: Key): boolean {
  if (typeof a === 'string') return equalFolded(a, b as string);
  return typeof a === 'number' ? a === b : a.id === (b as Form).id && a.key === (b as Form).key;
}

function compareKeys(a: Key, b: Key, order: LoadOrder): number {
  if (typeof a === 'string') return compareFolded(a, b as string);
  return typeof a === 'number' ? a - (b as number) : order.compare(a, b as Form);
}
