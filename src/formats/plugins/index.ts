import type { ConfigSet } from '../../core/config-set.ts';
import { START_OF_FILE, WHOLE_FILE } from '../../core/diagnostics/positions.ts';
import { Reporter } from '../../core/diagnostics/reporter.ts';
import type { Diagnostic } from '../../core/diagnostics/schemas.ts';
import { isPluginPath } from '../../core/files/kinds.ts';
import type { TreeFile } from '../../core/files/tree.ts';
import type { Format } from '../../core/format.ts';
import { isLoadablePlugin } from '../../core/forms/load-order.ts';
import type { Use } from '../../core/forms/use.ts';
import { checkAmongOthers, checkPlugin, reportDamage } from './check.ts';
import { PLUGIN_CONFLICTS } from './conflicts/kinds.ts';
import { GameArchiveIndexer, isArchivePath, openArchiveIndex } from './game-archive.ts';
import { PluginIndexer } from './plugin-indexer.ts';
import { PLUGIN_RULES } from './rules.ts';
import { pluginCatalogOf, pluginFilesOf, type PluginFile } from './source.ts';

export const plugins = {
  name: 'plugin',
  claims: (path) => (/\.(?:es[plm]|ba2)$/i.test(path) ? 'index' : undefined),
  overwrites: isLoadablePlugin,
  indexer: (path) => (isPluginPath(path) ? new PluginIndexer() : new GameArchiveIndexer()),
  // No conflict rests on the names in a .ba2.
  pathSuffices: (path) => /\.ba2$/i.test(path),
  rules: { Plugins: Object.values(PLUGIN_RULES) },
  check: (set) => ({
    diagnostics: [
      ...pluginFilesOf(set).flatMap((file) => checkPluginFile(set, file)),
      ...set.tree.nonAssets().flatMap(checkOtherFile),
    ],
    checked: pluginFilesOf(set).flatMap(({ file, index }) => (index ? file : [])),
  }),
  *uses(set): Iterable<Use> {
    for (const { name, mod, header } of pluginCatalogOf(set).plugins) {
      for (const text of new Set(header.masters)) {
        yield { kind: 'plugin', key: text.toLowerCase(), text, role: 'master', mod, path: name, ...START_OF_FILE };
      }
    }
  },
  needsPlugin: () => ({ effect: 'The game cannot start with a master missing.' }),
  conflicts: PLUGIN_CONFLICTS,
  questions: () => import('./questions.ts'),
  catalog: pluginCatalogOf,
} satisfies Format;

function checkPluginFile(set: ConfigSet, { file, index, plugin }: PluginFile): Diagnostic[] {
  const reporter = new Reporter();
  const catalog = pluginCatalogOf(set);
  const loaded = catalog.plugin(file.path);
  if (!index) {
    const cause = file.index ? 'This release of Loadstone cannot open its index' : 'Only its hash was given';
    reporter.add(PLUGIN_RULES['plugin-not-read'], WHOLE_FILE, `${cause}, so the plugin's forms stay unknown.`);
  }
  if (index?.summary.damage) reportDamage(file.path, index.summary.damage, index.summary.header, reporter);
  if (plugin) checkPlugin(plugin, reporter);
  if (loaded) checkAmongOthers(loaded, catalog, reporter);
  return reporter.of(file);
}

function checkOtherFile(file: TreeFile): Diagnostic[] {
  if (!/\.(?:es[plm]|ba2)$/i.test(file.path) || isLoadablePlugin(file.path)) return [];
  const reporter = new Reporter();
  const unreadable = isArchivePath(file.path) && file.index && openArchiveIndex(file.index)?.unreadable;
  if (unreadable) {
    reporter.add(PLUGIN_RULES['plugin-archive-unreadable'], WHOLE_FILE, `The archive cannot be listed: ${unreadable}.`);
  } else if (!/\.ba2$/i.test(file.path)) {
    const message = 'This plugin is in a subfolder, so the game does not load it.';
    reporter.add(PLUGIN_RULES['plugin-outside-data'], WHOLE_FILE, message);
  }
  return reporter.of(file);
}
