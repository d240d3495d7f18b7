// What other formats may import of this one.
export type { PluginCatalog } from './catalog.ts';
export { racesIn } from './decode.ts';
export type { RecordDetails } from './decode-details.ts';
export { isArchivePath, openArchiveIndex } from './game-archive.ts';
export type { NameTable } from './name-table.ts';
export { recordNamed } from './record-named.ts';
export { pluginCatalogOf, pluginFilesOf, type PluginFile } from './source.ts';
