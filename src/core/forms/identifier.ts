/** The plugins whose place in Skyrim's load order is fixed, at 00 to 04. */
export const FIXED_MASTERS: readonly string[] = [
  'Skyrim.esm',
  'Update.esm',
  'Dawnguard.esm',
  'HearthFires.esm',
  'Dragonborn.esm',
];

/** The running game keeps 12 bits of a light plugin's local IDs. */
export const MAX_LIGHT_ID = 0xfff;

/** Equal for two spellings of one identifier. Only a catalog can tell that an EditorID and a FormID are one form. */
export type FormKey = string;

interface Spelled {
  /** As it was written. */
  readonly text: string;
  readonly key: FormKey;
}

/** `0x800~MyMod.esp`, or a full FormID in one of the fixed masters. */
export interface LocalFormId extends Spelled {
  readonly kind: 'local';
  readonly plugin: string;
  readonly id: number;
  /** The written number had a load-order prefix, which `id` is without. */
  readonly prefixed: boolean;
}

/** A full FormID whose top byte depends on the player's load order. */
export interface LoadOrderFormId extends Spelled {
  readonly kind: 'load-order';
  readonly id: number;
}

export interface EditorId extends Spelled {
  readonly kind: 'editor';
}

export type FormIdentifier = LocalFormId | LoadOrderFormId | EditorId;

const PLUGIN_LOCAL = /^(?:0x)?([\da-f]+)~(.+)$/is;
const FULL_FORM_ID = /^(?:0x)?([\da-f]{7,8})$/i;

export function parseIdentifier(text: string): FormIdentifier {
  const local = PLUGIN_LOCAL.exec(text);
  const digits = local?.[1]!.replace(/^0+(?=.)/, '');
  if (local && digits!.length <= 8) {
    const plugin = local[2]!;
    const written = parseInt(digits!, 16);
    const light = /\.esl$/i.test(plugin) || written >>> 24 === 0xfe;
    const id = written & (light ? MAX_LIGHT_ID : 0xffffff);
    return { kind: 'local', text, key: formKey(plugin, id), plugin, id, prefixed: id !== written };
  }
  const full = FULL_FORM_ID.exec(text);
  if (full) return fromFullFormId(parseInt(full[1]!, 16), text);
  return editorId(text);
}

export function editorId(text: string): EditorId {
  return { kind: 'editor', text, key: `editor:${text.toLowerCase()}` };
}

/** A FormID as the running game has it, such as the integer 20 for the player. */
export function fromFullFormId(
  fullId: number,
  text = fullId.toString(16).toUpperCase().padStart(8, '0'),
): FormIdentifier {
  const plugin = FIXED_MASTERS[fullId >>> 24];
  if (plugin === undefined) return { kind: 'load-order', text, key: `full:${fullId.toString(16)}`, id: fullId };
  const id = fullId & 0xffffff;
  return { kind: 'local', text, key: formKey(plugin, id), plugin, id, prefixed: false };
}

export function formKey(plugin: string, id: number): FormKey {
  return `${id.toString(16)}~${plugin.toLowerCase()}`;
}

/** How answers spell a form: `0x12EB7~Skyrim.esm`. */
export function spellForm(plugin: string, id: number): string {
  return `0x${id.toString(16).toUpperCase()}~${plugin}`;
}

export const PLAYER: FormIdentifier = parseIdentifier('0x14~Skyrim.esm');
