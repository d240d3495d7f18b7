import type { ConfigSet } from '../../core/config-set.ts';
import type { Finding } from '../../core/conflicts/finding.ts';
import { listOf, quote } from '../../core/diagnostics/wording.ts';
import type { FileTree, TreeFile } from '../../core/files/tree.ts';
import { wholeOf } from './requirements.ts';

const NAMED_FILES = 3;

/** A fix was made from files that have changed since. An update that leaves those files alone is no finding. */
export function* staleFixes({ tree }: ConfigSet): Generator<Finding> {
  for (const [position, fix] of tree.layers.entries()) {
    if (!fix.adjusts) continue;
    const changed = fix.adjusts
      .map(([path, sha256]) => ({ path, sha256, now: fileWithout(tree, path, position) }))
      .filter(({ sha256, now }) => (now?.sha256 ?? null) !== sha256);
    if (changed.length === 0) continue;
    // A mod that is missing is a finding of another kind.
    if (fix.requires?.some((required) => !tree.layers.some(({ mod }) => mod === required?.mod))) continue;
    const files = changed.flatMap(({ now }) => now ?? []);
    const names = changed.map(({ path, now }) => `${quote(path)} (${now ? `changed in ${now.mod}` : 'gone'})`);
    yield {
      kind: 'stale-fix',
      certainty: 'certain',
      parties: [wholeOf(fix)],
      subject: fix.mod ?? '',
      causes: () => files,
      describe: () => ({
        message: `${fix.mod} was made before a change to ${listOf(names, 'and', NAMED_FILES)}, and still holds the old settings.`,
        advice: `Remove ${fix.mod}. If its conflict comes back, fix that again.`,
      }),
    };
  }
}

/** What the pack has at a path without this fix and those after it. */
function fileWithout(tree: FileTree, path: string, position: number): TreeFile | undefined {
  let file = tree.get(path);
  while (file && tree.positionOf(file) >= position && tree.layerOf(file).adjusts) file = file.overwrote;
  return file;
}
