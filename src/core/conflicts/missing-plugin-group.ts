import type { ConfigSet } from '../config-set.ts';
import { quote } from '../diagnostics/wording.ts';
import type { FindingGroup } from './finding.ts';

/** What all findings that one missing plugin brings about have in common, whatever their kind. */
export function missingPluginGroup(set: ConfigSet, plugin: string): FindingGroup {
  return { key: `missing-plugin ${plugin.toLowerCase()}`, title: `${quote(plugin)} is not ${lackOf(set, plugin)}.` };
}

/** What a plugin that does not load is not. */
export function lackOf({ tree, loadOrder }: ConfigSet, plugin: string): string {
  return loadOrder?.complete && !tree.get(plugin) ? 'installed' : 'in the load order';
}
