import { listed } from '../../analysis/table.ts';
import type { ConfigSet } from '../../core/config-set.ts';
import { MAX_PLACES, type Finding } from '../../core/conflicts/finding.ts';
import type { ConflictKind } from '../../core/conflicts/kind.ts';
import { listOf, quote } from '../../core/diagnostics/wording.ts';
import { foldPath } from '../../core/files/mod-file.ts';
import type { TreeFile } from '../../core/files/tree.ts';
import { keyOf, type Mention } from './declaration.ts';
import { injectedInto, patchesCharacter } from './definitions.ts';
import { fnisListOf } from './fnis.ts';
import { fnisPlaceOf } from './layout.ts';
import { patchesOf } from './patches/patch.ts';
import { firstPersonOf, thirdPersonOf, type Project } from './projects.ts';
import { behaviorFilesOf } from './source.ts';

export const BEHAVIOR_CONFLICTS: readonly ConflictKind[] = [
  {
    name: 'behavior-not-generated',
    severity: 'error',
    order: 52,
    label: 'Behaviour not generated',
    title: 'Behaviour that was not generated',
    meaning: 'A patch or FNIS list adds a name that the generated graphs lack. This is a usual cause of a T-pose.',
    advice:
      'Run Pandora or Nemesis again with this patch ticked, and let its output win over every other mod. If you left the patch out on purpose, accept this.',
    // It stays the same finding whichever of the patch's files has the first missing name.
    identity: 'subject',
    table: listed(notGenerated, { certainFirst: false }),
  },
];

interface Promised extends Mention {
  readonly file: TreeFile;
  readonly project: string | undefined;
}

function* notGenerated(set: ConfigSet): Generator<Finding> {
  const third = thirdPersonOf(set);
  if (!third.complete) return;
  const projects = [third, firstPersonOf(set)].filter(({ complete }) => complete);
  const present = new Map<string | undefined, Set<string>>(
    projects.map((project) => [project.folder, namesIn(project)]),
  );
  const injected = new Set(
    injectedInto(set, third.folder).flatMap(({ kind, name }) => (kind === 'variable' ? keyOf(kind, name) : [])),
  );
  for (const { subject, title, names } of promisesIn(set)) {
    const lacking = names.filter(({ project, kind, name }) => present.get(project)?.has(keyOf(kind, name)) === false);
    if (lacking.length === 0) continue;
    const onlyInjected = lacking.every(({ kind, name }) => injected.has(keyOf(kind, name)));
    yield {
      kind: 'behavior-not-generated',
      certainty: onlyInjected ? 'possible' : 'certain',
      parties: [lacking[0]!.file],
      subject: foldPath(subject),
      involved: () => [third.root!.file, ...new Set(lacking.map(({ file }) => file))],
      describe: () => ({
        message: describe(title, lacking, third),
        assumptions: onlyInjected
          ? ['The patch does more than add these variables, which Behavior Data Injector adds too.']
          : [],
        places: () =>
          lacking
            .slice(0, MAX_PLACES)
            .map(({ file: { mod, path }, range, name }) => ({ mod, path, ...range, label: `adds ${name}` })),
      }),
    };
  }
}

function* promisesIn(set: ConfigSet): Iterable<{ subject: string; title: string; names: Promised[] }> {
  for (const { folder, title, graphs } of patchesOf(set)) {
    const names = graphs
      .filter((patch) => patchesCharacter(set, patch))
      .flatMap(({ project, added }) => added.map((name) => ({ ...name, project })));
    yield { subject: folder, title: `The patch ${quote(title)}`, names };
  }
  for (const file of behaviorFilesOf(set).fnisLists) {
    const { project, name } = fnisPlaceOf(file.path)!;
    const names = fnisListOf(file).declarations.map((declared) => ({ ...declared, file, project }));
    yield { subject: file.path, title: `The FNIS list ${quote(name)}`, names };
  }
}

function namesIn({ graphs }: Project): Set<string> {
  const names = new Set<string>();
  for (const { graph } of graphs) {
    for (const event of graph.events) names.add(keyOf('event', event));
    for (const { name } of graph.variables) names.add(keyOf('variable', name));
  }
  return names;
}

function describe(title: string, lacking: readonly Promised[], { root }: Project): string {
  const { mod } = lacking[0]!.file;
  const names = listOf([...new Set(lacking.map(({ name }) => quote(name)))], 'and', 4);
  const isMarked = (engine: string): boolean =>
    root!.graph.variables.some(({ name }) => name.toLowerCase() === `bis${engine.toLowerCase()}generated`);
  const engine = ['Pandora', 'Nemesis'].find(isMarked);
  const source = root!.file.mod === null ? '' : ` in ${root!.file.mod}`;
  const cause = engine
    ? `${engine} generated the graphs${source} before this was installed, or it was not ticked. Run ${engine} again.`
    : `The root graph${source} has the mark of neither Pandora nor Nemesis. Run one of them, and let its output win.`;
  return `${title}${mod === null ? '' : ` (${mod})`} adds ${names}, which the character's graphs lack. ${cause}`;
}
