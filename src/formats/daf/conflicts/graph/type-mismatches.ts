import type { ConfigSet } from '../../../../core/config-set.ts';
import { nameOfFile } from '../../../../core/conflicts/file-name.ts';
import { MAX_PLACES, type Description, type Finding } from '../../../../core/conflicts/finding.ts';
import { listOf, quote } from '../../../../core/diagnostics/wording.ts';
import { GRAPH_TYPE_NAMES } from '../../snapshot/graph.ts';
import type { GraphUse } from '../../variables/definition.ts';
import { assumeItRuns, graphUsersOf, placeOfUse, type GraphUser } from './users.ts';

type Usage = readonly [user: GraphUser, use: GraphUse];

const MOST_ASSUMED = 8;

/** One finding for each variable, with every file that uses it. */
export function* graphTypeMismatches(set: ConfigSet): Generator<Finding> {
  const byName = new Map<string, Usage[]>();
  for (const user of graphUsersOf(set)) {
    for (const [name, uses] of user.uses) {
      if (!byName.has(name)) byName.set(name, []);
      for (const use of uses) byName.get(name)!.push([user, use]);
    }
  }
  for (const [name, usages] of byName) {
    if (typesIn(usages).length < 2) continue;
    const assumptions = assumptionsFor(usages);
    yield {
      kind: 'graph-type-mismatch',
      certainty: assumptions.length === 0 ? 'certain' : 'possible',
      parties: usersIn(usages).map(({ file }) => file),
      subject: name,
      describe: () => ({ ...describe(usages), assumptions }),
    };
  }
}

function typesIn(usages: readonly Usage[]): GraphUse['type'][] {
  return [...new Set(usages.map(([, { type }]) => type))];
}

function usersIn(usages: readonly Usage[]): GraphUser[] {
  return [...new Set(usages.map(([user]) => user))];
}

function assumptionsFor(usages: readonly Usage[]): string[] {
  const onOneGraph = (some: readonly Usage[]): boolean =>
    ['actor', 'target'].some((side) => typesIn(some.filter(([, { on }]) => on === side)).length > 1);
  const running = usages.filter(([{ runs }]) => runs);
  const enough = typesIn(running).length > 1;
  const idle = enough ? [] : usersIn(usages).filter(({ runs }) => !runs);
  return [
    ...idle.slice(0, MOST_ASSUMED).map(assumeItRuns),
    ...(onOneGraph(enough ? running : usages) ? [] : ['The Target has the same behaviour graph as the actor.']),
  ];
}

function describe(usages: readonly Usage[]): Description {
  const byType = typesIn(usages).map((type) => {
    const files = usersIn(usages.filter(([, use]) => use.type === type)).map(({ file }) => nameOfFile(file));
    return `${GRAPH_TYPE_NAMES[type]} in ${listOf(files, 'and', 3)}`;
  });
  return {
    message:
      `The graph variable ${quote(usages[0]![1].name)} is ${byType.join(', but ')}. ` +
      'It has only one type, so wherever the other is used the animation is skipped.',
    places: () => usages.slice(0, MAX_PLACES).map(([user, use]) => placeOfUse(user, use)),
  };
}
