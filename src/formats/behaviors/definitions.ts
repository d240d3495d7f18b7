// Who adds names to the character's projects.
import type { NameDefinition, NameKind } from '../../core/behavior/names.ts';
import { perSet, type ConfigSet } from '../../core/config-set.ts';
import { START_OF_FILE } from '../../core/diagnostics/positions.ts';
import { foldPath } from '../../core/files/mod-file.ts';
import type { TreeFile } from '../../core/files/tree.ts';
import type { Declaration } from './declaration.ts';
import { fnisListOf } from './fnis.ts';
import { variableTypeOf } from './havok/graph.ts';
import { injectorFileOf, reaches } from './injector.ts';
import { CHARACTER_FOLDER, fnisPlaceOf, resolveIn } from './layout.ts';
import { meshAt, possibleGraphsOf } from './meshes.ts';
import { patchesOf, type GraphPatch } from './patches/patch.ts';
import { asGraph, reach, thirdPersonOf, type GraphMesh } from './projects.ts';
import { behaviorFilesOf } from './source.ts';

const GAME_GRAPHS = new Set(
  [
    '0_master 1hm_behavior 1hm_locomotion bashbehavior blockbehavior bow_direction_behavior',
    'crossbow_direction_behavior horsebehavior idlebehavior magic_readied_direction_behavior magicbehavior',
    'magicmountedbehavior mt_behavior shout_behavior shoutmounted_behavior sprintbehavior staggerbehavior weapequip',
  ].flatMap((line) => line.split(' ')),
);

export interface Definition extends NameDefinition {
  readonly kind: NameKind;
  readonly name: string;
}

/** The graphs whose names the third-person character has, the root first. */
export const characterGraphsOf = perSet((set): readonly GraphMesh[] => {
  const { complete, graphs } = thirdPersonOf(set);
  if (complete) return graphs;
  const inFolder = possibleGraphsOf(set).filter(({ path }) =>
    foldPath(path).startsWith(`${CHARACTER_FOLDER}/behaviors/`),
  );
  const patchedIn = patchesOf(set)
    .flatMap((patch) => patch.graphs.filter((each) => mayPatchCharacter(set, each)))
    .flatMap(({ files }) => files.flatMap(([, { references }]) => references))
    .map((reference) => resolveIn(CHARACTER_FOLDER, reference));
  return reach(set, CHARACTER_FOLDER, [...[...graphs, ...inFolder].map(({ path }) => path), ...patchedIn]).graphs;
});

/** Whether the graph is one of the game's for the character, or one in its project's folder. */
export function patchesCharacter(set: ConfigSet, { project, graph }: GraphPatch): boolean {
  if (project === undefined) return false;
  return GAME_GRAPHS.has(graph) || asGraph(meshAt(set, `${project}/behaviors/${graph}.hkx`)) !== undefined;
}

/** A creature's graph is patched by its bare name too, and nearly all of those end alike. */
function mayPatchCharacter(set: ConfigSet, patch: GraphPatch): boolean {
  return patch.project === CHARACTER_FOLDER && (patchesCharacter(set, patch) || !patch.graph.endsWith('behavior'));
}

export function* definedByGraph({ path, file, graph }: GraphMesh, kind: NameKind): Iterable<Definition> {
  const entry = file.path === path ? undefined : path;
  const place = (line = 1): Omit<Definition, 'name'> => {
    const range = entry ? START_OF_FILE : { ...START_OF_FILE, line, endLine: line };
    return { kind, by: 'graph', mod: file.mod, path: file.path, entry, ...range };
  };
  if (kind === 'event')
    for (const [at, name] of graph.events.entries()) yield { name, ...place(graph.eventLines?.[at]) };
  else {
    for (const [at, { name, type, value }] of graph.variables.entries()) {
      yield { name, type: variableTypeOf(type), value, ...place(graph.variableLines?.[at]) };
    }
  }
}

/** What patches and FNIS lists add to the third-person character once an engine has been run. */
export const promisedOf = perSet((set): Definition[] => [
  ...patchesOf(set)
    .flatMap(({ graphs }) => graphs.filter((patch) => mayPatchCharacter(set, patch)))
    .flatMap(({ added }) => added.map((name) => definitionOf(name, name.file, 'patch'))),
  ...behaviorFilesOf(set)
    .fnisLists.filter(({ path }) => fnisPlaceOf(path)!.project === CHARACTER_FOLDER)
    .flatMap((file) => fnisListOf(file).declarations.map((name) => definitionOf(name, file, 'fnis-list'))),
]);

export function injectedInto(set: ConfigSet, folder: string): Definition[] {
  return behaviorFilesOf(set).injectors.flatMap((file) =>
    injectorFileOf(file).injections.flatMap((name) =>
      reaches(name, folder) ? definitionOf(name, file, 'injector') : [],
    ),
  );
}

export function definitionOf(
  { kind, name, range, type, value }: Declaration,
  { mod, path }: TreeFile,
  by: Definition['by'],
): Definition {
  return { kind, name, by, mod, path, ...range, type, value };
}
