import { LoadstoneError } from '../diagnostics/errors.ts';
import { quote } from '../diagnostics/wording.ts';
import { MAX_PATH_BYTES, MAX_PATH_DEPTH } from './limits.ts';
import { foldPath } from './mod-file.ts';

const ASSET_EXTENSIONS = new Set(
  [
    'nif tri btr bto btt lod lst egm hkx hkt kf bgsm bgem dds tga png jpg jpeg gif bmp webp psd',
    'wav xwm fuz lip mp3 ogg bik bk2 swf gfx ttf otf pex dll exe pdb bin seq gid uvd osd bsd',
    'strings dlstrings ilstrings bsa zip 7z rar pdf',
  ].flatMap((line) => line.split(' ')),
);

/** With forward slashes and no empty or `.` parts. A path that could name something outside the mod is refused. */
export function cleanPath(written: string): string {
  const path = cleanFolder(written);
  if (path === '' || /[\\/]$/.test(written)) throw invalidPath(written, 'names no file');
  return path;
}

/** As `cleanPath`, but the top folder is allowed, as the empty string. */
export function cleanFolder(written: string): string {
  if (Buffer.byteLength(written) > MAX_PATH_BYTES) throw invalidPath(written, `is longer than ${MAX_PATH_BYTES} bytes`);
  // eslint-disable-next-line no-control-regex
  if (/[\x00-\x1f\x7f]/.test(written)) throw invalidPath(written, 'has a control character in it');
  if (!written.isWellFormed()) throw invalidPath(written, 'has half of a Unicode character in it');
  const parts = written.split(/[\\/]/).filter((part) => part !== '' && part !== '.');
  if (/^[\\/]/.test(written) || /^[a-z]:/i.test(parts[0] ?? '')) {
    throw invalidPath(written, 'is absolute. Give it relative to Data');
  }
  if (parts.length > MAX_PATH_DEPTH) throw invalidPath(written, `is more than ${MAX_PATH_DEPTH} levels deep`);
  // Windows drops trailing dots and spaces, so `.. ` climbs too.
  if (parts.some((part) => /^\.\.[. ]*$/.test(part))) throw invalidPath(written, 'climbs out of its folder with ".."');
  return parts.join('/');
}

/** In lower case, without the dot. */
export function extensionOf(path: string): string {
  const dot = path.lastIndexOf('.');
  return dot > path.lastIndexOf('/') ? path.slice(dot + 1).toLowerCase() : '';
}

export function hasAssetExtension(path: string): boolean {
  return ASSET_EXTENSIONS.has(extensionOf(path));
}

/** Refuses files that could not lie side by side on Windows. */
export function checkDistinct(files: readonly { readonly path: string }[]): void {
  const seen = new Map<string, string>();
  for (const { path } of files) {
    const earlier = seen.get(foldPath(path));
    if (earlier !== undefined) {
      const clash =
        earlier === path
          ? `${quote(path)} is given twice.`
          : `${quote(earlier)} and ${quote(path)} are one file on Windows, which ignores letter case.`;
      throw new LoadstoneError('duplicate-path', `${clash} Keep one of them.`, { path });
    }
    seen.set(foldPath(path), path);
  }
  const folders = new Set<string>();
  for (const key of seen.keys()) {
    for (let end = key.lastIndexOf('/'); end > 0; end = key.lastIndexOf('/', end - 1)) {
      const folder = key.slice(0, end);
      const path = seen.get(folder);
      if (path) throw new LoadstoneError('duplicate-path', `${quote(path)} is both a file and a folder.`, { path });
      if (folders.has(folder)) break;
      if (folders.size < seen.size) folders.add(folder);
    }
  }
}

function invalidPath(path: string, reason: string): LoadstoneError {
  return new LoadstoneError('invalid-path', `The path ${quote(path)} ${reason}.`);
}
