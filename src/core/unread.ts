// The files that "Who uses this" cannot see into.
import { catalogOf } from './catalog.ts';
import { examine, type Examination } from './check/validate.ts';
import { perSet, type ConfigSet } from './config-set.ts';
import { decodeText } from './files/text.ts';
import type { TreeFile } from './files/tree.ts';
import { knownFormats } from './format.ts';
import { editorIdOf } from './forms/catalog.ts';
import { parseIdentifier } from './forms/identifier.ts';
import { isLoadablePlugin } from './forms/load-order.ts';
import type { UseKind } from './forms/use.ts';

/** The configs in which no format looks for names, and the plugins that were given by their hash alone. */
export function unreadFilesOf({ tree }: ConfigSet, { files }: Examination): TreeFile[] {
  const reading = new Set(knownFormats().flatMap((format) => (format.uses ? format.name : [])));
  const configs = files.filter(({ format }) => !format || !reading.has(format)).map(({ path }) => tree.get(path)!);
  const plugins = tree
    .nonAssets()
    .filter((file) => !file.index && isLoadablePlugin(file.path) && !tree.layerOf(file).required);
  return [...configs, ...plugins];
}

const unreadTextsOf = perSet((set) =>
  unreadFilesOf(set, examine(set)).map((file) => ({
    file,
    text: file.bytes && decodeText(file.bytes).text.toLowerCase(),
  })),
);

/** The unread files that could name this: those whose text holds a spelling of it, and those with no text at hand. */
export function mayName(set: ConfigSet, kind: UseKind, name: string): TreeFile[] {
  const spellings = spellingsOf(set, kind, name).map((parts) => parts.map((part) => part.toLowerCase()));
  return unreadTextsOf(set)
    .filter(({ file, text }) =>
      text === undefined
        ? !isLoadablePlugin(file.path) || kind === 'form' || kind === 'plugin'
        : spellings.some((parts) => parts.every((part) => text.includes(part))),
    )
    .map(({ file }) => file);
}

/** Each is the parts that a text must hold. Every tool joins a plugin and a number in its own way. */
function spellingsOf(set: ConfigSet, kind: UseKind, name: string): string[][] {
  if (kind !== 'form') return [[kind === 'plugin' ? stemOf(name) : name]];
  const catalog = catalogOf(set);
  const form = parseIdentifier(catalog.keyOf(parseIdentifier(name)).replace(/^(editor|full):/, ''));
  const editorId = editorIdOf(catalog, name);
  const spellings = [[name], ...(editorId ? [[editorId]] : [])];
  if (form.kind === 'editor') return spellings;
  // Without its plugin, a number still has a load-order prefix or zeros in front.
  const hex = form.id.toString(16);
  if (form.kind === 'load-order') return [...spellings, [hex]];
  const plugin = stemOf(form.plugin);
  return [...spellings, [hex.padStart(6, '0')], [`0x${hex}`], [plugin, hex], [plugin, String(form.id)]];
}

function stemOf(plugin: string): string {
  return plugin.replace(/\.es[plm]$/i, '');
}
