import type { ConfigSet } from '../../core/config-set.ts';
import type { Description, Finding } from '../../core/conflicts/finding.ts';
import { listOf, quote } from '../../core/diagnostics/wording.ts';
import { isPackaging } from '../../core/files/kinds.ts';
import { foldPath } from '../../core/files/mod-file.ts';
import type { FileTree, TreeFile } from '../../core/files/tree.ts';
import { knownFormats } from '../../core/format.ts';

/** The file that the game gets, against each earlier one that differs from it. */
export function* fileOverwrites({ tree }: ConfigSet): Generator<Finding> {
  for (const winner of tree.files()) {
    if (!winner.overwrote || !isConfigOrPlugin(winner.path)) continue;
    for (let earlier: TreeFile | undefined = winner.overwrote; earlier; earlier = earlier.overwrote) {
      const loser = earlier;
      if (loser.sha256 === winner.sha256 || loser.mod === winner.mod) continue;
      yield {
        kind: 'file-overwrite',
        certainty: 'certain',
        parties: [winner, loser],
        subject: JSON.stringify([winner.mod, loser.mod]),
        describe: () => ({ ...describe(winner, loser), advice: patchAdvice(tree, winner, loser) }),
      };
    }
  }
}

function isConfigOrPlugin(path: string): boolean {
  if (isPackaging(path)) return false;
  const folded = foldPath(path);
  return knownFormats().some((format) => format.overwrites?.(folded));
}

/** Where one of the two mods requires the other, its author has said which should win. */
function patchAdvice(tree: FileTree, winner: TreeFile, loser: TreeFile): string | undefined {
  const wantedBy = (patch: TreeFile, base: TreeFile): string | undefined =>
    tree.layerOf(patch).requires?.find((requirement) => requirement?.mod === base.mod)?.version;
  const [patch, base] = wantedBy(loser, winner) === undefined ? [winner, loser] : [loser, winner];
  const wanted = wantedBy(patch, base);
  if (wanted === undefined) return undefined;
  const isOriginal = tree.layerOf(patch).adjusts?.some(([, sha256]) => sha256 === base.sha256);
  if (!isOriginal && wanted !== tree.layerOf(base).version) {
    return `Update or remove ${patch.mod}: it is a patch for another version of ${base.mod}, so its copy of this file may be out of date.`;
  }
  return patch === loser
    ? `Move ${patch.mod} after ${base.mod}: it is a patch for that mod.`
    : `Accept it: ${patch.mod} is a patch for ${base.mod}, so it is meant to win.`;
}

function describe(winner: TreeFile, loser: TreeFile): Description {
  const replaces = `${winner.mod ?? 'An unsaved file'} replaces ${quote(winner.path)} of ${loser.mod} with a different file.`;
  const formats = knownFormats();
  const changes = formats.find((format) => format.changedPaths !== undefined)?.changedPaths?.(loser, winner);
  // A format that compares its own entries may read key order and letter case, which this comparison leaves out.
  const hasEntries = formats.some(({ differ }) => differ?.kindOf(winner.path));
  if (!changes || (changes.paths.length === 0 && hasEntries)) return { message: replaces };
  const { paths, truncated } = changes;
  const where = paths.map((path) => (path === '' ? 'the top' : quote(path)));
  const effect =
    paths.length > 0
      ? `Values change at ${truncated ? `${where.slice(0, 5).join(', ')} and many more` : listOf(where, 'and', 5)}.`
      : truncated
        ? 'The two are too large to compare.'
        : 'JContainers reads the same values from both.';
  return { message: `${replaces} ${effect}`, changedPaths: paths, changedPathsTruncated: truncated };
}
