import { Reporter } from '../../core/diagnostics/reporter.ts';
import { WHOLE_FILE } from '../../core/diagnostics/positions.ts';
import type { Diagnostic } from '../../core/diagnostics/schemas.ts';
import type { TreeFile } from '../../core/files/tree.ts';
import { isLoadablePlugin } from '../../core/forms/load-order.ts';
import type { Use } from '../../core/forms/use.ts';
import { checkAmongOthers, checkPlugin, reportDamage } from './check.ts';
import { openArchiveIndex } from './game-archive.ts';
import { PLUGIN_RULES } from './rules.ts';
import type { ConfigSet } from '../../core/config-set.ts';
import type { Format } from '../../core/format.ts';
import { isArchivePath } from '../subgraphs/game-files.ts';
import { catalogOf, pluginFilesOf, type PluginFile } from './source.ts';

/** A plugin has no lines, so whatever is in one is placed at its start. */
export const START_OF_FILE = { line: 1, column: 1, endLine: 1, endColumn: 1 } as const;

export const pluginFormat: Format = {
  title: 'Plugins',
  rules: Object.values(PLUGIN_RULES),
  check: (set) => [
    ...pluginFilesOf(set).flatMap((file) => checkPluginFile(set, file)),
    ...[...set.tree.files()].flatMap(checkOtherFile),
  ],
  *uses(set): Iterable<Use> {
    for (const { name, mod, header } of catalogOf(set).plugins) {
      for (const text of new Set(header.masters)) {
        yield { kind: 'plugin', key: text.toLowerCase(), text, role: 'master', mod, path: name, ...START_OF_FILE };
      }
    }
  },
};

function checkPluginFile(set: ConfigSet, { file, index, plugin }: PluginFile): Diagnostic[] {
  const reporter = new Reporter();
  const catalog = catalogOf(set);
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
