import type { IndexerFor } from '../files/mod-file.ts';
import { EMPTY_CATALOG, type FormCatalog } from '../forms/catalog.ts';
import { perSet } from './config-set.ts';
import type { Format } from './format.ts';

export const pluginFormats: readonly Format[] = [];

export const catalogOf = perSet((): FormCatalog => EMPTY_CATALOG);

export const indexerFor: IndexerFor = () => undefined;
