import { foldPath } from '../mod-file.ts';
import { decodeText } from '../text.ts';

/** The enabled mods of a modlist.txt, lowest priority first. Unmanaged ones lie in the game's own Data folder. */
export function enabledMods(modlist: string): string[] {
  const names = linesOf(modlist)
    .filter((line) => !/^[-*]/.test(line))
    .map((line) => line.replace(/^\+/, '').trim())
    .filter((name) => name !== '' && !name.endsWith('_separator') && foldPath(name) !== 'overwrite');
  return distinct(names).reverse();
}

/** A modlist.txt in which this mod is enabled and beats all others, in UTF-8 as Mod Organizer reads it. */
export function withModOnTop(modlist: Uint8Array, name: string): string {
  return rewritten(modlist, name, [`+${name}`]);
}

export function withoutMod(modlist: Uint8Array, name: string): string {
  return rewritten(modlist, name, []);
}

function rewritten(modlist: Uint8Array, dropped: string, added: readonly string[]): string {
  const { text } = decodeText(modlist);
  const lines = text.split(/\r\n?|\n/).filter((line) => line.trim() !== '' && line.trim().slice(1) !== dropped);
  lines.splice(lines[0]?.startsWith('#') ? 1 : 0, 0, ...added);
  return [...lines, ''].join(text.includes('\r') ? '\r\n' : '\n');
}

/**
 * The active plugins, first loaded first.
 * @param marksActive Whether the game marks active plugins with `*`. One that does may have none active.
 */
export function activePlugins(pluginsText: string, loadOrderText = '', marksActive = false): string[] {
  const lines = linesOf(pluginsText);
  const marked = lines.filter((line) => line.startsWith('*')).map((line) => line.slice(1).trim());
  const order = distinct(linesOf(loadOrderText));
  const active = distinct((marksActive || marked.length > 0 ? marked : lines).filter((name) => name !== ''));
  const activeKeys = new Set(active.map(foldPath));
  return distinct([...order.filter((name) => activeKeys.has(foldPath(name))), ...active]);
}

export function linesOf(text: string): string[] {
  return text
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter((line) => line !== '' && !line.startsWith('#'));
}

function distinct(names: readonly string[]): string[] {
  const seen = new Set<string>();
  return names.filter((name) => !seen.has(foldPath(name)) && seen.add(foldPath(name)));
}
