import { writeToFile } from '../json-files.ts';
import { allKeys, allValues } from '../map-calls.ts';
import { assign, probe, solveValue } from '../path-calls.ts';
import { CREATE_MISSING_KEYS, define, forEachType, maybe, PATH, text, type JcFunction } from './signature.ts';

export const JDB_FUNCTIONS: readonly JcFunction[] = [
  ...forEachType(({ type, suffix, value, fallback }) => [
    define(
      `JDB.solve${suffix}`,
      [PATH, fallback],
      type,
      'The value at the path, from JDB’s root.',
      (game, path, otherwise) => solveValue(game, game.heap.jdb, path, type, otherwise),
    ),
    define(
      `JDB.solve${suffix}Setter`,
      [PATH, value, CREATE_MISSING_KEYS],
      'bool',
      'Sets the value at the path, and says whether it could.',
      (game, ...args) => assign(game, game.heap.jdb, ...args),
    ),
  ]),
  define(
    'JDB.hasPath',
    [PATH],
    'bool',
    'Whether the path reaches a value.',
    (game, path) => probe(game, game.heap.jdb, path) !== undefined,
  ),
  define(
    'JDB.setObj',
    [text('key'), maybe('object')],
    null,
    'Stores the object under a key, which is not a path. 0 removes the key.',
    (game, key, container) => {
      if (!game.allowsKey(key)) return;
      if (!container) return void game.remove(game.heap.jdb, key);
      game.put(game.heap.jdb, key, container);
      if (/[.[]/.test(key))
        game.notes.add('jc-bad-key', 'This takes a key, not a path. No path can reach a key with a dot or a [.');
    },
  ),
  define('JDB.allKeys', [], 'object', 'A new JArray of the root’s keys.', (game) => allKeys(game, game.heap.jdb)),
  define('JDB.allValues', [], 'object', 'A new JArray of the root’s values.', (game) => allValues(game, game.heap.jdb)),
  define('JDB.writeToFile', [text('file')], null, 'Writes all of JDB as JSON.', (game, file) =>
    writeToFile(game, game.heap.jdb, file),
  ),
  define('JDB.root', [], 'object', 'The JMap that JDB is.', ({ heap }) => heap.jdb),
];
