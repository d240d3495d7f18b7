import { isJunk } from '../files/junk.ts';
import { isAssetPath, isPackaging, isTextPath } from '../files/kinds.ts';
import type { FileTree, TreeFile } from '../files/tree.ts';
import type { Coverage } from './schemas.ts';

/** A file that counts in the coverage. */
export interface CoveredFile extends Pick<TreeFile, 'path' | 'mod'> {
  /** The one whose rules know its meaning. Undefined if there is none. */
  readonly format: string | undefined;
  readonly origin?: string;
}

/** Text for people to read, and what authors build with. The game reads no `.txt` at the top of Data. */
const NO_CONFIG = new RegExp(
  [
    String.raw`^(?:docs?|documentation)/|^[^/]*\.txt$`,
    String.raw`(?:^|/)(?:read ?me|licen[cs]e|copying|change ?log|credits)[^/.]*$`,
    String.raw`\.(?:md|rst|rtf|html?|svg|url|log|bat|cmd|ps1|sh|ppj|flg|code-workspace)$`,
    String.raw`\.(?:py|pas|as|fla|c|cpp|h|hpp|cs|rs|cmake|sln|vcxproj)$`,
  ].join('|'),
  'i',
);

/** The checked files, and the text configs that are not. What lies beneath a patch is left out. */
export function coveredFilesOf(tree: FileTree, formatOf: ReadonlyMap<string, string>): CoveredFile[] {
  const covered: CoveredFile[] = [];
  for (const file of tree.nonAssets()) {
    const { path, mod } = file;
    const format = formatOf.get(path);
    if (!tree.layerOf(file).required && (format || isTextConfig(file))) covered.push({ path, mod, format });
  }
  return covered;
}

export function coverageOf(files: readonly CoveredFile[]): Coverage {
  const counts = new Map<string, number>();
  const unchecked: Coverage['unchecked'] = [];
  for (const { path, mod, origin, format } of files) {
    if (format) counts.set(format, (counts.get(format) ?? 0) + 1);
    else unchecked.push({ path, ...(mod !== null && { mod }), ...(origin !== undefined && { origin }) });
  }
  return {
    checked: [...counts.keys()].sort().map((format) => ({ format, files: counts.get(format)! })),
    unchecked: unchecked.sort((a, b) => (a.path < b.path ? -1 : a.path > b.path ? 1 : 0)),
  };
}

function isTextConfig({ path, bytes }: TreeFile): boolean {
  const isText = isTextPath(path) || (bytes !== undefined && !isAssetPath(path));
  return isText && !NO_CONFIG.test(path) && !isPackaging(path) && !isJunk(path);
}
