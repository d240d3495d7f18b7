import { isPluginPath } from '../files/kinds.ts';
import type { IndexerFor } from '../files/mod-file.ts';
import { GameArchiveIndexer } from '../plugins/game-archive.ts';
import { PluginIndexer } from '../plugins/plugin-indexer.ts';
import type { Format } from './format.ts';
import { pluginFormat } from './plugin-format.ts';
import { subgraphFormat } from './subgraph-format.ts';

export { INDEX_VERSION, indexVersionOf } from '../plugins/index-file.ts';
export { catalogOf } from './plugin-files.ts';

export const pluginFormats: readonly Format[] = [pluginFormat, subgraphFormat];

/** By extension alone, since a path in an archive is asked about before its Data root is known. */
export const indexerFor: IndexerFor = (path) => {
  if (isPluginPath(path)) return new PluginIndexer();
  return /\.ba2$/i.test(path) ? new GameArchiveIndexer() : undefined;
};
