// What OAR leaves free and the game keeps to. A world that goes against one of these is only possible.
import { all, any, FALSE, holding, not, TRUE, type Formula } from '../../../analysis/solver/formula.ts';
import { editorId, formKey, PLAYER, type FormKey } from '../../../core/forms/identifier.ts';
import { nameOfSubject, type Subject } from '../conditions/facts.ts';
import { PLAYER_BASE } from '../conditions/shapes.ts';
import type { Unknowns } from './unknowns.ts';

/** What a player's world is expected to satisfy, and what an example assumes if it does not. */
export interface Expectation {
  readonly formula: Formula;
  readonly assumption: string;
}

export const HANDS = ['rightHand', 'leftHand'] as const;

/** Bows and crossbows also stand together, since their keyword does not tell them apart. */
export const TWO_HANDED = [[5], [6], [7], [9], [7, 9], [10]];
const LEFT_ONLY = [11, 18];

/** The game's own keyword for each type of weapon, and for shields. A crossbow has the bow's. */
export const TYPE_KEYWORDS: readonly { name: string; keys: readonly [FormKey, FormKey]; types: readonly number[] }[] = (
  [
    ['WeapTypeSword', 0x1e711, 1],
    ['WeapTypeDagger', 0x1e713, 2],
    ['WeapTypeWarAxe', 0x1e712, 3],
    ['WeapTypeMace', 0x1e714, 4],
    ['WeapTypeGreatsword', 0x6d931, 5],
    ['WeapTypeBattleaxe', 0x6d932, 6],
    ['WeapTypeBow', 0x1e715, 7, 9],
    ['WeapTypeStaff', 0x1e716, 8],
    ['WeapTypeWarhammer', 0x6d930, 10],
    ['ArmorShield', 0x965b2, 11],
  ] as const
).map(([name, id, ...types]) => ({ name, keys: [formKey('Skyrim.esm', id), editorId(name).key], types }));

/** A flag that is on or, after `!`, off; or a state and the values that it is among. */
type State = string | readonly [name: string, values: readonly number[]];

/** What does not happen together, and the rest of "The actor can …". */
const APART: readonly (readonly [State, State, string])[] = [
  ['sprinting', 'sneaking', 'sprint while sneaking'],
  ['sprinting', ['direction', [0, 2, 3, 4]], 'sprint without moving forward'],
  ['swimming', 'sneaking', 'sneak while swimming'],
  ['swimming', 'inAir', 'be in the air while swimming'],
  ['swimming', 'weaponDrawn', 'swim with a weapon drawn'],
  ['swimming', 'attacking', 'attack while swimming'],
  ['swimming', 'blocking', 'block while swimming'],
  ['mounted', 'sneaking', 'sneak while riding'],
  ['attacking', '!weaponDrawn', 'attack with no weapon drawn'],
  ['blocking', '!weaponDrawn', 'block with no weapon drawn'],
  ['attacking', ['attackState', [0]], 'attack with an attack state of none'],
  ['inCombat', ['combatState', [0]], 'be in combat with a combat state of none'],
  ['!inCombat', ['combatState', [1]], 'be fighting while out of combat'],
  ['female', '!femaleProject', 'be female and run the project DefaultMale'],
  ['!female', 'femaleProject', 'be male and run the project DefaultFemale'],
  ['player', 'child', 'be the player and a child'],
  ['player', 'teammate', "be the player and the player's teammate"],
  ['player', 'summoned', 'be the player and summoned'],
];

export function habitsOf(unknowns: Unknowns): Expectation[] {
  const subjects = new Set(Array.from(unknowns.all(), ({ fact }) => fact.subject));
  return [...subjects].flatMap((subject) => (subject === undefined ? [] : [...habitsOfSubject(unknowns, subject)]));
}

/** Undefined if no condition can tell. */
export function isPlayer(unknowns: Unknowns, subject: Subject): Formula | undefined {
  if (subject === 'player') return TRUE;
  const atom = unknowns.find(subject, 'id')?.atom(PLAYER) ?? unknowns.find(subject, 'base')?.atom(PLAYER_BASE);
  return atom && holding(atom);
}

function* habitsOfSubject(unknowns: Unknowns, subject: Subject): Generator<Expectation> {
  const formulaOf = (state: State): Formula | undefined => {
    if (typeof state !== 'string') return unknowns.find(subject, state[0])?.isIn((value) => state[1].includes(value));
    const on =
      state === 'player' ? isPlayer(unknowns, subject) : unknowns.find(subject, state.replace('!', ''))?.isOn();
    return on && (state.startsWith('!') ? not(on) : on);
  };
  const who = `T${nameOfSubject(subject).slice(1)}`;
  function* apart(a: Formula | undefined, b: Formula | undefined, deed: string): Generator<Expectation> {
    if (a && b) yield { formula: not(all([a, b])), assumption: `${who} can ${deed}.` };
  }
  for (const [a, b, deed] of APART) yield* apart(formulaOf(a), formulaOf(b), deed);

  /** By its type or by its keyword. */
  const holds = (hand: string, types: readonly number[]): Formula => {
    const keywords = unknowns.find(subject, `${hand}.keywords`);
    const keys = TYPE_KEYWORDS.flatMap((row) => (row.types.every((type) => types.includes(type)) ? row.keys : []));
    const tests = keys.flatMap((key) => keywords?.named(key) ?? []).map(holding);
    return any([formulaOf([`${hand}.type`, types]) ?? FALSE, ...tests]);
  };
  const otherThan = (types: readonly number[]): number[] =>
    Array.from({ length: 20 }, (_, index) => index - 1).filter((type) => !types.includes(type));

  yield* apart(holds('rightHand', LEFT_ONLY), TRUE, 'hold a shield or a torch in the right hand');
  for (const [side, hand] of HANDS.entries()) {
    // The game reports a two-handed weapon in both hands.
    for (const types of TWO_HANDED) {
      const deed = 'hold a two-handed weapon in one hand, and something else or nothing in the other';
      yield* apart(holds(hand, types), holds(HANDS[1 - side]!, otherThan(types)), deed);
    }
    for (const { name, keys, types } of TYPE_KEYWORDS) {
      for (const atom of keys.flatMap((key) => unknowns.find(subject, `${hand}.keywords`)?.named(key) ?? [])) {
        yield* apart(
          holding(atom),
          holds(hand, otherThan(types)),
          `hold something of another type that has the keyword ${name}`,
        );
        yield* apart(not(holding(atom)), holds(hand, types), `hold something of that type without the keyword ${name}`);
      }
    }
  }
}
