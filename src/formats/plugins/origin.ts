import { formKey, MAX_LIGHT_ID, spellForm, type FormKey } from '../../core/forms/identifier.ts';
import { isLight, type Plugin } from './load-order.ts';
import { inSlot, SLOT_SIZE } from './plugin-index.ts';

/** A plugin at hand, with the origin that each slot of its FormIDs stands for. */
export interface LoadedPlugin extends Plugin {
  readonly position: number;
  readonly slots: readonly Origin[];
}

/** One plugin's version of a record. */
export interface Version {
  readonly plugin: LoadedPlugin;
  readonly row: number;
}

/** A plugin that names this origin, in this slot, and its rows there. */
interface Holder {
  readonly plugin: LoadedPlugin;
  readonly firstFormId: number;
  readonly rows: Uint32Array;
}

/** The forms that go by one plugin's name, whether or not that plugin is at hand. */
export class Origin {
  readonly name: string;
  /** Set if it is at hand. */
  own: LoadedPlugin | undefined;
  /** In load order. */
  readonly #withRows: Holder[] = [];
  readonly #keyMask: number;
  /** Searches left before a table of all the overrides would have been cheaper. */
  #searchBudget = 0;
  #overrides: Map<number, Holder> | undefined;
  #highIds: Map<number, number> | undefined;
  #keywords: Map<number, string> | undefined;

  constructor(name: string) {
    this.name = name;
    // Identifiers in an .esl are read as 12 bits, and a record's key must equal its identifier's.
    this.#keyMask = /\.esl$/i.test(name) ? MAX_LIGHT_ID : 0xffffff;
  }

  addHolder(plugin: LoadedPlugin, slot: number): void {
    const firstFormId = slot * SLOT_SIZE;
    const holder = { plugin, firstFormId, rows: plugin.index.rowsBetween(firstFormId, firstFormId + SLOT_SIZE) };
    if (holder.rows.length > 0 && this.#withRows.push(holder) > 1) this.#searchBudget += holder.rows.length;
  }

  spell(id: number): string {
    return spellForm(this.name, id & 0xffffff);
  }

  /** As `spell`, for a form that thousands of records name. */
  spellKeyword(id: number): string {
    const known = (this.#keywords ??= new Map<number, string>());
    return known.get(id & 0xffffff) ?? known.set(id & 0xffffff, this.spell(id)).get(id & 0xffffff)!;
  }

  keyOf(id: number): FormKey {
    return formKey(this.name, id & this.#keyMask);
  }

  /** The last version in load order, deleted or not. */
  winner(id: number): Version | undefined {
    const holders = this.#withRows;
    if (holders.length === 0) return undefined;
    if (this.#searchBudget < 0) return versionIn((this.#overrides ??= this.#tabulate()).get(id) ?? holders[0]!, id);
    for (let at = holders.length - 1; at >= 0; at--) {
      if (at > 0) this.#searchBudget--;
      const version = versionIn(holders[at]!, id);
      if (version) return version;
    }
    return undefined;
  }

  /** Every version, in load order. */
  versions(id: number): Version[] {
    return this.#withRows.flatMap((holder) => versionIn(holder, id) ?? []);
  }

  /** The ID in the file for one in the running game, which keeps only 12 bits of a light plugin's. */
  storedId(id: number): number {
    const { own } = this;
    if (!own || !isLight(own)) return id;
    this.#highIds ??= new Map(highIdsOf(own).map((high) => [high & MAX_LIGHT_ID, high]));
    if (this.winner(id)) return id;
    const kept = id & MAX_LIGHT_ID;
    return this.winner(kept) ? kept : (this.#highIds.get(kept) ?? id);
  }

  /** The first holder, usually the large one that defines the forms, is left out. */
  #tabulate(): Map<number, Holder> {
    const overrides = new Map<number, Holder>();
    for (const holder of this.#withRows.slice(1)) {
      for (const row of holder.rows) overrides.set(holder.plugin.index.formIds[row]! & 0xffffff, holder);
    }
    return overrides;
  }
}

function versionIn({ plugin, firstFormId }: Holder, id: number): Version | undefined {
  const row = plugin.index.rowOf(firstFormId + id);
  return row === undefined ? undefined : { plugin, row };
}

/** The plugin's own local IDs that do not fit a light plugin. */
export function highIdsOf({ header, index }: Plugin): number[] {
  const first = header.masters.length * SLOT_SIZE;
  return Array.from(
    index.rowsBetween(first + MAX_LIGHT_ID + 1, first + SLOT_SIZE),
    (row) => index.formIds[row]! - first,
  );
}

export function originOf({ slots }: LoadedPlugin, formId: number): Origin {
  return slots[inSlot(formId, slots.length - 1) >>> 24]!;
}

/** The version that wins over this one, or this one's equal. */
export function winnerOf({ plugin, row }: Version): Version {
  const formId = plugin.index.formIds[row]!;
  return originOf(plugin, formId).winner(formId & 0xffffff)!;
}

/** Whether this is the version that the game has. */
export function isLive(version: Version): boolean {
  const { plugin, row } = version;
  if (plugin.index.isDeleted(row)) return false;
  const winner = winnerOf(version);
  return winner.plugin === plugin && winner.row === row;
}
