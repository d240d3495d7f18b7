import { catalogOf } from '../../core/catalog.ts';
import { perSet, type ConfigSet } from '../../core/config-set.ts';
import { variableFileOf } from './answers/evaluate.ts';
import type { DafConfig } from './config.ts';
import { loadDaf, type DafSource } from './load.ts';

export function sourceOf(set: ConfigSet): DafSource {
  const { tree, loadOrder } = set;
  return { tree, loadOrder, catalog: catalogOf(set), loadVariables: (file) => variableFileOf(set, file) };
}

export const loadedDafOf = perSet((set) => loadDaf(sourceOf(set)));

/** What DAF would load from a source. */
export const dafOf: (set: ConfigSet) => DafConfig = loadedDafOf;
