import { EMPTY_CATALOG, type FormCatalog } from '../../../core/forms/catalog.ts';
import { CONDITION_FUNCTIONS } from '../../../core/forms/condition-functions.ts';
import { parseIdentifier, type FormIdentifier } from '../../../core/forms/identifier.ts';
import type { FunctionFact, GlobalFact, GraphFact, PerkFact } from '../../../core/snapshot/schemas.ts';
import type { Argument, CallProbe, FormProbe, GraphProbe, Probe } from './probes.ts';

const REMEMBERED_LAYOUTS = 8;
const LONGEST_REMEMBERED_LIST = 64;
const NO_ARGUMENTS: readonly Argument[] = [];

/**
 * What a snapshot's list names and where, without its values. A tool sends the same names again and again, so a list
 * that is spelled like a recent one reuses its layout, and then needs no parsing and no look-up by key.
 */
export interface Layout<Spelling = unknown> {
  readonly id: number;
  readonly spellings: readonly Spelling[];
  /** The first entry for each key. */
  readonly positions: ReadonlyMap<string, number>;
  /** The kinds of identifier in it that no plugin knows. */
  readonly unlinked: ReadonlySet<FormIdentifier['kind']>;
}

export interface CallSpelling {
  readonly function: number;
  readonly args: readonly Argument[];
}

/** Of a list that is left out. No probe is found in it, which is also how a new probe starts. */
export const NO_LAYOUT: Layout<never> = { id: 0, spellings: [], positions: new Map(), unlinked: new Set() };

let lastLayoutId = 0;

/** The recent layouts of one catalog, which decides what counts as one form. */
export class Layouts {
  readonly catalog: FormCatalog;
  readonly #globals: Layout<string>[] = [];
  readonly #perks: Layout<string>[] = [];
  readonly #graphs: Layout<string>[] = [];
  readonly #calls: Layout<CallSpelling>[] = [];

  constructor(catalog: FormCatalog) {
    this.catalog = catalog;
  }

  ofGlobals(list: readonly GlobalFact[]): Layout<string> {
    return this.#ofForms(list, this.#globals);
  }

  ofPerks(list: readonly PerkFact[]): Layout<string> {
    return this.#ofForms(list, this.#perks);
  }

  #ofForms(list: readonly { readonly form: string }[], recent: Layout<string>[]): Layout<string> {
    for (let at = 0; at < recent.length; at++) if (sameForms(list, recent[at]!.spellings)) return recent[at]!;
    return remember(recent, this.ofIdentifiers(list.map(({ form }) => form)));
  }

  ofIdentifiers(spellings: readonly string[]): Layout<string> {
    const forms = spellings.map(parseIdentifier);
    const keys = forms.map((form) => this.catalog.keyOf(form));
    return this.#layout(spellings, keys, forms);
  }

  ofGraph(list: readonly GraphFact[]): Layout<string> {
    const recent = this.#graphs;
    for (let at = 0; at < recent.length; at++) if (sameGraph(list, recent[at]!.spellings)) return recent[at]!;
    const names = list.map(({ name }) => name);
    const keys = names.map((name) => name.toLowerCase());
    return remember(recent, this.#layout(names, keys, []));
  }

  ofCalls(list: readonly FunctionFact[]): Layout<CallSpelling> {
    const recent = this.#calls;
    for (let at = 0; at < recent.length; at++) if (sameCalls(list, recent[at]!.spellings)) return recent[at]!;
    const calls = list.map((fact) => ({ function: fact.function, args: fact.args?.slice() ?? NO_ARGUMENTS }));
    const forms = calls.flatMap(({ args }) => args.filter((arg) => typeof arg === 'string').map(parseIdentifier));
    const keys = calls.map((call) => this.callKey(call));
    return remember(this.#calls, this.#layout(calls, keys, forms));
  }

  /** The position of its entry, or -1. */
  findForm(layout: Layout<string>, probe: FormProbe): number {
    if (probe.layoutId === layout.id) return probe.position;
    const position = place(probe, layout, this.catalog.keyOf(probe.form));
    const listed = this.catalog.isEmpty ? undefined : layout.spellings[position];
    probe.linked = listed !== undefined && parseIdentifier(listed).key !== probe.form.key;
    return position;
  }

  findName(layout: Layout<string>, probe: GraphProbe): number {
    return probe.layoutId === layout.id ? probe.position : place(probe, layout, probe.key);
  }

  findCall(layout: Layout<CallSpelling>, probe: CallProbe): number {
    return probe.layoutId === layout.id ? probe.position : place(probe, layout, this.callKey(probe));
  }

  /** Whether a form that was not found in a list is surely not there under another kind of identifier. */
  rulesOut({ unlinked }: Pick<Layout, 'unlinked'>, form: FormIdentifier): boolean {
    return unlinked.size === (unlinked.has(form.kind) ? 1 : 0) || this.catalog.lookup(form).status === 'found';
  }

  /** Equal for two calls with the same meaning. "No form" at the end is the same as leaving it out. */
  callKey({ function: id, args }: CallSpelling): string {
    const parameters = CONDITION_FUNCTIONS.get(id)?.parameters ?? [];
    const parts = args.map((arg, at) => {
      if (typeof arg === 'string') return this.catalog.keyOf(parseIdentifier(arg));
      if (arg === null || (arg === 0 && args.length === parameters.length && parameters[at]?.takes === 'form'))
        return null;
      return Number.isInteger(arg) ? arg : Math.fround(arg);
    });
    while (parts.at(-1) === null) parts.pop();
    return parts.length === 0 ? String(id) : id + JSON.stringify(parts);
  }

  #layout<Spelling>(spellings: readonly Spelling[], keys: string[], forms: FormIdentifier[]): Layout<Spelling> {
    const positions = new Map<string, number>();
    for (let at = keys.length - 1; at >= 0; at--) positions.set(keys[at]!, at);
    const unlinked = new Set<FormIdentifier['kind']>();
    for (const form of forms) if (this.catalog.lookup(form).status !== 'found') unlinked.add(form.kind);
    return { id: ++lastLayoutId, spellings, positions, unlinked };
  }
}

const withoutPlugins = new Layouts(EMPTY_CATALOG);
const byCatalog = new WeakMap<FormCatalog, Layouts>();

export function layoutsOf(catalog: FormCatalog): Layouts {
  if (catalog.isEmpty) return withoutPlugins;
  let layouts = byCatalog.get(catalog);
  if (!layouts) byCatalog.set(catalog, (layouts = new Layouts(catalog)));
  return layouts;
}

function place(probe: Probe, layout: Layout, key: string): number {
  probe.layoutId = layout.id;
  return (probe.position = layout.positions.get(key) ?? -1);
}

function remember<Spelling>(recent: Layout<Spelling>[], layout: Layout<Spelling>): Layout<Spelling> {
  if (layout.spellings.length <= LONGEST_REMEMBERED_LIST && recent.unshift(layout) > REMEMBERED_LAYOUTS) recent.pop();
  return layout;
}

function sameForms(list: readonly { readonly form: string }[], spellings: readonly string[]): boolean {
  if (list.length !== spellings.length) return false;
  for (let at = 0; at < list.length; at++) if (list[at]!.form !== spellings[at]) return false;
  return true;
}

function sameGraph(list: readonly GraphFact[], names: readonly string[]): boolean {
  if (list.length !== names.length) return false;
  for (let at = 0; at < list.length; at++) if (list[at]!.name !== names[at]) return false;
  return true;
}

function sameCalls(list: readonly FunctionFact[], spellings: readonly CallSpelling[]): boolean {
  if (list.length !== spellings.length) return false;
  for (let at = 0; at < list.length; at++) {
    const { function: id, args = NO_ARGUMENTS } = list[at]!;
    const known = spellings[at]!;
    if (id !== known.function || args.length !== known.args.length) return false;
    for (let arg = 0; arg < args.length; arg++) if (args[arg] !== known.args[arg]) return false;
  }
  return true;
}
