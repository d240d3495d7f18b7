import { perSet } from '../../../../core/config-set.ts';
import { nameOfFile } from '../../../../core/conflicts/file-name.ts';
import type { LabelledPlace } from '../../../../core/conflicts/finding.ts';
import type { TreeFile } from '../../../../core/files/tree.ts';
import { GRAPH_TYPE_NAMES } from '../../snapshot/graph.ts';
import { dafOf } from '../../source.ts';
import { graphUsesOf, reachable, type GraphUse } from '../../variables/definition.ts';
import type { VariableFile } from '../../variables/load.ts';

/** A variable file that some preset names. DAF never reads the others. */
export interface GraphUser {
  readonly file: TreeFile;
  readonly variables: VariableFile;
  /** A preset that names it loads. */
  readonly runs: boolean;
  /** The reads and writes that can happen, by the variable's name in lower case. */
  readonly uses: ReadonlyMap<string, readonly GraphUse[]>;
}

export const graphUsersOf = perSet((set): GraphUser[] => {
  const { presets, variableFiles } = dafOf(set);
  const running = new Set(presets.flatMap(({ steps }) => steps.map(({ variables }) => variables)));
  return variableFiles
    .filter(({ namedBy }) => namedBy.length > 0)
    .map((entry) => {
      const variables = entry.loaded;
      const uses = new Map<string, GraphUse[]>();
      for (const use of graphUsesOf(reachable(variables.definitions, entry.durations))) {
        const key = use.name.toLowerCase();
        if (!uses.get(key)?.push(use)) uses.set(key, [use]);
      }
      return { file: entry.file, variables, runs: running.has(entry), uses };
    });
});

export function placeOfUse({ file, variables }: GraphUser, { name, access, type, span }: GraphUse): LabelledPlace {
  return { mod: file.mod, ...variables.placeOf(span), label: `${access}s ${name} as ${GRAPH_TYPE_NAMES[type]}` };
}

export function assumeItRuns({ file }: GraphUser): string {
  return `A preset that names ${nameOfFile(file)} is repaired: none of them loads now.`;
}
