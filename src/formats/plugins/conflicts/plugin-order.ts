import type { ConfigSet } from '../../../core/config-set.ts';
import { nameOfFile } from '../../../core/conflicts/file-name.ts';
import type { Finding } from '../../../core/conflicts/finding.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import { isImpliedPlugin } from '../../../core/forms/load-order.ts';
import { pluginCatalogOf } from '../source.ts';

/** One finding for each plugin and each master that loads after it. */
export function* pluginsBeforeMasters(set: ConfigSet): Generator<Finding> {
  const { loadOrder, tree } = set;
  if (!loadOrder || loadOrder.guessed) return;
  const catalog = pluginCatalogOf(set);
  const listed = new Map(loadOrder.map((name, at) => [name.toLowerCase(), at] as const).reverse());
  for (const { name, position, header } of catalog.plugins) {
    const own = listed.get(name.toLowerCase()) ?? Infinity;
    for (const master of new Map(header.masters.map((text) => [text.toLowerCase(), text])).values()) {
      const atHand = catalog.plugin(master);
      const later = atHand
        ? atHand.position > position
        : !isImpliedPlugin(master) && (listed.get(master.toLowerCase()) ?? -1) > own;
      if (!later) continue;
      const file = tree.get(name)!;
      yield {
        kind: 'plugin-order',
        certainty: 'certain',
        parties: [file, ...(atHand ? [tree.get(atHand.name)!] : [])],
        subject: master.toLowerCase(),
        describe: () => ({
          message: `${nameOfFile(file)} loads before its master ${quote(master)}, whose records then replace its own.`,
          advice: `Move ${quote(name)} below ${quote(master)} in the load order, or sort it with LOOT.`,
        }),
      };
    }
  }
}
