/** What DAF knows when an event fires. */
export interface GameEvent {
  /** Null for a custom event. */
  readonly id: number | null;
  readonly name: string;
  /** What `forms`, `form_types` and `keywords` test. A custom event's sender may pass a form or none. */
  readonly form: 'reference-base' | 'item' | 'magic-effect' | 'optional' | 'none';
  /** `sometimes`: only if the item, or what a custom event's sender passes, is a reference in the world. */
  readonly target: 'always' | 'sometimes' | 'never';
  readonly delay: 'holds-action' | 'returned-to-sender' | 'no-effect';
  /** The actor is always the player. */
  readonly playerOnly: boolean;
  /** Its Target may be gone before an animation plays, unless the preset has a numeric `delay`. */
  readonly removesTarget?: true;
}

type Facts = Omit<GameEvent, 'id' | 'name'>;

const REFERENCE: Facts = { form: 'reference-base', target: 'always', delay: 'holds-action', playerOnly: false };
const HELD_ITEM: Facts = { form: 'item', target: 'sometimes', delay: 'holds-action', playerOnly: false };
const ITEM: Facts = { ...HELD_ITEM, delay: 'no-effect' };
const MENU_OPEN: Facts = { form: 'none', target: 'never', delay: 'holds-action', playerOnly: true };
const MENU_CLOSE: Facts = { ...MENU_OPEN, delay: 'no-effect' };
const MAGIC: Facts = { form: 'magic-effect', target: 'never', delay: 'no-effect', playerOnly: false };

const TABLE: readonly (readonly [name: string, facts: Facts])[] = [
  ['Activate', REFERENCE],
  ['ItemAdd', HELD_ITEM],
  ['ItemRemove', HELD_ITEM],
  ['ItemDrop', HELD_ITEM],
  ['ItemPickup', { ...REFERENCE, removesTarget: true }],
  ['Equip', ITEM],
  ['Unequip', ITEM],
  ['Buy', HELD_ITEM],
  ['Sell', HELD_ITEM],
  ['MenuOpenInventory', MENU_OPEN],
  ['MenuCloseInventory', MENU_CLOSE],
  ['MenuHoverInventory', ITEM],
  ['MenuOpenContainer', MENU_OPEN],
  ['MenuCloseContainer', MENU_CLOSE],
  ['MenuHoverContainer', ITEM],
  ['MenuOpenMagic', MENU_OPEN],
  ['MenuCloseMagic', MENU_CLOSE],
  ['MenuOpenBarter', MENU_OPEN],
  ['MenuCloseBarter', MENU_CLOSE],
  ['MenuHoverBarter', ITEM],
  ['MenuOpenFavorites', MENU_OPEN],
  ['MenuCloseFavorites', MENU_CLOSE],
  ['MenuOpenMap', MENU_OPEN],
  ['MenuCloseMap', MENU_CLOSE],
  ['MenuOpenJournal', MENU_OPEN],
  ['MenuCloseJournal', MENU_CLOSE],
  ['MagicEffectCast', MAGIC],
  ['MagicEffectTarget', MAGIC],
];

/** The built-in events, in the order of their numbers, from 1. */
export const EVENTS: readonly (GameEvent & { readonly id: number })[] = TABLE.map(([name, facts], index) => ({
  id: index + 1,
  name,
  ...facts,
}));

/** The signature of the form of an event whose form is a `magic-effect`. */
export const MAGIC_EFFECT_TYPE = 'MGEF';

/** Filters see a reference's base record, so no event's form has one of these types. */
export const REFERENCE_TYPES: readonly string[] = ['REFR', 'ACHR'];

export function builtInEvent(id: number): GameEvent | undefined {
  return EVENTS[id - 1];
}

export function customEvent(name: string): GameEvent {
  return { id: null, name, form: 'optional', target: 'sometimes', delay: 'returned-to-sender', playerOnly: false };
}

/** Equal for one event. Custom names compare exactly. */
export function eventKey({ id, name }: GameEvent): string {
  return id === null ? `custom:${name}` : String(id);
}
