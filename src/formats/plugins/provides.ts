import { isPluginPath } from '../../core/files/kinds.ts';
import type { IndexerFor } from '../../core/files/mod-file.ts';
import { GameArchiveIndexer } from './game-archive.ts';
import { PluginIndexer } from './plugin-indexer.ts';
import type { Format } from '../../core/format.ts';
import { pluginFormat } from './index.ts';
import { subgraphFormat } from '../subgraphs/source.ts';

export { INDEX_VERSION, indexVersionOf } from './index-file.ts';
export { catalogOf } from './source.ts';

export const pluginFormats: readonly Format[] = [pluginFormat, subgraphFormat];

/** By extension alone, since a path in an archive is asked about before its Data root is known. */
export const indexerFor: IndexerFor = (path) => {
  if (isPluginPath(path)) return new PluginIndexer();
  return /\.ba2$/i.test(path) ? new GameArchiveIndexer() : undefined;
};
