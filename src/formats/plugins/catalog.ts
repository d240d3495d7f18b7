import { LRUCache } from 'lru-cache';
import type { FormCatalog, FormLookup, RecordGroup } from '../../core/forms/catalog.ts';
import {
  editorId,
  parseIdentifier,
  spellForm,
  type FormIdentifier,
  type FormKey,
  type LocalFormId,
} from '../../core/forms/identifier.ts';
import type { FormRecord } from '../../core/forms/records.ts';
import { recordOf } from './decode.ts';
import { detailsOf, type RecordDetails } from './decode-details.ts';
import type { PluginGame } from './header.ts';
import type { Plugin } from './load-order.ts';
import { NameIndex } from './name-index.ts';
import { hashOfName } from './name-table.ts';
import { isLive, Origin, winnerOf, type LoadedPlugin, type Version } from './origin.ts';
import { groupRecords } from './record-groups.ts';
import { suggestEditorId, suggestFormId } from './suggest-form.ts';

const UNKNOWN: FormLookup = { status: 'unknown' };
/** Up to so many are each asked for an EditorID. */
const FEW_PLUGINS = 16;
const MAX_REMEMBERED = 20_000;
const MAX_REMEMBERED_SUGGESTIONS = 1000;
const MAX_REMEMBERED_KEY = 256;
/** Below this, the games make forms that are in no file, such as the player. */
const FIRST_STORED_ID = 0x800;
const HAS_BUILT_IN_FORMS = /^(?:Skyrim|Fallout4)\.esm$/i;

/** The forms of the plugins at hand. Opening one reads no records: each is decoded when it is asked for. */
export class PluginCatalog implements FormCatalog {
  readonly isEmpty: boolean;
  /** The game of most of the plugins, or in a tie of the first. */
  readonly game: PluginGame | undefined;
  /** In load order. */
  readonly plugins: readonly LoadedPlugin[];
  readonly #origins = new Map<string, Origin>();
  readonly #groups = new Map<string, readonly RecordGroup[]>();
  readonly #remembered = new LRUCache<FormKey, FormLookup>({ maxSize: MAX_REMEMBERED, sizeCalculation: weightOf });
  #suggested: LRUCache<string, string> | undefined;
  #names: NameIndex | undefined;

  constructor(plugins: readonly Plugin[]) {
    this.isEmpty = plugins.length === 0;
    const first = plugins[0]?.header.game;
    const others = plugins.filter(({ header }) => header.game !== first);
    this.game = others.length * 2 > plugins.length ? others[0]!.header.game : first;
    // Files come first, so that a plugin at hand is spelled as its file is.
    for (const { name } of plugins) this.#addOrigin(name);
    this.plugins = plugins.map((plugin, position) => {
      const slots = [...plugin.header.masters, plugin.name].map((name) => this.#addOrigin(name));
      const loaded = { ...plugin, position, slots };
      slots.forEach((origin, slot) => origin.addHolder(loaded, slot));
      slots.at(-1)!.own = loaded;
      return loaded;
    });
  }

  /** The plugin of this name, in any letter case, if it is at hand. */
  plugin(name: string): LoadedPlugin | undefined {
    return this.#origin(name)?.own;
  }

  /**
   * Reads what a person typed, where no config format fixes the meaning. An EditorID wins over a full FormID of the
   * same letters, and a full FormID that starts 00 is in the game's own master.
   */
  identify(text: string): FormIdentifier {
    const form = parseIdentifier(text);
    if (form.kind === 'editor' || text.includes('~')) return form;
    const named = editorId(text);
    if (this.lookup(named).status === 'found') return named;
    if (this.game !== 'fallout4') return form;
    const fullId = parseInt(text, 16);
    return fullId >>> 24 === 0 ? parseIdentifier(spellForm('Fallout4.esm', fullId)) : named;
  }

  /** A FormID as answers spell it, with its plugin's name as the files have it. */
  spell({ plugin, id }: LocalFormId): string {
    return spellForm(this.#origin(plugin)?.name ?? plugin, id);
  }

  lookup(form: FormIdentifier): FormLookup {
    if (this.isEmpty || form.kind === 'load-order') return UNKNOWN;
    let found = this.#remembered.get(form.key);
    if (!found) {
      found = form.kind === 'local' ? this.#byFormId(form) : this.#byEditorId(form.text.toLowerCase());
      if (form.key.length <= MAX_REMEMBERED_KEY) this.#remembered.set(form.key, found);
    }
    return found;
  }

  /** Undefined if the index of its plugin lacks them. */
  detailsOf(record: FormRecord): RecordDetails | undefined {
    const bar = record.id.indexOf('~');
    return detailsOf(this.#origin(record.id.slice(bar + 1))!.winner(parseInt(record.id.slice(0, bar), 16))!);
  }

  keyOf(form: FormIdentifier): FormKey {
    const found = this.lookup(form);
    return found.status === 'found' ? found.record.key : form.key;
  }

  keywordsOf(record: FormRecord): readonly string[] | undefined {
    const seen = new Set<FormKey>();
    for (let current = record; !seen.has(current.key);) {
      seen.add(current.key);
      const { type, base, template, inheritsKeywords, keywords } = current;
      if (current !== record && type === 'LVLN') return undefined;
      const source = inheritsKeywords ? template : base;
      if (source === undefined) return type === 'REFR' || type === 'ACHR' ? undefined : keywords;
      const found = this.lookup(parseIdentifier(source));
      if (found.status !== 'found') return undefined;
      current = found.record;
    }
    return undefined;
  }

  *records(types?: readonly string[]): Iterable<FormRecord> {
    for (const plugin of this.plugins) {
      for (const row of plugin.index.rowsOfTypes(types?.length ? types : undefined)) {
        if (isLive({ plugin, row })) yield recordOf({ plugin, row });
      }
    }
  }

  groupsOf(type: string): readonly RecordGroup[] {
    return this.#groups.get(type) ?? this.#groups.set(type, groupRecords(this.plugins, type, this)).get(type)!;
  }

  suggest(form: FormIdentifier, types?: readonly string[]): string | undefined {
    const wanted = types?.length ? types : undefined;
    if (form.kind === 'local') return suggestFormId(this.plugins, this.#origin(form.plugin), form.id, wanted);
    if (form.kind !== 'editor' || this.isEmpty || form.key.length > MAX_REMEMBERED_KEY) return undefined;
    // Each one scans every name, and many files of a pack ask about the same few.
    const key = `${wanted?.join()} ${form.text}`;
    this.#suggested ??= new LRUCache({ max: MAX_REMEMBERED_SUGGESTIONS });
    const meant = this.#suggested.get(key) ?? suggestEditorId(this.plugins, form.text, wanted) ?? '';
    this.#suggested.set(key, meant);
    return meant || undefined;
  }

  /** The plugins that hold a version of a form, in load order. */
  holdersOf({ plugin, id }: LocalFormId): LoadedPlugin[] {
    const origin = this.#origin(plugin);
    return origin?.versions(origin.storedId(id)).map((version) => version.plugin) ?? [];
  }

  #origin(name: string): Origin | undefined {
    return this.#origins.get(name.toLowerCase());
  }

  #addOrigin(name: string): Origin {
    let origin = this.#origin(name);
    if (!origin) this.#origins.set(name.toLowerCase(), (origin = new Origin(name)));
    return origin;
  }

  #byFormId({ plugin, id }: LocalFormId): FormLookup {
    const origin = this.#origin(plugin);
    const winner = origin?.winner(origin.storedId(id));
    if (winner && !winner.plugin.index.isDeleted(winner.row)) return { status: 'found', record: recordOf(winner) };
    if (id < FIRST_STORED_ID && HAS_BUILT_IN_FORMS.test(plugin)) return UNKNOWN;
    if (winner) return deletedBy(winner);
    return origin?.own ? { status: 'missing', plugin: origin.name, deleted: false } : UNKNOWN;
  }

  /** An override replaces its record's EditorID too, so only winning versions count. */
  #byEditorId(name: string): FormLookup {
    let deletion: Version | undefined;
    const hash = hashOfName(name);
    const areFew = this.plugins.length <= FEW_PLUGINS;
    for (const plugin of areFew
      ? this.plugins.toReversed()
      : (this.#names ??= new NameIndex(this.plugins)).holdersOf(hash)) {
      for (const position of plugin.index.names.find(name, hash).reverse()) {
        const version = { plugin, row: plugin.index.nameRows[position]! };
        if (isLive(version)) return { status: 'found', record: recordOf(version) };
        const winner = winnerOf(version);
        if (winner.plugin.index.isDeleted(winner.row)) deletion ??= winner;
      }
    }
    return deletion ? deletedBy(deletion) : UNKNOWN;
  }
}

function deletedBy({ plugin }: Version): FormLookup {
  return { status: 'missing', plugin: plugin.name, deleted: true };
}

function weightOf(found: FormLookup): number {
  if (found.status !== 'found') return 1;
  return 1 + ((found.record.keywords.length + (found.record.conditions?.length ?? 0)) >> 3);
}
