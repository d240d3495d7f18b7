// The plain fields of a snapshot, as data: its schema, the worlds of a proof and the page's form all follow from them.

/** The values that a number can have. They are 32-bit floats, and both ends count. */
export interface Domain {
  readonly min: number;
  readonly max: number;
  readonly whole: boolean;
}

export interface Described<Kind extends string> {
  readonly kind: Kind;
  readonly meaning: string;
  /** Why the game may never give it the value that makes a condition pass. */
  readonly doubt?: string;
}

export interface NumberField extends Described<'number'>, Domain {
  /** What its values are called, where they stand for states. */
  readonly names?: Readonly<Record<number, string>>;
}

export interface NumbersField extends Described<'numbers'>, Domain {
  readonly names?: Readonly<Record<number, string>>;
}

/** `form` is one form, or null for none. A list that is given is complete. */
export type Field =
  Described<'flag'> | Described<'form'> | Described<'forms'> | Described<'texts'> | NumberField | NumbersField;

export const LARGEST_FLOAT = 3.4028235e38;

export const ANY_FLOAT: Domain = { min: -LARGEST_FLOAT, max: LARGEST_FLOAT, whole: false };
const FROM_ZERO: Domain = { ...ANY_FLOAT, min: 0 };
const ANGLE: Domain = { min: -Math.fround(Math.PI), max: Math.fround(Math.PI), whole: false };

/** The largest 32-bit integer that is also a float. */
const LARGEST_WHOLE = 2 ** 31 - 128;
export const whole = (min = -(2 ** 31), max = LARGEST_WHOLE): Domain => ({ min, max, whole: true });

export const flag = (meaning: string): Described<'flag'> => ({ kind: 'flag', meaning });
const form = (meaning: string): Described<'form'> => ({ kind: 'form', meaning });
const forms = (meaning: string): Described<'forms'> => ({ kind: 'forms', meaning });
export const number = (meaning: string, domain = ANY_FLOAT): NumberField => ({ kind: 'number', meaning, ...domain });
const numbers = (meaning: string, domain: Domain): NumbersField => ({ kind: 'numbers', meaning, ...domain });

/** States that are numbered from `first`. */
function state(meaning: string, list: string, first = 0): NumberField {
  const names = list.split(', ');
  return {
    ...number(meaning, whole(first, first + names.length - 1)),
    names: Object.fromEntries(names.map((name, position) => [first + position, name])),
  };
}

const states = (meaning: string, list: string): NumbersField => ({ ...state(meaning, list), kind: 'numbers' });

const REFERENCES_LACK_KEYWORDS = 'OAR reads these keywords from the reference, which probably never has any.';

/** Fields that the snapshot has always had, and that keep their own schemas. */
export const IDENTITY_FIELDS = {
  id: form('Which reference it is.'),
  keywords: forms('Its keywords.'),
  scale: number('Its scale.'),
};

export const ACTOR_FIELDS = {
  base: form('Its base NPC.'),
  race: form('Its race.'),
  class: form('Its class.'),
  combatStyle: form('Its combat style.'),
  voiceType: form('Its voice type.'),
  refType: form('Its location ref type.'),
  level: number('Its level.', whole(1)),
  height: number('Its height.'),
  weight: number('Its body weight.'),
  female: flag('It is female.'),
  femaleProject: flag('It runs the behaviour project DefaultFemale, not DefaultMale.'),
  unique: flag('Its base NPC is unique.'),
  child: flag('It is a child.'),
  teammate: flag("It is the player's teammate."),
  guard: flag('It is a guard.'),
  ghost: flag('It is a ghost.'),
  summoned: flag('It was summoned.'),

  sneaking: flag('It is sneaking.'),
  running: flag('It is running.'),
  sprinting: flag('It is sprinting.'),
  swimming: flag('It is swimming.'),
  inAir: flag('It is off the ground.'),
  onStairs: flag('It stands on stairs.'),
  direction: state('The direction in which it moves.', 'still, forward, right, back, left'),
  currentSpeed: number('How fast it moves now.'),
  rotationSpeed: number('How fast it turns now.'),
  fallDistance: number('How far it has fallen; 0 if it is not falling.'),
  fallDamage: number('The damage that landing now would do.'),
  submerged: number('How deep it is in water, where 1 is wholly under.'),
  slope: number('The slope of the ground ahead, in radians.', { ...ANGLE, min: ANGLE.min / 2, max: ANGLE.max / 2 }),
  surface: number("The ground's material, by its place in OAR's list.", whole(0)),
  windAngle: number("Its facing less the wind's direction, in radians.", ANGLE),
  idleTime: number('The seconds for which it has been idle.', FROM_ZERO),

  inCombat: flag('It is in combat.'),
  attacking: flag('It is attacking.'),
  blocking: flag('It is blocking.'),
  weaponDrawn: flag('Its weapon is drawn.'),
  combatSearching: flag('It is looking for an enemy.'),
  crimeSearching: flag('It is looking for a criminal.'),
  trespassing: flag('It is trespassing.'),
  combatState: state('Its combat state.', 'none, fighting, searching'),
  attackState: number('Its attack state: 0 none, 1 to 6 melee, 8 to 14 bow, 15 to 17 firing.', whole(0, 17)),
  attackType: form("Its attack's type keyword."),
  attackFlags: states(
    "Its attack's flags.",
    'ignores weapon, bash, power, charge, rotating, continuous, overrides data',
  ),
  lifeState: state(
    'Its life state.',
    'alive, dying, dead, unconscious, reanimated, recycled, restrained, essential and down, bleeding out',
  ),
  sitSleepState: state(
    'Whether it sits or sleeps.',
    'neither, wants to sit, about to sit, seated or riding, about to stand, wants to sleep, about to sleep, asleep, about to wake',
  ),

  power: form('Its selected power or shout.'),
  shout: form('Its selected shout.'),
  worn: forms('The items that it has equipped.'),
  wornKeywords: forms('The keywords of what it has equipped.'),
  slots: numbers("The armour slots that it fills: the editor's numbers less 30.", whole(0, 31)),
  inventoryWeight: number('The weight that it carries.'),
  encumbrance: number('The weight that it carries, where 100 is its limit.'),
  overEncumbered: flag('It carries too much.'),
  spells: forms('The spells that it knows.'),
  ownedPerks: forms('The perks that it owns.'),
  effects: forms('The magic effects on it, active or not.'),
  activeEffects: forms('The active magic effects on it.'),
  effectKeywords: forms('The keywords of the magic effects on it.'),
  activeEffectKeywords: forms('The keywords of the active magic effects on it.'),

  interior: flag('It is indoors.'),
  cell: form('Its cell.'),
  worldspace: form('Its worldspace.'),
  locations: forms("Its location, and all that location's parents."),
  locationKeywords: forms('The keywords of its location itself.'),
  locationCleared: flag('Its location has been cleared.'),
  lightLevel: number('The light that falls on it.'),

  package: form('The AI package that it runs.'),
  packageType: number("That package's type; -1 for none.", whole(-1, 43)),
  scene: form('The scene that it takes part in.'),
  talking: flag('It is talking.'),
  greeting: flag('It is greeting the player.'),
  doingFavor: flag("It awaits or follows the player's command."),
  mounted: flag('It rides a mount.'),
  mountReferenceKeywords: { ...forms("The keywords of its mount's reference."), doubt: REFERENCES_LACK_KEYWORDS },
  ridden: flag('It has a rider.'),
  furniture: form('The base record of the furniture that it uses.'),
  furnitureKeywords: forms('The keywords of that base record.'),
  furnitureReference: form('The reference of the furniture that it uses.'),
  furnitureReferenceKeywords: { ...forms('The keywords of that reference.'), doubt: REFERENCES_LACK_KEYWORDS },
};

export const HAND_FIELDS = {
  type: state(
    'The type of what it holds.',
    'something else, nothing or fists, sword, dagger, war axe, mace, greatsword, battleaxe, bow, staff, crossbow, ' +
      'warhammer, shield, Alteration spell, Illusion spell, Destruction spell, Conjuration spell, Restoration spell, ' +
      'scroll, torch',
    -1,
  ),
  form: form('The item or spell that it holds.'),
  keywords: forms('The keywords of what it holds.'),
  weight: number('The weight of what it holds.'),
  enchantments: forms('The enchantment of what it holds, and the base of that enchantment.'),
  enchantmentKeywords: forms("That enchantment's keywords."),
  charged: flag('That enchantment has charge left.'),
};

export const TARGET_FIELDS = {
  exists: flag('There is such a target.'),
  found: flag('The target leads to a reference. Only those of types 0 and 6 can fail to.'),
  distance: number('The distance to it.', FROM_ZERO),
  related: flag('The two have a relationship rank.'),
  relationship: state('That rank.', 'archnemesis, enemy, foe, rival, acquaintance, friend, confidant, ally, lover', -4),
  angle: number("The facing less the target's facing, in radians.", ANGLE),
  seen: flag('The target is in sight.'),
  sees: flag('The target has a line of sight back.'),
};

export const ACTOR_VALUE_FIELDS = {
  value: number('Its present value.'),
  base: number('Its base value.'),
  max: number('Its maximum.'),
  percentage: number('Its value as a share of the maximum, from 0 to 1.', { min: 0, max: 1, whole: false }),
};

export const CASTING_FIELDS = {
  castingType: state('How the spell is cast.', 'no spell, constant, fire and forget, concentration, scroll', -1),
  delivery: state('How the spell is delivered.', 'no spell, self, touch, aimed, actor, location', -1),
};

export const FACTION_FIELDS = { rank: number('Its rank; -2 if it is no member.', whole(-2)) };
export const COUNT_FIELDS = { count: number('How many.', whole(0)) };
export const SPEED_FIELDS = { speed: number('Its rated speed.') };
export const SLOT_FIELDS = { keywords: forms('The keywords of the armour there.') };
export const EFFECT_AGE_FIELDS = { seconds: numbers('The age of each active instance.', FROM_ZERO) };
export const QUEST_FIELDS = { stagesDone: numbers('The stages that are done.', whole(0, 65_535)) };
export const DRAW_FIELDS = { value: number('The number that was drawn.') };
export const STATEMENT_FIELDS = { holds: flag('It is so.') };

export const WORLD_FIELDS = {
  hour: number('The hour of the day.', { min: 0, max: Math.fround(23.999998), whole: false }),
  weather: form('The weather.'),
  weatherFlags: states("The weather's flags.", 'pleasant, cloudy, rainy, snow'),
  windSpeed: number('The speed of the wind.'),
  scenes: forms('The scenes that are playing.'),
  menus: { kind: 'texts', meaning: 'The names of the open menus.' },
} satisfies Record<string, Field>;
