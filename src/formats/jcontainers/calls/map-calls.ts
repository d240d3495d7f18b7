import { quote } from '../../../core/diagnostics/wording.ts';
import { spellKey, type JArray, type Key, type KeyedMap, type Value } from '../model/containers.ts';
import type { ReadType } from '../model/values.ts';
import type { Game } from './game.ts';

export function getValue(game: Game, map: KeyedMap, key: Key, type: ReadType, fallback: Value): Value {
  if (!game.allowsKey(key)) return fallback;
  const value = map.get(key);
  if (value !== undefined) return game.readAs(value, type);
  game.notes.add('jc-no-value', () => `There is no key ${quote(spellKey(key))}, so the call gave its default.`);
  return fallback;
}

export function setValue(game: Game, map: KeyedMap, key: Key, value: Value): void {
  if (game.allowsKey(key)) game.put(map, key, value);
}

export function allKeys(game: Game, map: KeyedMap): JArray {
  return game.newArray(map.sortedKeys(game.order).slice());
}

export function allValues(game: Game, map: KeyedMap): JArray {
  return game.newArray(
    map
      .sortedKeys(game.order)
      .slice()
      .map((key) => map.get(key) as Value),
  );
}

/** The first key if there is no `previous`. Undefined after the last key, and after one that is not there. */
export function keyAfter({ order }: Game, map: KeyedMap, previous: Key | undefined): Key | undefined {
  if (previous === undefined) return map.sortedKeys(order).at(0);
  return map.slotOf(previous) < 0 ? undefined : map.sortedKeys(order).after(previous);
}
