import type { Setting } from '../../../../analysis/solver/arena.ts';
import { all, NO_ATOMS, not, oneOf, TRUE, type Atom } from '../../../../analysis/solver/formula.ts';
import { MAGIC_EFFECT_TYPE, REFERENCE_TYPES, type GameEvent } from '../../events.ts';
import { FAMILIES, TYPE_ATOMS, type AtomTable } from './atoms.ts';
import { FORM } from './event-parts.ts';

/** What DAF's event table fixes about a world. */
export interface EventSetting extends Setting {
  readonly name: string;
  /** The types of form on which the game is known to fire the event. Others only make a finding `possible`. */
  readonly usualTypes: ReadonlySet<Atom>;
  /** The atoms that always hold. */
  readonly forced: ReadonlySet<Atom>;
}

const CARRIED = 'MISC WEAP ARMO ALCH BOOK INGR AMMO KEYM SLGM SCRL LIGH'.split(' ');
const EQUIPPED = [...CARRIED, 'SPEL', 'SHOU'];
const ACTIVATED = [...CARRIED, ...'ACTI CONT DOOR FLOR TREE FURN NPC_ TACT'.split(' ')];
const POSSIBLE = [...TYPE_ATOMS.keys()].filter((type) => !REFERENCE_TYPES.includes(type));

/** The types among whose records an example is looked for. */
export const EXAMPLE_TYPES: readonly string[] = [...new Set([...ACTIVATED, ...EQUIPPED, MAGIC_EFFECT_TYPE])];

function withForm(name: string, usual: readonly string[], possible: readonly string[] = POSSIBLE): EventSetting {
  const atomsOf = (types: readonly string[]): Set<Atom> => new Set(types.map((type) => TYPE_ATOMS.get(type)!));
  // The solver tries them in this order.
  const anyOf = atomsOf([...usual, ...possible]);
  const given = oneOf(FAMILIES.form_types, anyOf);
  return { name, given, absent: [], usualTypes: atomsOf(usual), forced: anyOf.size === 1 ? anyOf : NO_ATOMS };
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
  given: TRUE,
  absent: FORM.families,
  usualTypes: NO_ATOMS,
  forced: NO_ATOMS,
};

/** Between them, they hold every world of the event. */
export function settingsOf(event: GameEvent, { player, references }: AtomTable): EventSetting[] {
  const noReference = not(oneOf(FAMILIES.forms, references));
  const forced = new Set([player]);
  return formSettingsOf(event).map((setting) =>
    event.playerOnly
      ? { ...setting, name: 'menu', given: oneOf(FAMILIES.actors, forced), forced }
      : { ...setting, given: all([setting.given, noReference]) },
  );
}

function formSettingsOf({ form, name }: GameEvent): EventSetting[] {
  if (form === 'none') return [NO_FORM];
  if (form === 'optional') return [NO_FORM, ANY_FORM];
  return [form === 'magic-effect' ? MAGIC : (BY_EVENT.get(name) ?? ITEM)];
}
