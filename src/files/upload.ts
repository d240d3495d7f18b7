import { foldPath, type ModFile } from './mod-file.ts';
import { checkDistinct } from './paths.ts';
import { chooseRoot, foldersAbove, pathWithin } from './roots.ts';
import type { Installer, UploadOptions } from './schemas.ts';

/** What is installed when one more of an installer's options is chosen, as a change to the upload's files. */
export interface Alternative {
  /** The option's id. */
  readonly option: string;
  /** They replace files of the same path. */
  readonly added: readonly ModFile[];
  readonly removed: readonly string[];
}

/** A mod as it would be installed, whatever door it came through. It can be sent between threads. */
export interface Upload {
  /** Relative to Data. */
  readonly files: readonly ModFile[];
  /** The folder that was taken as Data, or that holds the installer. `.` is the top. */
  readonly root: string;
  /** The paths of files that lie outside the root, unless one was asked for. */
  readonly leftOut: readonly string[];
  readonly installer?: Installer;
  /** One for each option that was not chosen and changes a config or plugin. */
  readonly alternatives: readonly Alternative[];
}

/** Finds Data among files that have the paths they came with, and runs the installer if there is one. */
export async function layOut(arrived: readonly ModFile[], options: UploadOptions): Promise<Upload> {
  checkDistinct(arrived);
  const root = chooseRoot(
    arrived.map(({ path }) => path),
    options.root,
  );
  const files: ModFile[] = [];
  const outside: ModFile[] = [];
  for (const file of arrived) {
    const path = pathWithin(root, file.path);
    if (path === undefined) outside.push(file);
    else files.push({ ...file, path });
  }
  const leftOut = takeReadmes(outside, root, files);
  return Promise.resolve({
    files,
    root: root || '.',
    leftOut: options.root === undefined ? leftOut : [],
    alternatives: [],
  });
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
  return leftOut;
}
