import type { Container, Value } from '../../model/containers.ts';
import { Float } from '../../model/float.ts';
import { describeValue, nameOfType, typeOf, ZEROS, type ReadType } from '../../model/values.ts';
import { planAssignment, type Assignment } from '../../paths/follow.ts';
import { areEqual } from '../array-calls.ts';
import type { Game } from '../game.ts';
import { plan } from '../path-calls.ts';
import {
  CREATE_MISSING_KEYS,
  define,
  forEachType,
  object,
  PATH,
  ZERO_ARGUMENTS,
  type JcFunction,
  type Parameter,
} from './signature.ts';

type Arithmetic = (held: number, value: number) => number;

const ON_INTS: Readonly<Record<string, Arithmetic>> = {
  Add: (a, b) => (a + b) | 0,
  Mult: Math.imul,
  Div: (a, b) => (a / b) | 0,
  Mod: (a, b) => (a % b) | 0,
  And: (a, b) => a & b,
  Or: (a, b) => a | b,
  Xor: (a, b) => a ^ b,
};
const ON_FLOATS: Readonly<Record<string, Arithmetic>> = {
  Add: (a, b) => a + b,
  Mult: (a, b) => a * b,
  Div: (a, b) => a / b,
};

const optional = (name: string, type: ReadType): Parameter<Value> => ({ name, type, default: ZERO_ARGUMENTS[type] });

interface Target {
  readonly root: Container;
  readonly path: string;
  readonly create: boolean;
  readonly type: ReadType;
}

/** What is at the path, where a new key holds a none, and the way to replace it. Undefined for a miss. */
function slotAt(game: Game, { root, path, create }: Target): { held: Value; store(value: Value): void } | undefined {
  const found = plan(game, root, path, null, create);
  return (
    found && {
      held: found.container.get(found.key) ?? null,
      store(value) {
        const { container, key, value: wrapped } = planAssignment(root, path, value, create, game.order) as Assignment;
        game.put(container, key, wrapped);
      },
    }
  );
}

/** Gives the earlier value. Undefined for a miss, and for a value of another type. */
function change(game: Game, target: Target, next: (held: Value) => Value): Value | undefined {
  const slot = slotAt(game, target);
  if (!slot) return undefined;
  const { held } = slot;
  if (held !== null && typeOf(held) !== target.type) {
    const message = `The value is ${describeValue(held)}, not ${nameOfType(target.type)}, so it stays and the call gave onErrorReturn.`;
    game.notes.add('jc-wrong-type', message);
    return undefined;
  }
  slot.store(next(held));
  return held ?? ZEROS[target.type];
}

function fetchFunction(name: string, type: 'int' | 'float', apply: Arithmetic): JcFunction {
  const value: Parameter<Value> = { name: 'value', type };
  const numberOf = (given: Value): number => (given instanceof Float ? given.value : (given as number));
  return define(
    `JAtomic.fetch${name}${type === 'int' ? 'Int' : 'Flt'}`,
    [object(), PATH, value, optional('initialValue', type), CREATE_MISSING_KEYS, optional('onErrorReturn', type)],
    type,
    'Applies the operation to the value at the path, and gives the earlier one. A none counts as `initialValue`, yet gives 0. A miss or another type gives `onErrorReturn`.',
    (game, root, path, operand, initial, create, onError) => {
      if (operand === 0 && (name === 'Div' || name === 'Mod')) {
        game.notes.add('jc-division-by-zero', 'The plugin crashes on this. Here the call gave onErrorReturn.');
        return onError;
      }
      const next = (held: Value): Value => {
        const result = apply(numberOf(held ?? initial), numberOf(operand));
        return type === 'int' ? result : new Float(result);
      };
      const earlier = change(game, { root, path, create, type }, next);
      return earlier === undefined ? onError : earlier;
    },
  );
}

export const ATOMIC_FUNCTIONS: readonly JcFunction[] = [
  ...Object.entries(ON_INTS).map(([name, apply]) => fetchFunction(name, 'int', apply)),
  ...Object.entries(ON_FLOATS).map(([name, apply]) => fetchFunction(name, 'float', apply)),
  ...forEachType(({ type, suffix, value }) => [
    define(
      `JAtomic.exchange${suffix}`,
      [object(), PATH, value, CREATE_MISSING_KEYS, optional('onErrorReturn', type)],
      type,
      'Stores the value, and gives the earlier one. A miss or another type gives `onErrorReturn`.',
      (game, root, path, stored, create, onError) => {
        const earlier = change(game, { root, path, create, type }, () => stored);
        return earlier === undefined ? onError : earlier;
      },
    ),
    define(
      `JAtomic.compareExchange${suffix}`,
      [
        object(),
        PATH,
        { ...value, name: 'desired' },
        { ...value, name: 'expected' },
        CREATE_MISSING_KEYS,
        optional('onErrorReturn', type),
      ],
      type,
      'Stores `desired` only over `expected`, and gives the earlier value. A miss gives `onErrorReturn`.',
      (game, root, path, desired, expected, create, onError) => {
        const slot = slotAt(game, { root, path, create, type });
        if (!slot) return onError;
        slot.store(areEqual(slot.held, expected) ? desired : slot.held);
        return typeOf(slot.held) === type ? slot.held : ZEROS[type];
      },
    ),
  ]),
];
