import type { ConfigSet } from '../../../core/config-set.ts';
import { nameOfFile } from '../../../core/conflicts/file-name.ts';
import type { Description, Finding } from '../../../core/conflicts/finding.ts';
import { START_OF_FILE } from '../../../core/diagnostics/positions.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import { sha256Of } from '../../../core/files/mod-file.ts';
import type { TreeFile } from '../../../core/files/tree.ts';
import { folderOf, nameOf } from '../layout.ts';
import { oarOf } from '../load.ts';
import type { DroppedSubmod } from '../model.ts';
import { partyOf } from './model.ts';
import { nameOfSubmod } from './wording.ts';

/** Those of one mod folder that one fault drops are a group. */
export function* brokenSubmods(set: ConfigSet): Generator<Finding> {
  const keyed = oarOf(set)
    .dropped.filter(({ file }) => file !== undefined)
    .map((submod) => ({ submod, key: `${folderOf(submod.folder)} ${submod.cause.message}`.toLowerCase() }));
  for (const { submod, key } of keyed.sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))) {
    const culprit = set.tree.get(submod.cause.path)!;
    const title = `Submods of ${quote(nameOf(folderOf(submod.folder)))} do not load. ${submod.cause.message}`;
    yield {
      kind: 'oar-broken',
      certainty: 'certain',
      parties: [partyOf(submod)],
      group: { key: sha256Of(key).slice(0, 12), title },
      causes: () => (culprit === submod.file ? [] : [culprit]),
      describe: () => describe(submod, culprit),
    };
  }
}

function describe(submod: DroppedSubmod, culprit: TreeFile): Description {
  const { mod, path, overwrote } = culprit;
  const replacing = overwrote ? `, which replaces the one from ${overwrote.mod}` : '';
  const blame = mod !== submod.mod || overwrote ? ` The cause is in ${nameOfFile(culprit)}${replacing}.` : '';
  const line = Number(/, line (\d+): /.exec(submod.cause.message)?.[1] ?? 1);
  return {
    message: `${nameOfSubmod(submod)} does not load. ${submod.cause.message}${blame}`,
    animations: [],
    places: () => [{ mod, path, ...START_OF_FILE, line, endLine: line, label: submod.cause.message }],
  };
}
