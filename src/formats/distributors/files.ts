import { perInputs } from '../../core/config-set.ts';
import { sniffUtf16 } from '../../core/files/text.ts';
import { hasBytes, type TreeFile } from '../../core/files/tree.ts';
import { pluginCatalogOf } from '../plugins/provides.ts';
import { NAME_MARKS, type Distributor } from './rules.ts';
import { documentOf, type DistributorDocument } from './syntax/document.ts';

/** A file whose name makes it look like a distributor's. */
export interface DistributorFile {
  readonly distributor: Distributor;
  readonly file: TreeFile;
  /** Why the game does not read it, if it does not. */
  readonly ignored: 'file-in-subfolder' | 'file-name-case' | 'utf-16' | undefined;
}

/** One that the game reads, and whose content is at hand. */
export interface ReadFile {
  readonly distributor: Distributor;
  readonly file: Pick<TreeFile, 'mod' | 'path'>;
  readonly document: DistributorDocument;
}

const DISTRIBUTORS = ['kid', 'spid'] as const;

const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** In any folder and letter case. */
export function looksLikeFileOf(distributor: Distributor, path: string): boolean {
  return /\.ini$/i.test(path) && nameOf(path).toUpperCase().includes(NAME_MARKS[distributor]);
}

/** KID's come first, as it runs first, and each distributor's are in byte order of name. Fallout 4 has neither. */
export const distributorFilesOf = perInputs(
  (set) => {
    const files = set.tree.nonAssets().filter(({ path }) => DISTRIBUTORS.some((each) => looksLikeFileOf(each, path)));
    return [files.length > 0 && pluginCatalogOf(set).game === 'fallout4' ? [] : files];
  },
  (files): readonly DistributorFile[] =>
    DISTRIBUTORS.flatMap((distributor) =>
      files
        .filter(({ path }) => looksLikeFileOf(distributor, path))
        .map((file) => ({ distributor, file, ignored: faultOf(distributor, file) })),
    ).sort(compareFiles),
);

export function compareFiles(...files: [DistributorFile | ReadFile, DistributorFile | ReadFile]): number {
  const [a, b] = files.map(({ distributor, file }) => Buffer.from(`${distributor} ${file.path}`));
  return Buffer.compare(a!, b!);
}

/** The distributor that would read a file at this path. */
export function distributorReading(path: string): Distributor | undefined {
  return DISTRIBUTORS.find((distributor) => !faultOf(distributor, { path }));
}

export const readFilesOf = perInputs(
  (set) => [distributorFilesOf(set)],
  (files): readonly ReadFile[] =>
    files.flatMap(({ distributor, file, ignored }) =>
      !ignored && hasBytes(file) ? { distributor, file, document: documentOf[distributor](file) } : [],
    ),
);

function faultOf(
  distributor: Distributor,
  { path, bytes }: Pick<TreeFile, 'path' | 'bytes'>,
): DistributorFile['ignored'] {
  if (path.includes('/')) return 'file-in-subfolder';
  if (!path.includes(NAME_MARKS[distributor]) || !path.endsWith('.ini')) return 'file-name-case';
  return bytes && sniffUtf16(bytes) ? 'utf-16' : undefined;
}
