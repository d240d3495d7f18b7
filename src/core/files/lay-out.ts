import { LoadstoneError } from '../diagnostics/errors.ts';
import type { Diagnostic } from '../diagnostics/schemas.ts';
import { countOf, listOf, quote } from '../diagnostics/wording.ts';
import { isSplitName } from './archives/kind.ts';
import { isConfigPath } from './claims.ts';
import { withCodePage } from './code-pages.ts';
import { foldPath, type ModFile } from './mod-file.ts';
import { noteOn } from './note.ts';
import { checkDistinct } from './paths.ts';
import { chooseRoot, foldersAbove, INSTALLER_PATH, pathWithin, showsData } from './roots.ts';
import { FILE_RULES } from './rules.ts';
import type { UploadOptions } from './schemas.ts';
import type { Upload } from './upload.ts';

/**
 * Finds Data among files that have the paths they came with, and runs the installer if there is one.
 * @param hasFolder Whether a folder came along that holds none of the files.
 */
export async function layOut(
  arrived: readonly ModFile[],
  options: UploadOptions,
  hasFolder: (path: string) => boolean = () => false,
): Promise<Upload> {
  checkDistinct(arrived);
  const paths = arrived.map(({ path }) => path);
  const root = chooseRoot(paths, options.root);
  const files: ModFile[] = [];
  const outside: ModFile[] = [];
  for (const file of withCodePage(arrived, options.codePage)) {
    const path = pathWithin(root, file.path);
    if (path === undefined) outside.push(file);
    else files.push({ ...file, path });
  }

  const config = files.find(({ path }) => foldPath(path) === INSTALLER_PATH);
  if (config) {
    const { install } = await import('./fomod/install.ts');
    return {
      root: root || '.',
      installerFiles: files,
      ...install(config, files, options, (path) => hasFolder(root ? `${root}/${path}` : path)),
    };
  }
  if (options.select?.length || options.deselect?.length) {
    throw new LoadstoneError('installer-invalid', 'Options were chosen, but there is no fomod/ModuleConfig.xml.');
  }
  const leftOut = takeReadmes(outside, root, files);
  const diagnostics = leftOut.length > 0 && options.root === undefined ? noteLeftOut(leftOut, root) : [];
  return { files, root: root || '.', diagnostics: [...diagnostics, ...noteInnerArchive(files)], alternatives: [] };
}

/** A mod that was packed twice would otherwise pass, with nothing in it checked. */
function noteInnerArchive(files: readonly ModFile[]): Diagnostic[] {
  const inner = files.find(({ path }) => /\.(zip|7z|rar|fomod)$/i.test(path) || isSplitName(path));
  if (!inner || files.some(({ path }) => isConfigPath(path) || showsData(path.split('/', 1)[0]!))) return [];
  const message = 'This archive is not opened, so nothing in it is checked. The game does not open it either.';
  return noteOn(inner, FILE_RULES['file-inner-archive'], message);
}

/** Moves text files that lie beside the root into it, as mod managers do. Returns the paths of the rest. */
function takeReadmes(outside: readonly ModFile[], root: string, files: ModFile[]): string[] {
  if (outside.length === 0) return [];
  const wrappers = new Set(foldersAbove(foldPath(root)));
  const taken = new Set(files.map(({ path }) => foldPath(path).split('/', 1)[0]));
  const leftOut: string[] = [];
  for (const file of outside) {
    const slash = file.path.lastIndexOf('/');
    const name = file.path.slice(slash + 1);
    if (file.bytes && wrappers.has(foldPath(file.path.slice(0, Math.max(slash, 0)))) && !taken.has(foldPath(name))) {
      taken.add(foldPath(name));
      files.push({ ...file, path: name });
    } else leftOut.push(file.path);
  }
  return leftOut.sort();
}

function noteLeftOut(paths: readonly string[], root: string): Diagnostic[] {
  const message =
    `${quote(root)} is taken as Data, which leaves out ${countOf(paths.length, 'file')}: ` +
    `${listOf(paths.map(quote))}.`;
  return noteOn({ path: paths[0]! }, FILE_RULES['file-outside-data'], message);
}
