import { readdirSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import type { UploadDiagnostic } from '../core/check/schemas.ts';
import { ConfigSet } from '../core/config-set.ts';
import { LoadstoneError } from '../core/diagnostics/errors.ts';
import { archiveKindOf, isArchiveName } from '../core/files/archives/kind.ts';
import { claimOn } from '../core/files/claims.ts';
import { CODE_PAGES } from '../core/files/code-pages.ts';
import { findIn, findPath, isFolder, listFolder, readFiles, reading } from '../core/files/folder.ts';
import { Intake } from '../core/files/intake.ts';
import { isAssetPath } from '../core/files/kinds.ts';
import { layOut } from '../core/files/lay-out.ts';
import { foldPath } from '../core/files/mod-file.ts';
import { needOf } from '../core/files/needs.ts';
import { INSTALLER_PATH, liesInData } from '../core/files/roots.ts';
import type { UploadOptions } from '../core/files/schemas.ts';
import { whatToChoose, type Upload } from '../core/files/upload.ts';
import type { Arguments } from './arguments.ts';
import type { Located } from './frames.ts';
import { progress, warn } from './terminal.ts';

/** What a PATH turned out to be. */
export interface Place {
  readonly path: string;
  readonly kind: 'folder' | 'archive' | 'file';
  /** The folder to read: for a file, that of the mod around it, if there is one. */
  readonly folder?: string;
}

export interface LocalMod {
  /** Of its archive or folder. */
  readonly name: string;
  readonly upload: Upload;
  readonly set: ConfigSet;
  readonly locate: (diagnostic: Pick<UploadDiagnostic, 'path' | 'origin'>) => Located;
}

/** How far above a file its mod's folder is looked for. */
const MAX_LEVELS = 8;

export function uploadOptionsOf(args: Arguments): UploadOptions {
  return {
    root: args.text('root'),
    select: args.all('select'),
    deselect: args.all('deselect'),
    codePage: codePageOf(args),
  };
}

export function codePageOf(args: Arguments): number | undefined {
  const written = args.oneOf('code-page', CODE_PAGES.map(String));
  return written === undefined ? undefined : Number(written);
}

export function placeOf(path: string): Place {
  const stats = reading(path, () => statSync(path));
  if (stats.isDirectory()) return { path, kind: 'folder', folder: path };
  if (!stats.isFile()) throw new LoadstoneError('input-unreadable', `${path} is neither a file nor a folder.`);
  if (isArchiveName(path) || archiveKindOf(path)) return { path, kind: 'archive' };
  return { path, kind: 'file', folder: modFolderOf(resolve(path)) };
}

/** The paths that `readMod` would read from a folder. Around one file, only those that the rules can relate to it. */
export function pathsIn({ path, kind, folder }: Place): string[] {
  if (folder === undefined) return [];
  if (kind === 'folder' || hasInstaller(folder)) return listFolder(folder);
  // On Windows, the path may have been typed in another letter case than the disk has.
  const own = foldPath(relative(folder, path).split(sep).join('/'));
  return listFolder(folder, (other) => {
    if (other.endsWith('/')) return liesInData(other) || own.startsWith(foldPath(other));
    return foldPath(other) === own || needOf(other) !== undefined;
  });
}

/** @param hashAssets Only a digest needs them, and they can be gigabytes. */
export async function readMod(place: Place, options: UploadOptions, hashAssets: boolean): Promise<LocalMod> {
  const intake = new Intake();
  const { path, kind, folder = dirname(path) } = place;
  let upload: Upload;
  if (kind === 'archive') {
    progress(`Unpacking ${basename(path)}`);
    upload = await (await import('../core/files/archives/read.ts')).uploadFromArchive(path, options, intake);
  } else {
    readFiles(
      folder,
      place.folder === undefined ? [basename(path)] : pathsIn(place),
      intake,
      (file) => {
        progress(`Reading ${file}`);
        if (hashAssets) return true;
        const isNeighbour = kind === 'file' && foldPath(basename(file)) !== foldPath(basename(path));
        const claim = isNeighbour ? needOf(file) : claimOn(file);
        return claim === 'index' || claim === 'bytes' || !isAssetPath(file);
      },
      hashAssets,
    );
    const hasFolder = (below: string): boolean => isFolder(findPath(resolve(folder, below)) ?? '');
    upload = await layOut(intake.files, kind === 'file' ? { ...options, root: '.' } : options, hasFolder);
  }
  return localModOf(place, upload);
}

/** For a command that would otherwise answer about no files, without saying why. */
export function warnIfNothingChosen(upload: Upload): void {
  const advice = whatToChoose(upload);
  if (advice) warn(advice);
}

export function localModOf({ path, kind, folder = dirname(path) }: Place, upload: Upload): LocalMod {
  const origins = new Map(upload.files.map((file) => [file.path, file.origin]));
  const packed = new Map((upload.installerFiles ?? upload.files).map((file) => [foldPath(file.path), file]));
  const packedAs = resolve(kind === 'archive' ? path : folder);
  return {
    name: basename(/^data$/i.test(basename(packedAs)) ? dirname(packedAs) : packedAs),
    upload,
    set: new ConfigSet([{ mod: null, files: upload.files }]),
    locate(diagnostic) {
      const inRoot = diagnostic.origin ?? origins.get(diagnostic.path) ?? diagnostic.path;
      const file = packed.get(foldPath(inRoot));
      const inUpload = join(file ? upload.root : '.', inRoot);
      return { name: kind === 'archive' ? inUpload : shortest(join(folder, inUpload)), bytes: file?.bytes };
    },
  };
}

export function hasInstaller(folder: string): boolean {
  const [subfolder, name] = INSTALLER_PATH.split('/') as [string, string];
  return findIn(findIn(folder, subfolder), name) !== undefined;
}

/** Relative to the working folder if it lies in it, as editors and CI want it. */
export function shortest(path: string): string {
  const near = relative('.', path);
  return near.startsWith('..') || isAbsolute(near) ? path : near;
}

/** In the disk's own spelling: a `data` folder is more likely a mod's, or no mod's at all. */
function isNamedData(folder: string): boolean {
  return foldPath(basename(folder)) === 'data' && readdirSync(dirname(folder)).includes('Data');
}

/** The folder of the installer that a file belongs to, or else the Data folder that it lies in. */
function modFolderOf(file: string): string | undefined {
  const above: string[] = [];
  for (let folder = dirname(file); folder !== dirname(folder) && above.length < MAX_LEVELS; folder = dirname(folder)) {
    above.push(folder);
  }
  const extender = above.find((folder) => /^(skse|f4se)$/i.test(basename(folder)));
  const isData = (folder: string): boolean =>
    isNamedData(folder) || readdirSync(folder).some((name) => /^(skse|f4se|meta\.ini)$|\.es[pml]$/i.test(name));
  try {
    // A merged Data folder can hold an installer that some mod left behind.
    const installer = above.find((folder) => hasInstaller(folder) && !isNamedData(folder));
    return installer ?? (extender ? dirname(extender) : above.slice(0, MAX_LEVELS / 2).find(isData));
  } catch {
    // A folder that may not be listed is no mod's.
    return extender && dirname(extender);
  }
}
