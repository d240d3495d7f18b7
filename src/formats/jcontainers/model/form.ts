import { formKey, type FormKey } from '../../../core/forms/identifier.ts';
import { readCInteger } from './c-integer.ts';
import { equalFolded } from './text.ts';

export const FORM_PREFIX = '__formData|';

export class Form {
  /** As it was written. Empty for a form that the game made at run time. */
  readonly plugin: string;
  readonly id: number;
  #key: FormKey | undefined;

  constructor(plugin: string, id: number) {
    this.plugin = plugin;
    this.id = id;
  }

  get key(): FormKey {
    return (this.#key ??= formKey(this.plugin, this.id));
  }

  /** The canonical spelling. */
  get text(): string {
    return `${FORM_PREFIX}${this.plugin}|0x${this.id.toString(16)}`;
  }
}

/** The form None. There is only this one, so compare with `===`. */
export const NO_FORM = new Form('Skyrim.esm', 0);

/** Undefined if the text is no well-made form string. */
export function parseForm(text: string): Form | undefined {
  const bar = text.startsWith(FORM_PREFIX) ? text.indexOf('|', FORM_PREFIX.length) : -1;
  const written = bar < 0 ? undefined : readCInteger(text, bar + 1)?.value;
  if (written === undefined || Math.abs(written) > 0xffffffff) return undefined;
  return formOf(text.slice(FORM_PREFIX.length, bar), written);
}

/** Drops whatever load-order prefix the number has. */
export function formOf(plugin: string, number: number): Form {
  if (plugin === '') return new Form('', (number | 0xff000000) >>> 0);
  const id = number & largestIdOf(plugin);
  return id === 0 && equalFolded(plugin, NO_FORM.plugin) ? NO_FORM : new Form(plugin, id);
}

export function largestIdOf(plugin: string): number {
  return isLight(plugin) ? 0xfff : 0xffffff;
}

export function isLight(plugin: string): boolean {
  return (plugin.endsWith('l') || plugin.endsWith('L')) && equalFolded(plugin.slice(-4), '.esl');
}
