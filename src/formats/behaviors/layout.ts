// Which files are behaviour files. A path may have wrapping folders in front, unless a function says otherwise.
import { foldPath } from '../../core/files/mod-file.ts';

export const CHARACTER_FOLDER = 'meshes/actors/character';
export const FIRST_PERSON_FOLDER = `${CHARACTER_FOLDER}/_1stperson`;

const ENGINE = /(?:^|\/)(?:Nemesis|Pandora)_Engine\//i;
const ANIMATION_FOLDER =
  /(?:^|\/)(?:[^/]*animations|(?:Open|Dynamic)AnimationReplacer[^/]*|SharedKillMoves|character ?assets[^/]*)\//i;
const GRAPH_FOLDER = /(?:^|\/)(?:behaviou?rs|characters)[^/]*\/[^/]+$/i;
const PATCH_FILE =
  /(?:^|\/)((?:Nemesis|Pandora)_Engine\/mod\/[^/]+)\/(?:info\.(?:ini|xml)|patches\/(.+)\.xml|(.+)\/#[^/]+\.txt)$/i;
const NO_GRAPH =
  /(?:^|[/~])(?:animation(?:set)?data(?:singlefile)?(?:\/|$)|(?:defaultmale|defaultfemale|firstperson)$)/;
const INJECTOR_FILE = /(?:^|\/)SKSE\/Plugins\/BehaviorDataInjector\/(.+)\.json$/i;
const FNIS_LIST = /(?:^|\/)(meshes\/.+?)\/animations\/[^/]+\/FNIS_([^/]+)_List\.txt$/i;

/** The engines' own copies of the game's graphs are never loaded, and some have another layout. */
export function isHavokPath(path: string): boolean {
  return /\.hkx$/i.test(path) && !ENGINE.test(path);
}

/** The path is relative to Data. */
export function isHavokInMeshes(path: string): boolean {
  return /^meshes\/.*\.hkx$/i.test(path);
}

/** By its folder, an `.hkx` is an animation or a skeleton, and so no graph, project or character. */
export function isAnimationPath(path: string): boolean {
  const inMeshes = path.slice(Math.max(path.search(/(?:^|\/)meshes\//i), 0));
  return ANIMATION_FOLDER.test(inMeshes) && (!GRAPH_FOLDER.test(inMeshes) || /AnimationReplacer/i.test(inMeshes));
}

export interface PatchPlace {
  /** Such as `Nemesis_Engine/mod/tudm`. */
  readonly folder: string;
  readonly form: 'info' | 'nemesis' | 'pandora';
  /** The graph that it changes, in lower case: `0_master`, `_1stperson/0_master` or `<project>~<graph>`. */
  readonly target: string;
}

export function patchPlaceOf(path: string): PatchPlace | undefined {
  const [, folder, pandora, nemesis] = PATCH_FILE.exec(path) ?? [];
  const target = foldPath(pandora ?? nemesis ?? '');
  if (folder === undefined || NO_GRAPH.test(target)) return undefined;
  return { folder, form: pandora ? 'pandora' : nemesis ? 'nemesis' : 'info', target };
}

/** `ignored` lies in the injector's folder, but not where or as the injector looks for it. */
export function injectorPlaceOf(path: string): 'read' | 'ignored' | undefined {
  const name = INJECTOR_FILE.exec(path)?.[1];
  return name === undefined ? undefined : /^[^/]*_BDI$/i.test(name) ? 'read' : 'ignored';
}

/** @returns The project's folder, and what stands between `FNIS_` and `_List`. */
export function fnisPlaceOf(path: string): { project: string; name: string } | undefined {
  const [, project, name] = FNIS_LIST.exec(path) ?? [];
  return project === undefined ? undefined : { project: foldPath(project), name: name! };
}

/** A path that a behaviour file gives, with either slash and any `..`, as a path below Data. */
export function resolveIn(folder: string, relative: string): string {
  const names: string[] = [];
  for (const name of `${folder}/${relative}`.split(/[\\/]/)) {
    if (name === '..') names.pop();
    else if (name !== '' && name !== '.') names.push(name);
  }
  return names.join('/');
}
