const SKILLS = `OneHanded TwoHanded Marksman Block Smithing HeavyArmor LightArmor Pickpocket Lockpicking Sneak Alchemy
Speechcraft Alteration Conjuration Destruction Illusion Restoration Enchanting`.split(/\s+/);
const FIRST_SKILL = 6;

const OTHER_ACTOR_VALUES = `Aggression Confidence Energy Morality Mood Assistance Health Magicka Stamina HealRate
MagickaRate StaminaRate SpeedMult InventoryWeight CarryWeight CritChance MeleeDamage UnarmedDamage Mass VoicePoints
VoiceRate DamageResist PoisonResist FireResist ElectricResist FrostResist MagicResist DiseaseResist PerceptionCondition
EnduranceCondition LeftAttackCondition RightAttackCondition LeftMobilityCondition RightMobilityCondition BrainCondition
Paralysis Invisibility NightEye DetectLifeRange WaterBreathing WaterWalking IgnoreCrippledLimbs Fame Infamy JumpingBonus
WardPower RightItemCharge ArmorPerks ShieldPerks WardDeflection BowSpeedBonus FavorActive FavorsPerDay FavorsPerDayTimer
LeftItemCharge AbsorbChance Blindness WeaponSpeedMult ShoutRecoveryMult BowStaggerBonus Telekinesis FavorPointsBonus
LastBribedIntimidated LastFlattered MovementNoiseMult BypassVendorStolenCheck BypassVendorKeywordCheck WaitingForPlayer
LeftWeaponSpeedMult DragonSouls CombatHealthRegenMult DragonRend AttackDamageMult HealRateMult MagickaRateMult
StaminaRateMult WerewolfPerks VampirePerks GrabActorOffset Grabbed DEPRECATED05 ReflectDamage`.split(/\s+/);

/** The words that KID also takes as an actor value, in this letter case. */
export const ACTOR_VALUES: ReadonlySet<string> = new Set([
  ...SKILLS,
  ...OTHER_ACTOR_VALUES,
  ...Array.from({ length: 10 }, (_, at) => `Variable${String(at + 1).padStart(2, '0')}`),
  ...SKILLS.flatMap((skill) =>
    ['Mod', 'SkillAdvance', 'PowerMod'].map((kind) => skill.replace('pocket', 'Pocket') + kind),
  ),
]);

/** And as the archetype of a magic effect. */
export const ARCHETYPES: ReadonlySet<string> = new Set(
  `ValueMod Script Dispel CureDisease Absorb DualValueMod Calm Demoralize Frenzy Disarm CommandSummoned Light Darkness Lock
Open BoundWeapon SummonCreature DetectLife Reanimate SoulTrap TurnUndead Guide WerewolfFeed CureParalysis CureAddiction
CurePoison Concussion ValueAndParts AccumulateMagnitude Stagger PeakValueMod Cloak Werewolf SlowTime Rally EnhanceWeapon
SpawnHazard Etherealize Banish SpawnScriptedRef Disguise GrabActor VampireLord`.split(/\s+/),
);

/** The actor value that a skill book names it by. */
export function skillNumberOf(word: string): number | undefined {
  return SKILLS.includes(word) ? FIRST_SKILL + SKILLS.indexOf(word) : undefined;
}
