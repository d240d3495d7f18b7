import { perSet, type ConfigSet } from '../../core/config-set.ts';
import { foldPath } from '../../core/files/mod-file.ts';
import type { Graph } from './havok/graph.ts';
import { CHARACTER_FOLDER, FIRST_PERSON_FOLDER, resolveIn } from './layout.ts';
import { meshAt, type Mesh } from './meshes.ts';

const GAME_ROOT = 'behaviors/0_master.hkx';

/** The game's project files in each folder, with the character file that each names. */
const GAME_PROJECTS: Record<string, readonly (readonly [project: string, character: string])[]> = {
  [CHARACTER_FOLDER]: [
    ['defaultmale.hkx', 'characters/defaultmale.hkx'],
    ['defaultfemale.hkx', 'characters female/defaultfemale.hkx'],
  ],
  [FIRST_PERSON_FOLDER]: [['firstperson.hkx', 'characters/firstperson.hkx']],
};

export interface GraphMesh extends Mesh {
  readonly graph: Graph;
}

export interface Reach {
  /** Each once, the roots first. */
  readonly graphs: readonly GraphMesh[];
  /** What they reference, but is not at hand or was not read. */
  readonly lacking: readonly string[];
}

export interface Project extends Reach {
  /** Every path in its files is relative to this. */
  readonly folder: string;
  readonly root: GraphMesh | undefined;
  readonly complete: boolean;
}

export const thirdPersonOf = perSet((set) => projectIn(set, CHARACTER_FOLDER));

export const firstPersonOf = perSet((set) => projectIn(set, FIRST_PERSON_FOLDER));

export function asGraph(mesh: Mesh | undefined): GraphMesh | undefined {
  return mesh?.content?.graph && { ...mesh, graph: mesh.content.graph };
}

/** @param roots Relative to Data. */
export function reach(set: ConfigSet, folder: string, roots: readonly string[]): Reach {
  const graphs: GraphMesh[] = [];
  const lacking: string[] = [];
  const pending = [...roots];
  const seen = new Set<string>();
  for (const path of pending) {
    if (seen.has(foldPath(path))) continue;
    seen.add(foldPath(path));
    const mesh = asGraph(meshAt(set, path));
    if (mesh) graphs.push(mesh);
    else lacking.push(path);
    for (const reference of mesh?.graph.references ?? []) pending.push(resolveIn(folder, reference));
  }
  return { graphs, lacking };
}

function projectIn(set: ConfigSet, folder: string): Project {
  const at = (path: string): Mesh | undefined => meshAt(set, resolveIn(folder, path));
  const usual = GAME_PROJECTS[folder]!;
  const unknown: string[] = [];
  const characters = usual.flatMap(([project, character]) => {
    if (!at(project)) return at(character) ? [character] : [];
    const named = at(project)!.content?.characters ?? [];
    if (named.length === 0) unknown.push(project);
    return named;
  });
  const roots = characters.flatMap((character) => {
    const isGames = usual.some(([, path]) => foldPath(resolveIn(folder, character)) === `${folder}/${path}`);
    const root = at(character) || !isGames ? at(character)?.content?.root : GAME_ROOT;
    if (!root) unknown.push(character);
    return root || [];
  });
  const rootPaths = (roots.length > 0 ? roots : [GAME_ROOT]).map((root) => resolveIn(folder, root));
  const { graphs, lacking } = reach(set, folder, rootPaths);
  return {
    folder,
    graphs,
    lacking: [...unknown.map((path) => resolveIn(folder, path)), ...lacking],
    root: graphs[0],
    complete: unknown.length === 0 && lacking.length === 0,
  };
}
