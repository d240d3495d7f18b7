import { WHOLE_FILE } from '../../core/diagnostics/positions.ts';
import type { Reporter } from '../../core/diagnostics/reporter.ts';
import { countOf, listOf, quote } from '../../core/diagnostics/wording.ts';
import { MAX_LIGHT_ID, spellForm } from '../../core/forms/identifier.ts';
import type { PluginCatalog } from './catalog.ts';
import type { Damage } from './damage.ts';
import type { PluginGame, PluginHeader } from './header.ts';
import { isLight, type Plugin } from './load-order.ts';
import { highIdsOf, type LoadedPlugin } from './origin.ts';
import { PLUGIN_RULES } from './rules.ts';

const GAME_NAMES: Record<PluginGame, string> = { skyrim: 'Skyrim', fallout4: 'Fallout 4' };

export function reportDamage(name: string, damage: Damage, header: PluginHeader | undefined, reporter: Reporter): void {
  const { kind, reason, offset, record } = damage;
  const form = record && header && spellForm(header.masters[record.formId >>> 24] ?? name, record.formId & 0xffffff);
  const inRecord = record ? `, in the ${record.type} record${form ? ` ${form}` : ''}` : '';
  const place = `byte ${offset} (0x${offset.toString(16).toUpperCase()})${inRecord}`;
  const message = {
    corrupt: `The plugin is damaged at ${place}: ${reason}.`,
    'other-game': `The plugin is for another game than Skyrim or Fallout 4: ${reason}.`,
    'too-large': `Loadstone stopped reading the plugin at ${place}: ${reason}.`,
  }[kind];
  reporter.add(PLUGIN_RULES[`plugin-${kind}`], WHOLE_FILE, `${message} It counts as not loaded.`);
}

/** What can be told from the file alone. */
export function checkPlugin(plugin: Plugin, reporter: Reporter): void {
  const { records, groups } = plugin.index.summary.totals;
  const { count } = plugin.header;
  if (count !== records + groups) {
    const consequence = count > records + groups ? ' It may have been cut short.' : '';
    const message = `The header counts ${count} records and groups, but the file holds ${records + groups}.${consequence}`;
    reporter.add(PLUGIN_RULES['plugin-count-mismatch'], WHOLE_FILE, message);
  }
  const highIds = isLight(plugin) ? highIdsOf(plugin) : [];
  if (highIds[0] !== undefined) {
    const [stored, kept] = [spellForm(plugin.name, highIds[0]), spellForm(plugin.name, highIds[0] & MAX_LIGHT_ID)];
    const message =
      `This light plugin has ${countOf(highIds.length, 'record')} with a FormID above 0xFFF. ` +
      `The game keeps only three digits, so ${stored} becomes ${kept}.`;
    reporter.add(PLUGIN_RULES['plugin-light-id-too-high'], WHOLE_FILE, message);
  }
}

/** How a plugin fits among the others that load. */
export function checkAmongOthers(plugin: LoadedPlugin, catalog: PluginCatalog, reporter: Reporter): void {
  const { game, masters } = plugin.header;
  if (catalog.game && game !== catalog.game) {
    const message = `This plugin is for ${GAME_NAMES[game]}, and loads with plugins for ${GAME_NAMES[catalog.game]}.`;
    reporter.add(PLUGIN_RULES['plugin-mixed-games'], WHOLE_FILE, message);
  }
  const later = masters.filter((master) => (catalog.plugin(master)?.position ?? -1) > plugin.position);
  if (later.length > 0) {
    const message = `This plugin loads before its ${later.length > 1 ? 'masters' : 'master'} ${listOf(later.map(quote))}.`;
    reporter.add(PLUGIN_RULES['plugin-before-master'], WHOLE_FILE, message);
  }
}
