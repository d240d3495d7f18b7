import type { BehaviorName, KnownClip, NameKind } from '../../core/behavior/names.ts';
import { perSet, type ConfigSet } from '../../core/config-set.ts';
import { foldPath } from '../../core/files/mod-file.ts';
import { characterGraphsOf } from './definitions.ts';
import { fnisListOf } from './fnis.ts';
import type { Clip, Graph } from './havok/graph.ts';
import { CHARACTER_FOLDER, FIRST_PERSON_FOLDER, fnisPlaceOf, resolveIn } from './layout.ts';
import { meshAt } from './meshes.ts';
import { patchesOf } from './patches/patch.ts';
import { firstPersonOf, reach, thirdPersonOf } from './projects.ts';
import { behaviorFilesOf } from './source.ts';

const PLAYS_ONCE = 0;

/** Where a transition leads. It has no clip if that is any other generator. */
interface Target {
  readonly clip?: Clip;
  readonly graph?: Graph;
}

/** By event, in lower case. */
const targetsOf = perSet((set): ReadonlyMap<string, readonly Target[]> => {
  const targets = new Map<string, Target[]>();
  for (const { graph } of characterGraphsOf(set)) {
    for (const [event, clip] of graph.transitions) {
      const key = graph.events[event]!.toLowerCase();
      const target = { clip: graph.clips[clip], graph };
      if (!targets.get(key)?.push(target)) targets.set(key, [target]);
    }
  }
  if (thirdPersonOf(set).complete) return targets;
  for (const file of behaviorFilesOf(set).fnisLists) {
    if (fnisPlaceOf(file.path)!.project !== CHARACTER_FOLDER) continue;
    const { animations } = fnisListOf(file);
    for (const [at, { event, file: written, playsOnce }] of animations.entries()) {
      const animation = `${file.path.slice(CHARACTER_FOLDER.length + 1)}/../${written.text}`;
      const clip = {
        name: event,
        animation,
        cropStart: 0,
        cropEnd: 0,
        speed: 1,
        enforcedDuration: 0,
        mode: playsOnce ? PLAYS_ONCE : 1,
        bound: [],
      };
      // A sequence plays on.
      if (!targets.has(event.toLowerCase()))
        targets.set(event.toLowerCase(), [animations[at + 1]?.type === '+' ? {} : { clip }]);
    }
  }
  return targets;
});

/** The animations that an event leads straight to, relative to Data. */
export function animationsOf(set: ConfigSet, event: string): string[] {
  const targets = targetsOf(set).get(event.toLowerCase()) ?? [];
  return [...new Set(targets.flatMap(({ clip }) => (clip ? resolveIn(CHARACTER_FOLDER, clip.animation) : [])))];
}

export function clipOf(
  set: ConfigSet,
  event: string,
  list: (kind: NameKind) => ReadonlyMap<string, BehaviorName>,
): KnownClip | undefined {
  const [target, ...others] = targetsOf(set).get(event.toLowerCase()) ?? [];
  const clip = target?.clip;
  if (clip?.mode !== PLAYS_ONCE || others.some((other) => other.clip !== clip)) return undefined;
  // The game's own graphs, or a patch, may lead it elsewhere too.
  const name = list('event').get(event.toLowerCase());
  if (name?.builtIn || name?.definedBy.some(({ by }) => by === 'patch')) return undefined;

  const variables: string[] = [];
  const member = (written: string, own: number): number => {
    const binding = clip.bound.find(([path]) => path === written);
    if (!binding) return own;
    const variable = target!.graph!.variables[binding[1]]?.name;
    if (variable === undefined) return NaN;
    variables.push(variable);
    return list('variable').get(variable.toLowerCase())?.value ?? NaN;
  };
  const path = resolveIn(CHARACTER_FOLDER, clip.animation);
  const enforced = member('enforcedDuration', clip.enforcedDuration);
  const cropped = (): number =>
    (meshAt(set, path)?.content?.animation?.seconds ?? NaN) -
    member('cropStartAmountLocalTime', clip.cropStart) -
    member('cropEndAmountLocalTime', clip.cropEnd);
  const seconds = enforced <= 0 ? cropped() / member('playbackSpeed', clip.speed) : enforced;
  return seconds > 0 && Number.isFinite(seconds) ? { path, seconds, variables } : undefined;
}

/** Paths in lower case. A graph may reach into another project's folder. */
const askedOf = perSet((set) => {
  const asked = new Set<string>();
  for (const { folder, graphs } of [thirdPersonOf(set), firstPersonOf(set)]) {
    for (const { graph } of graphs)
      for (const { animation } of graph.clips) asked.add(foldPath(resolveIn(folder, animation)));
  }
  return asked;
});

/** What the graphs will ask for once an engine has been run. */
const promisedAnimationsOf = perSet((set) => {
  const paths = behaviorFilesOf(set).fnisLists.flatMap((list) =>
    fnisListOf(list).animations.map(({ file }) => resolveIn(list.path, `../${file.text}`)),
  );
  for (const { project, files } of patchesOf(set).flatMap(({ graphs }) => graphs)) {
    if (project === undefined) continue;
    const roots = files.flatMap(([, { references }]) => references.map((path) => resolveIn(project, path)));
    const referenced = reach(set, project, roots).graphs.flatMap(({ graph }) =>
      graph.clips.map(({ animation }) => animation),
    );
    for (const clip of [...files.flatMap(([, { clips }]) => clips), ...referenced])
      paths.push(resolveIn(project, clip));
  }
  return new Set(paths.map(foldPath));
});

export function asksFor(set: ConfigSet, animation: string): boolean | undefined {
  const path = foldPath(animation.replaceAll('\\', '/'));
  if (askedOf(set).has(path)) return true;
  if (!path.startsWith(`${CHARACTER_FOLDER}/`)) return undefined;
  const { complete } = path.startsWith(`${FIRST_PERSON_FOLDER}/`) ? firstPersonOf(set) : thirdPersonOf(set);
  // A file that waits for an engine to be run is not misnamed.
  return complete && !promisedAnimationsOf(set).has(path) ? false : undefined;
}
