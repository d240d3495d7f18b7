import type { ConfigSet } from '../../core/config-set.ts';
import type { Diagnostic } from '../../core/diagnostics/schemas.ts';
import type { TreeFile } from '../../core/files/tree.ts';
import type { Checked } from '../../core/format.ts';
import type { HavokFile } from './havok/file.ts';
import { archiveIn, havokFileIn } from './indexes.ts';
import { injectorFileOf } from './injector.ts';
import { checkFnisList } from './rules/fnis-lists.ts';
import { checkHavokFiles } from './rules/havok-files.ts';
import { checkPatches } from './rules/patches.ts';
import { diagnosticOf } from './rules/report.ts';
import { behaviorFilesOf } from './source.ts';

export function checkBehaviors(set: ConfigSet): Checked {
  const { havokFiles, archives, patchFiles, injectors, ignoredInjectors, fnisLists } = behaviorFilesOf(set);
  return {
    diagnostics: [
      ...checkHavokFiles(set),
      ...checkPatches(set),
      ...injectors.flatMap((file) => injectorFileOf(file).reporter.of(file)),
      ...ignoredInjectors.map(reportIgnored),
      ...fnisLists.flatMap((file) => checkFnisList(set, file)),
    ],
    checked: [
      ...havokFiles.filter((file) => isBehavior(havokFileIn(file))),
      ...archives.filter((file) => archiveIn(file)?.entries.some(([, content]) => isBehavior(content))),
      ...patchFiles.map(([file]) => file),
      ...injectors,
      ...ignoredInjectors,
      ...fnisLists,
    ],
  };
}

/** As opposed to an asset, such as an animation. */
function isBehavior(content: HavokFile | undefined): boolean {
  return (content?.graph ?? content?.characters ?? content?.root) !== undefined;
}

function reportIgnored(file: TreeFile): Diagnostic {
  const message = 'Behavior Data Injector looks for *_BDI.json directly in its folder, so it may never read this file.';
  return diagnosticOf({ file, code: 'behavior-injector-misplaced', message });
}
