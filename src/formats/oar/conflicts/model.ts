import { Competition, type Entrant } from '../../../analysis/competitions/competition.ts';
import { pathKeyOf } from '../../../analysis/identity.ts';
import { Arena, type Setting } from '../../../analysis/solver/arena.ts';
import { not, TRUE } from '../../../analysis/solver/formula.ts';
import { perSet } from '../../../core/config-set.ts';
import type { FindingGroup, InvolvedFile } from '../../../core/conflicts/finding.ts';
import { foldPath } from '../../../core/files/mod-file.ts';
import { oarOf, runsFemaleProject } from '../load.ts';
import type { OarModel, Submod, SubmodPlace } from '../model.ts';
import { projectsOf } from '../settings.ts';
import { Formulas } from './formulas.ts';

/** An enabled submod that has files. */
export interface SubmodEntrant extends Entrant {
  readonly submod: Submod;
  readonly tieGroup: FindingGroup;
}

/** The original paths that have the same submods, in one behaviour project or in all. */
export interface AnimationArena extends Arena<SubmodEntrant> {
  readonly animations: string[];
  readonly firstPerson: boolean;
}

/** A pack's submods, as the solver sees them. */
export interface SubmodModel {
  readonly contenders: OarModel['contenders'];
  readonly formulas: Formulas;
  readonly competition: Competition<SubmodEntrant, AnimationArena>;
  /** The paths, each with a project's number, for which a submod's settings disable its file. */
  readonly switchedOff: ReadonlyMap<Submod, readonly string[]>;
}

const ANY_PROJECT: Setting = { given: TRUE, absent: [] };

export const modelOf = perSet<SubmodModel>((set, earlier) => {
  const oar = oarOf(set);
  if (earlier?.contenders === oar.contenders) return earlier;
  // The parties of a tie are in the order of their files, which is not always that of their folders.
  const submods = oar.submods
    .filter(({ disabled, replacements }) => !disabled && replacements.size > 0)
    .sort((a, b) => b.priority - a.priority || (foldPath(a.path) < foldPath(b.path) ? -1 : 1));
  const switchedOff = new Map<Submod, string[]>();
  /** The paths for which some file is on in one project, and off in the other. */
  const split = new Set<string>();
  for (const { submod, original, settings } of oar.withSettings) {
    const off = settings.flatMap((entry, project) => (entry?.disabled ? `${project} ${original}` : []));
    if (off.length > 0 && !switchedOff.get(submod)?.push(...off)) switchedOff.set(submod, off);
    if (settings.length > 1 && !settings[0]?.disabled !== !settings[1]?.disabled) split.add(original);
  }
  const adjusted = new Set(oar.withSettings.map(({ original }) => original));
  const female = split.size > 0 ? [runsFemaleProject(oar.pool)] : [];
  const formulas = new Formulas(submods, female);
  const positions = new Map(submods.map((submod, position) => [submod, position]));
  const rivals = new Map(
    Array.from(oar.contenders, ([path, list]) => [path, list.map(({ submod }) => positions.get(submod)!)]),
  );
  const entrants = entrantsOf(submods, rivals.values(), formulas);
  const ranks = new Int32Array(entrants.length);
  for (const { submod, rank } of entrants) ranks[positions.get(submod)!] = rank;
  const projects: Setting[] = female
    .map((test) => formulas.of(test))
    .flatMap((given) => [not(given), given])
    .map((given) => ({ given, absent: [] }));

  const arenas = new Map<string, AnimationArena>();
  for (const animation of [...oar.contenders.keys()].sort()) {
    const firstPerson = projectsOf(animation)?.[0] === 'FirstPerson';
    for (const [project, setting] of (split.has(animation) ? projects : [ANY_PROJECT]).entries()) {
      const contenders = oar.contenders.get(animation)!;
      const listed = rivals.get(animation)!;
      const present = adjusted.has(animation)
        ? listed.filter((_, at) => !contenders[at]!.settings[project]?.disabled)
        : listed;
      const sorted = new Int32Array(present.map((position) => ranks[position]!)).sort();
      const likeness = `${firstPerson} ${projects.indexOf(setting)} ${Buffer.from(sorted.buffer).toString('latin1')}`;
      if (arenas.get(likeness)?.animations.push(animation)) continue;
      const members = present.map((_, at) => entrants[sorted[at]!]!);
      arenas.set(likeness, Object.assign(new Arena(setting, members), { animations: [animation], firstPerson }));
    }
  }
  // Where a submod has few rivals, it is soon seen to be alive.
  const smallestFirst = [...arenas.values()].sort((a, b) => a.contenders.length - b.contenders.length);
  return { contenders: oar.contenders, formulas, switchedOff, competition: new Competition(entrants, smallestFirst) };
});

const parties = new WeakMap<SubmodPlace, InvolvedFile>();

/** Its id is its folder's, so that it outlasts a `user.json` that comes or goes. */
export function partyOf(place: SubmodPlace): InvolvedFile {
  const { mod, path, file, folder } = place;
  if (!parties.has(place)) parties.set(place, { mod, path, sha256: file?.sha256 ?? '', standsFor: folder });
  return parties.get(place)!;
}

/**
 * In order of rank, which keeps together those of one priority that shared paths link.
 * @param rivals For each path, the positions of its submods, by priority.
 */
function entrantsOf(
  submods: readonly Submod[],
  rivals: Iterable<readonly number[]>,
  formulas: Formulas,
): SubmodEntrant[] {
  const priorities = submods.map(({ priority }) => priority);
  const leaders = submods.map((_, position) => position);
  const leaderOf = (position: number): number => {
    while (leaders[position] !== position) position = leaders[position] = leaders[leaders[position]!]!;
    return position;
  };
  for (const positions of rivals) {
    for (let at = 1; at < positions.length; at++) {
      if (priorities[positions[at - 1]!] !== priorities[positions[at]!]) continue;
      const [one, other] = [leaderOf(positions[at - 1]!), leaderOf(positions[at]!)];
      leaders[Math.max(one, other)] = Math.min(one, other);
    }
  }
  const ranked = [...submods.keys()].sort((a, b) => leaderOf(a) - leaderOf(b) || a - b);
  return ranked.map((position, rank) => {
    const submod = submods[position]!;
    const { priority, test } = submod;
    const title = `Submods of priority ${priority} tie on animations that they share, so OAR may play any of them.`;
    const tieGroup = { key: pathKeyOf(partyOf(submods[leaderOf(position)]!)), title };
    const file = partyOf(submod);
    return { submod, origin: submod, file, priority, tier: -priority, rank, condition: formulas.of(test), tieGroup };
  });
}
