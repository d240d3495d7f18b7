import { listed } from '../../../analysis/table.ts';
import type { ConflictKind } from '../../../core/conflicts/kind.ts';
import { isLoadablePlugin } from '../../../core/forms/load-order.ts';
import { brokenPlugins } from './broken-plugins.ts';
import { missingPlugins } from './missing-plugins.ts';
import { pluginLimits } from './plugin-limit.ts';
import { pluginsBeforeMasters } from './plugin-order.ts';

export const PLUGIN_CONFLICTS: readonly ConflictKind[] = [
  {
    name: 'missing-plugin',
    severity: 'error',
    order: 20,
    sharesGroups: 'leads',
    harm: (parties) => (parties.some(({ path }) => isLoadablePlugin(path)) ? 'stops' : 'silent'),
    label: 'Missing plugin',
    title: 'Missing plugins',
    meaning: 'A config or plugin needs a plugin that the load order lacks.',
    advice: 'Install the plugin and add it to the load order, or remove the mod that needs it.',
    table: listed(missingPlugins, { certainFirst: false }),
  },
  {
    name: 'plugin-limit',
    severity: 'error',
    order: 25,
    harm: () => 'stops',
    label: 'Too many plugins',
    title: 'Too many plugins',
    meaning: 'More than 254 full or 4,096 light plugins load, so the game cannot start.',
    advice: 'Untick some plugins, or flag small ones as light.',
    identity: 'subject',
    table: listed(pluginLimits, { certainFirst: false }),
  },
  {
    name: 'plugin-order',
    severity: 'warning',
    order: 95,
    label: 'Plugin before its master',
    title: 'Plugins before their masters',
    meaning: 'A plugin loads before one of its masters.',
    advice: 'Move the plugin below its master in the load order.',
    table: listed(pluginsBeforeMasters),
  },
  {
    name: 'broken-plugin',
    severity: 'error',
    order: 30,
    harm: () => 'stops',
    label: 'Broken plugin',
    title: 'Broken plugins',
    meaning: 'A plugin that is meant to load is damaged, or is for another game.',
    advice: 'Download the mod again, or take the plugin out of the load order.',
    table: listed(brokenPlugins, { certainFirst: false }),
  },
];
