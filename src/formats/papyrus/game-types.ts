// Mods do not ship the game's scripts, so what a run must know of them is kept here.
import { GAME_TYPE_TABLE } from './game-type-table.ts';
import type { Type } from './syntax/tree.ts';

interface GameType {
  readonly parent: string | undefined;
  readonly results: ReadonlyMap<string, Type>;
}

/** The script type of a record, by its signature. */
const RECORD_TYPES = new Map(
  `AACT:Action ACHR:Actor ACTI:Activator ALCH:Potion AMMO:Ammo APPA:Apparatus ARMA:ArmorAddon ARMO:Armor BOOK:Book
  CELL:Cell CLAS:Class COBJ:ConstructibleObject CONT:Container DOOR:Door ECZN:EncounterZone EFSH:EffectShader
  ENCH:Enchantment EXPL:Explosion FACT:Faction FLOR:Flora FLST:FormList FURN:Furniture GLOB:GlobalVariable HAZD:Hazard
  IDLE:Idle IMAD:ImageSpaceModifier INGR:Ingredient KEYM:Key KYWD:Keyword LCRT:LocationRefType LCTN:Location LIGH:Light
  LVLI:LeveledItem LVLN:LeveledActor LVSP:LeveledSpell MESG:Message MGEF:MagicEffect MISC:MiscObject NPC_:ActorBase
  OTFT:Outfit PACK:Package PERK:Perk PROJ:Projectile QUST:Quest RACE:Race REFR:ObjectReference SCEN:Scene SCRL:Scroll
  SHOU:Shout SLGM:SoulGem SPEL:Spell STAT:Static VTYP:VoiceType WEAP:Weapon WOOP:WordOfPower WRLD:WorldSpace WTHR:Weather`
    .split(/\s+/)
    .map((entry) => [entry.slice(0, 4), entry.slice(5).toLowerCase()]),
);

/** Fallout 4's root of all types. */
export const ANY_OBJECT = 'scriptobject';

let types: Map<string, GameType> | undefined;

export function typeNamed(spelling: string): Type {
  const text = spelling.replace('[]', '');
  return { text, key: text.toLowerCase(), isArray: text !== spelling };
}

function gameTypes(): Map<string, GameType> {
  return (types ??= new Map(
    GAME_TYPE_TABLE.trim()
      .split(/\n(?! )/)
      .map((entry) => {
        const [head, ...words] = entry.split(/\s+/);
        const [name, parent] = head!.toLowerCase().split('<');
        const results = new Map<string, Type>();
        let result: Type | undefined;
        for (const word of words) {
          if (word.endsWith(':')) result = typeNamed(word.slice(0, -1));
          else results.set(word.toLowerCase(), result!);
        }
        return [name!, { parent, results }];
      }),
  ));
}

/** The type and its ancestors, in lower case. Empty if the game has no such type. */
export function gameLineOf(key: string): string[] {
  const type = gameTypes().get(key);
  return type ? [key, ...(type.parent ? gameLineOf(type.parent) : [])] : [];
}

/** What a function or property of one of the game's types gives. Undefined if it gives nothing, or is not known. */
export function gameResultOf(typeKey: string, memberKey: string): Type | undefined {
  for (const key of [...gameLineOf(typeKey), ANY_OBJECT]) {
    const result = gameTypes().get(key)!.results.get(memberKey);
    if (result) return result;
  }
  return undefined;
}

export function typeOfRecord(signature: string): string | undefined {
  return RECORD_TYPES.get(signature);
}
