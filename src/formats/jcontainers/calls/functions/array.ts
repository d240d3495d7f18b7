import { slotAt, type JArray, type Value } from '../../model/containers.ts';
import { convert, typeCodeOf, typeOf, ZEROS } from '../../model/values.ts';
import { areEqual, arrayWithSize, eraseRange, find, insertAt, setAt, slotIn, sort } from '../array-calls.ts';
import type { Game } from '../game.ts';
import { array, define, forEachType, int, ZERO_ARGUMENTS, type JcFunction, type Parameter } from './signature.ts';
import { sizeFunctions } from './value.ts';

const WHOLE_WORDS = { int: 'Integer', float: 'Float', string: 'String', form: 'Form', object: 'Object' } as const;
const LIST_WORDS = { int: 'Int', float: 'Float', string: 'String', form: 'Form' } as const;
const LIST_TYPES = ['int', 'float', 'string', 'form'] as const;
const INDEX = int('index');
const BOOLEANS: Parameter<boolean[]> = { name: 'values', type: 'bool[]' };
const AT = int('at', -1);

function subArray(game: Game, { values }: JArray, start: number, end: number): JArray | null {
  if (start >= 0 && start < end && end <= values.length) return game.newArray(values.slice(start, end));
  game.notes.add('jc-bad-index', `It needs 0 <= start < end <= ${values.length}, and got ${start} and ${end}.`);
  return null;
}

function swapItems(game: Game, { values }: JArray, first: number, second: number): void {
  const [a, b] = [slotIn(game, values.length, first), slotIn(game, values.length, second)];
  if (a >= 0 && b >= 0) [values[a], values[b]] = [values[b] as Value, values[a] as Value];
}

function unique(game: Game, subject: JArray): JArray {
  const { values } = sort(game, subject);
  game.filter(subject, (value, index) => index === 0 || !areEqual(value, values[index - 1] as Value));
  return subject;
}

function writeToList(type: (typeof LIST_TYPES)[number]): JcFunction {
  const target: Parameter<Value[]> = { name: 'targetArray', type: `${type}[]`, filled: true };
  const otherwise: Parameter<Value> = { name: 'defaultRead', type, default: ZERO_ARGUMENTS[type] };
  return define(
    `JArray.writeTo${WHOLE_WORDS[type]}PArray`,
    [array(), target, int('writeAtIdx', 0), int('stopWriteAtIdx', -1), int('readIdx', 0), otherwise],
    'bool',
    'Fills a range of a Papyrus array, with both ends. A value of another type, even an int for a float, becomes `defaultRead`. False if the JArray has too few values.',
    ({ notes, budget }, { values }, list, writeAt, stopAt, readAt, fallback) => {
      const [first, last] = [slotAt(writeAt, list.length), slotAt(stopAt, list.length)];
      const from = slotAt(readAt, values.length);
      if (first < 0 || last < first || from < 0 || from + last - first >= values.length) {
        const message = `A JArray of ${values.length} cannot fill ${writeAt} to ${stopAt} of an array of ${list.length}, reading from ${readAt}, so nothing was written.`;
        notes.add('jc-bad-index', message);
        return false;
      }
      budget.spend(last - first);
      for (let slot = first; slot <= last; slot++) {
        const value = values[from + slot - first] as Value;
        list[slot] = typeOf(value) === type ? value : fallback;
      }
      return true;
    },
  );
}

export const ARRAY_FUNCTIONS: readonly JcFunction[] = [
  define('JArray.object', [], 'object', 'A new, empty JArray.', (game) => game.newArray()),
  define(
    'JArray.objectWithSize',
    [int('size')],
    'object',
    'A new JArray of nones. 0 for a negative size.',
    arrayWithSize,
  ),
  ...LIST_TYPES.map((type) => {
    const values: Parameter<Value[]> = { name: 'values', type: `${type}[]` };
    const summary = 'A new JArray of these values.';
    return define(`JArray.objectWith${LIST_WORDS[type]}s`, [values], 'object', summary, (game, list) =>
      game.newArray(list),
    );
  }),
  define('JArray.objectWithBooleans', [BOOLEANS], 'object', 'A new JArray of the ints 1 and 0.', (game, values) =>
    game.newArray(values.map(Number)),
  ),
  ...LIST_TYPES.map((type) =>
    define(
      `JArray.as${LIST_WORDS[type]}Array`,
      [array()],
      `${type}[]`,
      'Every value, with a zero for each one of another type.',
      (_, { values }) => values.map((value) => convert(value, type) ?? ZEROS[type]),
    ),
  ),
  ...LIST_TYPES.map(writeToList),
  ...forEachType(({ type, suffix, value, fallback }) => [
    define(
      `JArray.get${suffix}`,
      [array(), INDEX, fallback],
      type,
      'The value at the index. A negative index counts from the end.',
      (game, { values }, index, otherwise) => {
        const slot = slotIn(game, values.length, index);
        return slot < 0 ? otherwise : game.readAs(values[slot] as Value, type);
      },
    ),
    define(`JArray.set${suffix}`, [array(), INDEX, value], null, 'Replaces a value. It never grows the array.', setAt),
    define(
      `JArray.add${suffix}`,
      [array(), value, AT],
      null,
      'Inserts a value. -1 appends, and -2 inserts before the last.',
      (game, subject, added, at) => insertAt(game, subject, [added], at),
    ),
    define(
      `JArray.find${suffix}`,
      [array(), value, int('start', 0)],
      'int',
      'The index of an equal value of the same type, or -1. A negative start searches backward.',
      find,
      { withoutObject: -1 },
    ),
    define(
      `JArray.count${WHOLE_WORDS[type]}`,
      [array(), value],
      'int',
      'How many values are equal.',
      (game, { values }, wanted) => {
        game.budget.spend(values.length / 4);
        return values.reduce<number>((count, other) => count + Number(areEqual(other, wanted)), 0);
      },
    ),
    define(
      `JArray.erase${WHOLE_WORDS[type]}`,
      [array(), value],
      'int',
      'Removes the equal values, and says how many.',
      (game, subject, wanted) => game.filter(subject, (other) => !areEqual(other, wanted)),
    ),
  ]),
  define(
    'JArray.addFromArray',
    [array(), array('source'), AT],
    null,
    'Inserts another array’s values. An array is not added to itself.',
    (game, subject, source, at) => (subject === source ? undefined : insertAt(game, subject, source.values, at)),
  ),
  define('JArray.valueType', [array(), INDEX], 'int', 'The type code of the value, or 0.', (_, subject, index) =>
    typeCodeOf(subject.get(index)),
  ),
  ...sizeFunctions('JArray', array()),
  define('JArray.swapItems', [array(), int('first'), int('second')], null, 'Swaps two values.', swapItems),
  define('JArray.eraseIndex', [array(), INDEX], null, 'Removes one value.', (game, subject, index) =>
    eraseRange(game, subject, index, index),
  ),
  define(
    'JArray.eraseRange',
    [array(), int('first'), int('last')],
    null,
    'Removes a range, with both ends.',
    eraseRange,
  ),
  define(
    'JArray.subArray',
    [array(), int('start'), int('end')],
    'object',
    'A new JArray of a range, without `end`.',
    subArray,
  ),
  define('JArray.sort', [array()], 'object', 'Sorts by type code, then by value, and gives the array.', sort),
  define('JArray.unique', [array()], 'object', 'Sorts, removes repeats, and gives the array.', unique),
  define('JArray.reverse', [array()], 'object', 'Reverses the array, and gives it.', ({ budget }, subject) => {
    budget.spend(subject.values.length / 4);
    subject.values.reverse();
    return subject;
  }),
];
