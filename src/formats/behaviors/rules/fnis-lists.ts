import type { ConfigSet } from '../../../core/config-set.ts';
import { WHOLE_FILE } from '../../../core/diagnostics/positions.ts';
import { Reporter } from '../../../core/diagnostics/reporter.ts';
import type { Diagnostic } from '../../../core/diagnostics/schemas.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import { foldPath } from '../../../core/files/mod-file.ts';
import type { StoredFile } from '../../../core/files/tree.ts';
import { fnisListOf } from '../fnis.ts';
import { archiveIn } from '../indexes.ts';
import { fnisPlaceOf, resolveIn } from '../layout.ts';
import { loadedArchivesOf, meshAt, possibleGraphsOf } from '../meshes.ts';
import { BEHAVIOR_RULES } from './table.ts';

export function checkFnisList(set: ConfigSet, file: StoredFile): Diagnostic[] {
  const list = fnisListOf(file);
  const mayBePacked = loadedArchivesOf(set).some(
    (archive) => archive.layer === file.layer && !archiveIn(archive)?.version,
  );
  if (mayBePacked) return list.reporter.of(file);

  const reporter = new Reporter(list.reporter.lines);
  const { project, name } = fnisPlaceOf(file.path)!;
  const graph = `FNIS_${name}_Behavior.hkx`;
  // Some creatures keep their graphs in a folder of another name, such as "behaviors wolf".
  const isItsGraph = (path: string): boolean =>
    path.startsWith(`${project}/behaviors`) && path.endsWith(`/${foldPath(graph)}`);
  if (
    !meshAt(set, `${project}/behaviors/${graph}`) &&
    !possibleGraphsOf(set).some(({ path }) => isItsGraph(foldPath(path)))
  ) {
    const message = `There is no ${quote(`behaviors/${graph}`)} for this list, so Pandora skips it and its events play nothing.`;
    reporter.add(BEHAVIOR_RULES['behavior-fnis-graph-missing'], WHOLE_FILE, message);
  }
  const folder = resolveIn(file.path, '..');
  const reported = new Set<string>();
  for (const { file: written } of list.animations) {
    const path = foldPath(resolveIn(folder, written.text));
    if (reported.has(path) || meshAt(set, path)) continue;
    reported.add(path);
    if (path.startsWith(`${foldPath(folder)}/`)) {
      reporter.add(
        BEHAVIOR_RULES['behavior-fnis-animation-missing'],
        written,
        `There is no ${quote(written.text)} beside this list, so its event has nothing to play.`,
      );
    } else {
      reporter.add(
        BEHAVIOR_RULES['behavior-fnis-animation-elsewhere'],
        written,
        `${quote(written.text)} is not at hand: the game or another mod must have it.`,
      );
    }
  }
  return [...list.reporter.of(file), ...reporter.of(file)];
}
