import type { InvolvedFile } from '../../core/conflicts/finding.ts';
import type { Focus } from '../../core/conflicts/table.ts';
import { pathKeyOf } from '../identity.ts';
import type { Referee } from './referee.ts';

const comparisons = new WeakMap<Referee, WeakMap<Referee, Focus[]>>();

/** The pairs that can differ between two states of a pack. Those with a changed entrant come first. */
export function suspectPairs(before: Referee, after: Referee): Focus[] {
  let known = comparisons.get(after);
  if (!known) comparisons.set(after, (known = new WeakMap()));
  let passes = known.get(before);
  if (!passes) {
    const { changed, affected } = suspectsOf(before, after);
    const isChanged = (file: InvolvedFile): boolean => changed.has(pathKeyOf(file));
    const first = affected && ((file: InvolvedFile) => affected.has(pathKeyOf(file)));
    known.set(before, (passes = [{ some: isChanged }, { first, all: (parties) => !parties.some(isChanged) }]));
  }
  return passes;
}

/** Entrants, by `pathKeyOf` their files. */
interface Suspects {
  /** Those that were added, removed or changed. */
  readonly changed: ReadonlySet<string>;
  /** Those that gained or lost a stronger rival, or whose rival changed. Undefined: any may have. */
  readonly affected: ReadonlySet<string> | undefined;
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
  if (before.knowledge() !== after.knowledge()) return { changed, affected: undefined };
  const affected = new Set<string>();
  for (const entrant of after.competition.entrants) {
    const { tier, file } = entrant;
    const spans = after.stakesOf(entrant).map((stake) => ranges.get(stake));
    if (spans.some((range) => range && range[0] < tier && tier <= range[1])) affected.add(pathKeyOf(file));
  }
  return { changed, affected };
}
