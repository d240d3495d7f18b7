import { perInputs } from '../../core/config-set.ts';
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

export const pluginFilesOf = perInputs(
  ({ tree }) => [tree.nonAssets().filter(({ path }) => isLoadablePlugin(path))],
  (files): readonly PluginFile[] => files.map(readPlugin),
);

function readPlugin(file: TreeFile): PluginFile {
  const index = file.index && openPluginIndex(file.index);
  const written = index?.summary.damage ? undefined : index?.summary.header;
  const header = written && file.codePage ? headerIn(written, file.codePage) : written;
  return {
    file,
    index,
    plugin: index && header && { name: file.path, mod: file.mod, layer: file.layer, header, index },
  };
}

function headerIn(header: PluginHeader, codePage: number): PluginHeader {
  const read = (text: string): string => inCodePage(text, codePage);
  const { author, description, masters } = header;
  return { ...header, author: read(author), description: read(description), masters: masters.map(read) };
}

/** What the plugins at hand say about forms. */
export const pluginCatalogOf = perInputs(
  (set) => [pluginFilesOf(set), set.loadOrder],
  (files, loadOrder) =>
    new PluginCatalog(
      inLoadOrder(
        files.flatMap(({ plugin }) => plugin ?? []),
        loadOrder,
      ),
    ),
);
