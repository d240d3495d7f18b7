// Indexes one plugin in a process of its own, so that its peak memory is the reader's. Prints a `Reading`.
import '../src/formats/index.ts';
import { createReadStream } from 'node:fs';
import { PluginCatalog } from '../src/formats/plugins/catalog.ts';
import { openPluginIndex } from '../src/formats/plugins/plugin-index.ts';
import { PluginIndexer } from '../src/formats/plugins/plugin-indexer.ts';

export interface Reading {
  readonly readMs: number;
  /** To open the catalog and look one form up. */
  readonly openMs: number;
  readonly peakBytes: number;
  readonly indexBytes: number;
  readonly records: number;
  readonly found: string | undefined;
}

const [path, wanted] = process.argv.slice(2) as [string, string];

const readStart = performance.now();
const indexer = new PluginIndexer();
for await (const chunk of createReadStream(path)) indexer.write(chunk as Buffer);
const bytes = indexer.end();

const openStart = performance.now();
const index = openPluginIndex(bytes)!;
const catalog = new PluginCatalog([{ name: 'Large.esm', mod: null, layer: 0, header: index.summary.header!, index }]);
const found = catalog.lookup(catalog.identify(wanted));

const reading: Reading = {
  readMs: openStart - readStart,
  openMs: performance.now() - openStart,
  peakBytes: process.resourceUsage().maxRSS * 1024,
  indexBytes: bytes.length,
  records: index.summary.totals.records,
  found: found.status === 'found' ? found.record.id : undefined,
};
console.log(JSON.stringify(reading));
