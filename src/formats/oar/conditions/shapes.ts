// The few ways in which a condition can test the world. Each gives the part of a table row that says how.
import { parseIdentifier, PLAYER, type FormIdentifier } from '../../../core/forms/identifier.ts';
import {
  ACTOR_FIELDS,
  HAND_FIELDS,
  IDENTITY_FIELDS,
  TARGET_FIELDS,
  WORLD_FIELDS,
  type Field,
} from '../../../core/snapshot/fields.ts';
import { ZERO, type Component } from './arguments.ts';
import type { Fact, Subject } from './facts.ts';
import type { Scope } from './scope.ts';
import { viewOf, type Quantity, type Reading, type Test, type TestPool } from './tests.ts';

export interface Behaviour {
  readonly components: readonly Component[];
  /** The snapshot's fields that it reads, for the reference. */
  readonly reads: string;
  /** It is also run on nobody. Any other test is false there. */
  readonly needsNobody?: boolean;
  /** Undefined for a condition that holds others. */
  readonly test?: (scope: Scope) => Test;
}

export const PLAYER_BASE = parseIdentifier('0x7~Skyrim.esm');
export const WARHAMMER_KEYWORD = parseIdentifier('0x6D930~Skyrim.esm');

/** The types of what a hand holds that tell whether it has that keyword. */
export const HAS_WARHAMMER_KEYWORD: ReadonlyMap<number, boolean> = new Map([
  [6, false],
  [10, true],
]);

export const form = (key: string, ...records: string[]): Component => ({
  key,
  type: 'form',
  fallback: undefined,
  records: records.length > 0 ? records : undefined,
});
export const keyword = (key = 'Keyword', records = ['KYWD', 'LCRT', 'AACT']): Component => ({
  key,
  type: 'keyword',
  fallback: undefined,
  records,
});
export const numeric = (key: string, names?: Component['names']): Component => ({
  key,
  type: 'numeric',
  fallback: ZERO,
  names,
});
export const bool = (key: string, fallback = false): Component => ({ key, type: 'bool', fallback });
export const text = (key: string): Component => ({ key, type: 'text', fallback: '' });

export const COMPARISON: Component = { key: 'Comparison', type: 'comparison', fallback: '==' };
export const VALUE = numeric('Numeric value');
export const LEFT_HAND = bool('Left hand');
export const STATE: Component = { key: 'State', type: 'state', fallback: 'Local' };
export const CHILDREN: Component = { key: 'Conditions', type: 'multi', fallback: undefined };
export const TARGET_TYPE = numeric('Target type', {
  ...['general', 'combat', 'dialogue', 'follow', 'head-tracking', 'package', 'any'],
});

const OWN_FIELDS = { ...IDENTITY_FIELDS, ...ACTOR_FIELDS };

/** A plain field of the subject, of the hand that `Left hand` picks, or of the world. */
export type Place = keyof typeof OWN_FIELDS | `hand.${keyof typeof HAND_FIELDS}` | `world.${keyof typeof WORLD_FIELDS}`;

function fieldAt(place: Place): Field {
  const [holder, name] = place.split('.');
  const table: Record<string, Field> = holder === 'hand' ? HAND_FIELDS : holder === 'world' ? WORLD_FIELDS : OWN_FIELDS;
  return table[name ?? place]!;
}

export function factAt(scope: Scope, place: Place): Fact {
  const steps = place.split('.');
  if (steps[0] === 'world') return scope.pool.fact(undefined, steps, fieldAt(place));
  if (steps[0] === 'hand') steps[0] = scope.bool(LEFT_HAND.key) ? 'leftHand' : 'rightHand';
  return scope.fact(steps, fieldAt(place));
}

function reading(place: Place, components: readonly Component[], test: (scope: Scope) => Test): Behaviour {
  return {
    components: place.startsWith('hand.') ? [...components, LEFT_HAND] : components,
    reads: place,
    needsNobody: place.startsWith('world.'),
    test,
  };
}

function namesAt(place: Place): Component['names'] {
  const field = fieldAt(place);
  return 'names' in field ? field.names : undefined;
}

/** False unless the component's form resolves. */
export function withForm(scope: Scope, key: string, test: (form: FormIdentifier) => Test): Test {
  const found = scope.form(key);
  return found ? test(found) : scope.pool.false;
}

export function viewed(quantity: Quantity, view: Omit<Reading, 'fact'>): Quantity {
  return typeof quantity === 'number' ? viewOf(view, quantity) : { ...quantity, ...view };
}

export function compared(scope: Scope, left: Quantity, key = VALUE.key): Test {
  return scope.pool.compare(left, scope.comparison, scope.number(key));
}

/** For a number that picks one of the facts numbered from 0 to `last`. Any other gives `otherwise`. */
export function picking(
  scope: Scope,
  key: string,
  last: number,
  test: (index: number) => Test,
  otherwise?: Test,
): Test {
  return scope.choose([key], (value) => {
    const index = Math.trunc(value) + 0;
    return index >= 0 && index <= last ? test(index) : (otherwise ?? scope.pool.false);
  });
}

export const flag = (place: Place): Behaviour => reading(place, [], (scope) => scope.pool.flag(factAt(scope, place)));

export const oneOf = (place: Place, component: Component): Behaviour =>
  reading(place, [component], (scope) =>
    withForm(scope, component.key, (found) => scope.pool.is(factAt(scope, place), found)),
  );

export const member = (place: Place, component: Component): Behaviour =>
  reading(place, [component], (scope) =>
    withForm(scope, component.key, (found) => scope.pool.has(factAt(scope, place), found)),
  );

/** As `member`, where a switch picks the list. */
export const memberOfEither = (off: Place, on: Place, component: Component, toggle: Component): Behaviour => ({
  components: [component, toggle],
  reads: `${off}, ${on}`,
  test: (scope) => member(scope.bool(toggle.key) ? on : off, component).test!(scope),
});

export const numberedMember = (place: Place, key: string): Behaviour =>
  reading(place, [numeric(key, namesAt(place))], (scope) => {
    const fact = factAt(scope, place);
    const last = 'max' in fact.field ? fact.field.max : 0;
    return picking(scope, key, last, (index) => scope.pool.has(fact, index));
  });

export const state = (place: Place, key: string, cut = true): Behaviour =>
  reading(place, [numeric(key, namesAt(place))], (scope) =>
    scope.pool.compare({ fact: factAt(scope, place) }, '==', viewed(scope.number(key), { cut })),
  );

export const amount = (place: Place, key = VALUE.key): Behaviour =>
  reading(place, [COMPARISON, numeric(key, namesAt(place))], (scope) =>
    compared(scope, { fact: factAt(scope, place) }, key),
  );

export function angleView(scope: Scope): Omit<Reading, 'fact'> {
  return { degrees: scope.bool('Degrees'), absolute: scope.bool('Absolute') };
}

/** An amount that is 0 for nobody. */
export const amountOrZero = (place: Place, ...more: Component[]): Behaviour => ({
  components: [COMPARISON, VALUE, ...more],
  reads: place,
  needsNobody: true,
  test: (scope) => compared(scope, scope.subject ? { fact: factAt(scope, place), ...angleView(scope) } : 0),
});

/** Whether a subject is this reference, or has this base. */
export function identity(pool: TestPool, subject: Subject, name: 'id' | 'base', found: FormIdentifier): Test {
  const [own, other] = name === 'id' ? [PLAYER, PLAYER_BASE] : [PLAYER_BASE, PLAYER];
  if (subject === 'player' || found.key === other.key) return pool.constant(found.key === own.key);
  return pool.is(pool.fact(subject, [name], OWN_FIELDS[name]), found);
}

export const identifiedBy = (name: 'id' | 'base', component: Component): Behaviour =>
  reading(name, [component], (scope) =>
    withForm(scope, component.key, (found) => identity(scope.pool, scope.subject!, name, found)),
  );

export const partner = (link: 'mount' | 'rider', present: Place): Behaviour => ({
  components: [form('Mount', 'NPC_', 'ACHR'), bool('Base', true)],
  reads: `${present}, others`,
  test: (scope) =>
    withForm(scope, 'Mount', (found) =>
      scope.pool.all([
        scope.pool.flag(factAt(scope, present)),
        identity(scope.pool, `${scope.subject}/${link}`, scope.bool('Base') ? 'base' : 'id', found),
      ]),
    ),
});

export const LAST_TARGET_TYPE = 6;

/** The last type is the first of these that exists. */
export const ORDER_OF_TARGETS = [0, 1, 2, 4, 5, 3];

export function targetFact(scope: Scope, type: number, name: keyof typeof TARGET_FIELDS): Fact {
  return scope.fact([{ list: 'targets', by: { type } }, name], TARGET_FIELDS[name]);
}

/** Whether there is somebody to run conditions on, which for two types is more than that the target exists. */
export function targetIsFound(scope: Scope, type: number): Test {
  const names = type === 0 || type === LAST_TARGET_TYPE ? (['exists', 'found'] as const) : (['exists'] as const);
  return scope.pool.all(names.map((name) => scope.pool.flag(targetFact(scope, type, name))));
}

export const ofTarget = (
  reads: string,
  components: readonly Component[],
  test: (scope: Scope, fact: (name: keyof typeof TARGET_FIELDS) => Fact) => Test,
): Behaviour => ({
  components: [TARGET_TYPE, ...components],
  reads,
  test: (scope) =>
    picking(scope, TARGET_TYPE.key, LAST_TARGET_TYPE, (type) =>
      scope.pool.all([targetIsFound(scope, type), test(scope, (name) => targetFact(scope, type, name))]),
    ),
});
