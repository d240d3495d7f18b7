import type { Trait } from './lines.ts';
import type { Token } from './tokens.ts';

interface TraitTable {
  /** Negated by `-`. */
  readonly flags?: Readonly<Record<string, string>>;
  /** Each list's names stand for the numbers from 0. */
  readonly choices?: Readonly<Record<string, readonly string[]>>;
  /** Such as `W(2/9)`. They are tried in this order, as `BT(` holds `T(`. */
  readonly ranges?: Readonly<Record<string, string>>;
  /** The fact that a bare number is about. */
  readonly number?: string;
}

export const ANIMATION_TYPES: readonly string[] =
  'HandToHandMelee OneHandSword OneHandDagger OneHandAxe OneHandMace TwoHandSword TwoHandAxe Bow Staff Crossbow'.split(
    ' ',
  );
export const ARMOR_TYPES: readonly string[] = ['LIGHT', 'HEAVY', 'CLOTHING'];
export const [FIRST_SLOT, LAST_SLOT] = [30, 61];

const EQUIPMENT = { E: 'enchanted', T: 'templated' };
const MAGIC: TraitTable = {
  flags: { H: 'hostile' },
  ranges: { ST: 'spellType', D: 'delivery', CT: 'castingType' },
  number: 'school',
};

/** KID's types, each with its signature and traits. */
export const KID_TYPES: ReadonlyMap<string, readonly [signature: string, traits: TraitTable]> = new Map<
  string,
  [string, TraitTable]
>([
  [
    'Weapon',
    ['WEAP', { flags: EQUIPMENT, ranges: { W: 'weight', D: 'damage' }, choices: { animationType: ANIMATION_TYPES } }],
  ],
  [
    'Armor',
    [
      'ARMO',
      {
        flags: EQUIPMENT,
        ranges: { AR: 'armorRating', W: 'weight' },
        choices: { armorType: ARMOR_TYPES },
        number: 'slot',
      },
    ],
  ],
  ['Ammo', ['AMMO', { flags: { B: 'bolt' }, ranges: { D: 'damage' } }]],
  ['Potion', ['ALCH', { flags: { P: 'poison', F: 'food' } }]],
  ['Ingredient', ['INGR', { flags: { F: 'food' } }]],
  ['Book', ['BOOK', { flags: { S: 'teachesSpell', AV: 'teachesSkill' }, number: 'taughtSkill' }]],
  [
    'Magic Effect',
    [
      'MGEF',
      {
        flags: { H: 'hostile', DISPEL: 'dispels' },
        ranges: { D: 'delivery', CT: 'castingType', R: 'resistance', '': 'school' },
      },
    ],
  ],
  ['Spell', ['SPEL', MAGIC]],
  ['Scroll', ['SCRL', MAGIC]],
  ['Enchantment', ['ENCH', MAGIC]],
  ['Soul Gem', ['SLGM', { flags: { BLACK: 'black' }, ranges: { SOUL: 'soul', GEM: 'gemSize' } }]],
  ['Furniture', ['FURN', { ranges: { BT: 'benchType', US: 'usedSkill', T: 'furnitureType' } }]],
  ['Location', ['LCTN', {}]],
  ['Misc Item', ['MISC', {}]],
  ['Key', ['KEYM', {}]],
  ['Activator', ['ACTI', {}]],
  ['Flora', ['FLOR', {}]],
  ['Race', ['RACE', {}]],
  ['Talking Activator', ['TACT', {}]],
]);

const NUMBER = String.raw`[-+]?(?:\d+(?:\.\d+)?|\.\d+)`;
const RANGE = new RegExp(String.raw`^[^-+.\d]*(${NUMBER})(?:[^-+.\d]+(${NUMBER}))?`);

export function readKidTrait(token: Token, table: TraitTable): { kind: string; trait: Trait } | undefined {
  const { text } = token;
  const of = (fact: string, min: number, max = min, kind = fact): { kind: string; trait: Trait } => ({
    kind,
    trait: { ...token, fact, min, max },
  });
  for (const [flag, fact] of Object.entries(table.flags ?? {})) {
    if (text === flag || text === `-${flag}`) return of(fact, Number(text === flag));
  }
  for (const [fact, names] of Object.entries(table.choices ?? {})) {
    if (names.includes(text)) return of(fact, names.indexOf(text));
  }
  if (table.number && /^\d+$/.test(text)) {
    const number = Number(text);
    if (table.number !== 'slot') return of(table.number, number);
    return number >= FIRST_SLOT && number <= LAST_SLOT ? of(`slot ${number}`, 1, 1, 'slot') : undefined;
  }
  const [name, fact] = Object.entries(table.ranges ?? {}).find(([name]) => text.includes(`${name}(`)) ?? [];
  const [, min, max] = RANGE.exec(text) ?? [];
  if (fact === undefined || min === undefined) return undefined;
  // A school and its level, such as 20(0/25).
  if (name === '') return max === undefined ? undefined : of(fact, Number(min));
  return of(fact, Math.fround(Number(min)), Math.fround(Number(max ?? min)));
}

/** For a hint. */
export function spellingsOf({ flags = {}, choices = {}, ranges = {}, number }: TraitTable): string[] {
  return [
    ...Object.values(choices).flat(),
    ...Object.keys(flags).flatMap((flag) => [flag, `-${flag}`]),
    ...Object.keys(ranges).map((name) => (name === '' ? '20(0/25)' : `${name}(n)`)),
    ...(number ? [number === 'slot' ? `a slot from ${FIRST_SLOT} to ${LAST_SLOT}` : "an actor value's number"] : []),
  ];
}
