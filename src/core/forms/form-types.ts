/** Skyrim SE's form types as `SIGNATURE:Name`, in the order of their numbers, from 0. */
const TABLE = `
NONE:None TES4:PluginInfo GRUP:FormGroup GMST:GameSetting KYWD:Keyword LCRT:LocationRefType AACT:Action
TXST:TextureSet MICN:MenuIcon GLOB:Global CLAS:Class FACT:Faction HDPT:HeadPart EYES:Eyes RACE:Race SOUN:Sound
ASPC:AcousticSpace SKIL:Skill MGEF:MagicEffect SCPT:Script LTEX:LandTexture ENCH:Enchantment SPEL:Spell SCRL:Scroll
ACTI:Activator TACT:TalkingActivator ARMO:Armor BOOK:Book CONT:Container DOOR:Door INGR:Ingredient LIGH:Light
MISC:Misc APPA:Apparatus STAT:Static SCOL:StaticCollection MSTT:MovableStatic GRAS:Grass TREE:Tree FLOR:Flora
FURN:Furniture WEAP:Weapon AMMO:Ammo NPC_:NPC LVLN:LeveledNPC KEYM:KeyMaster ALCH:AlchemyItem IDLM:IdleMarker
NOTE:Note COBJ:ConstructibleObject PROJ:Projectile HAZD:Hazard SLGM:SoulGem LVLI:LeveledItem WTHR:Weather
CLMT:Climate SPGD:ShaderParticleGeometryData RFCT:ReferenceEffect REGN:Region NAVI:Navigation CELL:Cell
REFR:Reference ACHR:ActorCharacter PMIS:ProjectileMissile PARW:ProjectileArrow PGRE:ProjectileGrenade
PBEA:ProjectileBeam PFLA:ProjectileFlame PCON:ProjectileCone PBAR:ProjectileBarrier PHZD:PlacedHazard
WRLD:WorldSpace LAND:Land NAVM:NavMesh TLOD:TLOD DIAL:Dialogue INFO:Info QUST:Quest IDLE:Idle PACK:Package
CSTY:CombatStyle LSCR:LoadScreen LVSP:LeveledSpell ANIO:AnimatedObject WATR:Water EFSH:EffectShader TOFT:TOFT
EXPL:Explosion DEBR:Debris IMGS:ImageSpace IMAD:ImageAdapter FLST:FormList PERK:Perk BPTD:BodyPartData
ADDN:AddonNode AVIF:ActorValueInfo CAMS:CameraShot CPTH:CameraPath VTYP:VoiceType MATT:MaterialType IPCT:Impact
IPDS:ImpactDataSet ARMA:Armature ECZN:EncounterZone LCTN:Location MESG:Message RGDL:Ragdoll DOBJ:DefaultObject
LGTM:LightingMaster MUSC:MusicType FSTP:Footstep FSTS:FootstepSet SMBN:StoryManagerBranchNode
SMQN:StoryManagerQuestNode SMEN:StoryManagerEventNode DLBR:DialogueBranch MUST:MusicTrack DLVW:DialogueView
WOOP:WordOfPower SHOU:Shout EQUP:EquipSlot RELA:Relationship SCEN:Scene ASTP:AssociationType OTFT:Outfit
ARTO:ArtObject MATO:MaterialObject MOVT:MovementType SNDR:SoundRecord DUAL:DualCastData SNCT:SoundCategory
SOPM:SoundOutputModel COLL:CollisionLayer CLFM:ColorForm REVB:ReverbParam LENS:LensFlare LSPR:LensSprite
VOLI:VolumetricLighting
`;

export interface FormType {
  readonly number: number;
  readonly signature: string;
  readonly name: string;
}

/** Indexed by number. */
export const FORM_TYPES: readonly FormType[] = TABLE.trim()
  .split(/\s+/)
  .map((entry, number) => ({ number, signature: entry.slice(0, 4), name: entry.slice(5) }));

const bySignature = new Map(FORM_TYPES.map((type) => [type.signature, type]));

/** In any letter case. */
export function formTypeOf(signature: string): FormType | undefined {
  return bySignature.get(signature.toUpperCase());
}
