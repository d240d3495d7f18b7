import type { ConfigSet } from '../../core/config-set.ts';
import { countOf, listOf, quote } from '../../core/diagnostics/wording.ts';
import { foldPath } from '../../core/files/mod-file.ts';
import { reach, resolveIn } from '../behaviors/provides.ts';
import { searchAnimation } from './animation-search.ts';
import { gameFilesOf } from './game-files.ts';
import type { GraphSearch } from './schemas.ts';

/** Animations times paths. A real entry comes to a few thousand. */
export const MAX_GRAPH_LOOKUPS = 200_000;

/**
 * Searches an entry's paths for every animation that its graph asks for. Null if that graph is not at hand.
 * @param asked An animation that the request names.
 */
export function searchGraph(
  set: ConfigSet,
  { behavior, paths }: { behavior: string; paths: readonly string[] },
  asked: string | undefined,
): GraphSearch | null {
  const path = resolveIn('Meshes', behavior);
  // A graph's references are relative to its project, whose folder holds the folder of graphs.
  const { graphs, lacking } = reach(set, /^(.*)\/behaviors[^/]*\//i.exec(path)?.[1] ?? resolveIn(path, '..'), [path]);
  if (!graphs[0]) return null;
  const written = graphs.flatMap(({ graph }) => graph.clips.map(({ animation }) => fileNameOf(animation)));
  const names = [...new Map(written.filter(Boolean).map((name) => [foldPath(name), name])).values()];
  const searched = names.slice(0, Math.floor(MAX_GRAPH_LOOKUPS / Math.max(paths.length, 1)));

  const files = gameFilesOf(set);
  const animations = searched.map((name) => ({
    name,
    found: searchAnimation(paths, name, files).tried.at(-1)?.found ?? null,
  }));
  const unsupplied = animations.flatMap(({ name, found }) => (found ? [] : name));
  const unseenArchives = unsupplied.length > 0 && paths.length > 0 ? [...files.unseenArchives] : [];
  const isAskedFor = asked === undefined || names.some((name) => foldPath(name) === foldPath(fileNameOf(asked)));
  const sentences = [
    `The graph asks for ${countOf(names.length, 'animation')}.`,
    searched.length < names.length && `Only the first ${searched.length} were searched for.`,
    unsupplied.length > 0
      ? `No path supplies ${listOf(unsupplied.map(quote), 'or', 5)}.`
      : searched.length > 0 && 'The paths supply each.',
    unseenArchives.length > 0 && 'An archive that Loadstone cannot see might.',
    lacking.length > 0 && `It references ${countOf(lacking.length, 'graph')} not at hand, which may ask for more.`,
    !isAskedFor && lacking.length === 0 && `It never asks for ${quote(asked)}.`,
  ];
  return {
    graph: graphs[0].path,
    animations,
    unsupplied,
    unseenArchives,
    lackingGraphs: [...lacking],
    message: sentences.filter(Boolean).join(' '),
  };
}

/** The entry's paths stand in for a clip's own folder, and graphs name the `.hkt` that the `.hkx` was made from. */
function fileNameOf(animation: string): string {
  return animation
    .split(/[\\/]/)
    .at(-1)!
    .replace(/\.hkt$/i, '.hkx');
}
