// The names by which a file can ask for a condition.
import type { Argument } from './arguments.ts';
import { CONDITION_TYPES, type ConditionType } from './table.ts';

export interface NamedCondition {
  readonly name: string;
  readonly type: ConditionType;
  /** Every component's value before the file's own are read. */
  readonly defaults: Readonly<Record<string, Argument>>;
  /** The components that a line of `_conditions.txt` fills, in the order of its arguments. */
  readonly parameters: readonly string[];
}

const TWO_PARAMETERS: Record<string, readonly string[]> = {
  CompareValues: ['Value A', 'Value B'],
  FactionRank: ['Numeric value', 'Faction'],
};

/** These read one argument from a line: their first form, keyword or compared number. All others ignore arguments. */
const ONE_PARAMETER = new Set(
  `IsForm IsEquipped IsEquippedType IsEquippedHasKeyword IsEquippedPower IsEquippedShout IsWorn IsWornHasKeyword
  IsInFaction HasKeyword HasMagicEffect HasMagicEffectWithKeyword HasPerk HasSpell Level IsActorBase IsRace
  CurrentWeather Random IsClass IsCombatStyle IsVoiceType IsInLocation HasRefType IsParentCell IsWorldSpace
  IsMovementDirection IsCurrentPackage`.split(/\s+/),
);

function named(name: string, type: ConditionType, defaults: Record<string, Argument> = {}): NamedCondition {
  const { components } = type;
  const first = components.find(({ key }) => key === 'Numeric value') ?? components[0];
  return {
    name,
    type,
    defaults: { ...Object.fromEntries(components.map(({ key, fallback }) => [key, fallback])), ...defaults },
    parameters: TWO_PARAMETERS[type.name] ?? (ONE_PARAMETER.has(type.name) ? [first!.key] : []),
  };
}

const alias = (name: string, of: string, defaults: Record<string, Argument>): NamedCondition =>
  named(
    name,
    CONDITION_TYPES.find((type) => type.name === of)!,
    defaults,
  );

const OPERATORS = Object.entries({ EqualTo: '==', LessThan: '<' });

/** DAR's names for conditions that OAR has under another. */
export const DAR_ALIASES: readonly NamedCondition[] = [
  ...['Right', 'Left'].flatMap((hand) =>
    ['', 'Type', 'HasKeyword'].map((what) =>
      alias(`IsEquipped${hand}${what}`, `IsEquipped${what}`, { 'Left hand': hand === 'Left' }),
    ),
  ),
  ...OPERATORS.flatMap(([operator, Comparison]) => [
    alias(`Value${operator}`, 'CompareValues', { Comparison }),
    ...(['Value', 'Base', 'Max', 'Percentage'] as const).map((type) =>
      alias(`IsActorValue${type === 'Value' ? '' : type}${operator}`, 'CompareValues', {
        Comparison,
        'Value A': { kind: 'actorValue', id: -1, type },
      }),
    ),
    alias(`IsFactionRank${operator}`, 'FactionRank', { Comparison }),
  ]),
  alias('IsLevelLessThan', 'Level', { Comparison: '<' }),
  alias('CurrentGameTimeLessThan', 'CurrentGameTime', { Comparison: '<' }),
];

export const NAMED_CONDITIONS = [...CONDITION_TYPES.map((type) => named(type.name, type)), ...DAR_ALIASES];

const BY_NAME = new Map(NAMED_CONDITIONS.map((entry) => [entry.name.toLowerCase(), entry]));

/** Only in exactly this spelling. */
const RENAMED = new Map([
  ['IsEquippedShout', 'IsEquippedPower'],
  ['CurrentPackageProcedureType', 'CurrentPackageType'],
]);

/** In JSON, each of these becomes a TARGET around another condition. */
export const OLD_TARGET_NAMES = new Map([
  ['CurrentTarget', 'IsForm'],
  ['CurrentTargetHasKeyword', 'HasKeyword'],
  ['CurrentTargetFactionRank', 'FactionRank'],
]);

export const ALL_NAMES = [
  ...new Set([...NAMED_CONDITIONS.map(({ name }) => name), ...RENAMED.keys(), ...OLD_TARGET_NAMES.keys()]),
];

export function conditionNamed(name: string): NamedCondition | undefined {
  return BY_NAME.get((RENAMED.get(name) ?? name).toLowerCase());
}
