import { distributionOf } from '../../core/catalog.ts';
import { ConfigSet } from '../../core/config-set.ts';
import type { InvolvedFile } from '../../core/conflicts/finding.ts';
import type { Focus } from '../../core/conflicts/table.ts';
import { isLoadablePlugin } from '../../core/forms/load-order.ts';
import { pathKeyOf } from '../identity.ts';
import type { Referee } from './referee.ts';

const comparisons = new WeakMap<Referee, WeakMap<Referee, Focus[]>>();

/** The pairs that can differ between two states of a pack. Those with a changed entrant come first. */
export function suspectPairs(refereeOf: (set: ConfigSet) => Referee, older: ConfigSet, newer: ConfigSet): Focus[] {
  const [before, after] = [refereeOf(older), refereeOf(newer)];
  let known = comparisons.get(after);
  if (!known) comparisons.set(after, (known = new WeakMap()));
  let passes = known.get(before);
  if (!passes) {
    const { changed, affected } = suspectsOf(before, after);
    const isChanged = (file: InvolvedFile): boolean => changed.has(pathKeyOf(file));
    const isAffected = (file: InvolvedFile): boolean => affected.has(pathKeyOf(file));
    const first = knowledgeOf(older) === knowledgeOf(newer) ? isAffected : undefined;
    known.set(before, (passes = [{ some: isChanged }, { first, all: (parties) => !parties.some(isChanged) }]));
  }
  return passes;
}

/** Entrants, by `pathKeyOf` their files. */
interface Suspects {
  /** Those that were added, removed or changed. */
  readonly changed: ReadonlySet<string>;
  /** Those that gained or lost a stronger rival, or whose rival changed. */
  readonly affected: ReadonlySet<string>;
}

function suspectsOf(before: Referee, after: Referee): Suspects {
  const referees = [before, after];
  const changed = new Set<string>();
  // For each stake, one range that holds every tier whose stronger entrants differ.
  const ranges = new Map<string, [above: number, upTo: number]>();
  const keys = referees.flatMap(({ competition }) => competition.entrants.map(({ file }) => pathKeyOf(file)));
  for (const key of new Set(keys)) {
    const versions = referees.flatMap((referee) => {
      const entrant = referee.competition.withKey(key);
      if (!entrant) return [];
      const { tier, file } = entrant;
      const stakes = referee.stakesOf(entrant);
      const files = [file, ...referee.includesOf(entrant)].map(({ sha256 }) => sha256);
      const reach = JSON.stringify([stakes, referee.reachOf(entrant)]);
      return { tier, stakes, reach, content: JSON.stringify([tier, file.mod, file.path, files]) };
    });
    const sameReach = versions[0]!.reach === versions[1]?.reach;
    if (sameReach && versions[0]!.content === versions[1]!.content) continue;
    changed.add(key);
    const tiers = versions.map(({ tier }) => tier);
    for (const stake of versions.flatMap(({ stakes }) => stakes)) {
      const [above, upTo] = ranges.get(stake) ?? [Infinity, -Infinity];
      ranges.set(stake, [Math.min(above, ...tiers), sameReach ? Math.max(upTo, ...tiers) : Infinity]);
    }
  }
  const affected = new Set<string>();
  for (const entrant of after.competition.entrants) {
    const { tier, file } = entrant;
    const spans = after.stakesOf(entrant).map((stake) => ranges.get(stake));
    if (spans.some((range) => range && range[0] < tier && tier <= range[1])) affected.add(pathKeyOf(file));
  }
  return { changed, affected };
}

/** All that decides what is known of forms. Where it differs, any pair may. */
function knowledgeOf(set: ConfigSet): string {
  const distributors = new Set(distributionOf(set).files);
  const files = [...set.tree.files()].filter(({ path }) => isLoadablePlugin(path) || distributors.has(path));
  const contents = files
    .sort((a, b) => a.layer - b.layer)
    .map(({ path, sha256, index }) => [path, sha256, index?.length]);
  return JSON.stringify([set.loadOrder, contents]);
}
