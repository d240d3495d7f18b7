import type { ConfigSet } from '../../../core/config-set.ts';
import type { Finding } from '../../../core/conflicts/finding.ts';
import { countOf, quote } from '../../../core/diagnostics/wording.ts';
import type { TreeFile } from '../../../core/files/tree.ts';
import { isGameMaster, isImpliedPlugin } from '../../../core/forms/load-order.ts';
import { isLight } from '../load-order.ts';
import { pluginCatalogOf } from '../source.ts';

const LIMITS = {
  full: { most: 254, advice: 'Untick some full plugins, or flag small ones as light (ESL) in xEdit.' },
  light: { most: 4096, advice: 'Untick or merge some light plugins.' },
} as const;

interface Counted {
  readonly name: string;
  /** Only its header says whether an `.esp` or `.esm` is light. */
  readonly size: keyof typeof LIMITS | 'unknown';
}

/** At most one finding for the full plugins, and one for the light. Its party is the last of them that is at hand. */
export function* pluginLimits(set: ConfigSet): Generator<Finding> {
  const loading = loadingPlugins(set);
  const unknown = loading.filter(({ size }) => size === 'unknown').length;
  for (const size of ['full', 'light'] as const) {
    const { most, advice } = LIMITS[size];
    const known = loading.filter((plugin) => plugin.size === size);
    const unsure = size === 'full' && known.length <= most ? unknown : 0;
    const party = lastAtHand(set, known) ?? lastAtHand(set, loading);
    if (known.length + unsure <= most || !party) continue;
    const assumptions = [
      ...(unsure > 0
        ? [`Of ${countOf(unsure, 'listed plugin')} whose content is not at hand, too few are light.`]
        : []),
      ...(!set.loadOrder || set.loadOrder.guessed ? ['Every plugin is ticked: no list says which are.'] : []),
    ];
    const count = `${unsure > 0 ? 'Up to ' : ''}${known.length + unsure} ${size} plugins load`;
    const past = known[most] ? ` The first one too many is ${quote(known[most].name)}.` : '';
    yield {
      kind: 'plugin-limit',
      certainty: assumptions.length > 0 ? 'possible' : 'certain',
      parties: [party],
      subject: size,
      describe: () => ({
        message: `${count}, and the game cannot start with more than ${most}.${past}`,
        advice,
        assumptions,
      }),
    };
  }
}

function loadingPlugins(set: ConfigSet): Counted[] {
  const { plugins } = pluginCatalogOf(set);
  const counted = new Map<string, Counted>(
    plugins.map((plugin) => [
      plugin.name.toLowerCase(),
      { name: plugin.name, size: isLight(plugin) ? 'light' : 'full' },
    ]),
  );
  const implied = set.loadOrder?.complete
    ? []
    : plugins.flatMap(({ header }) => header.masters.filter(isImpliedPlugin));
  for (const name of [...implied, ...(set.loadOrder ?? [])]) {
    const size = /\.esl$/i.test(name) ? 'light' : isGameMaster(name) ? 'full' : 'unknown';
    if (!counted.has(name.toLowerCase())) counted.set(name.toLowerCase(), { name, size });
  }
  return [...counted.values()];
}

function lastAtHand({ tree }: ConfigSet, plugins: readonly Counted[]): TreeFile | undefined {
  return plugins.map(({ name }) => tree.get(name)).findLast((file) => file !== undefined);
}
