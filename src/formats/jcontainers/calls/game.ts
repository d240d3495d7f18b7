import { quote } from '../../../core/diagnostics/wording.ts';
import type { Document } from '../documents/read.ts';
import type { Budget } from '../model/budget.ts';
import { isContainer, JArray, type Container, type Key, type KeyedMap, type Value } from '../model/containers.ts';
import { NO_FORM } from '../model/form.ts';
import type { LoadOrder } from '../model/load-order.ts';
import { convert, describeValue, ZEROS, type ReadType } from '../model/values.ts';
import { explainZero } from '../paths/reasons.ts';
import type { Solution } from '../paths/solve.ts';
import type { GameFiles } from './game-files.ts';
import type { Heap } from './heap.ts';
import type { Notes } from './notes.ts';

/** Moving an array's values along is far cheaper than any other work on them. */
const VALUES_MOVED_PER_UNIT = 512;

export type ReadStored = (file: { readonly sha256: string; readonly bytes: Uint8Array }) => Document;

/** All that a run's calls act on. Containers are changed only through it, so that the heap knows every owner. */
export class Game {
  readonly heap: Heap;
  readonly files: GameFiles;
  readonly order: LoadOrder;
  readonly notes: Notes;
  readonly budget: Budget;
  /** Gives cached documents, which must not be changed. */
  readonly readStored: ReadStored;
  /** Whether another domain has, or had, the object of this identifier. */
  readonly isAnothers: (id: number) => boolean;

  constructor(parts: Pick<Game, 'heap' | 'files' | 'order' | 'notes' | 'budget' | 'readStored' | 'isAnothers'>) {
    this.heap = parts.heap;
    this.files = parts.files;
    this.order = parts.order;
    this.notes = parts.notes;
    this.budget = parts.budget;
    this.readStored = parts.readStored;
    this.isAnothers = parts.isAnothers;
  }

  newArray(values: Value[] = []): JArray {
    this.budget.spend(values.length);
    return this.heap.adopt(new JArray(values));
  }

  /** Sets a map's key, or an array's existing index. */
  put(container: Container, key: Key, value: Value): void {
    const replaced = container.get(key);
    if (container.kind === 'JArray') container.values[container.slotOf(key)] = value;
    else container.set(key, value);
    this.heap.own(value);
    this.heap.disown(replaced);
    if (container === this.heap.jdb) this.#checkStorageClash(key as string, replaced, value);
  }

  remove(map: KeyedMap, key: Key): boolean {
    const removed = map.delete(key);
    this.heap.disown(removed);
    return removed !== undefined;
  }

  /** Replaces `count` of an array's values, from `start`, with others. */
  splice(array: JArray, start: number, count: number, added: readonly Value[] = []): void {
    const { values } = array;
    this.budget.spend(added.length + (values.length - start) / VALUES_MOVED_PER_UNIT);
    for (const value of added) this.heap.own(value);
    let removed: Value[];
    if (added.length <= 1) removed = values.splice(start, count, ...added);
    else {
      this.budget.spend(values.length - start);
      const tail = values.splice(start);
      removed = tail.splice(0, count);
      for (const part of [added, tail]) for (const value of part) values.push(value);
    }
    for (const value of removed) this.heap.disown(value);
  }

  /** Keeps only the values that pass, and gives how many did not. */
  filter(array: JArray, keeps: (value: Value, index: number) => boolean): number {
    const before = array.values;
    this.budget.spend(before.length);
    array.values = before.filter((value, index) => keeps(value, index) || void this.heap.disown(value));
    return before.length - array.values.length;
  }

  clear(container: Container): void {
    for (const value of container.values) this.heap.disown(value);
    if (container.kind === 'JArray') container.values = [];
    else container.clear();
  }

  /** What a getter makes of a value that it found. */
  readAs(value: Value, type: ReadType, emptiness?: Solution['nothingToCompare']): Value {
    const converted = convert(value, type);
    if (converted !== undefined) return converted;
    // A none is how an object or form slot says that it is empty.
    const empty = value === null && (type === 'object' || type === 'form') && !emptiness;
    if (!empty) this.notes.add('jc-wrong-type', () => explainZero(value, type, emptiness).message);
    return ZEROS[type];
  }

  /** Whether a map can have this key. */
  allowsKey(key: Key): boolean {
    if (key !== '' && key !== NO_FORM) return true;
    this.notes.add(
      'jc-bad-key',
      `The key ${key === '' ? '""' : 'None'} is never read or set, so the call did nothing.`,
    );
    return false;
  }

  #checkStorageClash(key: string, replaced: Value | undefined, value: Value): void {
    const isStorage = (held: Value): boolean => isContainer(held) && held.kind === 'JFormMap';
    if (replaced === undefined || replaced === null || value === null) return;
    if (isStorage(replaced) === isStorage(value)) return;
    const message = isStorage(replaced)
      ? `${quote(key)} was a JFormDB storage. It is now ${describeValue(value)}, and every form’s entry is gone.`
      : `The JDB key ${quote(key)} held ${describeValue(replaced)}, which a JFormDB storage of that name has replaced.`;
    this.notes.add('jc-storage-clash', `${message} Give the JDB key and the storage different names.`);
  }
}
