import { equalKeys, KeyedMap, type Key, type MapKind, type Value } from '../../model/containers.ts';
import { typeCodeOf, ZEROS } from '../../model/values.ts';
import { slotIn } from '../array-calls.ts';
import type { Game } from '../game.ts';
import { allKeys, allValues, getValue, keyAfter, setValue } from '../map-calls.ts';
import { define, flag, forEachType, int, map, ZERO_ARGUMENTS, type JcFunction, type Parameter } from './signature.ts';
import { sizeFunctions } from './value.ts';

const KEY_TYPES = { JMap: 'string', JFormMap: 'form', JIntMap: 'int' } as const;

function nextKey(game: Game, subject: KeyedMap, previous: Key, end: Key): Key {
  if (subject.kind === 'JMap') return keyAfter(game, subject, previous === '' ? undefined : previous) ?? end;
  const next = keyAfter(game, subject, equalKeys(previous, end) ? undefined : previous);
  return (next !== undefined && equalKeys(next, end) ? keyAfter(game, subject, next) : next) ?? end;
}

function addPairs(game: Game, subject: KeyedMap, source: KeyedMap, override: boolean): void {
  if (subject === source) return;
  game.budget.spend(source.keys.length);
  source.keys.forEach((key, slot) => {
    if (override || subject.slotOf(key) < 0) game.put(subject, key, source.values[slot] as Value);
  });
}

function functionsOf(kind: MapKind): JcFunction[] {
  const keyType = KEY_TYPES[kind];
  const self = map(kind);
  const key: Parameter<Key> = { name: 'key', type: keyType };
  const optionalKey = (name: string): Parameter<Key> => ({ name, type: keyType, default: ZERO_ARGUMENTS[keyType] });
  const valueAt = (game: Game, subject: KeyedMap, wanted: Key): Value | undefined =>
    game.allowsKey(wanted) ? subject.get(wanted) : undefined;
  return [
    define(`${kind}.object`, [], 'object', `A new, empty ${kind}.`, ({ heap }) => heap.adopt(new KeyedMap(kind))),
    ...forEachType(({ type, suffix, value, fallback }) => [
      define(
        `${kind}.get${suffix}`,
        [self, key, fallback],
        type,
        'The key’s value. Only an absent key gives the default.',
        (game, subject, wanted, otherwise) => getValue(game, subject, wanted, type, otherwise),
      ),
      define(`${kind}.set${suffix}`, [self, key, value], null, 'Adds the key, or replaces its value.', setValue),
      define(
        `${kind}.insert${suffix}`,
        [self, key, value],
        type,
        'Adds the key if it is absent, and gives the value that is now there.',
        (game, subject, wanted, added) => {
          if (!game.allowsKey(wanted)) return ZEROS[type];
          if (subject.slotOf(wanted) < 0) game.put(subject, wanted, added);
          return game.readAs(subject.get(wanted) as Value, type);
        },
      ),
    ]),
    define(
      `${kind}.hasKey`,
      [self, key],
      'bool',
      'Whether it has the key.',
      (...args) => valueAt(...args) !== undefined,
    ),
    define(`${kind}.valueType`, [self, key], 'int', 'The type code of the key’s value, or 0.', (...args) =>
      typeCodeOf(valueAt(...args)),
    ),
    define(
      `${kind}.removeKey`,
      [self, key],
      'bool',
      'Removes the key, and says whether it was there.',
      (game, subject, wanted) => game.allowsKey(wanted) && game.remove(subject, wanted),
    ),
    ...sizeFunctions(kind, self),
    define(`${kind}.allKeys`, [self], 'object', 'A new JArray of the keys, in order.', allKeys),
    define(`${kind}.allValues`, [self], 'object', 'A new JArray of the values, in key order.', allValues),
    define(`${kind}.allKeysPArray`, [self], `${keyType}[]`, 'The keys, in order.', ({ order }, subject) =>
      subject.sortedKeys(order).slice(),
    ),
    define(
      `${kind}.getNthKey`,
      [self, int('index')],
      keyType,
      'The key at this position. A negative index counts from the end.',
      (game, subject, index) =>
        subject.sortedKeys(game.order).at(slotIn(game, subject.keys.length, index)) ?? ZEROS[keyType],
    ),
    define(
      `${kind}.nextKey`,
      [self, optionalKey('previous'), optionalKey('end')],
      keyType,
      kind === 'JMap'
        ? 'The key after `previous`, or the first after "". It gives `end` after the last key or an unknown one.'
        : 'The key after `previous`, or the first after `end`. It gives `end` after the last key or an unknown one, and skips a key equal to `end`.',
      nextKey,
    ),
    define(
      `${kind}.addPairs`,
      [self, map(kind, 'source'), flag('overrideDuplicates')],
      null,
      'Adds another map’s keys and values.',
      addPairs,
    ),
  ];
}

export const MAP_FUNCTIONS: readonly JcFunction[] = (['JMap', 'JFormMap', 'JIntMap'] as const).flatMap(functionsOf);
