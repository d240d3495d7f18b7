// The candidates that a change of a pack can reach.
import { perSet, type ConfigSet } from '../../../core/config-set.ts';
import type { InvolvedFile } from '../../../core/conflicts/finding.ts';
import type { Focus } from '../../../core/conflicts/table.ts';
import { foldPath } from '../../../core/files/mod-file.ts';
import { graphUsersOf } from './graph/users.ts';
import { suspectsOf } from './presets/suspects.ts';

const comparisonsOf = perSet(() => new WeakMap<ConfigSet, Focus[]>());

/** Pairs with a changed preset come first. */
export function suspectPairs(before: ConfigSet, after: ConfigSet): Focus[] {
  let passes = comparisonsOf(after).get(before);
  if (!passes) {
    const { changed, affected } = suspectsOf(before, after);
    const isChanged = among(changed, before, after);
    const first = affected && among(affected, before, after);
    passes = [{ some: isChanged }, { first, all: (parties) => !parties.some(isChanged) }];
    comparisonsOf(after).set(before, passes);
  }
  return passes;
}

export function suspectLeaks(before: ConfigSet, after: ConfigSet): Focus[] {
  return [{ some: among(rewrittenUsers(before, after), before, after) }];
}

function among(paths: ReadonlySet<string>, ...sets: ConfigSet[]): (file: InvolvedFile) => boolean {
  const files = new Set<unknown>([...paths].flatMap((path) => sets.map(({ tree }) => tree.get(path))));
  return (file) => files.has(file);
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
