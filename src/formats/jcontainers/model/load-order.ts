import { FIXED_MASTERS } from '../../../core/forms/identifier.ts';
import { isPluginLoaded } from '../../../core/forms/load-order.ts';
import { NO_FORM, type Form } from './form.ts';
import { compareFolded } from './text.ts';

/** Which plugins load, and so which forms exist and how they sort. */
export class LoadOrder {
  /** Undefined if it is not known: then every plugin loads. */
  readonly plugins: readonly string[] | undefined;
  readonly #positions = new Map<string, number>();

  constructor(plugins?: readonly string[]) {
    this.plugins = plugins;
    for (const plugin of [...FIXED_MASTERS, ...(plugins ?? [])]) {
      const name = plugin.toLowerCase();
      if (!this.#positions.has(name)) this.#positions.set(name, this.#positions.size);
    }
  }

  loads(plugin: string): boolean {
    return plugin === '' || isPluginLoaded(plugin, this.plugins);
  }

  /** The form, or None if its plugin does not load. */
  admit(form: Form): Form {
    return this.loads(form.plugin) ? form : NO_FORM;
  }

  compare(a: Form, b: Form): number {
    if (a.plugin === b.plugin) return a.id - b.id;
    const [first, second] = [a.plugin.toLowerCase(), b.plugin.toLowerCase()];
    return this.#rankOf(first) - this.#rankOf(second) || compareFolded(first, second) || a.id - b.id;
  }

  /** Plugins that are not listed come straight after the masters. Run-time forms come last. */
  #rankOf(plugin: string): number {
    return plugin === '' ? this.#positions.size : (this.#positions.get(plugin) ?? FIXED_MASTERS.length - 0.5);
  }
}

export const UNKNOWN_ORDER = new LoadOrder();
