import { listed } from '../../../analysis/table.ts';
import type { ConflictKind } from '../../../core/conflicts/kind.ts';
import { brokenPlugins } from './broken-plugins.ts';
import { missingPlugins } from './missing-plugins.ts';

export const PLUGIN_CONFLICTS: readonly ConflictKind[] = [
  {
    name: 'missing-plugin',
    severity: 'error',
    order: 20,
    label: 'Missing plugin',
    title: 'Missing plugins',
    meaning: 'A config or plugin needs a plugin that the load order lacks.',
    advice: 'Install the plugin and add it to the load order, or remove the mod that needs it.',
    table: listed(missingPlugins),
  },
  {
    name: 'broken-plugin',
    severity: 'error',
    order: 30,
    label: 'Broken plugin',
    title: 'Broken plugins',
    meaning: 'A plugin that is meant to load is damaged, or is for another game.',
    advice: 'Download the mod again, or take the plugin out of the load order.',
    table: listed(brokenPlugins, { certainFirst: false }),
  },
];
