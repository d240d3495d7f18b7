import { distributionOf } from '../../core/catalog.ts';
import { perSet, type ConfigSet } from '../../core/config-set.ts';
import { sha256Of } from '../../core/files/mod-file.ts';
import { isLoadablePlugin } from '../../core/forms/load-order.ts';
import { pathKeyOf } from '../identity.ts';
import type { Entrant } from './competition.ts';
import type { Referee } from './referee.ts';

/** How a competition differs between two states of a pack. It holds on to neither. */
export interface Difference {
  /** The entrants that were added, removed or changed, by `pathKeyOf` their files. */
  readonly changed: ReadonlySet<string>;
  /** For each stake, one range that holds every tier whose stronger entrants differ. */
  readonly unsettled: ReadonlyMap<string, readonly [above: number, upTo: number]>;
  /** The same is known of forms. If not, any finding's certainty may differ. */
  readonly sameForms: boolean;
}

const differences = new WeakMap<Referee, WeakMap<Referee, Difference>>();

export function differenceOf(refereeOf: (set: ConfigSet) => Referee, older: ConfigSet, newer: ConfigSet): Difference {
  const [before, after] = [refereeOf(older), refereeOf(newer)];
  let difference = differences.get(before)?.get(after) ?? differences.get(after)?.get(before);
  if (!difference) {
    difference = { ...compare(before, after), sameForms: knowledgeOf(older).text === knowledgeOf(newer).text };
    differences.set(after, (differences.get(after) ?? new WeakMap<Referee, Difference>()).set(before, difference));
  }
  return difference;
}

/** Whether an entrant of this tier gained or lost a stronger rival for the stake, or had one change. */
export function isUnsettled({ unsettled }: Difference, stake: string, tier: number): boolean {
  const range = unsettled.get(stake);
  return range !== undefined && range[0] < tier && tier <= range[1];
}

function compare(...referees: [Referee, Referee]): Omit<Difference, 'sameForms'> {
  const changed = new Set<string>();
  const unsettled = new Map<string, [above: number, upTo: number]>();
  const keys = referees.flatMap(({ competition }) => competition.entrants.map(({ file }) => pathKeyOf(file)));
  for (const key of new Set(keys)) {
    const entrants = referees.map(({ competition }) => competition.withKey(key));
    if (entrants[0] && entrants[0].origin === entrants[1]?.origin) continue;
    const versions = entrants.flatMap((entrant, at) => (entrant ? versionOf(referees[at]!, entrant) : []));
    const sameReach = versions[0]!.reach === versions[1]?.reach;
    if (sameReach && versions[0]!.content === versions[1]!.content) continue;
    changed.add(key);
    const tiers = versions.map(({ tier }) => tier);
    for (const stake of versions.flatMap(({ stakes }) => stakes)) {
      const [above, upTo] = unsettled.get(stake) ?? [Infinity, -Infinity];
      unsettled.set(stake, [Math.min(above, ...tiers), sameReach ? Math.max(upTo, ...tiers) : Infinity]);
    }
  }
  return { changed, unsettled };
}

function versionOf(
  referee: Referee,
  entrant: Entrant,
): { tier: number; stakes: readonly string[]; reach: string; content: string } {
  const { tier, file } = entrant;
  const stakes = referee.stakesOf(entrant);
  const files = [file, ...referee.includesOf(entrant)].map(({ sha256 }) => sha256);
  const reach = JSON.stringify([stakes, referee.reachOf(entrant)]);
  return { tier, stakes, reach, content: JSON.stringify([tier, file.mod, file.path, files]) };
}

/** All that decides what is known of forms. */
const knowledgeOf = perSet((set) => {
  const distributors = new Set(distributionOf(set).files);
  const contents = set.tree
    .nonAssets()
    .filter(({ path }) => isLoadablePlugin(path) || distributors.has(path))
    .sort((a, b) => a.layer - b.layer)
    .map(({ path, sha256, index, codePage }) => [path, sha256 || (index && sha256Of(index)), index?.length, codePage]);
  return { text: JSON.stringify([set.loadOrder, contents]) };
});
