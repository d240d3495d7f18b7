import { countOf } from '../../../core/diagnostics/wording.ts';
import { isContainer, slotAt, type JArray, type Value } from '../model/containers.ts';
import { Float } from '../model/float.ts';
import { Form } from '../model/form.ts';
import { compareFolded, equalFolded } from '../model/text.ts';
import { typeCodeOf } from '../model/values.ts';
import type { Game } from './game.ts';

/** The position that an index names, or -1 with a diagnostic. */
export function slotIn({ notes }: Game, length: number, index: number): number {
  const slot = slotAt(index, length);
  if (slot < 0)
    notes.add('jc-bad-index', () => `Index ${index} is outside a container of ${countOf(length, 'value')}.`);
  return slot;
}

export function setAt(game: Game, array: JArray, index: number, value: Value): void {
  if (slotIn(game, array.values.length, index) >= 0) game.put(array, index, value);
}

export function eraseRange(game: Game, array: JArray, first: number, last: number): void {
  const from = slotIn(game, array.values.length, first);
  const to = from < 0 ? -1 : slotIn(game, array.values.length, last);
  if (to < 0) return;
  if (from <= to) game.splice(array, from, to - from + 1);
  else game.notes.add('jc-bad-index', `The range ${first} to ${last} runs backward, so nothing was erased.`);
}

/** There is one more place to insert than there are values, so -1 appends. */
export function insertAt(game: Game, array: JArray, values: readonly Value[], at: number): void {
  const { length } = array.values;
  const slot = slotAt(at, length + 1);
  if (slot >= 0) game.splice(array, slot, 0, values);
  else
    game.notes.add('jc-bad-index', `An array of ${countOf(length, 'value')} has no place ${at}, so nothing was added.`);
}

export function arrayWithSize(game: Game, size: number): JArray | null {
  if (size < 0) {
    game.notes.add('jc-bad-index', `An array cannot have ${size} values, so the call gave 0.`);
    return null;
  }
  game.heap.checkRoomFor(size);
  return game.newArray(new Array<Value>(size).fill(null));
}

/** Needs the same type, so 1 is not 1.0. Strings ignore case. */
export function areEqual(a: Value, b: Value): boolean {
  if (typeof a === 'string') return typeof b === 'string' && equalFolded(a, b);
  if (a instanceof Float) return b instanceof Float && a.value === b.value;
  return a instanceof Form ? b instanceof Form && a.key === b.key : a === b;
}

export function find(game: Game, { values }: JArray, wanted: Value, start: number): number {
  if (values.length === 0) return -1;
  const first = slotIn(game, values.length, start);
  if (first < 0) return -1;
  const direction = start < 0 ? -1 : 1;
  let slot = first;
  while (slot >= 0 && slot < values.length && !areEqual(values[slot] as Value, wanted)) slot += direction;
  game.budget.spend(Math.abs(slot - first) / 4);
  if (slot < 0 || slot === values.length) return -1;
  if (start < 0) game.notes.pluginDiffers('When it searches backward, the plugin gives the index plus 1.');
  return slot;
}

/** By type code, then by value. The plugin orders containers by their address, and Loadstone by their age. */
export function sort({ order, heap, budget }: Game, array: JArray): JArray {
  const compare = (a: Value, b: Value): number => {
    if (typeof a === 'number' && typeof b === 'number') return a - b;
    if (typeof a === 'string' && typeof b === 'string') return compareFolded(a, b);
    if (a instanceof Float && b instanceof Float) return a.value - b.value || 0;
    if (a instanceof Form && b instanceof Form) return order.compare(a, b);
    if (isContainer(a) && isContainer(b)) return heap.lifeOf(a).serial - heap.lifeOf(b).serial;
    return typeCodeOf(a) - typeCodeOf(b);
  };
  budget.spend(array.values.length * Math.log2(array.values.length + 1));
  array.values.sort(compare);
  return array;
}
