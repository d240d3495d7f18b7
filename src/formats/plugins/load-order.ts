import { impliedRank, isPluginLoaded, type PluginList } from '../../core/forms/load-order.ts';
import type { PluginHeader } from './header.ts';
import type { PluginIndex } from './plugin-index.ts';

/** A plugin directly in Data that was read to its end. */
export interface Plugin {
  readonly name: string;
  readonly mod: string | null;
  /** Its mod's position in the pack. */
  readonly layer: number;
  readonly header: PluginHeader;
  readonly index: PluginIndex;
}

export function isMaster({ name, header }: Plugin): boolean {
  return header.master || /\.es[ml]$/i.test(name);
}

export function isLight({ name, header }: Plugin): boolean {
  return header.light || /\.esl$/i.test(name);
}

/** The plugins that load, in the order in which they do. */
export function inLoadOrder(plugins: readonly Plugin[], loadOrder: PluginList | undefined): Plugin[] {
  const order = loadOrder?.guessed ? undefined : loadOrder;
  // A complete list knows better than a name's pattern.
  const rankOf = (name: string): number | undefined => (order?.complete ? undefined : impliedRank(name));
  const listed = new Map(Array.from(order ?? [], (name, at) => [name.toLowerCase(), at] as const).reverse());
  const sorted = plugins
    .filter(({ name }) => isPluginLoaded(name, loadOrder))
    .map((plugin) => ({
      plugin,
      implied: rankOf(plugin.name) ?? Number.MAX_SAFE_INTEGER,
      listed: listed.get(plugin.name.toLowerCase()) ?? -1,
      master: Number(isMaster(plugin)),
      name: plugin.name.toUpperCase(),
    }))
    .sort(
      (a, b) =>
        a.implied - b.implied ||
        a.listed - b.listed ||
        b.master - a.master ||
        a.plugin.layer - b.plugin.layer ||
        (a.name < b.name ? -1 : 1),
    )
    .map(({ plugin }) => plugin);
  if (order === undefined) return afterTheirMasters(sorted);
  const isImplied = ({ name }: Plugin): boolean => rankOf(name) !== undefined;
  return [...afterTheirMasters(sorted.filter(isImplied)), ...sorted.filter((plugin) => !isImplied(plugin))];
}

/** Moves each master up to just before the first plugin that needs it. */
function afterTheirMasters(plugins: readonly Plugin[]): Plugin[] {
  const waiting = new Map(plugins.map((plugin) => [plugin.name.toLowerCase(), plugin]));
  const ordered: Plugin[] = [];
  const stack: { readonly plugin: Plugin; next: number }[] = [];
  const enter = (name: string): void => {
    const plugin = waiting.get(name.toLowerCase());
    if (!plugin) return;
    waiting.delete(name.toLowerCase());
    stack.push({ plugin, next: 0 });
  };
  for (const { name } of plugins) {
    enter(name);
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const master = top.plugin.header.masters[top.next++];
      if (master === undefined) ordered.push(stack.pop()!.plugin);
      else enter(master);
    }
  }
  return ordered;
}
