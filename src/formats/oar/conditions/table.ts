// All of OAR's conditions. The reader, the checks, the resolver, the proofs, the JSON Schemas and the reference follow from this.
import type { FormIdentifier } from '../../../core/forms/identifier.ts';
import * as fields from '../../../core/snapshot/fields.ts';
import type { Component } from './arguments.ts';
import type { Scope } from './scope.ts';
import {
  amount,
  amountOrZero,
  angleView,
  bool,
  CHILDREN,
  compared,
  COMPARISON,
  factAt,
  flag,
  form,
  identifiedBy,
  keyword,
  LAST_TARGET_TYPE,
  LEFT_HAND,
  member,
  memberOfEither,
  numberedMember,
  numeric,
  ofTarget,
  oneOf,
  partner,
  picking,
  state,
  STATE,
  TARGET_TYPE,
  targetFact,
  text,
  VALUE,
  viewed,
  withForm,
  type Behaviour,
} from './shapes.ts';
import { resultWithin, type Reading } from './tests.ts';

export interface ConditionType extends Behaviour {
  readonly name: string;
  /** The `requiredVersion` that OAR's editor writes. */
  readonly version: string;
  /** When it passes. */
  readonly meaning: string;
}

const NOT_A_MEMBER = -2;
const FACTION = form('Faction', 'FACT');
const EFFECT = form('Magic effect', 'MGEF');
const SCENE = form('Scene', 'SCEN');
const ACTIVE_ONLY = bool('Active effects only');
const BASE = bool('Base', true);
const ANGLE_SWITCHES = [bool('Degrees'), bool('Absolute')];
const named = (list: string): Component['names'] => Object.fromEntries(list.split(', ').entries());

const holding = (...components: Component[]): Behaviour => ({ components, reads: '' });

const rankIn = (scope: Scope, faction: FormIdentifier): Reading => ({
  fact: scope.fact(
    [{ list: 'factions', by: { form: faction }, unlisted: NOT_A_MEMBER }, 'rank'],
    fields.FACTION_FIELDS.rank,
  ),
});

const countOf = (scope: Scope, list: string, counted: FormIdentifier, unlisted?: number): Reading => ({
  fact: scope.fact([{ list, by: { form: counted }, unlisted }, 'count'], fields.COUNT_FIELDS.count),
});

const counting = (list: string, component: Component): Behaviour => ({
  components: [component, COMPARISON, VALUE],
  reads: list,
  test: (scope) => withForm(scope, component.key, (found) => compared(scope, countOf(scope, list, found, 0))),
});

const casting = (name: keyof typeof fields.CASTING_FIELDS, key: string): Behaviour => ({
  components: [
    numeric('Casting source', named('left hand, right hand, other, instant')),
    numeric(key, fields.CASTING_FIELDS[name].names),
  ],
  reads: `casting.${name}`,
  test: (scope) =>
    picking(scope, 'Casting source', 3, (source) => {
      const fact = scope.fact([{ list: 'casting', by: { source } }, name], fields.CASTING_FIELDS[name]);
      const wanted = viewed(scope.number(key), { cut: true });
      return scope.pool.all([scope.pool.compare({ fact }, '>=', 0), scope.pool.compare({ fact }, '==', wanted)]);
    }),
});

const enchanted = (place: 'hand.enchantments' | 'hand.enchantmentKeywords', component: Component): Behaviour => ({
  components: [component, LEFT_HAND, bool('Charged')],
  reads: `${place}, hand.charged`,
  test: (scope) =>
    scope.pool.all([
      member(place, component).test!(scope),
      scope.bool('Charged') ? scope.pool.flag(factAt(scope, 'hand.charged')) : scope.pool.true,
    ]),
});

const ROWS: readonly (readonly [name: string, version: string, meaning: string, behaviour: Behaviour])[] = [
  ['AND', '1.0', 'Every child passes.', holding(CHILDREN)],
  ['OR', '1.0', 'An enabled child passes, or there is none.', holding(CHILDREN)],
  ['XOR', '2.1', 'Exactly one enabled child passes.', holding(CHILDREN)],
  ['PLAYER', '1.3', 'Every child passes for the player.', holding(CHILDREN)],
  [
    'TARGET',
    '1.3',
    'Every child passes for that target, or for nobody if there is none.',
    holding(TARGET_TYPE, CHILDREN),
  ],
  ['MOUNT', '2.2', 'Every child passes for the mount, or for nobody if there is none.', holding(CHILDREN)],
  ['PRESET', '2.2', "Every condition of the mod's preset of exactly this name passes.", holding(text('Preset'))],

  ['IsForm', '1.0', 'It is this reference.', identifiedBy('id', form('Form', 'ACHR', 'REFR'))],
  ['IsActorBase', '1.0', 'It has this base NPC.', identifiedBy('base', form('Actor base', 'NPC_'))],
  ['IsRace', '1.0', 'It is of this race now.', oneOf('race', form('Race', 'RACE'))],
  ['IsClass', '1.0', 'It has this class.', oneOf('class', form('Class', 'CLAS'))],
  ['IsCombatStyle', '1.0', 'It has this combat style.', oneOf('combatStyle', form('Combat style', 'CSTY'))],
  ['IsVoiceType', '1.0', 'It has this voice type.', oneOf('voiceType', form('Voice type', 'VTYP'))],
  ['HasRefType', '1.0', 'It has this location ref type.', oneOf('refType', keyword('Location ref type', ['LCRT']))],
  ['HasKeyword', '1.0', 'It has this keyword.', member('keywords', keyword())],
  ['IsFemale', '1.0', 'It is female. Negate it for male.', flag('female')],
  ['IsChild', '1.0', 'It is a child.', flag('child')],
  ['IsUnique', '1.0', 'Its base NPC is unique.', flag('unique')],
  ['IsPlayerTeammate', '1.0', "It is the player's teammate.", flag('teammate')],
  ['IsGuard', '2.3', 'It is a guard.', flag('guard')],
  ['IsGhost', '3.0', 'It is a ghost.', flag('ghost')],
  ['IsSummoned', '2.2', 'It was summoned.', flag('summoned')],
  ['Level', '1.0', 'Its level compares so.', amount('level')],
  ['Scale', '1.0', 'Its scale compares so.', amount('scale')],
  ['Height', '1.0', 'Its height compares so.', amount('height')],
  ['Weight', '1.0', 'Its body weight compares so.', amount('weight')],
  ['LifeState', '2.1', 'Its life state compares so.', amount('lifeState', 'Life state')],
  ['SitSleepState', '2.1', 'Its state of sitting or sleeping compares so.', amount('sitSleepState', 'Sit/Sleep state')],
  [
    'IsInFaction',
    '1.0',
    'It is a member of this faction.',
    {
      components: [FACTION],
      reads: 'factions',
      test: (scope) =>
        withForm(scope, 'Faction', (found) => scope.pool.compare(rankIn(scope, found), '>', NOT_A_MEMBER)),
    },
  ],
  [
    'FactionRank',
    '1.0',
    'Its rank in this faction compares so. Outside the faction, the rank is -2.',
    {
      components: [FACTION, COMPARISON, VALUE],
      reads: 'factions',
      test(scope) {
        const faction = scope.form('Faction');
        if (faction) return compared(scope, rankIn(scope, faction));
        return scope.recordType('Faction') ? compared(scope, NOT_A_MEMBER) : scope.pool.false;
      },
    },
  ],
  ['CrimeGold', '1.0', 'Its bounty with this faction compares so.', counting('crimeGold', FACTION)],
  [
    'HasPerk',
    '1.0',
    "It owns this perk, whatever the perk's conditions say.",
    member('ownedPerks', form('Perk', 'PERK')),
  ],
  ['HasSpell', '1.0', 'It knows this spell. A shout never matches.', member('spells', form('Spell', 'SPEL', 'SCRL'))],
  [
    'HasMagicEffect',
    '1.0',
    'This magic effect is on it.',
    memberOfEither('effects', 'activeEffects', EFFECT, ACTIVE_ONLY),
  ],
  [
    'HasMagicEffectWithKeyword',
    '1.0',
    'A magic effect with this keyword is on it.',
    memberOfEither('effectKeywords', 'activeEffectKeywords', keyword(), ACTIVE_ONLY),
  ],
  [
    'MagicEffectElapsedTime',
    '3.0',
    'The age in seconds of some active instance of this effect compares so. The switch does nothing.',
    {
      components: [EFFECT, ACTIVE_ONLY, COMPARISON, VALUE],
      reads: 'activeEffects, effectAges',
      test: (scope) =>
        withForm(scope, EFFECT.key, (found) => {
          const ages = scope.fact(
            [{ list: 'effectAges', by: { form: found } }, 'seconds'],
            fields.EFFECT_AGE_FIELDS.seconds,
          );
          const active = scope.pool.has(factAt(scope, 'activeEffects'), found);
          return scope.pool.all([active, scope.pool.some(ages, scope.comparison, scope.number(VALUE.key))]);
        }),
    },
  ],

  [
    'IsEquipped',
    '1.0',
    'That hand holds this item or spell.',
    oneOf('hand.form', form('Form', 'WEAP', 'ARMO', 'SPEL', 'SCRL', 'LIGH')),
  ],
  ['IsEquippedType', '1.0', 'That hand holds something of this type.', state('hand.type', 'Type')],
  ['IsEquippedHasKeyword', '1.0', 'That hand holds something with this keyword.', member('hand.keywords', keyword())],
  ['EquippedObjectWeight', '1.2', 'The weight of what that hand holds compares so.', amount('hand.weight')],
  [
    'IsEquippedHasEnchantment',
    '2.2',
    'What that hand holds has this enchantment, or one that is based on it.',
    enchanted('hand.enchantments', form('Enchantment', 'ENCH')),
  ],
  [
    'IsEquippedHasEnchantmentWithKeyword',
    '2.2',
    'What that hand holds has an enchantment with this keyword.',
    enchanted('hand.enchantmentKeywords', keyword()),
  ],
  ['IsEquippedPower', '1.0', 'This power or shout is selected.', oneOf('power', form('Power', 'SPEL', 'SHOU'))],
  [
    'IsEquippedShout',
    '1.0',
    'This shout is selected. OAR 3.0.1 reads exactly this spelling as IsEquippedPower.',
    oneOf('shout', form('Shout', 'SHOU')),
  ],
  ['CurrentCastingType', '1.2', 'That source has a spell that is cast so.', casting('castingType', 'Casting type')],
  ['CurrentDeliveryType', '1.2', 'That source has a spell that is delivered so.', casting('delivery', 'Delivery type')],
  ['IsWorn', '1.0', 'It has this item equipped.', member('worn', form('Form', 'ARMO', 'WEAP', 'AMMO', 'LIGH', 'SCRL'))],
  ['IsWornHasKeyword', '1.0', 'It has an item with this keyword equipped.', member('wornKeywords', keyword())],
  [
    'IsWornInSlot',
    '3.0',
    "It wears armour in this slot: the editor's number less 30.",
    numberedMember('slots', 'Slot'),
  ],
  [
    'IsWornInSlotHasKeyword',
    '1.0',
    'Its armour in this slot has this keyword.',
    {
      components: [numeric('Slot'), keyword()],
      reads: 'slots, slotKeywords',
      test: (scope) =>
        withForm(scope, 'Keyword', (found) =>
          picking(scope, 'Slot', 31, (slot) => {
            const keywords = scope.fact(
              [{ list: 'slotKeywords', by: { slot } }, 'keywords'],
              fields.SLOT_FIELDS.keywords,
            );
            return scope.pool.all([scope.pool.has(factAt(scope, 'slots'), slot), scope.pool.has(keywords, found)]);
          }),
        ),
    },
  ],
  ['InventoryCount', '1.1', 'How many of this item it carries compares so.', counting('inventory', form('Form'))],
  [
    'InventoryCountHasKeyword',
    '1.2',
    'How many items with this keyword it carries compares so.',
    {
      components: [keyword(), COMPARISON, VALUE],
      reads: 'keywordCounts',
      test(scope) {
        const found = scope.form('Keyword');
        return compared(scope, found ? countOf(scope, 'keywordCounts', found) : 0);
      },
    },
  ],
  [
    'InventoryWeight',
    '3.0',
    'The weight that it carries compares so. As a percentage, 100 is its limit.',
    {
      components: [bool('Percentage'), COMPARISON, VALUE],
      reads: 'inventoryWeight, encumbrance',
      test: (scope) => amount(scope.bool('Percentage') ? 'encumbrance' : 'inventoryWeight').test!(scope),
    },
  ],
  ['IsOverEncumbered', '2.3', 'It carries too much.', flag('overEncumbered')],

  ['IsRunning', '1.0', 'It is running.', flag('running')],
  ['IsSneaking', '1.0', 'It is sneaking.', flag('sneaking')],
  ['IsSprinting', '1.0', 'It is sprinting.', flag('sprinting')],
  ['IsSwimming', '3.0', 'It is swimming.', flag('swimming')],
  ['IsInAir', '1.0', 'It is off the ground.', flag('inAir')],
  ['IsOnStairs', '2.3', 'It stands on stairs.', flag('onStairs')],
  ['IsMovementDirection', '1.0', 'It moves in this direction.', state('direction', 'Direction', false)],
  [
    'MovementSpeed',
    '1.0',
    'Its rated speed for this gait compares so. Any other type reads as 0.',
    {
      components: [numeric('Movement type', named('run, jog, fast walk, walk')), COMPARISON, VALUE],
      reads: 'speeds',
      test: (scope) =>
        picking(
          scope,
          'Movement type',
          3,
          (type) =>
            compared(scope, {
              fact: scope.fact([{ list: 'speeds', by: { type } }, 'speed'], fields.SPEED_FIELDS.speed),
            }),
          compared(scope, 0),
        ),
    },
  ],
  ['CurrentMovementSpeed', '1.0', 'Its speed now compares so.', amount('currentSpeed')],
  ['CurrentRotationSpeed', '1.2', 'Its turning speed now compares so.', amount('rotationSpeed')],
  ['FallDistance', '1.1', 'The length of its fall compares so.', amountOrZero('fallDistance')],
  ['FallDamage', '1.1', 'The damage of landing now compares so.', amountOrZero('fallDamage')],
  ['SubmergeLevel', '1.0', 'How deep it is in water compares so.', amount('submerged')],
  ['IdleTime', '2.3', 'The seconds for which it has been idle compare so.', amountOrZero('idleTime', STATE)],
  [
    'MovementSurfaceAngle',
    '2.3',
    'The slope of the ground ahead compares so.',
    amountOrZero('slope', bool('Degrees'), bool('Use Navmesh', true), STATE, {
      ...numeric('Smoothing factor'),
      fallback: { kind: 'number', value: 1 },
    }),
  ],
  [
    'SurfaceMaterial',
    '2.3',
    "The ground is of this material, by its place in OAR's list.",
    state('surface', 'Material ID'),
  ],
  [
    'IsAboveWater',
    '3.0',
    'It is more than this distance above water of at least this depth.',
    {
      components: [numeric('Distance'), numeric('Depth')],
      reads: 'aboveWater',
      test: (scope) =>
        scope.choose(['Distance', 'Depth'], (distance, depth) =>
          scope.pool.flag(
            scope.fact([{ list: 'aboveWater', by: { distance, depth } }, 'holds'], fields.STATEMENT_FIELDS.holds),
          ),
        ),
    },
  ],

  ['IsInCombat', '1.0', 'It is in combat.', flag('inCombat')],
  ['IsCombatState', '1.1', 'It is in this combat state.', state('combatState', 'Combat state')],
  ['IsCombatSearching', '2.3', 'It is looking for an enemy.', flag('combatSearching')],
  ['IsCrimeSearching', '2.3', 'It is looking for a criminal.', flag('crimeSearching')],
  ['IsTrespassing', '2.3', 'It is trespassing.', flag('trespassing')],
  ['IsWeaponDrawn', '1.0', 'Its weapon is out, or still being put away.', flag('weaponDrawn')],
  ['IsAttacking', '1.0', 'It is attacking.', flag('attacking')],
  ['IsBlocking', '1.1', 'It is blocking.', flag('blocking')],
  ['AttackState', '1.3', 'Its attack state compares so.', amount('attackState', 'Attack state')],
  [
    'IsAttackTypeKeyword',
    '2.2',
    'Its attack has this type keyword. One that is given by EditorID never matches.',
    {
      components: [keyword()],
      reads: 'attackType',
      test: (scope) =>
        scope.form('Keyword')?.kind === 'editor' ? scope.pool.false : oneOf('attackType', keyword()).test!(scope),
    },
  ],
  ['IsAttackTypeFlag', '2.2', 'Its attack has this flag.', numberedMember('attackFlags', 'Flag')],

  [
    'HasTarget',
    '1.1',
    'It has such a target.',
    {
      components: [TARGET_TYPE],
      reads: 'targets.exists',
      test: (scope) =>
        picking(scope, TARGET_TYPE.key, LAST_TARGET_TYPE, (type) => scope.pool.flag(targetFact(scope, type, 'exists'))),
    },
  ],
  [
    'CurrentTargetDistance',
    '1.1',
    "The distance to that target compares so. The number's sign is lost.",
    ofTarget('targets.distance', [COMPARISON, VALUE], (scope, fact) =>
      scope.pool.compare(
        { fact: fact('distance') },
        scope.comparison,
        viewed(scope.number(VALUE.key), { absolute: true }),
      ),
    ),
  ],
  [
    'CurrentTargetRelationship',
    '1.1',
    'It has a relationship with that target, whose rank compares so.',
    ofTarget(
      'targets.relationship',
      [COMPARISON, numeric(VALUE.key, fields.TARGET_FIELDS.relationship.names)],
      (scope, fact) =>
        scope.pool.all([scope.pool.flag(fact('related')), compared(scope, { fact: fact('relationship') })]),
    ),
  ],
  [
    'CurrentTargetRelativeAngle',
    '1.2',
    "Its facing less that target's compares so.",
    ofTarget('targets.angle', [COMPARISON, VALUE, ...ANGLE_SWITCHES], (scope, fact) =>
      compared(scope, { fact: fact('angle'), ...angleView(scope) }),
    ),
  ],
  [
    'CurrentTargetLineOfSight',
    '1.2',
    'It sees that target. With the switch, the target sees it.',
    ofTarget('targets.seen, targets.sees', [bool('Evaluate target')], (scope, fact) =>
      scope.pool.flag(fact(scope.bool('Evaluate target') ? 'sees' : 'seen')),
    ),
  ],
  ['IsOnMount', '1.1', 'It rides a mount.', flag('mounted')],
  ['IsRiding', '1.1', 'Its mount has this base NPC or, without Base, is this reference.', partner('mount', 'mounted')],
  [
    'IsRidingHasKeyword',
    '1.1',
    "Its mount's reference has this keyword, which is probably never so.",
    {
      components: [keyword()],
      reads: 'mounted, mountReferenceKeywords',
      test: (scope) =>
        scope.pool.all([flag('mounted').test!(scope), member('mountReferenceKeywords', keyword()).test!(scope)]),
    },
  ],
  ['IsBeingRidden', '1.1', 'It has a rider.', flag('ridden')],
  [
    'IsBeingRiddenBy',
    '1.1',
    'Its rider has this base NPC or, without Base, is this reference.',
    partner('rider', 'ridden'),
  ],
  [
    'CurrentFurniture',
    '1.1',
    'It uses furniture of this base record or, without Base, this reference.',
    {
      components: [form('Furniture'), BASE],
      reads: 'furniture, furnitureReference',
      test: (scope) => oneOf(scope.bool('Base') ? 'furniture' : 'furnitureReference', form('Furniture')).test!(scope),
    },
  ],
  [
    'CurrentFurnitureHasKeyword',
    '1.1',
    'It uses furniture with this keyword. Without Base that is probably never so.',
    memberOfEither('furnitureReferenceKeywords', 'furnitureKeywords', keyword(), BASE),
  ],

  ['IsCurrentPackage', '1.0', 'It runs this AI package.', oneOf('package', form('Package', 'PACK'))],
  [
    'CurrentPackageType',
    '3.0',
    'It runs an AI package of this type; -1 for none.',
    state('packageType', 'Package type'),
  ],
  ['IsTalking', '1.2', 'It is talking.', flag('talking')],
  ['IsGreetingPlayer', '1.2', 'It is greeting the player.', flag('greeting')],
  ['IsDoingFavor', '1.2', "It awaits or follows the player's command.", flag('doingFavor')],
  [
    'IsInScene',
    '1.2',
    'It takes part in a scene.',
    { components: [], reads: 'scene', test: (scope) => scope.pool.not(scope.pool.is(factAt(scope, 'scene'), null)) },
  ],
  [
    'IsInSpecifiedScene',
    '1.2',
    'It takes part in this scene. A form that does not resolve matches having none.',
    {
      components: [SCENE],
      reads: 'scene',
      test: (scope) =>
        scope.form('Scene') || !scope.recordType('Scene')
          ? scope.pool.is(factAt(scope, 'scene'), scope.form('Scene') ?? null)
          : scope.pool.false,
    },
  ],
  ['IsScenePlaying', '1.2', 'This scene is playing.', member('world.scenes', SCENE)],
  [
    'IsQuestStageDone',
    '1.2',
    'This stage of this quest is done.',
    {
      components: [form('Quest form', 'QUST'), numeric('Stage index')],
      reads: 'world.quests',
      needsNobody: true,
      test: (scope) =>
        withForm(scope, 'Quest form', (found) => {
          const { stagesDone } = fields.QUEST_FIELDS;
          const done = scope.pool.fact(
            undefined,
            ['world', { list: 'quests', by: { form: found } }, 'stagesDone'],
            stagesDone,
          );
          return picking(scope, 'Stage index', stagesDone.max, (stage) => scope.pool.has(done, stage));
        }),
    },
  ],

  ['IsInInterior', '1.0', 'It is indoors.', flag('interior')],
  ['IsParentCell', '1.0', 'It is in this cell.', oneOf('cell', form('Cell', 'CELL'))],
  ['IsWorldSpace', '1.0', 'It is in this worldspace.', oneOf('worldspace', form('Worldspace', 'WRLD'))],
  [
    'IsInLocation',
    '1.0',
    'It is in this location, or in one within it.',
    member('locations', form('Location', 'LCTN')),
  ],
  ['LocationHasKeyword', '2.0', 'Its location itself has this keyword.', member('locationKeywords', keyword())],
  ['LocationCleared', '2.2', 'Its location has been cleared.', flag('locationCleared')],
  ['LightLevel', '2.0', 'The light that falls on it compares so.', amount('lightLevel')],
  [
    'CurrentWeather',
    '1.0',
    'The weather is this one, or one in this form list.',
    {
      ...oneOf('world.weather', form('Weather', 'WTHR', 'FLST')),
      test: (scope) =>
        scope.recordType('Weather') === 'FLST' ? scope.opaque() : oneOf('world.weather', form('Weather')).test!(scope),
    },
  ],
  ['CurrentWeatherHasFlag', '1.2', 'The weather has this flag.', numberedMember('world.weatherFlags', 'Flag')],
  ['WindSpeed', '1.0', 'The speed of the wind compares so.', amount('world.windSpeed')],
  [
    'WindAngleDifference',
    '1.0',
    "Its facing less the wind's compares so.",
    amountOrZero('windAngle', ...ANGLE_SWITCHES),
  ],
  [
    'CurrentGameTime',
    '1.0',
    'The hour of the day compares so.',
    {
      ...amount('world.hour'),
      // DAR's spelling of it asks for an hour below 0, which needs no fact.
      test(scope) {
        const [{ min, max }, hour] = [fields.WORLD_FIELDS.hour, scope.number(VALUE.key)];
        const result = typeof hour === 'number' ? resultWithin(min, max, scope.comparison, hour) : undefined;
        return result === undefined ? amount('world.hour').test!(scope) : scope.pool.constant(result);
      },
    },
  ],
  [
    'IsMenuOpen',
    '1.3',
    'The menu of this name is open.',
    {
      components: [text('Menu name')],
      reads: 'world.menus',
      needsNobody: true,
      test: (scope) =>
        scope.text('Menu name')
          ? scope.pool.has(factAt(scope, 'world.menus'), scope.text('Menu name'))
          : scope.pool.false,
    },
  ],

  [
    'CompareValues',
    '1.0',
    'Value A compares so with Value B.',
    {
      components: [numeric('Value A'), COMPARISON, numeric('Value B')],
      reads: 'globals, actorValues, graph',
      needsNobody: true,
      test: (scope) => compared(scope, scope.number('Value A'), 'Value B'),
    },
  ],
  [
    'HasGraphVariable',
    '1.0',
    'It has this graph variable, whatever its type or value.',
    {
      components: [text('Graph variable name')],
      reads: 'graph',
      test(scope) {
        const name = scope.text('Graph variable name');
        if (name === '') return scope.pool.false;
        return scope.pool.flag(
          scope.fact([{ list: 'graph', by: { name }, also: { type: 2 } }], fields.flag('It exists.')),
        );
      },
    },
  ],
  [
    'Random',
    '2.3',
    'A draw between the minimum and the maximum compares so.',
    {
      components: [
        STATE,
        numeric('Minimum random value'),
        numeric('Maximum random value'),
        { ...COMPARISON, fallback: '<' },
        VALUE,
      ],
      reads: 'draws',
      needsNobody: true,
      test: (scope) =>
        scope.draw(scope.number('Minimum random value'), scope.number('Maximum random value'), scope.number(VALUE.key)),
    },
  ],
  [
    'IsReplacerEnabled',
    '1.0',
    'A loaded mod of exactly this name has an enabled submod of exactly this name, or any if it is empty.',
    {
      components: [text('Replacer mod name'), text('Submod name')],
      reads: '',
      needsNobody: true,
      test: (scope) =>
        scope.pool.constant(scope.isReplacerEnabled(scope.text('Replacer mod name'), scope.text('Submod name'))),
    },
  ],
];

export const CONDITION_TYPES: readonly ConditionType[] = ROWS.map(([name, version, meaning, behaviour]) => ({
  name,
  version: `${version}.0.0`,
  meaning,
  ...behaviour,
}));
