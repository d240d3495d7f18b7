import type { Container, ContainerKind, JArray, KeyedMap, Value } from '../../model/containers.ts';
import type { Form } from '../../model/form.ts';
import { SUFFIXES, type ReadType } from '../../model/values.ts';
import type { Game } from '../game.ts';

export type ElementType = ReadType | 'bool';
export type PapyrusType = ElementType | `${Exclude<ElementType, 'object'>}[]`;
/** The result of a call that depends on what only the player's game knows. */
export const ONLY_THE_GAME = Symbol('only the game');
export type Result = Value | boolean | readonly Value[] | typeof ONLY_THE_GAME | void;

export interface Parameter<Passed = unknown> {
  readonly name: string;
  readonly type: PapyrusType;
  /** As a request would give it. Without one, the argument is required. */
  readonly default?: number | string | boolean | null;
  /** An object that the call cannot do without: if it is 0, dead or of another kind, the function does not run. */
  readonly needs?: ContainerKind | 'any';
  /** An array that the function writes into. */
  readonly filled?: boolean;
  /** Never set: it carries the type that `run` gets. */
  readonly passed?: Passed;
}

/** Runs Lua code. Undefined if the code failed. */
export type Evaluate = (object: Container | null, code: string) => Value | undefined;

export interface Runtime {
  readonly game: Game;
  readonly evaluate: Evaluate;
}

export interface JcFunction {
  readonly name: string;
  readonly parameters: readonly Parameter[];
  readonly returns: PapyrusType | null;
  readonly summary: string;
  /** The result when a needed object is lacking. Otherwise it is the `default`, `end` or `onErrorReturn` argument, or the type's zero. */
  readonly withoutObject?: Result;
  /** It only asks about its object, so a dead one is no mistake. */
  readonly probes?: boolean;
  readonly needsLua?: boolean;
  readonly run: (runtime: Runtime, args: readonly unknown[]) => Result;
}

type Arguments<Parameters extends readonly Parameter[]> = {
  [Position in keyof Parameters]: Parameters[Position] extends Parameter<infer Passed> ? Passed : never;
};

export function define<const Parameters extends readonly Parameter[]>(
  name: string,
  parameters: Parameters,
  returns: PapyrusType | null,
  summary: string,
  run: (game: Game, ...args: Arguments<Parameters>) => Result,
  traits?: Pick<JcFunction, 'withoutObject' | 'probes'>,
): JcFunction {
  const call: JcFunction['run'] = ({ game }, args) => run(game, ...(args as Arguments<Parameters>));
  return { name, parameters, returns, summary, run: call, ...traits };
}

export const int = (name: string, fallback?: number): Parameter<number> => ({ name, type: 'int', default: fallback });
export const text = (name: string, fallback?: string): Parameter<string> => ({
  name,
  type: 'string',
  default: fallback,
});
export const flag = (name: string, fallback?: boolean): Parameter<boolean> => ({
  name,
  type: 'bool',
  default: fallback,
});
export const form = (name: string): Parameter<Form> => ({ name, type: 'form' });

/** An object that may be 0. */
export const maybe = (name: string): Parameter<Container | null> => ({ name, type: 'object' });
export const object = (name = 'object'): Parameter<Container> => ({ name, type: 'object', needs: 'any' });
export const array = (name = 'object'): Parameter<JArray> => ({ name, type: 'object', needs: 'JArray' });
export const map = (kind: KeyedMap['kind'], name = 'object'): Parameter<KeyedMap> => ({
  name,
  type: 'object',
  needs: kind,
});

export const ZERO_ARGUMENTS = { int: 0, float: 0, string: '', form: null, object: 0 } as const;

export interface Typed {
  readonly type: ReadType;
  /** `Int`, `Flt`, `Str`, `Form` or `Obj`. */
  readonly suffix: string;
  readonly value: Parameter<Value>;
  readonly fallback: Parameter<Value>;
}

/** Defines a family such as `getInt`, `getFlt`, `getStr`, `getForm` and `getObj`. */
export function forEachType(family: (typed: Typed) => JcFunction[]): JcFunction[] {
  const members = (Object.keys(SUFFIXES) as ReadType[]).map((type) =>
    family({
      type,
      suffix: SUFFIXES[type],
      value: { name: 'value', type },
      fallback: { name: 'default', type, default: ZERO_ARGUMENTS[type] },
    }),
  );
  return members[0]!.flatMap((_, position) => members.map((ofType) => ofType[position]!));
}

export const PATH = text('path');
export const CREATE_MISSING_KEYS = flag('createMissingKeys', false);
