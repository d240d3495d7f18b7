/**
 * The script types of both games, with SKSE and F4SE. An entry is `Type<Parent`, then each type of result, with a colon,
 * and the functions and properties that give it. Where the games differ, it is Skyrim's. An indented line continues.
 */
export const GAME_TYPE_TABLE = `
Action<Form
Activator<Form Bool: IsRadio
ActiveMagicEffect Actor: GetCasterActor GetTargetActor Bool: RegisterForAnimationEvent Float: GetDuration GetMagnitude
  GetTimeElapsed MagicEffect: GetBaseObject
Actor<ObjectReference Actor: GetCombatTarget GetDialogueTarget GetKiller ActorBase: GetActorBase GetLeveledActorBase
  Actor[]: GetAllCombatTargets Armor: GetEquippedArmorInSlot GetEquippedShield Bool: AddShout AddSpell CanFlyHere
  CanMoveVertical CanStrafe ChangeAnimArchetype ChangeAnimFlavor Dismount DispelSpell GetNoBleedoutRecovery
  GetPlayerControls HasAssociation HasDetectionLOS HasFamilyRelationship HasLOS HasMagicEffect
  HasMagicEffectWithKeyword HasParentRelationship HasPerk HasSpell IsAIEnabled IsAlarmed IsAlerted IsAllowedToFly
  IsArrested IsArrestingTarget IsBeingRidden IsBeingRiddenBy IsBleedingOut IsBribed IsChild IsCommandedActor IsDead
  IsDetectedBy IsDismembered IsDoingFavor IsEquipped IsEssential IsFlying IsGhost IsGuard IsHostileToActor IsInCombat
  IsInFaction IsInIronSights IsInKillMove IsInPowerArmor IsInScene IsIntimidated IsOnMount IsOverEncumbered IsOwner
  IsPlayersLastRiddenHorse IsPlayerTeammate IsProtected IsRunning IsSeatOccupied IsSneaking IsSprinting IsSwimming
  IsTalking IsTrespassing IsUnconscious IsWeaponDrawn PathToReference PlayIdle PlayIdleAction PlayIdleWithTarget
  RemoveShout RemoveSpell SetRestrained SetUnconscious SnapIntoInteraction TrapSoul WillIntimidateSucceed
  WornHasKeyword WouldBeStealing Faction: GetCrimeFaction Faction[]: GetFactions Float: GetActorValue GetActorValueMax
  GetActorValuePercentage GetAV GetAVMax GetAVPercentage GetBaseActorValue GetBaseAV GetLightLevel
  GetVoiceRecoveryTime GetWarmthRating Form: GetEquippedObject GetWornForm Int: GetBribeAmount GetCombatState
  GetEquippedItemId GetEquippedItemType GetFactionRank GetFactionReaction GetFlyingState GetGoldAmount
  GetHighestRelationshipRank GetLevel GetLowestRelationshipRank GetRelationshipRank GetSitState GetSleepState
  GetSpellCount GetWornItemId ShowGiftMenu WouldRefuseCommand ObjectMod[]: GetWornItemMods ObjectReference:
  GetForcedLandingMarker GetFurnitureReference Package: GetCurrentPackage Race: GetRace Shout: GetEquippedShout Spell:
  GetEquippedSpell GetNthSpell Weapon: GetEquippedWeapon
ActorBase<Form Actor: GetUniqueActor ActorBase: GetTemplate Armor: GetSkin GetSkinFar Bool: HasHeadPartOverlays
  IsEssential IsInvulnerable IsProtected IsUnique Class: GetClass ColorForm: GetHairColor CombatStyle: GetCombatStyle
  Float: GetFaceMorph GetHeight GetWeight FormList: GetGiftFilter HeadPart: GetNthHeadPart GetNthOverlayHeadPart
  HeadPart[]: GetHeadParts Int: GetDeadCount GetFacePreset GetIndexOfHeadPartByType GetIndexOfOverlayHeadPartByType
  GetLevel GetLevelExact GetNumHeadParts GetNumOverlayHeadParts GetSex GetSpellCount Outfit: GetOutfit Race: GetRace
  Spell: GetNthSpell TextureSet: GetFaceTextureSet VoiceType: GetVoiceType
ActorValue<Form
ActorValueInfo<Form ActorValueInfo: GetActorValueInfoByID GetActorValueInfoByName GetAVIByID GetAVIByName Bool:
  IsSkill Float: GetBaseValue GetCurrentValue GetExperienceForLevel GetMaximumValue GetSkillExperience
  GetSkillImproveMult GetSkillImproveOffset GetSkillOffsetMult GetSkillUseMult Int: GetSkillLegendaryLevel Perk[]:
  GetPerks
Alias Bool: RegisterForAnimationEvent Int: GetID Quest: GetOwningQuest String: GetName
Ammo<Form Bool: IsBolt Float: GetDamage Projectile: GetProjectile
Apparatus<MiscObject Int: GetQuality
Armor<Form ArmorAddon: GetNthArmorAddon ArmorAddon[]: GetArmorAddons Bool: IsBoots IsClothing IsClothingBody
  IsClothingFeet IsClothingHands IsClothingHead IsClothingPoor IsClothingRich IsClothingRing IsCuirass IsGauntlets
  IsHeavyArmor IsHelmet IsJewelry IsLightArmor IsShield Enchantment: GetEnchantment Float: GetWarmthRating Int:
  AddSlotToMask GetAR GetArmorRating GetMaskForSlot GetNumArmorAddons GetSlotMask GetWeightClass RemoveSlotFromMask
  String: GetIconPath GetMessageIconPath GetModelPath
ArmorAddon<Form Int: AddSlotToMask GetMaskForSlot GetModelNumTextureSets GetNumAdditionalRaces GetSlotMask
  RemoveSlotFromMask Race: GetNthAdditionalRace Race[]: GetAdditionalRaces String: GetModelPath TextureSet:
  GetModelNthTextureSet
Art<Form String: GetModelPath
AssociationType<Form
Book<Form Bool: IsRead IsTakeable Int: GetSkill Spell: GetSpell
Camera Float: GetFirstPersonFieldOfView GetFirstPersonFOV GetWorldFieldOfView GetWorldFOV Int: GetCameraState
CameraShot<Form
Cell<Form ActorBase: GetActorOwner Bool: IsAttached IsInterior IsLoaded Faction: GetFactionOwner Float:
  GetActualWaterLevel GetWaterLevel Int: GetNumRefs ObjectReference: GetNthRef WaterType: GetWaterType
Class<Form
ColorComponent Float: GetHue GetSaturation GetValue Int: GetAlpha GetBlue GetGreen GetRed SetAlpha SetBlue SetGreen
  SetHue SetRed SetSaturation SetValue
ColorForm<Form Float: GetHue GetSaturation GetValue Int: GetBlue GetColor GetGreen GetRed
CombatStyle<Form Bool: GetAllowDualWielding Float: GetAvoidThreatChance GetCloseRangeDuelingCircleMult
  GetCloseRangeDuelingFallbackMult GetCloseRangeFlankingFlankDistance GetCloseRangeFlankingStalkTime GetDefensiveMult
  GetFlightDiveBombChance GetFlightFlyingAttackChance GetFlightHoverChance GetGroupOffensiveMult
  GetLongRangeStrafeMult GetMagicMult GetMeleeAttackStaggeredMult GetMeleeBashAttackMult GetMeleeBashMult
  GetMeleeBashPowerAttackMult GetMeleeBashRecoiledMult GetMeleeMult GetMeleePowerAttackBlockingMult
  GetMeleePowerAttackStaggeredMult GetMeleeSpecialAttackMult GetOffensiveMult GetRangedMult GetShoutMult GetStaffMult
  GetUnarmedMult
Component<Form GlobalVariable: GetScrapScalar MiscObject: GetScrapItem
ConstructibleObject<MiscObject Form: GetCreatedObject GetNthIngredient GetResult Int: GetCreatedCount
  GetNthIngredientQuantity GetNumIngredients GetPriority GetResultQuantity Keyword: GetWorkbenchKeyword
Container<Form
Debug Bool: OpenUserLog TraceUser Float: CenterOnCellAndWait PlayerMoveToAndWait String: GetConfigName GetPlatformName
  GetVersionNumber
DefaultObject<Form Form: GetDefaultObject
DefaultObjectManager<Form Form: GetForm
Door<Form
EffectShader<Form
Enchantment<Form Bool: IsHostile Enchantment: GetBaseEnchantment Float: GetNthEffectMagnitude FormList:
  GetKeywordRestrictions Int: GetCostliestEffectIndex GetNthEffectArea GetNthEffectDuration GetNumEffects MagicEffect:
  GetNthEffectMagicEffect
EncounterZone<Form Actor[]: GetActors Bool: IsNeverResetable IsWorkshop Int: CountActors GetMaxLevel GetMinLevel
  GetRank Location: GetLocation
EquipSlot<Form EquipSlot: GetNthParent EquipSlot[]: GetParents Int: GetNumParents
Explosion<Form
F4SE Int: GetPluginVersion GetScriptVersionRelease GetVersion GetVersionBeta GetVersionMinor GetVersionRelease
Faction<Form Bool: CanPayCrimeGold IsFactionFlagSet IsFactionInCrimeGroup IsNotSellBuy IsPlayerEnemy IsPlayerExpelled
  IsVendor OnlyBuysStolenItems FormList: GetBuySellList Int: GetCrimeGold GetCrimeGoldNonViolent GetCrimeGoldViolent
  GetFactionReaction GetInfamy GetInfamyNonViolent GetInfamyViolent GetReaction GetStolenItemValueCrime
  GetStolenItemValueNoCrime GetVendorEndHour GetVendorRadius GetVendorStartHour ObjectReference: GetMerchantContainer
FavoritesManager Bool: IsTaggedForm Form[]: GetFavorites GetTaggedForms
Flora<Activator Form: GetIngredient SoundDescriptor: GetHarvestSound
Form Bool: HasKeyword HasKeywordInFormList HasKeywordString HasWorldModel IsPlayable PlayerKnows
  RegisterForAnimationEvent Enchantment: GetEnchantment EquipSlot: GetEquipType Float: GetWeight Form: TempClone Int:
  AddSlotToMask GetEnchantmentValue GetFormID GetGoldValue GetMaskForSlot GetNumKeywords GetSlotMask GetType
  GetWorldModelNumTextureSets RemoveSlotFromMask Keyword: GetNthKeyword Keyword[]: GetKeywords Race: GetRaceForm
  String: GetDescription GetEditorID GetIconPath GetMessageIconPath GetName GetWorldModelPath TextureSet:
  GetWorldModelNthTextureSet
FormList<Form Bool: HasForm Form: GetAt Form[]: ToArray Int: Find GetSize
FormType
Furniture<Activator Form: GetAssociatedForm
Game Actor: FindClosestActor FindClosestActorFromRef FindRandomActor FindRandomActorFromRef GetPlayer
  GetPlayersLastRiddenHorse ActorValue: GetAggressionAV GetAgilityAV GetCharismaAV GetConfidenceAV GetEnduranceAV
  GetHealthAV GetIntelligenceAV GetLuckAV GetPerceptionAV GetStrengthAV GetSuspiciousAV Actor[]: GetPlayerFollowers
  Bool: AddHavokBallAndSocketConstraint GetPlayerMovementMode IsActivateControlsEnabled IsCamSwitchControlsEnabled
  IsFastTravelControlsEnabled IsFastTravelEnabled IsFavoritesControlsEnabled IsFightingControlsEnabled
  IsJournalControlsEnabled IsJumpingControlsEnabled IsLookingControlsEnabled IsMenuControlsEnabled
  IsMovementControlsEnabled IsObjectFavorited IsPlayerInRadioRange IsPlayerListening IsPlayerRadioOn IsPlayerSungazing
  IsPluginInstalled IsSneakingControlsEnabled IsVATSControlsEnabled IsVATSPlaybackActive IsWordUnlocked
  RemoveHavokConstraints UsingGamepad CommonPropertiesScript: GetCommonProperties Float: GetExperienceForLevel
  GetGameSettingFloat GetPlayerExperience GetPlayerRadioFrequency GetRealHoursPassed GetSunPositionX GetSunPositionY
  GetSunPositionZ Form: GetForm GetFormEx GetFormFromFile GetHotkeyBoundObject Int: CalculateFavorCost GetCameraState
  GetDifficulty GetGameSettingInt GetLightModByName GetLightModCount GetLightModDependencyCount GetModByName
  GetModCount GetModDependencyCount GetNthLightModDependency GetNthTintMaskColor GetNthTintMaskType GetNumTintMasks
  GetNumTintsByType GetPerkPoints GetPlayerLevel GetSkillLegendaryLevel GetTintMaskColor GetXPForLevel QueryStat
  MiscObject: GetCaps ObjectReference: FindClosestReferenceOfAnyTypeInList FindClosestReferenceOfAnyTypeInListFromRef
  FindClosestReferenceOfType FindClosestReferenceOfTypeFromRef FindRandomReferenceOfAnyTypeInList
  FindRandomReferenceOfAnyTypeInListFromRef FindRandomReferenceOfType FindRandomReferenceOfTypeFromRef
  GetCurrentConsoleRef GetCurrentCrosshairRef GetDialogueTarget GetPlayerGrabbedRef String: GetGameSettingString
  GetLightModAuthor GetLightModDescription GetLightModName GetModAuthor GetModDescription GetModName
  GetNthTintMaskTexturePath GetTintMaskTexturePath String[]: GetPluginDependencies
GameData Form[]: GetAllAmmo GetAllArmor GetAllBooks GetAllIngredients GetAllKeys GetAllMiscItems GetAllPotions
  GetAllScrolls GetAllWeapons
GlobalVariable<Form Float: GetValue Mod Value Int: GetValueInt
Hazard<Form
HeadPart<Form Bool: HasExtraPart IsExtraPart FormList: GetValidRaces HeadPart: GetHeadPart GetNthExtraPart HeadPart[]:
  GetExtraParts Int: GetIndexOfExtraPart GetNumExtraParts GetType String: GetPartName
Holotape<Form
Idle<Form
ImageSpaceModifier<Form
ImpactDataSet<Form
Ingredient<Form Bool: GetIsNthEffectKnown IsHostile Float: GetNthEffectMagnitude Float[]: GetEffectMagnitudes Int:
  GetCostliestEffectIndex GetNthEffectArea GetNthEffectDuration GetNumEffects LearnNextEffect Int[]: GetEffectAreas
  GetEffectDurations MagicEffect: GetNthEffectMagicEffect MagicEffect[]: GetMagicEffects
Input Bool: IsKeyPressed Int: GetMappedKey GetNthKeyPressed GetNumKeysPressed String: GetMappedControl
InputEnableLayer Bool: IsActivateEnabled IsCamSwitchEnabled IsFastTravelEnabled IsFavoritesEnabled IsFightingEnabled
  IsJournalEnabled IsJumpingEnabled IsLookingEnabled IsMenuEnabled IsMovementEnabled IsRunningEnabled
  IsSneakingEnabled IsSprintingEnabled IsVATSEnabled IsZKeyEnabled InputEnableLayer: Create
InstanceData ActorValue: GetResist GetSkill Ammo: GetAmmo Bool: GetFlag Float: GetActionPointCost GetAttackDelay
  GetCritChargeBonus GetCritMultiplier GetMaxRange GetMinRange GetOutOfRangeMultiplier GetReach GetReloadSpeed
  GetSightedTransition GetSpeed GetWeight Int: GetAccuracyBonus GetAmmoCapacity GetArmorHealth GetArmorRating
  GetAttackDamage GetGoldValue GetNumProjectiles GetStagger Keyword[]: GetKeywords LeveledItem: GetAddAmmoList
  Projectile: GetProjectileOverride
InstanceNamingRules<Form
Key<MiscObject
Keyword<Form Bool: SendStoryEventAndWait Keyword: GetKeyword String: GetString
LeveledActor<Form Form: GetNthForm Int: GetNthCount GetNthLevel GetNumForms
LeveledItem<Form Form: GetNthForm GlobalVariable: GetChanceGlobal Int: GetChanceNone GetNthCount GetNthLevel
  GetNumForms
LeveledSpell<Form Form: GetNthForm Int: GetChanceNone GetNthLevel GetNumForms
Light<Form Float: GetWarmthRating
Location<Form Bool: HasCommonParent HasEverBeenCleared HasRefType IsChild IsCleared IsLinkedLocation IsLoaded
  IsSameLocation EncounterZone: GetEncounterZone Float: GetKeywordData Int: GetRefTypeAliveCount GetRefTypeDeadCount
  Location: GetParent Location[]: GetAllLinkedLocations
LocationAlias<Alias Location: GetLocation
LocationRefType<Keyword
MagicEffect<Form Art: GetCastingArt GetEnchantArt GetHitEffectArt Bool: IsEffectFlagSet EffectShader: GetEnchantShader
  GetHitShader Explosion: GetExplosion Float: GetBaseCost GetCastTime GetSkillUsageMult ImageSpaceModifier:
  GetImageSpaceMod ImpactDataSet: GetImpactDataSet Int: GetArea GetCastingType GetDeliveryType GetSkillLevel Light:
  GetLight Perk: GetPerk Projectile: GetProjectile Sound[]: GetSounds Spell: GetEquipAbility String:
  GetAssociatedSkill GetResistance
Math
MatSwap<Form
Message<Form Int: Show
MiscObject<Form Int: GetObjectComponentCount
ModEvent Bool: Send Int: Create
MovableStatic<Static
MusicType<Form
NetImmerse Bool: GetNodeLocalPosition GetNodeLocalRotationEuler GetNodeLocalRotationMatrix GetNodeWorldPosition
  GetNodeWorldRotationEuler GetNodeWorldRotationMatrix GetRelativeNodePosition HasNode SetNodeLocalPosition
  SetNodeLocalRotationEuler SetNodeLocalRotationMatrix Float: GetNodeLocalPositionX GetNodeLocalPositionY
  GetNodeLocalPositionZ GetNodePositionX GetNodePositionY GetNodePositionZ GetNodeScale GetNodeWorldPositionX
  GetNodeWorldPositionY GetNodeWorldPositionZ GetRelativeNodePositionX GetRelativeNodePositionY
  GetRelativeNodePositionZ
ObjectMod<Form Int: GetMaxRank GetPriority MiscObject: GetLooseMod
ObjectReference<Form Actor: GetActorRefOwner GetSelfAsActor PlaceActorAtMe ActorBase: GetActorOwner Actor[]:
  GetActorsLinkedToMe Bool: Activate AddDependentAnimatedObjectReference AttachMod AttachModToInventoryItem
  CanFastTravelToMarker CanProduceForWorkshop GetAnimationVariableBool HasActorRefOwner HasDirectLOS HasEffectKeyword
  HasKeyword HasKeywordInFormList HasLocRefType HasNode HasOwner HasRefType HasSharedPowerGrid Is3DLoaded
  IsActivateChild IsActivationBlocked IsContainerEmpty IsConveyorBeltOn IsCreated IsDeleted IsDestroyed IsDisabled
  IsEnabled IsFanMotorOn IsFurnitureInUse IsFurnitureMarkerInUse IsHarvested IsIgnoringFriendlyHits
  IsInDialogueWithPlayer IsInInterior IsInLocation IsLockBroken IsLocked IsMapMarkerVisible IsNearPlayer IsOffLimits
  IsOwnedBy IsPowered IsQuestItem IsRadioOn IsRefInTransitionCell IsTeleportAreaLoaded IsWithinBuildableArea
  MoveToIfUnloaded PlayAnimation PlayAnimationAndWait PlayGamebryoAnimation PlayImpactEffect
  PlaySyncedAnimationAndWaitSS PlaySyncedAnimationSS rampRumble RemoveDependentAnimatedObjectReference Scrap
  SetDisplayName TransmitConnectedPower WaitFor3DLoad WaitForAnimationEvent Cell: GetParentCell GetTeleportCell
  GetTransitionCell Enchantment: GetEnchantment EncounterZone: GetEncounterZone Faction: GetFactionOwner Float:
  GetAngleX GetAngleY GetAngleZ GetAnimationVariableFloat GetBaseValue GetDistance GetHeadingAngle GetHeight
  GetInventoryWeight GetItemCharge GetItemHealthPercent GetItemMaxCharge GetLength GetMass GetPositionX GetPositionY
  GetPositionZ GetRadioFrequency GetRadioVolume GetResourceDamage GetScale GetTotalArmorWeight GetTotalItemWeight
  GetTransmitterDistance GetValue GetValuePercentage GetWidth GetWorkshopResourceDamage X Y Z Float[]: GetSafePosition
  Form: GetBaseObject GetNthForm Form[]: GetContainerForms GetInventoryItems Int: CalculateEncounterLevel
  CountActorsLinkedToMe countLinkedRefChain CountRefsLinkedToMe GetAllItemsCount GetAnimationVariableInt
  GetComponentCount GetCurrentDestructionStage GetInventoryValue GetItemCount GetLockLevel GetNumItems
  GetNumReferenceAliases GetOpenState GetTriggerObjectCount RaidTargetsAvailable SellItem Key: GetKey Location:
  GetCurrentLocation GetEditorLocation OpenWorkshopSettlementMenu OpenWorkshopSettlementMenuEx LocationRefType[]:
  GetLocRefTypes MatSwap: GetMaterialSwap ObjectMod[]: GetAllMods ObjectReference: AttachWire CreateWire
  DropFirstObject DropObject GetContainer GetEnableParent GetLinkedRef GetNthLinkedRef PlaceAtMe PlaceAtNode
  ObjectReference[]: FindAllReferencesOfType FindAllReferencesWithKeyword GetConnectedObjects getLinkedRefArray
  GetLinkedRefChain GetLinkedRefChildren GetRefsLinkedToMe GetWorkshopOwnedObjects GetWorkshopResourceObjects Potion:
  GetPoison ReferenceAlias: GetNthReferenceAlias ReferenceAlias[]: GetReferenceAliases Scene: GetCurrentScene String:
  GetDisplayName VoiceType: GetVoiceType WorldSpace: GetWorldSpace
Outfit<Form Form: GetNthPart Int: GetNumParts
OutputModel<Form
Package<Form Package: GetTemplate Quest: GetOwningQuest
Perk<Form Bool: IsEligible IsHidden IsPlayable SetNthEntryLeveledList SetNthEntryPriority SetNthEntryQuest
  SetNthEntryRank SetNthEntrySpell SetNthEntryStage SetNthEntryText SetNthEntryValue Float: GetNthEntryValue Int:
  GetLevel GetNthEntryPriority GetNthEntryRank GetNthEntryStage GetNumEntries GetNumRanks LeveledItem:
  GetNthEntryLeveledList Perk: GetNextPerk Quest: GetNthEntryQuest Spell: GetNthEntrySpell String: GetNthEntryText
  GetSWFPath
Potion<Form Bool: IsFood IsHostile IsPoison Float: GetNthEffectMagnitude Float[]: GetEffectMagnitudes Int:
  GetCostliestEffectIndex GetNthEffectArea GetNthEffectDuration GetNumEffects Int[]: GetEffectAreas GetEffectDurations
  MagicEffect: GetNthEffectMagicEffect MagicEffect[]: GetMagicEffects SoundDescriptor: GetUseSound
Projectile<Form
Quest<Form Alias: GetAlias GetAliasById GetAliasByName GetNthAlias Alias[]: GetAliases Bool: GetQuestStageDone
  GetStageDone HasObjective IsActive IsCompleted IsObjectiveCompleted IsObjectiveDisplayed IsObjectiveFailed IsRunning
  IsStageDone IsStarting IsStopped IsStopping ModObjectiveGlobal SetCurrentStageID SetStage Start
  UpdateCurrentInstanceGlobal Int: GetCurrentStageID GetNumAliases GetPriority GetStage Quest: GetQuest String: GetID
Race<Form Armor: GetSkin Bool: AllowPCDialogue AllowPickpocket AvoidsRoads CanFly CanSwim CantOpenDoors CanWalk
  IsChildRace IsImmobile IsNotPushable IsPlayable IsRaceFlagSet NoCombatInWater NoKnockdowns NoShadow Int:
  GetNumPlayableRaces GetSpellCount Race: GetNthPlayableRace GetRace Spell: GetNthSpell VoiceType: GetDefaultVoiceType
RefCollectionAlias<Alias Actor: GetActorAt Bool: IsOwnedObjectInList LinkCollectionTo Int: Find GetCount
  ObjectReference: GetAt GetFirstOwnedObject
ReferenceAlias<Alias Actor: GetActorRef GetActorReference Bool: ForceRefIfEmpty TryToAddToFaction TryToClear
  TryToDisable TryToDisableNoWait TryToEnable TryToEnableNoWait TryToEvaluatePackage TryToKill TryToMoveTo
  TryToRemoveFromFaction TryToReset TryToSetActorValue TryToSetValue TryToStopCombat Float: TryToGetActorValue
  TryToGetValue ObjectReference: GetRef GetReference
Scene<Form Bool: IsActionComplete IsPlaying Quest: GetOwningQuest
ScriptObject Bool: IsBoundGameObjectAvailable RegisterForAnimationEvent RegisterForRemoteEvent ScriptObject: CastAs
  String: GetState Var: CallFunction GetPropertyValue
Scroll<Form EquipSlot: GetEquipType Float: GetCastTime GetNthEffectMagnitude Float[]: GetEffectMagnitudes Int:
  GetCostliestEffectIndex GetNthEffectArea GetNthEffectDuration GetNumEffects Int[]: GetEffectAreas GetEffectDurations
  MagicEffect: GetNthEffectMagicEffect MagicEffect[]: GetMagicEffects Perk: GetPerk
Shout<Form Float: GetNthRecoveryTime Spell: GetNthSpell WordOfPower: GetNthWordOfPower
SKSE Int: GetPluginVersion GetScriptVersionRelease GetVersion GetVersionBeta GetVersionMinor GetVersionRelease
SoulGem<MiscObject Int: GetGemSize GetSoulSize
Sound<Form Bool: PlayAndWait Int: Play SoundDescriptor: GetDescriptor
SoundDescriptor<Form Float: GetDecibelAttenuation Int: GetDecibelVariance GetFrequencyShift GetFrequencyVariance
SpawnerTask Int: Create ObjectReference[]: Run
Spell<Form Bool: IsHostile EquipSlot: GetEquipType Float: GetCastTime GetNthEffectMagnitude Float[]:
  GetEffectMagnitudes Int: GetCostliestEffectIndex GetEffectiveMagickaCost GetMagickaCost GetNthEffectArea
  GetNthEffectDuration GetNumEffects Int[]: GetEffectAreas GetEffectDurations MagicEffect: GetNthEffectMagicEffect
  MagicEffect[]: GetMagicEffects Perk: GetPerk
Static<Form
StringUtil
Terminal<Form
TextureSet<Form Int: GetNumTexturePaths String: GetNthTexturePath
Topic<Form
TopicInfo<Form Bool: HasBeenSaid Quest: GetOwningQuest
TreeObject<Form Form: GetIngredient SoundDescriptor: GetHarvestSound
UI Bool: CloseMenu GetBool IsMenuOpen IsMenuRegistered IsTextInputEnabled Load OpenMenu RegisterBasicCustomMenu
  RegisterCustomMenu Set Float: GetFloat GetNumber Int: GetInt String: GetString Var: Invoke
UICallback Bool: Send Int: Create
Utility Alias[]: CreateAliasArray ResizeAliasArray Bool: GetINIBool IsInMenuMode OverBudget Bool[]: CreateBoolArray
  ResizeBoolArray Float: GetAverageFrameRate GetCurrentGameTime GetCurrentRealTime GetINIFloat GetMaxFrameRate
  GetMinFrameRate RandomFloat Float[]: CreateFloatArray ResizeFloatArray Form[]: CreateFormArray ResizeFormArray Int:
  GetBudgetCount GetCurrentBudget GetCurrentMemory GetCurrentStackID GetINIInt RandomInt Int[]: CreateIntArray
  ResizeIntArray String: CaptureFrameRate GameTimeToString GetBudgetLimit GetBudgetName GetINIString String[]:
  CreateStringArray ResizeStringArray Var: CallGlobalFunction VarArrayToVar Var[]: VarToVarArray
VisualEffect<Form
VoiceType<Form
WaterType<Form Spell: GetConsumeSpell GetContactSpell
Weapon<Form Ammo: GetAmmo Bool: GetCritEffectOnDeath IsBattleaxe IsBow IsDagger IsGreatsword IsMace IsStaff IsSword
  IsWarAxe IsWarhammer Enchantment: GetEnchantment EquipSlot: GetEquipType Float: GetCritMultiplier GetMaxRange
  GetMinRange GetReach GetSpeed GetStagger Int: GetBaseDamage GetCritDamage GetEnchantmentValue GetWeaponType
  ObjectMod: GetEmbeddedMod Spell: GetCritEffect Static: GetEquippedModel String: GetIconPath GetMessageIconPath
  GetModelPath GetResist GetSkill Weapon: GetTemplate
Weather<Form Float: GetCurrentWeatherTransition GetFogDistance GetSunDamage GetSunGlare GetWindDirection
  GetWindDirectionRange Int: GetClassification GetSkyMode Weather: FindWeather GetCurrentWeather GetOutgoingWeather
WordOfPower<Form
WorldSpace<Form
WornObject Bool: SetDisplayName Enchantment: GetEnchantment Float: GetItemCharge GetItemHealthPercent GetItemMaxCharge
  Int: GetNumReferenceAliases Potion: GetPoison ReferenceAlias: GetNthReferenceAlias ReferenceAlias[]:
  GetReferenceAliases String: GetDisplayName
`;
