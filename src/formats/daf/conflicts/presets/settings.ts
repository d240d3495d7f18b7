import type { Setting } from '../../../../analysis/solver/contest.ts';
import { NO_FACTS, type Fact } from '../../../../analysis/solver/rule.ts';
import { MAGIC_EFFECT_TYPE, REFERENCE_TYPES, type GameEvent } from '../../events.ts';
import { FAMILIES, TYPE_FACTS, type FactTable } from './facts.ts';
import { FORM } from './things.ts';

/** What DAF's event table fixes about a world. */
export interface EventSetting extends Setting {
  readonly name: string;
  /** The types of form on which the game is known to fire the event. Others only make a finding `possible`. */
  readonly usualTypes: ReadonlySet<Fact>;
  /** The facts that always hold. */
  readonly forced: ReadonlySet<Fact>;
}

const CARRIED = 'MISC WEAP ARMO ALCH BOOK INGR AMMO KEYM SLGM SCRL LIGH'.split(' ');
const EQUIPPED = [...CARRIED, 'SPEL', 'SHOU'];
const ACTIVATED = [...CARRIED, ...'ACTI CONT DOOR FLOR TREE FURN NPC_ TACT'.split(' ')];
const POSSIBLE = [...TYPE_FACTS.keys()].filter((type) => !REFERENCE_TYPES.includes(type));

/** The types among whose records an example is looked for. */
export const EXAMPLE_TYPES: readonly string[] = [...new Set([...ACTIVATED, ...EQUIPPED, MAGIC_EFFECT_TYPE])];

function withForm(name: string, usual: readonly string[], possible: readonly string[] = POSSIBLE): EventSetting {
  const factsOf = (types: readonly string[]): Set<Fact> => new Set(types.map((type) => TYPE_FACTS.get(type)!));
  // The solver tries them in this order.
  const anyOf = factsOf([...usual, ...possible]);
  const given = [{ family: FAMILIES.form_types, anyOf, noneOf: NO_FACTS }];
  return { name, given, absent: [], usualTypes: factsOf(usual), forced: anyOf.size === 1 ? anyOf : NO_FACTS };
}

const ITEM = withForm('item', CARRIED);
const MAGIC = withForm('magic', [MAGIC_EFFECT_TYPE], []);
const ANY_FORM = withForm('any', [...EXAMPLE_TYPES, ...POSSIBLE]);
const EQUIP = withForm('equip', EQUIPPED);
const BY_EVENT = new Map([
  ['Activate', withForm('activate', ACTIVATED)],
  ['Equip', EQUIP],
  ['Unequip', EQUIP],
]);
const NO_FORM: EventSetting = {
  name: 'none',
  given: [],
  absent: FORM.families,
  usualTypes: NO_FACTS,
  forced: NO_FACTS,
};

/** Between them, they hold every world of the event. */
export function settingsOf(event: GameEvent, { player, references }: FactTable): EventSetting[] {
  const noReference = { family: FAMILIES.forms, anyOf: NO_FACTS, noneOf: references };
  const isPlayer = { family: FAMILIES.actors, anyOf: new Set([player]), noneOf: NO_FACTS };
  return formSettingsOf(event).map((setting) =>
    event.playerOnly
      ? { ...setting, name: 'menu', given: [isPlayer], forced: isPlayer.anyOf }
      : { ...setting, given: [...setting.given, noReference] },
  );
}

function formSettingsOf({ form, name }: GameEvent): EventSetting[] {
  if (form === 'none') return [NO_FORM];
  if (form === 'optional') return [NO_FORM, ANY_FORM];
  return [form === 'magic-effect' ? MAGIC : (BY_EVENT.get(name) ?? ITEM)];
}
