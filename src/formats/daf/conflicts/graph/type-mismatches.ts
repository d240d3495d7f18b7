import { nameOfType, type NameDefinition } from '../../../../core/behavior/names.ts';
import { behaviorNamesOf } from '../../../../core/behavior/source.ts';
import type { ConfigSet } from '../../../../core/config-set.ts';
import { nameOfFile } from '../../../../core/conflicts/file-name.ts';
import { MAX_PLACES, type Description, type Finding, type LabelledPlace } from '../../../../core/conflicts/finding.ts';
import { listOf, quote } from '../../../../core/diagnostics/wording.ts';
import type { TreeFile } from '../../../../core/files/tree.ts';
import type { GraphType, Side } from '../../../../core/snapshot/schemas.ts';
import { assumeItRuns, graphUsersOf, placeOfUse, type GraphUser } from './users.ts';

/** A place that takes a variable to have a type: a config's read or write, or its definition in a behaviour file. */
interface Usage {
  readonly file: TreeFile;
  readonly name: string;
  readonly type: GraphType | null;
  readonly on: Side;
  /** Undefined for a definition. */
  readonly user?: GraphUser;
  place(): LabelledPlace;
}

const MOST_ASSUMED = 8;

/** One finding for each variable, with every file that uses or defines it. */
export function* graphTypeMismatches(set: ConfigSet): Generator<Finding> {
  const byName = new Map<string, Usage[]>();
  for (const usage of usagesIn(set)) {
    const key = usage.name.toLowerCase();
    if (!byName.get(key)?.push(usage)) byName.set(key, [usage]);
  }
  for (const [name, usages] of byName) {
    if (typesIn(usages).length < 2) continue;
    const assumptions = assumptionsFor(usages);
    yield {
      kind: 'graph-type-mismatch',
      certainty: assumptions.length === 0 ? 'certain' : 'possible',
      parties: filesIn(usages),
      subject: name,
      describe: () => ({ ...describe(usages), assumptions }),
    };
  }
}

function* usagesIn(set: ConfigSet): Iterable<Usage> {
  for (const user of graphUsersOf(set)) {
    for (const use of [...user.uses.values()].flat()) {
      yield { file: user.file, name: use.name, type: use.type, on: use.on, user, place: () => placeOfUse(user, use) };
    }
  }
  const names = behaviorNamesOf(set);
  if (!names.hasFiles) return;
  for (const { name, definedBy } of names.list('variable')!.values()) {
    for (const definition of [...definedBy, ...names.promisesOf('variable', name)]) {
      const { path, type } = definition;
      if (type === undefined) continue;
      yield {
        file: set.tree.get(path)!,
        name,
        type,
        on: 'actor',
        place: () => placeOfDefinition(definition, `${name} as ${nameOfType(type)}`),
      };
    }
  }
}

function placeOfDefinition(
  { mod, path, line, column, endLine, endColumn, entry }: NameDefinition,
  what: string,
): LabelledPlace {
  return { mod, path, line, column, endLine, endColumn, label: `defines ${what}${entry ? `, in ${entry}` : ''}` };
}

function typesIn(usages: readonly Usage[]): Usage['type'][] {
  return [...new Set(usages.map(({ type }) => type))];
}

function filesIn(usages: readonly Usage[]): TreeFile[] {
  return [...new Set(usages.map(({ file }) => file))];
}

function assumptionsFor(usages: readonly Usage[]): string[] {
  const onOneGraph = (some: readonly Usage[]): boolean =>
    ['actor', 'target'].some((side) => typesIn(some.filter(({ on }) => on === side)).length > 1);
  const running = usages.filter(({ user }) => !user || user.runs);
  const enough = typesIn(running).length > 1;
  const idle = enough ? [] : [...new Set(usages.flatMap(({ user }) => (user && !user.runs ? user : [])))];
  return [
    ...idle.slice(0, MOST_ASSUMED).map(assumeItRuns),
    ...(onOneGraph(enough ? running : usages) ? [] : ['The Target has the same behaviour graph as the actor.']),
  ];
}

function describe(usages: readonly Usage[]): Description {
  const byType = typesIn(usages).map((type) => {
    const files = filesIn(usages.filter((usage) => usage.type === type)).map(nameOfFile);
    return `${nameOfType(type)} in ${listOf(files, 'and', 3)}`;
  });
  const defined = typesIn(usages.filter(({ user }) => !user));
  const effect = usages.some(({ user }) => user)
    ? 'wherever the other is used the animation is skipped'
    : 'one of these does not get the type that it needs';
  return {
    message: `The graph variable ${quote(usages[0]!.name)} is ${byType.join(', but ')}. It has only one type, so ${effect}.`,
    ...(defined.length === 1 && {
      advice: `The behaviour files make it ${nameOfType(defined[0]!)}: use that type in every config.`,
    }),
    ...(defined.length > 1 && {
      advice: 'Behaviour files disagree on it. Keep only one of their mods, or ask an author to rename the variable.',
    }),
    places: () => usages.slice(0, MAX_PLACES).map((usage) => usage.place()),
  };
}
