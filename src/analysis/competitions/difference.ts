import { distributionOf } from '../../core/catalog.ts';
import { perSet, type ConfigSet } from '../../core/config-set.ts';
import { sha256Of } from '../../core/files/mod-file.ts';
import { isLoadablePlugin } from '../../core/forms/load-order.ts';
import { pathKeyOf } from '../identity.ts';
import type { Entrant } from './competition.ts';
import type { Referee } from './referee.ts';

/** For each stake, one range that holds them all. */
export type TierRanges = ReadonlyMap<string, readonly [above: number, upTo: number]>;

/** How a competition differs between two states of a pack. It holds on to neither. */
export interface Difference {
  /** The entrants that were added, removed or changed, by `pathKeyOf` their files. */
  readonly changed: ReadonlySet<string>;
  /** The tiers that have a stronger entrant which they had not, or not as it is now. */
  readonly gained: TierRanges;
  /** The same the other way round. */
  readonly lost: TierRanges;
  /** The same is known of forms. If not, any finding's certainty may differ. */
  readonly sameForms: boolean;
  /** The same of the referee's `premises`. */
  readonly samePremises: boolean;
}

/** An entrant in one state of a pack. */
interface Version {
  readonly tier: number;
  readonly stakes: readonly string[];
  readonly reach: string;
  readonly content: string;
}

const differences = new WeakMap<Referee, WeakMap<Referee, Difference>>();

export function differenceOf(refereeOf: (set: ConfigSet) => Referee, older: ConfigSet, newer: ConfigSet): Difference {
  const [before, after] = [refereeOf(older), refereeOf(newer)];
  let difference = differences.get(after)?.get(before);
  if (!difference) {
    difference = {
      ...compare(before, after),
      sameForms: knowledgeOf(older).text === knowledgeOf(newer).text,
      samePremises: before.grounds?.premises() === after.grounds?.premises(),
    };
    differences.set(after, (differences.get(after) ?? new WeakMap<Referee, Difference>()).set(before, difference));
  }
  return difference;
}

export function isInRange(ranges: TierRanges, stake: string, tier: number): boolean {
  const range = ranges.get(stake);
  return range !== undefined && range[0] < tier && tier <= range[1];
}

function compare(...referees: [Referee, Referee]): Pick<Difference, 'changed' | 'gained' | 'lost'> {
  const changed = new Set<string>();
  const [lost, gained] = [new Map<string, [number, number]>(), new Map<string, [number, number]>()];
  const keys = referees.flatMap(({ competition }) => competition.entrants.map(({ file }) => pathKeyOf(file)));
  for (const key of new Set(keys)) {
    const entrants = referees.map(({ competition }) => competition.withKey(key));
    if (entrants[0] && entrants[0].origin === entrants[1]?.origin) continue;
    const [old, now] = entrants.map((entrant, at) => entrant && versionOf(referees[at]!, entrant));
    const sameReach = old?.reach === now?.reach;
    if (sameReach && old!.content === now!.content) continue;
    changed.add(key);
    // One that has only moved is still there for the tiers below both its places.
    if (old) widen(lost, old, sameReach ? now!.tier : Infinity);
    if (now) widen(gained, now, sameReach ? old!.tier : Infinity);
  }
  return { changed, gained, lost };
}

function widen(ranges: Map<string, [number, number]>, { stakes, tier }: Version, to: number): void {
  for (const stake of tier < to ? stakes : []) {
    const [above, upTo] = ranges.get(stake) ?? [tier, to];
    ranges.set(stake, [Math.min(above, tier), Math.max(upTo, to)]);
  }
}

function versionOf(referee: Referee, entrant: Entrant): Version {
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
