import { perSet } from '../../core/config-set.ts';
import { inCodePage } from '../../core/files/code-pages.ts';
import type { TreeFile } from '../../core/files/tree.ts';
import { isLoadablePlugin } from '../../core/forms/load-order.ts';
import { PluginCatalog } from './catalog.ts';
import type { PluginHeader } from './header.ts';
import { inLoadOrder, type Plugin } from './load-order.ts';
import { openPluginIndex, type PluginIndex } from './plugin-index.ts';

/** A plugin directly in Data, whether or not it loads. */
export interface PluginFile {
  readonly file: TreeFile;
  /** Undefined if only the file's hash was given, or its index is from a later release. */
  readonly index: PluginIndex | undefined;
  /** Undefined if it is damaged too. */
  readonly plugin: Plugin | undefined;
}

export const pluginFilesOf = perSet((set): PluginFile[] => {
  const found: PluginFile[] = [];
  for (const file of set.tree.files()) {
    if (!isLoadablePlugin(file.path)) continue;
    const index = file.index && openPluginIndex(file.index);
    const written = index?.summary.damage ? undefined : index?.summary.header;
    const header = written && file.codePage ? headerIn(written, file.codePage) : written;
    const plugin = index && header && { name: file.path, mod: file.mod, layer: file.layer, header, index };
    found.push({ file, index, plugin });
  }
  return found;
});

function headerIn(header: PluginHeader, codePage: number): PluginHeader {
  const read = (text: string): string => inCodePage(text, codePage);
  const { author, description, masters } = header;
  return { ...header, author: read(author), description: read(description), masters: masters.map(read) };
}

/** What the plugins at hand say about forms. */
export const pluginCatalogOf = perSet((set): PluginCatalog => {
  const plugins = pluginFilesOf(set).flatMap(({ plugin }) => plugin ?? []);
  return new PluginCatalog(inLoadOrder(plugins, set.loadOrder));
});
