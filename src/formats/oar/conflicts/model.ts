import { Competition, type Entrant } from '../../../analysis/competitions/competition.ts';
import { pathKeyOf } from '../../../analysis/identity.ts';
import { Arena, type Setting } from '../../../analysis/solver/arena.ts';
import { not, TRUE } from '../../../analysis/solver/formula.ts';
import { perSet } from '../../../core/config-set.ts';
import type { FindingGroup, InvolvedFile } from '../../../core/conflicts/finding.ts';
import { foldPath } from '../../../core/files/mod-file.ts';
import { oarOf, runsFemaleProject } from '../load.ts';
import type { Contender, OarModel, Submod, SubmodPlace } from '../model.ts';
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
  readonly oar: OarModel;
  readonly formulas: Formulas;
  readonly competition: Competition<SubmodEntrant, AnimationArena>;
  /** The paths, each with a project's number, for which a submod's settings disable its file. */
  readonly switchedOff: ReadonlyMap<Submod, readonly string[]>;
}

const ANY_PROJECT: Setting = { given: TRUE, absent: [] };

export const modelOf = perSet((set): SubmodModel => {
  const oar = oarOf(set);
  // The parties of a tie are in the order of their files, which is not always that of their folders.
  const submods = oar.submods
    .filter(({ disabled, replacements }) => !disabled && replacements.size > 0)
    .sort((a, b) => b.priority - a.priority || (foldPath(a.path) < foldPath(b.path) ? -1 : 1));
  const isSplit = (contenders: readonly Contender[]): boolean =>
    contenders.some(({ settings }) => settings.length > 1 && !settings[0]?.disabled !== !settings[1]?.disabled);
  const female = [...oar.contenders.values()].some(isSplit) ? [runsFemaleProject(oar.pool)] : [];
  const formulas = new Formulas(submods, female);
  const entrants = entrantsOf(submods, oar, formulas);
  const projects: Setting[] = female
    .map((test) => formulas.of(test))
    .flatMap((given) => [not(given), given])
    .map((given) => ({ given, absent: [] }));

  const switchedOff = new Map<Submod, string[]>();
  const arenas = new Map<string, AnimationArena>();
  for (const [animation, contenders] of [...oar.contenders].sort(([a], [b]) => (a < b ? -1 : 1))) {
    for (const { submod, settings } of contenders) {
      const off = settings.flatMap((entry, project) => (entry?.disabled ? `${project} ${animation}` : []));
      if (off.length > 0 && !switchedOff.get(submod)?.push(...off)) switchedOff.set(submod, off);
    }
    const firstPerson = projectsOf(animation)?.[0] === 'FirstPerson';
    for (const [project, setting] of (isSplit(contenders) ? projects : [ANY_PROJECT]).entries()) {
      const members = contenders
        .filter(({ settings }) => !settings[project]?.disabled)
        .map(({ submod }) => entrants.get(submod)!)
        .sort((a, b) => a.rank - b.rank);
      const likeness = `${firstPerson} ${projects.indexOf(setting)} ${members.map(({ rank }) => rank).join()}`;
      if (arenas.get(likeness)?.animations.push(animation)) continue;
      arenas.set(likeness, Object.assign(new Arena(setting, members), { animations: [animation], firstPerson }));
    }
  }
  // Where a submod has few rivals, it is soon seen to be alive.
  const smallestFirst = [...arenas.values()].sort((a, b) => a.contenders.length - b.contenders.length);
  return { oar, formulas, switchedOff, competition: new Competition([...entrants.values()], smallestFirst) };
});

/** Its id is its folder's, so that it outlasts a `user.json` that comes or goes. */
export function partyOf({ mod, path, file, folder }: SubmodPlace): InvolvedFile {
  return { mod, path, sha256: file?.sha256 ?? '', standsFor: folder };
}

/** In order of rank, which keeps together those of one priority that shared paths link. */
function entrantsOf(submods: readonly Submod[], oar: OarModel, formulas: Formulas): Map<Submod, SubmodEntrant> {
  const positions = new Map(submods.map((submod, position) => [submod, position]));
  const leaders = submods.map((_, position) => position);
  const leaderOf = (position: number): number => {
    while (leaders[position] !== position) position = leaders[position] = leaders[leaders[position]!]!;
    return position;
  };
  for (const contenders of oar.contenders.values()) {
    for (let at = 1; at < contenders.length; at++) {
      const pair = [contenders[at - 1]!.submod, contenders[at]!.submod] as const;
      if (pair[0].priority !== pair[1].priority) continue;
      const linked = pair.map((submod) => leaderOf(positions.get(submod)!));
      leaders[Math.max(...linked)] = Math.min(...linked);
    }
  }
  const files = submods.map(partyOf);
  const ranked = [...submods.keys()].sort((a, b) => leaderOf(a) - leaderOf(b) || a - b);
  return new Map(
    ranked.map((position, rank) => {
      const submod = submods[position]!;
      const { priority, test } = submod;
      const title = `Submods of priority ${priority} tie on animations that they share, so OAR may play any of them.`;
      const tieGroup = { key: pathKeyOf(files[leaderOf(position)]!), title };
      return [
        submod,
        { submod, file: files[position]!, priority, tier: -priority, rank, condition: formulas.of(test), tieGroup },
      ];
    }),
  );
}
