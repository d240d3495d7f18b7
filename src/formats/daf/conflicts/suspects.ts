// The candidates that a change of a pack can reach.
import type { ConfigSet } from '../../../core/config-set.ts';
import type { Focus } from '../../../core/conflicts/table.ts';
import { foldPath } from '../../../core/files/mod-file.ts';
import { graphUsersOf } from './graph/users.ts';

export function suspectLeaks(before: ConfigSet, after: ConfigSet): Focus[] {
  const paths = rewrittenUsers(before, after);
  const files = new Set<unknown>([...paths].flatMap((path) => [before, after].map(({ tree }) => tree.get(path))));
  return [{ some: (file) => files.has(file) }];
}

/** The variable files that came, went or changed, or whose part in the pack did. */
function rewrittenUsers(before: ConfigSet, after: ConfigSet): Set<string> {
  const [older, newer] = [before, after].map((set) => {
    const states = graphUsersOf(set).map(({ file, runs, uses }): [string, string] => [
      foldPath(file.path),
      JSON.stringify([file.mod, file.sha256, runs, [...uses.values()].flat().map(({ span }) => span.start)]),
    ]);
    return new Map(states);
  });
  return new Set([...older!.keys(), ...newer!.keys()].filter((path) => older!.get(path) !== newer!.get(path)));
}
