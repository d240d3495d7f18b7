import { perInputs } from '../../../core/config-set.ts';
import type { FormLookup } from '../../../core/forms/catalog.ts';
import { editorId, FIXED_MASTERS, parseIdentifier, type FormKey } from '../../../core/forms/identifier.ts';
import { isPluginLoaded, type PluginList } from '../../../core/forms/load-order.ts';
import type { FormRecord } from '../../../core/forms/records.ts';
import { pluginCatalogOf, pluginFilesOf, type PluginCatalog, type PluginFile } from '../../plugins/provides.ts';

/** A form that a record points to. */
export interface Link {
  readonly key: FormKey;
  /** Undefined unless a plugin at hand has it. */
  readonly record: FormRecord | undefined;
  /** It lies in a plugin that is not at hand. */
  readonly foreign: boolean;
}

/** Finds what the lines of a source name, each thing once. */
export class FormFinder {
  readonly catalog: PluginCatalog;
  /** The game's main master and every plugin that is known to load are at hand. */
  readonly hasEveryPlugin: boolean;
  /** The game's other masters that are not at hand. They load without being listed. */
  readonly absentGameMasters: readonly string[];
  readonly #loadOrder: PluginList | undefined;
  readonly #installed: ReadonlySet<string>;
  readonly #damaged: ReadonlySet<string>;
  readonly #words = new Map<string, FormLookup>();
  readonly #links = new Map<string, Link>();
  #keywords: Map<string, FormRecord> | undefined;

  constructor(catalog: PluginCatalog, files: readonly PluginFile[], loadOrder: PluginList | undefined) {
    this.catalog = catalog;
    this.#loadOrder = loadOrder;
    this.#installed = new Set(files.map(({ file }) => file.path.toLowerCase()));
    this.#damaged = new Set(
      files.flatMap(({ file, index, plugin }) => (index && !plugin ? file.path.toLowerCase() : [])),
    );
    const named = [
      FIXED_MASTERS[0]!,
      ...(loadOrder ?? []),
      ...files.map(({ file }) => file.path),
      ...catalog.plugins.flatMap(({ header }) => header.masters),
    ];
    this.hasEveryPlugin = named.every((name) => catalog.plugin(name) || !isPluginLoaded(name, loadOrder));
    this.absentGameMasters = FIXED_MASTERS.filter((name) => !catalog.plugin(name));
  }

  /** An EditorID that no plugin at hand has is in none. */
  get knowsEveryForm(): boolean {
    return this.hasEveryPlugin && this.absentGameMasters.length === 0;
  }

  /** The keywords of the plugins at hand, by their EditorID in lower case. */
  get keywords(): ReadonlyMap<string, FormRecord> {
    if (!this.#keywords) {
      this.#keywords = new Map();
      for (const record of this.catalog.records(['KYWD'])) {
        if (record.editorId) this.#keywords.set(record.editorId.toLowerCase(), record);
      }
    }
    return this.#keywords;
  }

  isLoaded(plugin: string): boolean {
    return isPluginLoaded(plugin, this.#loadOrder) && !this.#damaged.has(plugin.toLowerCase());
  }

  isInstalled(plugin: string): boolean {
    return this.#installed.has(plugin.toLowerCase());
  }

  /** Whether a record may point into a plugin that is not at hand. */
  lacksMasterOf({ plugin }: FormRecord): boolean {
    return this.catalog.plugin(plugin)!.header.masters.some((name) => !this.catalog.plugin(name));
  }

  word(text: string): FormLookup {
    const name = text.toLowerCase();
    return this.#words.get(name) ?? this.#words.set(name, this.catalog.lookup(editorId(name))).get(name)!;
  }

  /** @param form As a record spells it. */
  link(form: string): Link {
    let link = this.#links.get(form);
    if (!link) {
      const identifier = parseIdentifier(form);
      const found = this.catalog.lookup(identifier);
      const record = found.status === 'found' ? found.record : undefined;
      link = { key: record?.key ?? identifier.key, record, foreign: found.status === 'unknown' };
      this.#links.set(form, link);
    }
    return link;
  }
}

export const formFinderOf = perInputs(
  (set) => [pluginCatalogOf(set), pluginFilesOf(set), set.loadOrder],
  (...plugins) => new FormFinder(...plugins),
);
